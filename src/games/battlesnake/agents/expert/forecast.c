#include "games/battlesnake/agents/expert/forecast.h"

#include "games/battlesnake/agents/expert/search.h"

#include <math.h>

/* The score that multiplies the odds by e, as fitted to duels by the benchmark battlesnake-points.
 */
#define SCORE_SCALE 120.0
#define DOUBT 0.001

static void keep_result(const PlyBattleSearch *search, const PlyBattleResult *result,
                        PlyBattleForecast *forecast) {
  forecast->scores[result->move] = result->score;
  for (int i = 0; i < result->line.length; i++)
    ply_line_add(&forecast->lines[result->move], search->seats[result->line.steps[i].snake],
                 result->line.steps[i].move);
}

PlyBattleForecast ply_battle_forecast(const PlyState *state, int seat, guint64 max_nodes,
                                      GCancellable *cancellable) {
  static const PlyBattleTactics impartial = {.draw = 0, .scores_all = TRUE};
  PlyRequest request = {state, seat, .cancellable = cancellable};
  PlyParamValue allowed = {.number = (int)MIN(max_nodes, PLY_BUDGET_MAX_NODES)};
  PlyBudget budget = ply_budget_start(&request, allowed, ply_battle_node_cost(state));
  g_autoptr(PlyBattleSearch) search = ply_battle_search(&budget, &impartial);
  PlyBattleForecast forecast = {.depth = search->depth,
                                .nodes = budget.nodes * ply_battle_node_cost(state)};
  for (int move = 0; move < PLY_N_MOVES; move++)
    forecast.scores[move] = NAN;
  for (int i = 0; search->depth > 0 && i < search->n_moves; i++)
    keep_result(search, &search->results[i], &forecast);
  g_clear_error(&budget.error);
  return forecast;
}

void ply_battle_forecast_clear(PlyBattleForecast *forecast) {
  for (int move = 0; move < PLY_N_MOVES; move++)
    ply_line_clear(&forecast->lines[move]);
}

double ply_battle_expected_points(double score) {
  if (fabs(score) >= PLY_BATTLE_DECIDED)
    return score > 0;
  return CLAMP(1 / (1 + exp(-score / SCORE_SCALE)), DOUBT, 1 - DOUBT);
}
