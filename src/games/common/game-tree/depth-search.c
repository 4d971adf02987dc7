#include "games/common/game-tree/depth-search.h"

#include "model/evaluation.h"

static PlyDepthNode root_of(PlyDepthSearch *search) {
  PlyDepthNode root = {search, ply_game_node_root(search->request), PLY_NO_MOVE,
                       .depth = search->depth};
  const PlyEvaluation *evaluation = root.at.state->game->evaluation;
  if (evaluation->find_bystanders != NULL)
    root.at.bystanders = evaluation->find_bystanders(root.at.state, root.at.me, search->depth);
  int n_moves = ply_game_node_safe_moves(&root.at, root.moves);
  root.n_moves = ply_decision_safe(search->decision) != 0 ? n_moves : 0;
  return root;
}

gboolean ply_depth_search_run(PlyDepthSearch *search, void (*choose)(PlyDepthNode *root),
                              GError **error) {
  const PlyState *state = search->request->state;
  search->trace = search->request->trace;
  search->scratch = state->game->evaluation->new_scratch(state);
  for (int i = 0; i < search->depth; i++)
    search->states[i] = g_malloc(state->size);
  for (int i = 0; i < search->decision->n_options; i++)
    search->decision->options[i].score = 0;
  ply_depth_trace_layers(search);

  PlyDepthNode root = root_of(search);
  choose(&root);
  search->decision->nodes = search->nodes;

  for (int i = 0; i < search->depth; i++)
    g_free(search->states[i]);
  state->game->evaluation->free_scratch(search->scratch);
  return search->error == NULL || ply_fail_with(error, search->error);
}

PlyDepthNode ply_depth_child(const PlyDepthNode *parent, PlyMove move) {
  PlyDepthSearch *search = parent->search;
  PlyDepthNode node = {search, parent->at, move, parent->level + 1, parent->depth};
  node.depth -= ply_game_node_play(&node.at, move, search->states[node.depth - 1]);
  gboolean may_go_on =
      search->error == NULL &&
      ply_request_may_go_on(search->request, ++search->nodes + search->uncounted, &search->error);
  if (may_go_on && !ply_depth_is_leaf(&node))
    node.n_moves = ply_game_node_moves(&node.at, node.moves);
  node.untried = --search->untried;
  search->untried += node.n_moves;
  return node;
}

/* The sooner a win and the later a loss, the better. */
int ply_depth_score(const PlyDepthNode *node) {
  const PlyState *state = node->at.state;
  PlyOutcome outcome = state->players[node->at.me].outcome;
  int win = ply_evaluation_win(state) + node->depth;
  if (outcome == PLY_RUNNING)
    return state->game->evaluation->score(state, node->at.me, node->search->scratch);
  return outcome == PLY_WON ? win : outcome == PLY_LOST ? -win : 0;
}

static void score_option(PlyDecision *decision, PlyMove move, double score, gboolean is_bound) {
  PlyOption *option = decision->options;
  while (option->move != move)
    option++;
  option->score = score;
  option->is_bound = is_bound;
}

double ply_depth_return(const PlyDepthNode *node, double value, PlyNodeFlags bound) {
  ply_depth_trace_value(node, value, bound);
  if (node->level == 1 && node->search->decision != NULL)
    score_option(node->search->decision, node->move, value, bound == PLY_NODE_UPPER);
  return value;
}
