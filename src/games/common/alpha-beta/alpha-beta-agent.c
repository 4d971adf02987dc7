#include "games/common/alpha-beta/alpha-beta.h"
#include "games/common/common.h"

static const PlyChoice orders[] = {
    [PLY_MOVES_AS_GIVEN] = {"given", N_("As given")},
    [PLY_MOVES_BEST_FIRST] = {"best-first", N_("Best first")},
    [PLY_MOVES_WORST_FIRST] = {"worst-first", N_("Worst first")},
    {NULL},
};

enum { PARAM_DEPTH, PARAM_ORDER };
static const PlyParamSpec params[] = {
    PLY_DEPTH_PARAM,
    {"order", N_("Move order"),
     N_("Which moves it tries first; finding the best or worst is not counted as work"),
     PLY_PARAM_CHOICE, "given", .choices = orders},
    {0},
};

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  PlyDepthSearch search = {request,
                           decision,
                           &ply_alpha_beta_lines,
                           ply_request_param(request, PARAM_DEPTH),
                           .prunes = TRUE,
                           .order = ply_request_param(request, PARAM_ORDER)};
  if (!ply_depth_search_run(&search, ply_alpha_beta_search, error))
    return FALSE;
  ply_alpha_beta_trace_choice(&search);
  return TRUE;
}

const PlyAgent ply_alpha_beta_agent = {
    .name = "alpha-beta",
    .label = N_("Alpha-beta"),
    .summary = N_("Minimax that prunes whatever cannot change its move, as in the textbook"),
    .params = params,
    .code = ply_alpha_beta_code,
    .variables = ply_alpha_beta_variables,
    .decide = decide,
    .explain_node = ply_depth_explain_leaf,
};
