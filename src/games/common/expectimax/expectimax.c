/* Expectimax: minimax against opponents who pick any safe move at random. Where MIN would take the
 * worst, a chance node takes the mean. */
#include "games/common/expectimax/expectimax.h"

#include <math.h>

static double value_of(PlyDepthNode *parent, PlyMove move);

static double max_value(PlyDepthNode *node) {
  double best = -INFINITY;
  for (int i = 0; i < node->n_moves; i++) {
    double value = value_of(node, node->moves[i]);
    best = MAX(best, value);
    ply_depth_trace_best(node, value, best, NAN, NAN);
  }
  return best;
}

static double chance_value(PlyDepthNode *node) {
  double values[PLY_N_MOVES], mean = 0;
  node->n_moves = ply_game_node_safe_moves(&node->at, node->moves);
  for (int i = 0; i < node->n_moves; i++) {
    values[i] = value_of(node, node->moves[i]);
    mean += values[i] / node->n_moves;
  }
  ply_expectimax_trace_mean(node, values, mean);
  return mean;
}

/* Thirds are inexact, so means that should tie would otherwise differ in their last bits. */
static double rounded(double value) {
  return round(value * 1e8) / 1e8 + 0.0;
}

static double value_of(PlyDepthNode *parent, PlyMove move) {
  PlyDepthNode node = ply_depth_child(parent, move);
  ply_depth_trace_try(parent, &node, NAN, NAN);
  double value = node.n_moves == 0                 ? ply_depth_score(&node)
                 : ply_game_node_is_mine(&node.at) ? max_value(&node)
                                                   : chance_value(&node);
  return ply_depth_return(&node, parent->level == 0 ? rounded(value) : value, 0);
}

void ply_expectimax_search(PlyDepthNode *root) {
  PlyDecision *decision = root->search->decision;
  ply_expectimax_trace_start(root);
  max_value(root);
  decision->turn.move = ply_decision_first_of(decision, ply_decision_top(decision));
}
