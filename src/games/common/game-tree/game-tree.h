/* Any game as a tree. All players really move at once. Here they choose one by one, the others
 * after me, and then the tick is played. So a search expects opponents who guess my move. */
#pragma once

#include "model/agent.h"

typedef struct {
  const PlyState *state;           /* before the tick that is being chosen */
  PlyMove chosen[PLY_MAX_PLAYERS]; /* by seat: the moves for that tick so far */
  int me;                          /* the seat that searches */
  int seat;                        /* whose move it is */
  guint bystanders;                /* a bit for each seat that never moves */
} PlyGameNode;

PlyGameNode ply_game_node_root(const PlyRequest *request);

/* Makes the move, in a game that is not over. If it completes the tick, this plays the tick into
 * `next`, which may be the node's own state, and returns TRUE. */
gboolean ply_game_node_play(PlyGameNode *node, PlyMove move, PlyState *next);

/* Both return how many there are. With no safe move, the second gives the first option. */
int ply_game_node_moves(const PlyGameNode *node, PlyMove moves[PLY_N_MOVES]);
int ply_game_node_safe_moves(const PlyGameNode *node, PlyMove moves[PLY_N_MOVES]);

static inline gboolean ply_game_node_is_mine(const PlyGameNode *node) {
  return node->seat == node->me;
}

/* For me, whatever the others go on to do. */
static inline gboolean ply_game_node_is_over(const PlyGameNode *node) {
  return !ply_state_is_playing(node->state, node->me);
}
