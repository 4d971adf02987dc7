/* Minimax with alpha-beta pruning: look some ticks ahead, and expect the worst. Alpha is the score
 * that I can already get elsewhere, and beta the score that they can already hold me to. */
#include "games/tron/agents/minimax/minimax.h"

#include <math.h>

static double try_move(PlyDepthNode *parent, PlyMove move, double alpha, double beta);
static double max_value(PlyDepthNode *node, double alpha, double beta);
static double min_value(PlyDepthNode *node, double alpha, double beta);

/* Score each option, then play the highest; first if tied. */
void ply_minimax_choose(PlyDepthNode *root) {
  PlyDecision *decision = root->search->decision;
  for (int i = 0; i < decision->n_options; i++) {
    PlyOption *option = &decision->options[i];
    ply_minimax_trace_option(root, option);
    option->score = option->fatal ? 0 : try_move(root, option->move, -INFINITY, INFINITY);
    ply_minimax_trace_score(root, option);
  }
  decision->turn.move = ply_decision_first_of(decision, ply_decision_top(decision));
}

/* Try a move, player by player. */
static double try_move(PlyDepthNode *parent, PlyMove move, double alpha, double beta) {
  PlyDepthNode node = ply_depth_child(parent, move);
  ply_depth_trace_try(parent, &node, alpha, beta);
  double value = ply_depth_is_leaf(&node)          ? ply_depth_score(&node)
                 : ply_game_node_is_mine(&node.at) ? max_value(&node, alpha, beta)
                                                   : min_value(&node, alpha, beta);
  return ply_depth_return(&node, value, ply_bound_of(value, alpha, beta));
}

/* My move: keep the max, raise α. */
static double max_value(PlyDepthNode *node, double alpha, double beta) {
  double best = -INFINITY;
  for (int i = 0; i < node->n_moves; i++) {
    double value = try_move(node, node->moves[i], alpha, beta);
    best = MAX(best, value);
    alpha = node->search->prunes ? MAX(alpha, best) : alpha;
    ply_depth_trace_best(node, value, best, alpha, beta);
    if (alpha >= beta)
      break; /* prune the other moves */
  }
  return best;
}

/* Theirs: keep the min, lower β. */
static double min_value(PlyDepthNode *node, double alpha, double beta) {
  double best = INFINITY;
  for (int i = 0; i < node->n_moves; i++) {
    double value = try_move(node, node->moves[i], alpha, beta);
    best = MIN(best, value);
    beta = node->search->prunes ? MIN(beta, best) : beta;
    ply_depth_trace_best(node, value, best, alpha, beta);
    if (alpha >= beta)
      break; /* prune the other moves */
  }
  return best;
}
