#include "games/tron/agents/minimax/minimax.h"

enum { PARAM_DEPTH, PARAM_PRUNE };
static const PlyParamSpec params[] = {
    {"depth", N_("Depth"), N_("How many ticks it looks ahead; in each, every player moves"),
     PLY_PARAM_INT, "2", 1, PLY_MINIMAX_MAX_DEPTH},
    {"prune", N_("Prune"), N_("Alpha-beta: skips the moves that cannot change the result"),
     PLY_PARAM_CHOICE, "on", .choices = ply_choices_off_on},
    {0},
};

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  g_autoptr(PlyVoronoi) voronoi = ply_voronoi_new(ply_grid_of(request->state));
  PlyMinimax search = {request, request->trace, voronoi, ply_request_param(request, PARAM_DEPTH),
                       ply_request_param(request, PARAM_PRUNE)};
  for (int i = 0; i < search.depth; i++)
    search.states[i] = g_malloc(request->state->size);
  PlyMinimaxNode root = ply_minimax_root(&search);
  ply_minimax_choose(&root, ply_minimax_win(request->state) + search.depth, decision);
  for (int i = 0; i < search.depth; i++)
    g_free(search.states[i]);
  if (search.error != NULL)
    return ply_fail_with(error, search.error);
  decision->nodes = search.nodes;
  ply_minimax_trace_choice(&search, decision);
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
    .explain_node = ply_minimax_explain_node,
};
