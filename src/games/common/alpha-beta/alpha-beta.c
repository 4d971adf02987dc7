/* Alpha-beta search, as in Russell and Norvig. On the way from the root to a node, α is the most
 * that MAX is already sure of, and β the least that MIN can already hold it to. */
#include "games/common/alpha-beta/alpha-beta.h"

#include <math.h>

typedef struct {
  double value;
  PlyMove move;
} Best;

static Best max_value(PlyDepthNode *node, double alpha, double beta) {
  ply_alpha_beta_order(node);
  Best best = {-INFINITY, node->moves[0]};
  for (int i = 0; i < node->n_moves; i++) {
    double value = ply_alpha_beta_value(node, node->moves[i], alpha, beta);
    if (value > best.value) {
      best = (Best){value, node->moves[i]};
      alpha = MAX(alpha, value);
    }
    ply_depth_trace_best(node, value, best.value, alpha, beta);
    if (alpha >= beta)
      break;
  }
  return best;
}

static Best min_value(PlyDepthNode *node, double alpha, double beta) {
  ply_alpha_beta_order(node);
  Best best = {INFINITY, node->moves[0]};
  for (int i = 0; i < node->n_moves; i++) {
    double value = ply_alpha_beta_value(node, node->moves[i], alpha, beta);
    if (value < best.value) {
      best = (Best){value, node->moves[i]};
      beta = MIN(beta, value);
    }
    ply_depth_trace_best(node, value, best.value, alpha, beta);
    if (alpha >= beta)
      break;
  }
  return best;
}

/* In the book the two call each other. Here MIN may follow MIN, as there may be many opponents. */
double ply_alpha_beta_value(PlyDepthNode *parent, PlyMove move, double alpha, double beta) {
  PlyDepthNode node = ply_depth_child(parent, move);
  ply_depth_trace_try(parent, &node, alpha, beta);
  double value = ply_depth_is_leaf(&node)          ? ply_depth_score(&node)
                 : ply_game_node_is_mine(&node.at) ? max_value(&node, alpha, beta).value
                                                   : min_value(&node, alpha, beta).value;
  return ply_depth_return(&node, value,
                          ply_depth_was_cut(&node) ? ply_bound_of(value, alpha, beta) : 0);
}

void ply_alpha_beta_search(PlyDepthNode *root) {
  ply_alpha_beta_trace_start(root);
  root->search->decision->turn.move = max_value(root, -INFINITY, INFINITY).move;
}
