#include "games/tron/agents/minimax/minimax.h"

enum { PARAM_DEPTH, PARAM_PRUNE };
static const PlyParamSpec params[] = {
    PLY_DEPTH_PARAM,
    {"prune", N_("Prune"), N_("Alpha-beta: skips the moves that cannot change the result"),
     PLY_PARAM_CHOICE, "on", .choices = ply_choices_off_on},
    {0},
};

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  PlyDepthSearch search = {request, decision, &ply_minimax_lines,
                           ply_request_param(request, PARAM_DEPTH),
                           ply_request_param(request, PARAM_PRUNE)};
  if (!ply_depth_search_run(&search, ply_minimax_choose, error))
    return FALSE;
  ply_minimax_trace_choice(&search);
  return TRUE;
}

const PlyAgent ply_minimax_agent = {
    .name = "minimax",
    .label = N_("Minimax"),
    .summary = N_("Looks some ticks ahead at the Voronoi score, expecting the worst of the others"),
    .params = params,
    .code = ply_minimax_code,
    .variables = ply_minimax_variables,
    .decide = decide,
    .explain_node = ply_depth_explain_leaf,
};
