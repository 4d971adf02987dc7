/* Monte Carlo tree search, by UCT as in Russell and Norvig. It needs no evaluation: a move is worth
 * the random games that begin with it, and the tree grows towards the moves that do well. */
#include "games/common/mcts/mcts.h"

#include <math.h>

/* UCB1: what the move has been worth, plus a bonus for having been tried less than its siblings. */
double ply_mcts_ucb(const PlyMctsNode *node, double exploration) {
  return node->wins / node->visits + exploration * sqrt(log(node->parent->visits) / node->visits);
}

/* Select: follow the highest UCB, down to a node with an untried move, or to the game's end. */
static PlyMctsNode *select_leaf(PlyMcts *search) {
  PlyMctsNode *node = search->nodes;
  search->at = ply_game_node_root(search->request);
  while (node->n_moves > 0 && node->n_children == node->n_moves) {
    int best = 0;
    double highest = -INFINITY;
    for (int i = 0; i < node->n_children; i++) {
      double ucb = ply_mcts_ucb(node->children[i], search->exploration);
      best = ucb > highest ? i : best;
      highest = MAX(highest, ucb);
    }
    ply_game_node_play(&search->at, node->moves[best], search->state);
    node = node->children[best];
  }
  ply_mcts_trace_select(search, node);
  return node;
}

/* Expand: give the leaf a child for its next untried move, if the game is not over there. */
static PlyMctsNode *expand(PlyMcts *search, PlyMctsNode *leaf) {
  if (leaf->n_moves == 0) {
    ply_mcts_trace_expand(search, NULL, PLY_NO_MOVE);
    return leaf;
  }
  PlyMove move = leaf->moves[leaf->n_children];
  PlyMctsNode *child = leaf->children[leaf->n_children++] = &search->nodes[search->n_nodes++];
  *child = (PlyMctsNode){leaf, search->at.seat};
  ply_mcts_trace_expand(search, child, move);
  if (!ply_game_node_play(&search->at, move, search->state) ||
      !ply_playout_is_over(search->state, search->at.me))
    child->n_moves = ply_game_node_safe_moves(&search->at, child->moves);
  return child;
}

/* Play out: finish the game with random moves. */
static const PlyState *simulate(PlyMcts *search, const PlyMctsNode *node) {
  int ticks = node->n_moves > 0 ? ply_playout_run(&search->playout, &search->at, search->state) : 0;
  ply_mcts_trace_playout(search, node, ticks);
  return search->state;
}

/* Back up: each node on the way counts the playout, for the player whose move leads to it. */
static void back_up(const PlyMcts *search, PlyMctsNode *child, const PlyState *result) {
  for (PlyMctsNode *node = child; node != NULL; node = node->parent) {
    node->visits++;
    node->wins += ply_playout_reward(result, node->mover);
  }
  ply_mcts_trace_back_up(search, child);
}

/* An option scores its visits. */
static void choose(const PlyMctsNode *root, PlyDecision *decision) {
  for (PlyOption *option = decision->options; option < decision->options + decision->n_options;
       option++) {
    option->score = 0;
    for (int i = 0; i < root->n_children; i++)
      if (root->moves[i] == option->move)
        option->score = root->children[i]->visits;
  }
  decision->turn.move = ply_decision_first_of(decision, ply_decision_top(decision));
}

gboolean ply_mcts_search(PlyMcts *search, PlyDecision *decision, GError **error) {
  for (int i = 0; i < search->iterations; i++) {
    if (!ply_request_may_go_on(search->request, search->n_nodes, error))
      return FALSE;
    PlyMctsNode *leaf = select_leaf(search);
    PlyMctsNode *child = expand(search, leaf);
    const PlyState *result = simulate(search, child);
    back_up(search, child, result);
  }
  choose(search->nodes, decision);
  return TRUE;
}
