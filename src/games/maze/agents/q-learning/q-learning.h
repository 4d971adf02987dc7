/* What the files of Q-learning share. */
#pragma once

#include "games/maze/agents/mdp/value-map.h"

/* The learning curve is the mean reward of this many episodes. */
#define PLY_CURVE_EPISODES 100

/* One move of an episode, and what was learnt from it. */
typedef struct {
  int cell;
  PlyMove move, way; /* as it was chosen, and as it really went */
  gboolean explores;
  double reward, future; /* the best value where it led */
  double rate, former;   /* the value before the update */
} PlyExperience;

/* q-learning-trace.c */

extern const char *const ply_q_learning_code[], *const ply_q_learning_variables[];

gboolean ply_q_learning_explain(const PlySolution *solution, const PlyRequest *request,
                                const PlyDecision *decision, GError **error);
void ply_q_learning_show_start(PlyValueMap *map, int cell, double rate);
void ply_q_learning_show_move(PlyValueMap *map, const PlySolution *learner,
                              const PlyExperience *tried);
/* `cell` is where it ended. FALSE when the map is full. */
gboolean ply_q_learning_show_end(PlyValueMap *map, const PlySolution *learner, int cell,
                                 double reward);

static inline int ply_longest_episode(const PlyMdp *mdp) {
  return (int)CLAMP(10 * mdp->states->len, 200, 10000);
}
