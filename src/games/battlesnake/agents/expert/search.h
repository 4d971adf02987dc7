/* One decision of the expert's, by iterative deepening: each iteration searches a tick deeper,
 * until the budget is spent. It is traced only afterwards, so being watched cannot change it. */
#pragma once

#include "games/battlesnake/agents/expert/alpha-beta.h"

typedef struct {
  int draw;            /* the score of a draw */
  gboolean scores_all; /* it searches on when it knows its move, for the sake of the scores */
} PlyBattleTactics;

/* The agent's. */
extern const PlyBattleTactics ply_battle_expert_tactics;

typedef struct {
  guint64 nodes; /* so far */
  int scores[4];
} PlyDeepening;

/* Arrays are by safe option, in the options' order. */
typedef struct {
  int n_moves;
  PlyBattleResult results[4];
  int best;
  int depth; /* of the last complete iteration, which gave those results */
  PlyDeepening iterations[PLY_BATTLE_MAX_DEPTH];
  int seats[PLY_MAX_PLAYERS]; /* by snake */
} PlyBattleSearch;

/* For ply_budget_start(). */
int ply_battle_node_cost(const PlyState *state);

/* For the budget's request. The first iteration is always finished, unless that is cancelled: then
 * only the budget's error means anything. With no safe option, the depth is 0. */
PlyBattleSearch *ply_battle_search(PlyBudget *budget, const PlyBattleTactics *tactics);
void ply_battle_search_free(PlyBattleSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyBattleSearch, ply_battle_search_free)
