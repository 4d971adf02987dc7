/* A strong Battlesnake agent. search.h is the place to start reading. */
#include "games/battlesnake/agents/expert/expert-trace.h"

enum { PARAM_BUDGET };
static const PlyParamSpec params[] = {
    {"budget", N_("Budget"), N_("The nodes, or the time, that it may spend on a move"),
     PLY_PARAM_BUDGET, "100000", 1, PLY_BUDGET_MAX_NODES},
    {0},
};

static void copy_scores(const PlyBattleSearch *search, PlyDecision *decision) {
  const PlyBattleResult *result = search->results;
  for (int i = 0; i < decision->n_options; i++) {
    PlyOption *option = &decision->options[i];
    option->score = option->fatal ? 0 : result->score;
    result += !option->fatal;
  }
}

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  PlyParamValue allowed = request->params->values[PARAM_BUDGET];
  PlyBudget budget = ply_budget_start(request, allowed, ply_battle_node_cost(request->state));
  g_autoptr(PlyBattleSearch) search = ply_battle_search(&budget, &ply_battle_expert_tactics);
  if (budget.error != NULL)
    return ply_fail_with(error, budget.error);
  copy_scores(search, decision);
  decision->turn.move = ply_decision_first_of(decision, ply_decision_top(decision));
  decision->turn.effort = allowed.milliseconds ? ply_budget_effort(&budget) : 0;
  decision->nodes = budget.nodes;
  if (request->trace != NULL)
    ply_battle_expert_trace(request, decision, search);
  return TRUE;
}

const PlyAgent ply_battle_expert_agent = {
    .name = "expert",
    .label = N_("Expert"),
    .summary = N_("Searches as deep as its budget allows, and weighs room, length and food"),
    .params = params,
    .code = ply_battle_expert_code,
    .variables = ply_battle_expert_variables,
    .decide = decide,
    .explain_node = ply_battle_expert_explain_node,
};
