/* What value iteration and Q-learning both arrive at: a value for every move of every state. It
 * does not depend on where the walker stands, so one solution serves for a whole walk. */
#pragma once

#include "games/maze/agents/mdp/mdp.h"
#include "model/agent.h"

/* The parameters that both agents have. */
#define PLY_MDP_PARAMS                                                                             \
  {"step",                                                                                         \
   N_("Step reward"),                                                                              \
   N_("The reward for each unit of cost. A goal is worth 1, and a pit −1"),                        \
   PLY_PARAM_REAL,                                                                                 \
   "-0.04",                                                                                        \
   -2,                                                                                             \
   1},                                                                                             \
  {                                                                                                \
    "discount", N_("Discount"), N_("What a reward is still worth when it comes one move later"),   \
        PLY_PARAM_REAL, "1", 0, 1                                                                  \
  }

typedef struct PlySolution PlySolution;
typedef struct PlyValueMap PlyValueMap;

/* Fills in a blank solution. With a `map` it is only being watched, and stops when that is full. */
typedef gboolean (*PlySolveFunc)(PlySolution *solution, PlyValueMap *map, GCancellable *cancellable,
                                 GError **error);

struct PlySolution {
  PlySolveFunc solve;
  PlyMdp *mdp;
  PlyParams params;
  guint32 seed;

  double (*q)[4]; /* by cell and move */
  guint8 *policy; /* PlyMoveSet, by cell: it plays any of these */
  GArray *curve;  /* double, by layer; empty where there is no way out to give values a limit */
  guint64 updates;
};

void ply_solution_unref(PlySolution *solution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlySolution, ply_solution_unref)

/* Solves the request's maze, unless that was done lately. Fails if the values have no limit. */
PlySolution *ply_solution_find(const PlyRequest *request, PlySolveFunc solve, guint32 seed,
                               GError **error);

/* Solves it once more, for `map` to watch. */
gboolean ply_solution_replay(const PlySolution *solution, PlyValueMap *map,
                             GCancellable *cancellable, GError **error);

/* Scores the options, and plays by the policy. */
void ply_solution_decide(const PlySolution *solution, PlyRequest *request, PlyDecision *decision);
