/* A Pong position as the lines of a scenario. */
#include "games/pong/pong.h"

const PlyKey ply_pong_keys[] = {
    {"ball"}, {"velocity"}, {"paddle", PLY_KEY_SEATED}, {"rally"}, {NULL},
};

static gboolean read_ball(PlyCourt *court, const PlyField *field, GError **error) {
  PlyBall *ball = &court->ball;
  int max_x = ply_court_max_ball_x(court), max_y = ply_court_max_ball_y(court);

  if (!ply_field_to_pair(field, &ball->x, &ball->y, error))
    return FALSE;
  if (ball->x < 0 || ball->x > max_x || ball->y < 0 || ball->y > max_y)
    return ply_field_fail(
        field, error, _("the ball is off the court: put it between 0,0 and %d,%d"), max_x, max_y);
  return TRUE;
}

static gboolean is_speed(int speed) {
  return speed >= -PLY_COURT_MAX_SPEED && speed <= PLY_COURT_MAX_SPEED;
}

static gboolean read_velocity(PlyCourt *court, const PlyField *field, GError **error) {
  PlyBall *ball = &court->ball;

  if (!ply_field_to_pair(field, &ball->dx, &ball->dy, error))
    return FALSE;
  if (ball->dx == 0)
    return ply_field_fail(field, error,
                          _("this ball would never reach a paddle: give it a dx other than 0"));
  if (!is_speed(ball->dx) || !is_speed(ball->dy))
    return ply_field_fail(field, error, _("the ball is too fast: keep dx and dy from %d to %d"),
                          -PLY_COURT_MAX_SPEED, PLY_COURT_MAX_SPEED);
  return TRUE;
}

static gboolean read_paddles(PlyCourt *court, PlyFields fields, GError **error) {
  for (guint i = 0; i < fields.count; i++) {
    const PlyField *field = &fields.items[i];
    int seat = ply_field_seat(field);

    if (!g_str_equal(field->key, "paddle"))
      continue;
    if (seat > 1)
      return ply_field_fail(field, error,
                            _("Pong has two paddles: write “paddle 1” or “paddle 2”"));
    if (!ply_field_to_int(field, 0, ply_court_max_paddle(court), &court->paddles[seat], error))
      return FALSE;
  }
  return TRUE;
}

PlyState *ply_pong_read(const PlySetup *setup, PlyFields fields, PlyChance *chance,
                        GError **error) {
  g_autoptr(PlyCourt) court = ply_court_new(setup, error);
  const PlyField *ball = ply_fields_find(fields, "ball");
  const PlyField *velocity = ply_fields_find(fields, "velocity");
  const PlyField *rules = ply_fields_find(fields, "rules");

  if (!court) {
    ply_field_locate(rules ? rules : &fields.items[0], error);
    return NULL;
  }
  if (!ball && !velocity && chance) {
    PlyRng rng = ply_rng_stream(chance->seed, 0, PLY_STREAM_START);
    ply_court_serve_first(court, &rng);
  }
  if (!read_ball(court, ball, error) || !read_velocity(court, velocity, error) ||
      !read_paddles(court, fields, error) ||
      !ply_field_to_int(ply_fields_find(fields, "rally"), 0, PLY_COURT_MAX_RALLY, &court->rally,
                        error))
    return NULL;
  return (PlyState *)g_steal_pointer(&court);
}

void ply_pong_write(const PlyState *state, GString *out) {
  const PlyCourt *court = ply_court(state);

  g_string_append_printf(out, "size: %dx%d\n", state->width, state->height);
  g_string_append_printf(out, "ball: %d,%d\n", court->ball.x, court->ball.y);
  g_string_append_printf(out, "velocity: %d,%d\n", court->ball.dx, court->ball.dy);
  for (int seat = 0; seat < 2; seat++)
    g_string_append_printf(out, "paddle %d: %d\n", seat + 1, court->paddles[seat]);
  if (court->rally > 0)
    g_string_append_printf(out, "rally: %d\n", court->rally);
}
