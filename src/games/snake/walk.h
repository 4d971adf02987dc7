/* A snake that can be moved and moved back, for trying paths without copying the board.
 *
 * It stores no body. Each cell holds the tick at which the head last entered it, and is part of
 * the snake for `length` ticks from then. So the tail moves by itself, and a move is one write. */
#pragma once

#include "games/snake/snake.h"

#define PLY_WALK_NEVER (G_MININT / 2)
#define PLY_WALK_WALL (G_MAXINT / 2)

typedef struct {
  int head;
  PlyMove heading;
  int length;
  int apple;   /* PLY_NO_CELL once it is eaten */
  int covered; /* what `entered` held for this cell before */
} PlyPose;

typedef struct {
  const PlyGrid *grid;
  int *entered; /* by cell; the real body entered its cells at tick 0 and before */
  int offsets[4];
  int linger; /* 1 when the tail is solid: its cell is then closed one tick longer */
  int room;   /* the length that fills the board */
  int tick;
  PlyPose now;
  PlyPose *past; /* by tick */
  int capacity;
} PlyWalk;

PlyWalk *ply_walk_new(const PlyGrid *grid);
void ply_walk_free(PlyWalk *walk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyWalk, ply_walk_free)

static inline int ply_walk_target(const PlyWalk *walk, PlyMove move) {
  return walk->now.head + walk->offsets[move];
}

/* Whether the head could enter `cell` in `ticks` ticks, if the snake did not grow until then. */
static inline gboolean ply_walk_is_open(const PlyWalk *walk, int cell, int ticks) {
  return walk->entered[cell] + walk->now.length + walk->linger <= walk->tick + ticks;
}

/* `move` is one of the options. */
static inline gboolean ply_walk_collides(const PlyWalk *walk, PlyMove move) {
  return !ply_walk_is_open(walk, ply_walk_target(walk, move), 1);
}

static inline gboolean ply_walk_is_full(const PlyWalk *walk) {
  return walk->now.length == walk->room;
}

/* Whether the last move ate the apple. */
static inline gboolean ply_walk_just_ate(const PlyWalk *walk) {
  return walk->tick > 0 && walk->past[walk->tick - 1].length < walk->now.length;
}

/* Straight, left turn and right turn, or all four ways for a lone head. Returns how many. */
static inline int ply_walk_options(const PlyWalk *walk, PlyMove moves[4]) {
  if (walk->now.length == 1) {
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
      moves[move] = move;
    return 4;
  }
  moves[0] = walk->now.heading;
  moves[1] = ply_move_turn(walk->now.heading, 3);
  moves[2] = ply_move_turn(walk->now.heading, 1);
  return 3;
}

int ply_walk_count_safe(const PlyWalk *walk);

/* `move` must not collide. */
void ply_walk_advance(PlyWalk *walk, PlyMove move);
void ply_walk_undo(PlyWalk *walk);
void ply_walk_rewind(PlyWalk *walk);

/* The cells that the head could still reach after `move`, counting on the tail to make way. */
int ply_walk_count_room(const PlyWalk *walk, PlyMove move);
