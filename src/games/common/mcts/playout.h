/* A playout: the rest of a game, with every move drawn at random. */
#pragma once

#include "games/common/game-tree/game-tree.h"

/* Some games can go on for ever. */
#define PLY_MAX_PLAYOUT_TICKS 10000

typedef enum { PLY_PLAYOUT_RANDOM, PLY_PLAYOUT_SAFE } PlyPlayoutPolicy;

typedef struct {
  PlyPlayoutPolicy policy;
  PlyRng *rng;
  /* Sees each tick before it is played. May be NULL. */
  void (*watch)(const PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS], gpointer data);
  gpointer data;
} PlyPlayout;

/* Whether the tick just played ends a playout: it does when `me` is out, and, in a game that is
 * played for points, when anyone has missed. */
gboolean ply_playout_is_over(const PlyState *state, int me);

/* Plays on from `from`, in `state`, which may be its own. Returns the ticks that it took. */
int ply_playout_run(const PlyPlayout *playout, const PlyGameNode *from, PlyState *state);

/* Those who have neither lost nor missed share one point. So with two players a win is worth 1, a
 * draw a half and a loss 0. */
double ply_playout_reward(const PlyState *end, int seat);
