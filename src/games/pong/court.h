/* Pong's rules: its state and its physics, in whole pixels. Positions are top-left corners. */
#pragma once

#include "model/game.h"

#define PLY_COURT_MIN_SIDE 32
#define PLY_COURT_MAX_SIDE 4096
#define PLY_COURT_MAX_SPEED 4096
/* From each side to its paddle's face. */
#define PLY_COURT_MARGIN 8
/* A rally of this many returns stalls the game. */
#define PLY_COURT_MAX_RALLY 200

enum {
  PLY_PONG_POINTS,
  PLY_PONG_BALL_SIZE,
  PLY_PONG_PADDLE_HEIGHT,
  PLY_PONG_PADDLE_SPEED,
  PLY_PONG_BALL_SPEED,
  PLY_PONG_SPIN,
};

enum { PLY_PONG_SCORED_LAST = 1, PLY_PONG_MISSED_LAST, PLY_PONG_ENDLESS_RALLY };

enum { PLY_EVENT_POINT = 1 << 0, PLY_EVENT_RETURN = 1 << 1, PLY_EVENT_MISS = 1 << 2 };

typedef struct {
  int x, y;
  int dx, dy; /* dx is never 0 */
} PlyBall;

typedef struct {
  PlyState state;
  PlyBall ball;
  int paddles[2];
  int rally; /* returns since the serve */
} PlyCourt;

/* When and where the ball reaches the face that it is heading for. */
typedef struct {
  int ticks; /* the moves that the paddle has left */
  int y;
} PlyImpact;

static inline const PlyCourt *ply_court(const PlyState *state) {
  return (const PlyCourt *)state;
}

static inline int ply_court_ball_size(const PlyCourt *court) {
  return ply_state_rule(&court->state, PLY_PONG_BALL_SIZE);
}

static inline int ply_court_paddle_height(const PlyCourt *court) {
  return ply_state_rule(&court->state, PLY_PONG_PADDLE_HEIGHT);
}

static inline int ply_court_paddle_speed(const PlyCourt *court) {
  return ply_state_rule(&court->state, PLY_PONG_PADDLE_SPEED);
}

static inline int ply_court_max_ball_x(const PlyCourt *court) {
  return court->state.width - ply_court_ball_size(court);
}

static inline int ply_court_max_ball_y(const PlyCourt *court) {
  return court->state.height - ply_court_ball_size(court);
}

static inline int ply_court_max_paddle(const PlyCourt *court) {
  return court->state.height - ply_court_paddle_height(court);
}

/* Centres fall on halves, which a double holds exactly. */
static inline double ply_court_ball_centre(const PlyCourt *court) {
  return court->ball.y + ply_court_ball_size(court) / 2.0;
}

static inline double ply_court_paddle_centre(const PlyCourt *court, int seat) {
  return court->paddles[seat] + ply_court_paddle_height(court) / 2.0;
}

/* The seat that the ball is heading for. */
static inline int ply_court_receiver(const PlyCourt *court) {
  return court->ball.dx > 0;
}

/* The ball's x when it touches this player's face. */
static inline int ply_court_contact_x(const PlyCourt *court, int seat) {
  return seat == 0 ? PLY_COURT_MARGIN : ply_court_max_ball_x(court) - PLY_COURT_MARGIN;
}

/* The ways in which ball and paddle can overlap: part 0 grazes the paddle's top corner. */
static inline int ply_court_count_parts(const PlyCourt *court) {
  return ply_court_paddle_height(court) + ply_court_ball_size(court) - 1;
}

/* A court with everything centred, unless the pieces do not fit on it. */
PlyCourt *ply_court_new(const PlySetup *setup, GError **error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyCourt, g_free)

void ply_court_serve_first(PlyCourt *court, PlyRng *rng);

/* A serve is drawn as y,dy. */
gboolean ply_court_check_serve(const PlyState *state, PlyDraw serve, GError **error);

/* Where the paddle would be after making `move` for `ticks`. */
int ply_court_paddle_after(const PlyCourt *court, int seat, PlyMove move, int ticks);

/* FALSE when the ball is past the face already. */
gboolean ply_court_impact(const PlyCourt *court, PlyImpact *impact);

/* Whether the impact is beyond all that the receiver's paddle can cover in time. */
gboolean ply_court_is_too_far(const PlyCourt *court, PlyImpact impact);

void ply_court_advance(PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS], PlyChance *chance);
