/* What Pong's agents share: traced conditions, heading for a target, and showing the move. */
#pragma once

#include "games/pong/agents/agents.h"

/* Returns `holds`. When traced it is also a step, remarked as "53 ≥ 53: yes". */
gboolean ply_pong_test(PlyTrace *trace, int line, gboolean holds, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

gboolean ply_pong_is_leaving(const PlyRequest *request, int line);

/* Whether the ball is on its way to this player's face. Its steps are `line` and the next two. */
gboolean ply_pong_expect_ball(const PlyRequest *request, int line, PlyImpact *impact);

/* Brings the paddle's top towards `target`. Its steps are `line` and the two after it. */
PlyMove ply_pong_steer(const PlyRequest *request, int line, int target);

/* The pseudo-code of those three steps. */
#define PLY_PONG_STEERING_CODE                                                                     \
  N_("if the target is over half a step above: go up"),                                            \
      N_("if the target is over half a step below: go down"), N_("otherwise: stay")

/* The reason of a paddle that has no ball to go for. */
void ply_pong_explain_recentring(const PlyRequest *request, PlyMove move);

void ply_pong_show_move(const PlyRequest *request, PlyMove move);
