/* Tron as a game tree: the children of a node, and the scores of the leaves. */
#include "games/tron/agents/minimax/minimax.h"

PlyMinimaxNode ply_minimax_root(PlyMinimax *search) {
  const PlyRequest *request = search->request;
  PlyMinimaxNode root = {search, request->state, .depth = search->depth, .seat = request->seat};
  ply_moves_clear(root.chosen);
  return root;
}

/* I choose first, then the others who are alive; then it is back to me. */
static int next_seat(const PlyState *state, int seat) {
  do
    seat = (seat + 1) % state->n_players;
  while (!ply_state_is_playing(state, seat));
  return seat;
}

static void play_tick(PlyMinimaxNode *node) {
  PlyState *state = node->search->states[--node->depth];
  memcpy(state, node->state, node->state->size);
  ply_state_advance(state, node->chosen, NULL);
  ply_moves_clear(node->chosen);
  node->state = state;
  node->is_game_over = !ply_state_is_playing(state, node->seat);
}

PlyMinimaxNode ply_minimax_child(const PlyMinimaxNode *parent, PlyMove move) {
  PlyMinimax *search = parent->search;
  PlyMinimaxNode node = *parent;
  node.chosen[node.seat] = move;
  node.seat = next_seat(node.state, node.seat);
  node.is_my_move = node.seat == search->request->seat;
  if (node.is_my_move)
    play_tick(&node);
  gboolean may_go_on = search->error == NULL &&
                       ply_request_may_go_on(search->request, ++search->nodes, &search->error);
  node.n_moves = may_go_on ? ply_grid_options(node.state, node.seat, node.moves) : 0;
  return node;
}

/* The sooner a win and the later a loss, the better. */
int ply_minimax_utility(const PlyMinimaxNode *node) {
  PlyOutcome outcome = node->state->players[node->seat].outcome;
  int win = ply_minimax_win(node->state) + node->depth;
  return outcome == PLY_WON ? win : outcome == PLY_LOST ? -win : 0;
}

int ply_minimax_evaluate(const PlyMinimaxNode *node) {
  return ply_voronoi_score(ply_voronoi_search_fast(node->search->voronoi, ply_grid_of(node->state),
                                                   node->seat, PLY_DIRECTIONS));
}
