#include "games/common/common.h"
#include "games/common/expectimax/expectimax.h"

enum { PARAM_DEPTH };
static const PlyParamSpec params[] = {PLY_DEPTH_PARAM, {0}};

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  PlyDepthSearch search = {request, decision, &ply_expectimax_lines,
                           ply_request_param(request, PARAM_DEPTH)};
  if (!ply_depth_search_run(&search, ply_expectimax_search, error))
    return FALSE;
  ply_expectimax_trace_choice(&search);
  return TRUE;
}

const PlyAgent ply_expectimax_agent = {
    .name = "expectimax",
    .label = N_("Expectimax"),
    .summary = N_("Looks some ticks ahead, expecting the others to play safe moves at random"),
    .params = params,
    .code = ply_expectimax_code,
    .variables = ply_expectimax_variables,
    .decide = decide,
    .explain_node = ply_expectimax_explain_node,
};
