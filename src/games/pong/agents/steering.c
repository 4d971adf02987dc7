#include "games/pong/agents/steering.h"

#include "games/pong/scene.h"

static const PlyLayer target_layer = {"target", N_("Target"), N_("Where the paddle wants to be."),
                                      PLY_ROLE_FOCUS};
static const PlyLayer move_layer = {"move", N_("Chosen move"),
                                    N_("What the paddle is about to do."), PLY_ROLE_CHOSEN};

gboolean ply_pong_test(PlyTrace *trace, int line, gboolean holds, const char *format, ...) {
  va_list values;

  if (!trace)
    return holds;
  va_start(values, format);
  g_autofree char *condition = g_strdup_vprintf(format, values);
  va_end(values);

  ply_trace_step(trace, line);
  ply_trace_remark(trace, holds ? _("%s: yes") : _("%s: no"), condition);
  return holds;
}

gboolean ply_pong_is_leaving(const PlyRequest *request, int line) {
  const PlyCourt *court = ply_court(request->state);

  return ply_pong_test(request->trace, line, ply_court_receiver(court) != request->seat,
                       request->seat == 0 ? "dx = %d > 0" : "dx = %d < 0", court->ball.dx);
}

gboolean ply_pong_expect_ball(const PlyRequest *request, int line, PlyImpact *impact) {
  const PlyCourt *court = ply_court(request->state);

  if (ply_pong_is_leaving(request, line) ||
      ply_pong_test(request->trace, line + 1, !ply_court_impact(court, impact),
                    request->seat == 0 ? "x = %d < %d" : "x = %d > %d", court->ball.x,
                    ply_court_contact_x(court, request->seat)))
    return FALSE;
  ply_trace_step(request->trace, line + 2);
  ply_trace_value(request->trace, "impact", impact->y);
  ply_trace_value(request->trace, "ticks_left", impact->ticks);
  return TRUE;
}

static void show_target(const PlyRequest *request, int target) {
  PlyShape shape = ply_pong_paddle_shape(ply_court(request->state), request->seat, target);

  shape.kind = PLY_SHAPE_ZONE;
  shape.role = PLY_ROLE_FOCUS;
  shape.style = PLY_STYLE_OUTLINE;
  ply_trace_value(request->trace, N_("target"), target);
  ply_trace_draw(request->trace, &target_layer, &shape);
}

PlyMove ply_pong_steer(const PlyRequest *request, int line, int target) {
  const PlyCourt *court = ply_court(request->state);
  PlyTrace *trace = request->trace;
  int paddle = court->paddles[request->seat];
  /* From any nearer, a step would overshoot by more than it gains, and the paddle would jitter. */
  double slack = ply_court_paddle_speed(court) / 2.0;

  target = CLAMP(target, 0, ply_court_max_paddle(court));
  if (trace)
    show_target(request, target);

  if (ply_pong_test(trace, line, paddle - target > slack, "%d − %d > %g", paddle, target, slack))
    return PLY_UP;
  if (ply_pong_test(trace, line + 1, target - paddle > slack, "%d − %d > %g", target, paddle,
                    slack))
    return PLY_DOWN;
  ply_trace_step(trace, line + 2);
  return PLY_STAY;
}

void ply_pong_explain_recentring(const PlyRequest *request, PlyMove move) {
  if (move == PLY_STAY)
    ply_trace_reason(request->trace, _("There is no ball to go for, so it waits in the middle."));
  else
    ply_trace_reason(request->trace, _("There is no ball to go for, so it returns to the middle."));
}

/* The badge sits by the end of the paddle that leads, clear of the ball that it is about to hit. */
void ply_pong_show_move(const PlyRequest *request, PlyMove move) {
  const PlyCourt *court = ply_court(request->state);
  PlyShape paddle = ply_pong_paddle_shape(court, request->seat, court->paddles[request->seat]);
  gboolean has_room_above = paddle.y > request->state->height / 10.0F;
  gboolean has_room_below = paddle.y + paddle.height < request->state->height * 0.9F;
  gboolean above = move == PLY_UP ? has_room_above : !has_room_below;

  PlyPoint at = {paddle.x + paddle.width / 2, above ? paddle.y : paddle.y + paddle.height};
  PlyShape label =
      ply_shape_label(PLY_SHAPE_BADGE, PLY_ROLE_CHOSEN, PLY_STYLE_STRONG | PLY_STYLE_AIMED,
                      above ? PLY_UP : PLY_DOWN, at,
                      move == PLY_STAY ? ply_move_label(move) : ply_move_arrow(move));
  ply_trace_draw(request->trace, &move_layer, &label);
}
