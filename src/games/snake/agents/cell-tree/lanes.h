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

#include "games/snake/make-unmake.h"

typedef enum { PLY_LANES_OUT, PLY_LANES_ROUND, PLY_LANES_N_EXITS } PlyCellTreeExit;

typedef struct {
  guint8 moves[PLY_LANES_N_EXITS];
  int groups[PLY_LANES_N_EXITS]; /* its block and its corner: what each kind of exit enters */
} PlyCellTreeCell;

typedef struct {
  PlySnake *snake;
  PlyCellTreeCell *cells;
  int *last;  /* by group: the tick at which the head was last in it */
  int mended; /* the tick from which the body holds no breach */
} PlyCellTreeLanes;

/* What a move wrote over. */
typedef struct {
  int last[PLY_LANES_N_EXITS], mended;
} PlyCellTreeUndo;

static inline PlyMove ply_lanes_move(int x, int y, PlyCellTreeExit exit) {
  gboolean is_across = ((x ^ y) & 1) != (exit == PLY_LANES_ROUND);
  if (is_across)
    return y & 1 ? PLY_LEFT : PLY_RIGHT;
  return x & 1 ? PLY_DOWN : PLY_UP;
}

/* Both sides of the board must be even. */
PlyCellTreeLanes *ply_lanes_new(const PlyGrid *grid);
void ply_lanes_free(PlyCellTreeLanes *lanes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyCellTreeLanes, ply_lanes_free)

static inline int ply_lanes_next(const PlyCellTreeLanes *lanes, int cell, PlyCellTreeExit exit) {
  return cell + lanes->snake->offsets[lanes->cells[cell].moves[exit]];
}

/* The exit from `cell` that `move` takes, or PLY_LANES_N_EXITS if it goes against the lanes. */
static inline PlyCellTreeExit ply_lanes_exit(const PlyCellTreeLanes *lanes, int cell,
                                             PlyMove move) {
  PlyCellTreeExit exit = PLY_LANES_OUT;
  while (exit < PLY_LANES_N_EXITS && lanes->cells[cell].moves[exit] != move)
    exit++;
  return exit;
}

/* Whether the head, at `cell` after `ticks` - 1 more ticks, could take `exit` and live. */
static inline gboolean ply_lanes_is_open(const PlyCellTreeLanes *lanes, int cell,
                                         PlyCellTreeExit exit, int ticks) {
  const PlySnakeSnapshot *now = &lanes->snake->now;
  gboolean reverses = ticks == 1 && now->length > 1 &&
                      lanes->cells[cell].moves[exit] == ply_move_turn(now->heading, 2);
  return !reverses && ply_snake_is_open(lanes->snake, ply_lanes_next(lanes, cell, exit), ticks);
}

/* The tick from which taking `exit`, which stays on the board, is no breach. */
static inline int ply_lanes_mends_at(const PlyCellTreeLanes *lanes, int cell,
                                     PlyCellTreeExit exit) {
  const int *entered = lanes->snake->entered;
  int next = ply_lanes_next(lanes, cell, exit);
  int other = ply_lanes_next(lanes, cell, !exit);
  int group = lanes->cells[next].groups[exit];
  int last = lanes->last[group];
  gboolean comes_back = entered[next + other - cell] == last && entered[other] == last + 1;
  gboolean follows_rim = entered[other] == PLY_SNAKE_WALL;
  if (comes_back || follows_rim)
    return PLY_SNAKE_NEVER;
  return last + lanes->snake->now.length + 1;
}

/* Moves the head by an open exit, and takes the last such move back. */
PlyCellTreeUndo ply_lanes_advance(PlyCellTreeLanes *lanes, PlyCellTreeExit exit);
void ply_lanes_retreat(PlyCellTreeLanes *lanes, PlyCellTreeUndo undo);
