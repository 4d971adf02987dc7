#include "games/pong/court.h"

static gboolean pieces_fit(const PlyCourt *court, GError **error) {
  const PlyState *state = &court->state;
  int largest_ball = MIN(state->width - 2 * PLY_COURT_MARGIN, state->height) - 1;

  if (ply_court_max_paddle(court) < 0)
    return ply_fail(error,
                    _("the paddles are taller than the court: set paddle-height to %d or less"),
                    state->height);
  if (ply_court_ball_size(court) > largest_ball)
    return ply_fail(error, _("the ball has no room on this court: set ball-size to %d or less"),
                    largest_ball);
  return TRUE;
}

PlyCourt *ply_court_new(const PlySetup *setup, GError **error) {
  g_autoptr(PlyCourt) court = ply_state_alloc(setup, sizeof(PlyCourt));

  if (!pieces_fit(court, error))
    return NULL;
  court->ball = (PlyBall){.x = ply_court_max_ball_x(court) / 2,
                          .y = ply_court_max_ball_y(court) / 2,
                          .dx = ply_state_rule(&court->state, PLY_PONG_BALL_SPEED)};
  court->paddles[0] = court->paddles[1] = ply_court_max_paddle(court) / 2;
  return g_steal_pointer(&court);
}

/* Serves */

/* A draw holds a serve's y and dy. */
G_STATIC_ASSERT(PLY_COURT_MAX_SIDE <= G_MAXINT16 && PLY_COURT_MAX_SPEED <= G_MAXINT16);

static PlyDraw draw_serve(const PlyCourt *court, PlyRng *rng) {
  int spin = ply_state_rule(&court->state, PLY_PONG_SPIN);
  int y = ply_rng_below(rng, ply_court_max_ball_y(court) + 1);
  int dy = ply_rng_below(rng, 2 * spin + 1) - spin;

  return (PlyDraw){y, dy};
}

gboolean ply_court_check_serve(const PlyState *state, PlyDraw serve, GError **error) {
  int max_y = ply_court_max_ball_y(ply_court(state));
  int spin = ply_state_rule(state, PLY_PONG_SPIN);

  if (serve.first < 0 || serve.first > max_y || ABS(serve.second) > spin)
    return ply_fail(error,
                    _("%d,%d is not a serve: write y,dy with y from 0 to %d and dy from %d to %d"),
                    serve.first, serve.second, max_y, -spin, spin);
  return TRUE;
}

static PlyDraw next_serve(const PlyCourt *court, PlyChance *chance) {
  PlyDraw serve;

  if (!chance)
    return (PlyDraw){ply_court_max_ball_y(court) / 2, 0};
  if (!ply_chance_scripted(chance, &serve) || !ply_court_check_serve(&court->state, serve, NULL)) {
    PlyRng rng = ply_chance_rng(chance, court->state.tick);
    serve = draw_serve(court, &rng);
  }
  ply_chance_commit(chance, serve);
  return serve;
}

/* From the middle of the server's half: from the centre line, some serves would be out of reach
 * even for a paddle that waits in the middle. */
static void put_in_play(PlyCourt *court, int receiver, PlyDraw serve) {
  int speed = ply_state_rule(&court->state, PLY_PONG_BALL_SPEED);
  int from = ply_court_contact_x(court, !receiver), to = ply_court_contact_x(court, receiver);

  court->ball =
      (PlyBall){from + (to - from) / 4, serve.first, receiver ? speed : -speed, serve.second};
  court->rally = 0;
}

void ply_court_serve_first(PlyCourt *court, PlyRng *rng) {
  int receiver = ply_rng_below(rng, 2);

  put_in_play(court, receiver, draw_serve(court, rng));
}

/* Flight */

/* Moves the ball `travel` pixels along its dy. Between two mirrors a straight line folds into a
 * zigzag that repeats, so any number of bounces costs one division. */
static PlyBall fly_vertically(const PlyCourt *court, PlyBall ball, int travel) {
  int room = ply_court_max_ball_y(court);
  int along = (ball.dy > 0 ? ball.y : room - ball.y) + travel;

  if (along > room) {
    if ((along - 1) / room % 2 == 1)
      ball.dy = -ball.dy;
    along = (along - 1) % room + 1;
  }
  ball.y = ball.dy > 0 ? along : room - along;
  return ball;
}

gboolean ply_court_impact(const PlyCourt *court, PlyImpact *impact) {
  PlyBall ball = court->ball;
  int contact = ply_court_contact_x(court, ply_court_receiver(court));
  int distance = ball.dx > 0 ? contact - ball.x : ball.x - contact;
  int speed = ABS(ball.dx);

  if (distance < 0)
    return FALSE;
  impact->ticks = (distance + speed - 1) / speed;
  impact->y = fly_vertically(court, ball, ABS(ball.dy) * distance / speed).y;
  return TRUE;
}

int ply_court_paddle_after(const PlyCourt *court, int seat, PlyMove move, int ticks) {
  int y = court->paddles[seat] + ply_move_dy(move) * ply_court_paddle_speed(court) * ticks;

  return CLAMP(y, 0, ply_court_max_paddle(court));
}

gboolean ply_court_is_too_far(const PlyCourt *court, PlyImpact impact) {
  int seat = ply_court_receiver(court);
  int highest = ply_court_paddle_after(court, seat, PLY_UP, impact.ticks);
  int lowest = ply_court_paddle_after(court, seat, PLY_DOWN, impact.ticks);

  return impact.y + ply_court_ball_size(court) <= highest ||
         impact.y >= lowest + ply_court_paddle_height(court);
}

/* One tick */

static void end_game(PlyCourt *court, int seat, PlyOutcome outcome, int cause) {
  court->state.players[seat].outcome = outcome;
  court->state.players[seat].cause = cause;
}

/* The ball ends this tick against the paddle, so no speed can make it bounce twice. */
static gboolean bounce(PlyCourt *court, int y, int paddle) {
  int seat = ply_court_receiver(court);
  int spin = ply_state_rule(&court->state, PLY_PONG_SPIN);
  int part = y + ply_court_ball_size(court) - 1 - paddle, parts = ply_court_count_parts(court);

  if (part < 0 || part >= parts)
    return FALSE;

  /* The middle of the part picks the zone, which keeps top and bottom alike. */
  int zone = (2 * part + 1) * (2 * spin + 1) / (2 * parts);

  court->ball = (PlyBall){ply_court_contact_x(court, seat), y, -court->ball.dx, zone - spin};
  court->state.players[seat].events |= PLY_EVENT_RETURN;
  if (++court->rally >= PLY_COURT_MAX_RALLY) {
    end_game(court, 0, PLY_STALLED, PLY_PONG_ENDLESS_RALLY);
    end_game(court, 1, PLY_STALLED, PLY_PONG_ENDLESS_RALLY);
  }
  return TRUE;
}

static void score_point(PlyCourt *court, PlyChance *chance) {
  int loser = ply_court_receiver(court);
  PlyStatus *winner = &court->state.players[!loser];

  court->state.players[loser].events |= PLY_EVENT_MISS;
  winner->events |= PLY_EVENT_POINT;
  if (++winner->score < ply_state_rule(&court->state, PLY_PONG_POINTS)) {
    put_in_play(court, loser, next_serve(court, chance));
    return;
  }
  court->ball.x = CLAMP(court->ball.x, 0, ply_court_max_ball_x(court));
  end_game(court, !loser, PLY_WON, PLY_PONG_SCORED_LAST);
  end_game(court, loser, PLY_LOST, PLY_PONG_MISSED_LAST);
}

void ply_court_advance(PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS], PlyChance *chance) {
  PlyCourt *court = (PlyCourt *)state;
  int receiver = ply_court_receiver(court);
  int paddle_before = court->paddles[receiver];
  PlyImpact impact;

  if (ply_state_is_over(state))
    return;
  for (int seat = 0; seat < 2; seat++)
    court->paddles[seat] = ply_court_paddle_after(court, seat, moves[seat], 1);

  /* A ball that is on the face already met the paddle as it stood: there is no second chance. */
  if (ply_court_impact(court, &impact) && impact.ticks <= 1 &&
      bounce(court, impact.y, impact.ticks == 0 ? paddle_before : court->paddles[receiver]))
    return;

  court->ball = fly_vertically(court, court->ball, ABS(court->ball.dy));
  court->ball.x += court->ball.dx;
  if (court->ball.x < 0 || court->ball.x > ply_court_max_ball_x(court))
    score_point(court, chance);
}
