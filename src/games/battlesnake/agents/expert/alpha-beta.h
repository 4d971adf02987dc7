/* Alpha-beta that expects the worst: in each tick snake 0 chooses first, and its rivals answer as
 * one team. Of several rivals, only the nearest have a choice, and the others make one safe move.
 */
#pragma once

#include "games/battlesnake/agents/expert/evaluation.h"
#include "games/common/budget.h"

/* A win scores this less its ticks, and a loss the opposite. */
#define PLY_BATTLE_WIN 10000
/* A head-to-head is lost only if the rival guesses right, so it scores this much more. */
#define PLY_BATTLE_GAMBLE 100
G_STATIC_ASSERT(PLY_BATTLE_GAMBLE > PLY_BATTLE_MAX_DEPTH);
/* A score of this or more is a win, and its opposite a loss. */
#define PLY_BATTLE_DECIDED (PLY_BATTLE_WIN - 2 * PLY_BATTLE_GAMBLE)

/* The moves that are expected, tick by tick and snake by snake. */
typedef struct {
  int length;
  struct {
    guint8 snake : 3, move : 2;
  } steps[PLY_BATTLE_MAX_DEPTH * PLY_MAX_PLAYERS];
} PlyBattleLine;

typedef struct {
  PlyMove move;
  int score;
  gboolean is_final; /* no line was cut off by the depth */
  PlyBattleLine line;
  GArray *tree; /* PlyNode, by snake, not seat: the top of the search; or NULL to keep none */
} PlyBattleResult;

typedef struct PlyBattleAlphaBeta PlyBattleAlphaBeta;

/* `draw` is the score of a draw. */
PlyBattleAlphaBeta *ply_battle_alpha_beta_new(const PlyTerrain *terrain,
                                              const PlyBattlePosition *root, int draw,
                                              PlyBudget *budget);

/* Scores `result->move` exactly, with fresh bounds. It means nothing if the budget ran out. */
void ply_battle_alpha_beta_score(PlyBattleAlphaBeta *search, int depth, PlyBattleResult *result);
