#include "games/common/common.h"
#include "games/common/mcts/mcts.h"

static const PlyChoice policies[] = {
    [PLY_PLAYOUT_RANDOM] = {"random", N_("Any move")},
    [PLY_PLAYOUT_SAFE] = {"safe", N_("Safe moves")},
    {NULL},
};

enum { PARAM_ITERATIONS, PARAM_EXPLORATION, PARAM_PLAYOUT };
static const PlyParamSpec params[] = {
    {"iterations", N_("Iterations"), N_("How many games it plays out before it moves"),
     PLY_PARAM_INT, "1000", 1, 100000},
    {"exploration", N_("Exploration"),
     N_("The constant C of UCB: how much it favours the moves that it has tried least"),
     PLY_PARAM_REAL, "1.414214", 0, 10},
    {"playout", N_("Playout"), N_("Which moves a playout draws from"), PLY_PARAM_CHOICE, "safe",
     .choices = policies},
    {0},
};

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  int iterations = ply_request_param(request, PARAM_ITERATIONS);
  g_autofree PlyMctsNode *nodes = g_new(PlyMctsNode, iterations + 1);
  g_autoptr(PlyState) state = ply_state_copy(request->state);
  PlyMcts search = {
      .request = request,
      .iterations = ply_decision_safe(decision) != 0 ? iterations : 0,
      .exploration = ply_request_real(request, PARAM_EXPLORATION),
      .playout = {ply_request_param(request, PARAM_PLAYOUT), &request->rng},
      .nodes = nodes,
      .n_nodes = 1,
      .at = ply_game_node_root(request),
      .state = state,
  };
  nodes[0] = (PlyMctsNode){.mover = request->seat};
  nodes[0].n_moves = ply_game_node_safe_moves(&search.at, nodes[0].moves);
  ply_mcts_trace_start(&search);
  gboolean is_done = ply_mcts_search(&search, decision, error);
  if (is_done)
    ply_mcts_trace_choice(&search, decision);
  g_clear_pointer(&search.tracer, ply_mcts_tracer_free);
  decision->nodes = search.n_nodes - 1;
  return is_done;
}

const PlyAgent ply_mcts_agent = {
    .name = "mcts",
    .label = N_("Monte Carlo tree search"),
    .summary = N_("Plays many random games, and more of them after the moves that win"),
    .params = params,
    .code = ply_mcts_code,
    .variables = ply_mcts_variables,
    .decide = decide,
    .explain_node = ply_mcts_explain_node,
};
