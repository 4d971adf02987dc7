/* The maze as a Markov decision process. Its states are the cells that the walker can reach, so a
 * sealed room elsewhere changes nothing. Tables of values are indexed by cell. */
#pragma once

#include "games/maze/rules.h"

typedef struct {
  PlyGrid *maze; /* a copy, whose walker may have moved since */
  double step, discount, slip;
  GArray *states;     /* int: the cells that have moves, in reading order */
  GArray *exits;      /* int: the goals and pits, likewise */
  guint8 *is_reached; /* by cell: it is one or the other */
} PlyMdp;

PlyMdp *ply_mdp_new(const PlyGrid *maze, double step, double discount);
PlyMdp *ply_mdp_ref(PlyMdp *mdp);
void ply_mdp_unref(PlyMdp *mdp);

static inline int ply_mdp_state(const PlyMdp *mdp, guint index) {
  return g_array_index(mdp->states, int, index);
}

static inline int ply_mdp_exit(const PlyMdp *mdp, guint index) {
  return g_array_index(mdp->exits, int, index);
}

/* 1 for a goal, −1 for a pit, and 0 for a cell that is no exit. */
static inline int ply_mdp_prize(const PlyMdp *mdp, int cell) {
  return ply_maze_is_goal(mdp->maze, cell) - ply_maze_is_pit(mdp->maze, cell);
}

/* For really going `way` from `cell`. */
static inline double ply_mdp_reward(const PlyMdp *mdp, int cell, PlyMove way) {
  return mdp->step * ply_maze_cost(mdp->maze, ply_grid_next(mdp->maze, cell, way));
}

/* The chance that `move` really goes `way`. */
static inline double ply_mdp_chance(const PlyMdp *mdp, PlyMove move, PlyMove way) {
  return way == move ? 1 - mdp->slip : way == ply_move_turn(move, 2) ? 0 : mdp->slip / 2;
}

/* The ways that any of `moves` may really go. */
PlyMoveSet ply_mdp_ways(const PlyMdp *mdp, PlyMoveSet moves);

/* Whether some policy is sure to keep clear of every exit for ever, from some state. */
gboolean ply_mdp_has_endless_walk(const PlyMdp *mdp);

/* The best of a state's four values, and the moves that come within `margin` of it. */
static inline double ply_best_value(const double q[4]) {
  double first = MAX(q[PLY_UP], q[PLY_RIGHT]), second = MAX(q[PLY_DOWN], q[PLY_LEFT]);
  return MAX(first, second);
}

static inline PlyMoveSet ply_best_moves(const double q[4], double margin) {
  double least = ply_best_value(q) - margin;
  PlyMoveSet moves = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    moves |= q[move] >= least ? PLY_MOVE_BIT(move) : 0;
  return moves;
}

static inline PlyMove ply_first_move(PlyMoveSet moves) {
  return (PlyMove)g_bit_nth_lsf(moves, -1);
}
