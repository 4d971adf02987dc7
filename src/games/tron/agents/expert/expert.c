/* A strong Tron agent. search.h is the place to start reading. */
#include "games/tron/agents/expert/expert.h"

enum { PARAM_BUDGET };
const PlyParamSpec ply_expert_params[] = {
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

gboolean ply_expert_decide(const PlyTactics *tactics, PlyRequest *request, PlyDecision *decision,
                           GError **error) {
  PlyParamValue allowed = request->params->values[PARAM_BUDGET];
  g_autoptr(PlyExpertSearch) search = NULL;
  for (int i = 0; i < decision->n_options; i++)
    decision->options[i].score = 0;
  decision->turn.move = decision->options[0].move;

  if (ply_decision_safe(decision) != 0) {
    search = ply_expert_search(request, decision, tactics, allowed);
    if (search->budget.error != NULL)
      return ply_fail_with(error, g_steal_pointer(&search->budget.error));
    copy_scores(search, decision);
    decision->turn.effort = allowed.milliseconds ? ply_budget_effort(&search->budget) : 0;
  }
  if (request->trace != NULL)
    ply_expert_trace(request, decision, search);
  return TRUE;
}

/* A draw is a little under even, so that it plays on when it has as good a chance as its rival. */
static const PlyTactics expert = {.touching = ply_evaluate_touching, .draw = -2 * PLY_POINT};

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  return ply_expert_decide(&expert, request, decision, error);
}

static char *explain_node(const PlyNodeQuery *query, PlyTrace *trace) {
  return ply_expert_explain_node(&expert, query, trace);
}

const PlyAgent ply_expert_agent = {
    .name = "expert",
    .label = N_("Expert"),
    .summary = N_("Searches as deep as its budget allows, and knows which chambers it can fill"),
    .params = ply_expert_params,
    .code = ply_expert_code,
    .variables = ply_expert_variables,
    .decide = decide,
    .explain_node = explain_node,
};
