/* The best and the worst order of moves. No real program can know them: this finds each move's true
 * value beforehand, by a search that is neither counted nor traced, to show what order is worth. */
#include "games/common/alpha-beta/alpha-beta.h"

#include <math.h>

static double true_value(const PlyDepthNode *node, PlyMove move) {
  PlyDepthSearch *search = node->search, oracle = *search;
  oracle.decision = NULL;
  oracle.trace = NULL;
  oracle.order = PLY_MOVES_AS_GIVEN;
  PlyDepthNode parent = *node;
  parent.search = &oracle;
  double value = ply_alpha_beta_value(&parent, move, -INFINITY, INFINITY);
  search->uncounted += oracle.nodes - search->nodes;
  search->error = oracle.error;
  return value;
}

/* By insertion, which keeps equal moves in the options' order. */
void ply_alpha_beta_order(PlyDepthNode *node) {
  PlyMoveOrder order = node->search->order;
  if (order == PLY_MOVES_AS_GIVEN)
    return;
  gboolean is_highest_first = ply_game_node_is_mine(&node->at) == (order == PLY_MOVES_BEST_FIRST);
  double keys[PLY_N_MOVES];
  for (int i = 0; i < node->n_moves; i++) {
    PlyMove move = node->moves[i];
    double key = (is_highest_first ? -1 : 1) * true_value(node, move);
    int place = i;
    for (; place > 0 && keys[place - 1] > key; place--) {
      keys[place] = keys[place - 1];
      node->moves[place] = node->moves[place - 1];
    }
    keys[place] = key;
    node->moves[place] = move;
  }
}
