/* Minimax with alpha-beta pruning: look some ticks ahead, and expect the worst. Alpha is the score
 * that I can already get elsewhere, and beta the score that they can already hold me to. */
#include "games/tron/agents/minimax/minimax.h"

static int try_move(const PlyMinimaxNode *parent, PlyMove move, int alpha, int beta);
static int max_value(PlyMinimaxNode *node, int alpha, int beta);
static int min_value(PlyMinimaxNode *node, int alpha, int beta);

/* Score each option, then play the highest; first if tied. No score reaches `infinity`. */
void ply_minimax_choose(const PlyMinimaxNode *root, int infinity, PlyDecision *decision) {
  for (int i = 0; i < decision->n_options; i++) {
    PlyOption *option = &decision->options[i];
    ply_minimax_trace_option(root, option);
    option->score = option->fatal ? 0 : try_move(root, option->move, -infinity, infinity);
    ply_trace_score(root->search->trace, option->move, option->score);
  }
  decision->turn.move = ply_decision_first_of(decision, ply_decision_top(decision));
}

/* Try a move, player by player. */
static int try_move(const PlyMinimaxNode *parent, PlyMove move, int alpha, int beta) {
  PlyMinimaxNode node = ply_minimax_child(parent, move);
  ply_minimax_trace_try(parent, move, &node, alpha, beta);
  int value = node.is_game_over ? ply_minimax_utility(&node)  /* win, draw or loss */
              : node.depth == 0 ? ply_minimax_evaluate(&node) /* Voronoi score */
              : node.is_my_move ? max_value(&node, alpha, beta)
                                : min_value(&node, alpha, beta);
  ply_minimax_trace_value(&node, value, alpha, beta);
  return value;
}

/* My move: keep the max, raise α. */
static int max_value(PlyMinimaxNode *node, int alpha, int beta) {
  int best = G_MININT;
  for (int i = 0; i < node->n_moves; i++) {
    int value = try_move(node, node->moves[i], alpha, beta);
    best = MAX(best, value);
    alpha = node->search->prunes ? MAX(alpha, best) : alpha;
    ply_minimax_trace_best(node, value, best, alpha, beta);
    if (alpha >= beta)
      break; /* prune the other moves */
  }
  return best;
}

/* Theirs: keep the min, lower β. */
static int min_value(PlyMinimaxNode *node, int alpha, int beta) {
  int best = G_MAXINT;
  for (int i = 0; i < node->n_moves; i++) {
    int value = try_move(node, node->moves[i], alpha, beta);
    best = MIN(best, value);
    beta = node->search->prunes ? MIN(beta, best) : beta;
    ply_minimax_trace_best(node, value, best, alpha, beta);
    if (alpha >= beta)
      break; /* prune the other moves */
  }
  return best;
}
