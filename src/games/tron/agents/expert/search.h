/* One decision of the expert's, by iterative deepening: each iteration searches deeper, until the
 * budget is spent. It is traced only afterwards, so being watched cannot change it. */
#pragma once

#include "games/tron/agents/expert/alpha-beta.h"
#include "games/tron/agents/expert/fill.h"

typedef enum {
  PLY_EXPERT_ALPHA_BETA, /* a rival is in reach: scores are alpha-beta's */
  PLY_EXPERT_TRAIL,      /* out of every rival's reach: scores are the longest trails found */
  PLY_EXPERT_ROOM,       /* the same, with too little budget for any trail: scores are rooms */
} PlyExpertMode;

typedef struct {
  int level;     /* the depth of alpha-beta, or the detours allowed to a trail */
  guint64 nodes; /* so far */
  double scores[4];
} PlyIteration;

/* Arrays are by safe option, in the options' order. */
typedef struct {
  const PlyTactics *tactics;
  int n_moves;
  PlyMove moves[4];
  PlyExpertMode mode;
  GArray *iterations; /* PlyIteration; the last has the scores */
  int best;
  int seats[PLY_GRID_MAX_PLAYERS]; /* by head */
  PlyBudget budget;
  PlyAlphaBetaResult results[4];
  PlyTrail trails[4];
} PlyExpertSearch;

/* Never NULL. If it was cancelled, only `budget.error` means anything. */
PlyExpertSearch *ply_expert_search(const PlyRequest *request, const PlyDecision *decision,
                                   const PlyTactics *tactics, PlyParamValue allowed);
void ply_expert_search_free(PlyExpertSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyExpertSearch, ply_expert_search_free)

static inline const PlyIteration *ply_expert_search_last(const PlyExpertSearch *search) {
  return &g_array_index(search->iterations, PlyIteration, search->iterations->len - 1);
}
