/* Moving the ball, its velocity and the paddles by hand. */
#include "games/pong/pong.h"
#include "model/editor.h"

#include <math.h>

enum { TOOL_BALL, TOOL_VELOCITY, TOOL_PADDLE };

static const PlyTool tools[] = {
    {"ball", N_("Ball"), N_("Click or drag to move the ball"), PLY_ROLE_INK},
    {"velocity", N_("Velocity"), N_("Click or drag where the ball should head"), PLY_ROLE_FOCUS},
    {"paddle", N_("Paddle"), N_("Click or drag to move the player’s paddle"), PLY_ROLE_PLAYER,
     TRUE},
    {NULL},
};

static int nearest_within(double value, int min, int max) {
  return (int)lround(fmin(fmax(value, min), max));
}

/* The ball keeps its speed across the court, and takes the nearest slope that a return could. */
static void aim_ball(PlyCourt *court, PlyPoint target) {
  PlyBall *ball = &court->ball;
  int speed = ABS(ball->dx), spin = ply_state_rule(&court->state, PLY_PONG_SPIN);
  double across = target.x - (ball->x + ply_court_ball_size(court) / 2.0);
  double down = target.y - ply_court_ball_centre(court);

  if (across != 0)
    ball->dx = across > 0 ? speed : -speed;
  ball->dy = nearest_within(speed * down / fmax(fabs(across), 1), -spin, spin);
}

/* An edited game is one to play on, even if it had ended. */
static PlyState *reopen(PlyCourt *court) {
  PlyState *state = &court->state;
  int match_point = ply_state_rule(state, PLY_PONG_POINTS) - 1;

  for (int seat = 0; seat < 2; seat++)
    state->players[seat] = (PlyStatus){.last_move = PLY_NO_MOVE,
                                       .score = MIN(state->players[seat].score, match_point)};
  court->rally = 0;
  return state;
}

static PlyState *apply(const PlyState *state, const PlyStroke *stroke, GError **error) {
  g_autoptr(PlyCourt) court = (PlyCourt *)ply_state_copy(state);
  PlyPoint point = stroke->points[stroke->n_points - 1];
  double half_ball = ply_court_ball_size(court) / 2.0;

  if (stroke->tool == TOOL_BALL) {
    court->ball.x = nearest_within(point.x - half_ball, 0, ply_court_max_ball_x(court));
    court->ball.y = nearest_within(point.y - half_ball, 0, ply_court_max_ball_y(court));
  } else if (stroke->tool == TOOL_VELOCITY) {
    aim_ball(court, point);
  } else if (stroke->seat == 0 || stroke->seat == 1) {
    court->paddles[stroke->seat] = nearest_within(point.y - ply_court_paddle_height(court) / 2.0, 0,
                                                  ply_court_max_paddle(court));
  } else {
    return ply_fail_null(error, _("Pong has two paddles: choose player 1 or player 2"));
  }
  return reopen(g_steal_pointer(&court));
}

static gboolean rule_differs(const PlyState *a, const PlyState *b, int rule) {
  return ply_state_rule(a, rule) != ply_state_rule(b, rule);
}

static PlyState *reshape(const PlyState *state, const PlySetup *setup, GError **error) {
  const PlyCourt *old = ply_court(state);
  PlyCourt *court = ply_court_new(setup, error);

  if (!court)
    return NULL;

  int speed = court->ball.dx, spin = ply_state_rule(&court->state, PLY_PONG_SPIN);

  court->state.tick = state->tick;
  court->ball = old->ball;
  court->ball.x = MIN(old->ball.x, ply_court_max_ball_x(court));
  court->ball.y = MIN(old->ball.y, ply_court_max_ball_y(court));
  if (rule_differs(state, &court->state, PLY_PONG_BALL_SPEED))
    court->ball.dx = old->ball.dx > 0 ? speed : -speed;
  if (rule_differs(state, &court->state, PLY_PONG_SPIN))
    court->ball.dy = CLAMP(old->ball.dy, -spin, spin);
  for (int seat = 0; seat < 2; seat++) {
    court->paddles[seat] = MIN(old->paddles[seat], ply_court_max_paddle(court));
    court->state.players[seat].score = state->players[seat].score;
  }
  return reopen(court);
}

const PlyEditor ply_pong_editor = {.tools = tools, .apply = apply, .reshape = reshape};
