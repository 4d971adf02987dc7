/* The strongest Tron agent: the expert's search, with tactics of its own. */
#include "games/tron/agents/master/master.h"
#include "games/tron/agents/expert/expert.h"
#include "games/tron/agents/master/odds.h"

const PlyTactics ply_master_tactics = {
    .touching = ply_odds_touching,
    .any_lead = 25 * PLY_POINT, /* a single cell wins nine times in ten */
    .draw = -5 * PLY_POINT,     /* it expects to outplay its rival from a little behind */
    .is_best_first = TRUE,
    .scores_forced_moves = TRUE,
    .reduction_span = 4,
};

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  return ply_expert_decide(&ply_master_tactics, request, decision, error);
}

static char *explain_node(const PlyNodeQuery *query, PlyTrace *trace) {
  return ply_expert_explain_node(&ply_master_tactics, query, trace);
}

const PlyAgent ply_master_agent = {
    .name = "master",
    .label = N_("Master"),
    .summary = N_("Searches like the expert, and judges better how safe a lead is"),
    .params = ply_expert_params,
    .code = ply_expert_code,
    .variables = ply_expert_variables,
    .decide = decide,
    .explain_node = explain_node,
};
