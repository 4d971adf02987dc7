#include "games/common/game-tree/game-tree.h"

PlyGameNode ply_game_node_root(const PlyRequest *request) {
  PlyGameNode root = {request->state, .me = request->seat, .seat = request->seat};
  ply_moves_clear(root.chosen);
  return root;
}

/* I choose first, then the others who are alive; then it is back to me. */
static int next_seat(const PlyGameNode *node) {
  int seat = node->seat;
  do
    seat = (seat + 1) % node->state->n_players;
  while (!ply_state_is_playing(node->state, seat) || node->bystanders & 1U << seat);
  return seat;
}

gboolean ply_game_node_play(PlyGameNode *node, PlyMove move, PlyState *next) {
  node->chosen[node->seat] = move;
  node->seat = next_seat(node);
  if (!ply_game_node_is_mine(node))
    return FALSE;
  if (next != node->state)
    memcpy(next, node->state, node->state->size);
  ply_state_advance(next, node->chosen, NULL);
  ply_moves_clear(node->chosen);
  node->state = next;
  return TRUE;
}

int ply_game_node_moves(const PlyGameNode *node, PlyMove moves[PLY_N_MOVES]) {
  return node->state->game->options(node->state, node->seat, moves);
}

int ply_game_node_safe_moves(const PlyGameNode *node, PlyMove moves[PLY_N_MOVES]) {
  int n_moves = ply_game_node_moves(node, moves), n_safe = 0;
  for (int i = 0; i < n_moves; i++)
    if (!node->state->game->is_fatal(node->state, node->seat, moves[i]))
      moves[n_safe++] = moves[i];
  return MAX(n_safe, 1);
}
