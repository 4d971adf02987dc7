/* The strongest Tron agent. search.h is the place to start reading. */
#include "games/tron/agents/expert/expert-trace.h"

enum { PARAM_BUDGET };
static const PlyParamSpec params[] = {
    {"budget", N_("Budget"), N_("The nodes, or the time, that it may spend on a move"),
     PLY_PARAM_BUDGET, "20000", 1, PLY_BUDGET_MAX_NODES},
    {0},
};

static void copy_scores(const PlyExpertSearch *search, PlyDecision *decision) {
  for (int i = 0, safe = 0; i < decision->n_options; i++)
    if (!decision->options[i].fatal)
      decision->options[i].score = ply_expert_search_last(search)->scores[safe++];
  decision->turn.move = search->moves[search->best];
  decision->nodes = search->budget.nodes;
}

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  PlyParamValue allowed = request->params->values[PARAM_BUDGET];
  g_autoptr(PlyExpertSearch) search = NULL;
  for (int i = 0; i < decision->n_options; i++)
    decision->options[i].score = 0;
  decision->turn.move = decision->options[0].move;

  if (ply_decision_safe(decision) != 0) {
    search = ply_expert_search(request, decision, allowed);
    if (search->budget.error != NULL)
      return ply_fail_with(error, g_steal_pointer(&search->budget.error));
    copy_scores(search, decision);
    decision->turn.effort = allowed.milliseconds ? ply_budget_effort(&search->budget) : 0;
  }
  if (request->trace != NULL)
    ply_expert_trace(request, decision, search);
  return TRUE;
}

const PlyAgent ply_expert_agent = {
    .name = "expert",
    .label = N_("Expert"),
    .summary = N_("Searches as deep as its budget allows, and knows which chambers it can fill"),
    .params = params,
    .code = ply_expert_code,
    .variables = ply_expert_variables,
    .decide = decide,
    .explain_node = ply_expert_explain_node,
};
