/* Predicts the impact, and meets it with a random part of the paddle, so that angles vary. */
#include "games/pong/agents/steering.h"

enum { LINE_AWAY, LINE_PAST, LINE_IMPACT, LINE_DRAW, LINE_AIM, LINE_STEER };

/* The part drawn for this ball, counted from 1 at the top; 0 between balls. */
enum { MEMORY_PART };
G_STATIC_ASSERT(MEMORY_PART < PLY_MEMORY_SLOTS);

static const char *const code[] = {
    N_("if the ball is moving away: target = the middle"),
    N_("if it has gone past the paddle: target = the middle"),
    N_("otherwise: follow its bounces to the point of impact"),
    N_("    if no part of the paddle is chosen for this ball: draw one"),
    N_("    target = the paddle with that part on that point"),
    PLY_PONG_STEERING_CODE,
    NULL,
};

static const char *const variables[] = {N_("impact"), N_("ticks_left"), N_("part"), N_("target"),
                                        NULL};

static int aim_at(PlyRequest *request, PlyImpact impact, gint32 *part) {
  const PlyCourt *court = ply_court(request->state);
  PlyTrace *trace = request->trace;
  int parts = ply_court_count_parts(court);
  /* The paddle may stop half a step from its target, so the very ends are not safe. */
  int margin = MIN(ply_court_paddle_speed(court), parts - 1) / 2;
  int first = 1 + margin, last = parts - margin;

  if (ply_pong_test(trace, LINE_DRAW, *part < first || *part > last, "%d ∉ [%d, %d]", *part, first,
                    last))
    *part = first + ply_rng_below(&request->rng, last - first + 1);
  ply_trace_value(trace, "part", *part);
  ply_trace_step(trace, LINE_AIM);
  return impact.y + ply_court_ball_size(court) - *part;
}

static void explain(const PlyRequest *request, PlyImpact impact, int part) {
  const PlyCourt *court = ply_court(request->state);

  if (ply_court_is_too_far(court, impact))
    ply_trace_reason(request->trace, _("The ball arrives at y = %d, too far away to reach."),
                     impact.y);
  else
    ply_trace_reason(request->trace,
                     _("The ball arrives at y = %d, and it aims to return it with part %d of "
                       "%d of the paddle, drawn at random."),
                     impact.y, part, ply_court_count_parts(court));
}

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  gint32 *part = &decision->turn.memory.slots[MEMORY_PART];
  PlyImpact impact = {0};
  gboolean coming = ply_pong_expect_ball(request, LINE_AWAY, &impact);
  int middle = ply_court_max_paddle(ply_court(request->state)) / 2;
  PlyMove move =
      ply_pong_steer(request, LINE_STEER, coming ? aim_at(request, impact, part) : middle);

  decision->turn.move = move;
  if (!coming)
    *part = 0;
  if (!request->trace)
    return TRUE;
  ply_pong_show_move(request, move);
  if (coming)
    explain(request, impact, *part);
  else
    ply_pong_explain_recentring(request, move);
  return TRUE;
}

const PlyAgent ply_sparring_agent = {
    .name = "sparring",
    .label = N_("Sparring partner"),
    .summary = N_("Predicts the impact, and returns the ball with a random part of the paddle."),
    .code = code,
    .variables = variables,
    .decide = decide,
};
