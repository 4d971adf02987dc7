/* Follows the ball's bounces to the point of impact, and gets there first. */
#include "games/pong/agents/steering.h"

enum { LINE_AWAY, LINE_PAST, LINE_IMPACT, LINE_AIM, LINE_STEER };

static const char *const code[] = {
    N_("if the ball is moving away: target = the middle"),
    N_("if it has gone past the paddle: target = the middle"),
    N_("otherwise: follow its bounces to the point of impact"),
    N_("    target = the paddle centred on that point"),
    PLY_PONG_STEERING_CODE,
    NULL,
};

static const char *const variables[] = {N_("impact"), N_("ticks_left"), N_("target"), NULL};

static int centre_on(const PlyRequest *request, PlyImpact impact) {
  const PlyCourt *court = ply_court(request->state);

  ply_trace_step(request->trace, LINE_AIM);
  return impact.y - (ply_court_paddle_height(court) - ply_court_ball_size(court)) / 2;
}

static void explain(const PlyRequest *request, PlyImpact impact, PlyMove move) {
  const char *format;

  if (ply_court_is_too_far(ply_court(request->state), impact))
    format =
        ngettext("The ball arrives at y = %d in %d tick, too far away to reach.",
                 "The ball arrives at y = %d in %d ticks, too far away to reach.", impact.ticks);
  else if (move == PLY_STAY)
    format = ngettext(
        "The ball arrives at y = %d in %d tick, and no step would bring the paddle closer.",
        "The ball arrives at y = %d in %d ticks, and no step would bring the paddle closer.",
        impact.ticks);
  else
    format = ngettext("The ball arrives at y = %d in %d tick, and the paddle heads there.",
                      "The ball arrives at y = %d in %d ticks, and the paddle heads there.",
                      impact.ticks);
  ply_trace_reason(request->trace, format, impact.y, impact.ticks);
}

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  PlyImpact impact = {0};
  gboolean coming = ply_pong_expect_ball(request, LINE_AWAY, &impact);
  int middle = ply_court_max_paddle(ply_court(request->state)) / 2;
  PlyMove move = ply_pong_steer(request, LINE_STEER, coming ? centre_on(request, impact) : middle);

  decision->turn.move = move;
  if (!request->trace)
    return TRUE;
  ply_pong_show_move(request, move);
  if (coming)
    explain(request, impact, move);
  else
    ply_pong_explain_recentring(request, move);
  return TRUE;
}

const PlyAgent ply_predict_agent = {
    .name = "predict",
    .label = N_("Predict"),
    .summary =
        N_("Follows the bounces to the point of impact, and recentres while the ball is away."),
    .code = code,
    .variables = variables,
    .decide = decide,
};
