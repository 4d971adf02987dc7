/* The one-way lanes of `cell-tree`, and the rule that keeps a snake in them safe.
 *
 * The board is cut into 2x2 blocks, and each cell has two exits: clockwise round its block, or out
 * to the next block. The cells also form 2x2 groups round each corner where blocks meet, with the
 * board's whole rim as one such group. So every move stays in one group and enters another.
 *
 * Coming into a block that holds some of the body closes a loop of blocks. Coming into such a
 * corner walls some blocks off. Neither happens when the head comes back by the side where the body
 * last left. A body that has done neither is part of a cycle through every cell, so it can always
 * go on, and win. And a breach mends itself when the tail leaves that group. */
#pragma once

#include "games/snake/walk.h"

typedef enum { PLY_EXIT_OUT, PLY_EXIT_ROUND, PLY_N_EXITS } PlyExit;

typedef struct {
  guint8 moves[PLY_N_EXITS];
  int groups[PLY_N_EXITS]; /* its block and its corner: what each kind of exit enters */
} PlyLane;

typedef struct {
  PlyWalk *walk;
  PlyLane *lanes; /* by cell */
  int *last;      /* by group: the tick at which the head was last in it */
  int mended;     /* the tick from which the body holds no breach */
} PlyLanes;

static inline PlyMove ply_lane_move(int x, int y, PlyExit exit) {
  gboolean is_across = ((x ^ y) & 1) != (exit == PLY_EXIT_ROUND);
  if (is_across)
    return y & 1 ? PLY_LEFT : PLY_RIGHT;
  return x & 1 ? PLY_DOWN : PLY_UP;
}

/* Both sides of the board must be even. */
PlyLanes *ply_lanes_new(const PlyGrid *grid);
void ply_lanes_free(PlyLanes *lanes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyLanes, ply_lanes_free)

static inline int ply_lanes_next(const PlyLanes *lanes, int cell, PlyExit exit) {
  return cell + lanes->walk->offsets[lanes->lanes[cell].moves[exit]];
}

/* The exit from `cell` that `move` takes, or PLY_N_EXITS if it goes against the lanes. */
static inline PlyExit ply_lanes_exit(const PlyLanes *lanes, int cell, PlyMove move) {
  PlyExit exit = PLY_EXIT_OUT;
  while (exit < PLY_N_EXITS && lanes->lanes[cell].moves[exit] != move)
    exit++;
  return exit;
}

/* Whether the head, at `cell` after `ticks` - 1 more ticks, could take `exit` and live. */
static inline gboolean ply_lanes_is_open(const PlyLanes *lanes, int cell, PlyExit exit, int ticks) {
  const PlyPose *now = &lanes->walk->now;
  gboolean reverses = ticks == 1 && now->length > 1 &&
                      lanes->lanes[cell].moves[exit] == ply_move_turn(now->heading, 2);
  return !reverses && ply_walk_is_open(lanes->walk, ply_lanes_next(lanes, cell, exit), ticks);
}

/* The tick from which taking `exit`, which stays on the board, is no breach. */
static inline int ply_lanes_mends_at(const PlyLanes *lanes, int cell, PlyExit exit) {
  const int *entered = lanes->walk->entered;
  int next = ply_lanes_next(lanes, cell, exit);
  int other = ply_lanes_next(lanes, cell, !exit);
  int group = lanes->lanes[next].groups[exit];
  int last = lanes->last[group];
  gboolean comes_back = entered[next + other - cell] == last && entered[other] == last + 1;
  gboolean follows_rim = entered[other] == PLY_WALK_WALL;
  if (comes_back || follows_rim)
    return PLY_WALK_NEVER;
  return last + lanes->walk->now.length + 1;
}

/* Moves the head by an open exit. */
void ply_lanes_advance(PlyLanes *lanes, PlyExit exit);
