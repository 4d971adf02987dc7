/* What the files of value iteration share. */
#pragma once

#include "games/maze/agents/mdp/value-map.h"

/* The sweeps end when no utility changes by this much. */
#define PLY_SETTLED_CHANGE 1e-6
/* Values that are this close differ only by the noise of arithmetic. */
#define PLY_TIE_MARGIN 1e-9

/* Q(s, a) for the four moves of a state: the reward that each can expect, and the discounted
 * utility of where it may lead. */
static inline void ply_q_values(const PlyMdp *mdp, const double *utility, int cell, double q[4]) {
  double worth[4];
  for (PlyMove way = PLY_UP; way <= PLY_LEFT; way++)
    worth[way] = ply_mdp_reward(mdp, cell, way) +
                 mdp->discount * utility[ply_maze_result(mdp->maze, cell, way)];
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    q[move] = (1 - mdp->slip) * worth[move] +
              mdp->slip / 2 * (worth[ply_move_turn(move, -1)] + worth[ply_move_turn(move, 1)]);
}

/* policy.c: from the solution's values, one best move for each state. */
void ply_extract_policy(PlySolution *solution);

/* value-iteration-trace.c */

extern const char *const ply_value_iteration_code[], *const ply_value_iteration_variables[];

gboolean ply_value_iteration_explain(const PlySolution *solution, const PlyRequest *request,
                                     const PlyDecision *decision, GError **error);
void ply_value_iteration_show_update(PlyValueMap *map, const double *utility, int cell,
                                     const double q[4]);
/* FALSE when the map is full. */
gboolean ply_value_iteration_show_sweep(PlyValueMap *map, const double *utility, double change);
