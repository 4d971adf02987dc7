/* The maze: one walker, who pays for each step and looks for a goal. Its state is a PlyGrid whose
 * cells are all ground. The walker is player 1's head, and leaves no mark on them. */
#pragma once

#include "games/grid/grid.h"

#define PLY_MAZE_MAX_SIDE 512

enum { PLY_MAZE_SLIP };

/* In the order of the game's tables. */
enum { PLY_MAZE_PIT = 1, PLY_MAZE_GOAL, PLY_MAZE_NO_WAY, PLY_MAZE_WANDERED };
enum { PLY_EVENT_GOAL = 1 << 1, PLY_EVENT_SLIP = 1 << 2 };

static inline int ply_maze_walker(const PlyGrid *maze) {
  return maze->bodies[0].head;
}

static inline gboolean ply_maze_is_wall(const PlyGrid *maze, int cell) {
  return maze->cells[cell] == PLY_CELL_WALL;
}

static inline gboolean ply_maze_is_goal(const PlyGrid *maze, int cell) {
  return maze->cells[cell] == PLY_CELL_GOAL;
}

static inline gboolean ply_maze_is_pit(const PlyGrid *maze, int cell) {
  return maze->cells[cell] == PLY_CELL_PIT;
}

/* Whether a walker may enter it and live. */
static inline gboolean ply_maze_is_open(const PlyGrid *maze, int cell) {
  return !ply_maze_is_wall(maze, cell) && !ply_maze_is_pit(maze, cell);
}

/* What it costs to walk into `cell`, be it a wall. */
static inline int ply_maze_cost(const PlyGrid *maze, int cell) {
  PlyCell ground = maze->cells[cell];
  return ground == PLY_CELL_FREE || ground >= PLY_CELL_GOAL ? 1 : ground;
}

/* Where a walk from `cell` ends, if it does not slip. */
static inline int ply_maze_result(const PlyGrid *maze, int cell, PlyMove move) {
  int next = ply_grid_next(maze, cell, move);
  return ply_maze_is_wall(maze, next) ? cell : next;
}

/* The chance that a move veers: half of it to each side. */
static inline double ply_maze_slip(const PlyGrid *maze) {
  return ply_param_value_real(maze->state.rules.values[PLY_MAZE_SLIP]);
}

/* The way that `move` really goes this time. */
PlyMove ply_maze_veer(const PlyGrid *maze, PlyMove move, PlyRng *rng);

/* Lists in `reached` the open cells that `cell` leads to and `seen` does not have, nearest first,
 * and returns how many there are. Both arrays are by cell. */
int ply_maze_flood(const PlyGrid *maze, int cell, guint8 *seen, int *reached);

/* Puts the walker on `cell`, in a maze whose ground is complete. */
void ply_maze_place_walker(PlyGrid *maze, int cell);

/* Whether a goal can be reached. A walk never changes that. */
static inline gboolean ply_maze_has_way_out(const PlyGrid *maze) {
  return maze->counter;
}

/* In size and ground, wherever their walkers are. */
gboolean ply_maze_is_same(const PlyGrid *one, const PlyGrid *other);

/* For the game's table. */
gboolean ply_maze_is_fatal(const PlyState *state, int seat, PlyMove move);
void ply_maze_advance(PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS], PlyChance *chance);
