#include "session/playback/steering.h"

void ply_steering_press(PlySteering *steering, PlyMove move) {
  gboolean is_repeat = ply_moves_have(steering->held, move);
  steering->held |= PLY_MOVE_BIT(move);
  if (!is_repeat && steering->n_queued < PLY_STEERING_QUEUE)
    steering->queue[steering->n_queued++] = move;
}

void ply_steering_release(PlySteering *steering, PlyMove move) {
  steering->held &= ~PLY_MOVE_BIT(move);
}

static PlyMove pop(PlySteering *steering) {
  PlyMove move = steering->queue[0];
  steering->n_queued--;
  memmove(steering->queue, steering->queue + 1, steering->n_queued * sizeof move);
  return move;
}

PlyMove ply_steering_take(PlySteering *steering, const PlyState *state, int seat) {
  PlyMove options[PLY_N_MOVES];
  PlyMoveSet allowed = 0;
  for (int i = state->game->options(state, seat, options) - 1; i >= 0; i--)
    allowed |= PLY_MOVE_BIT(options[i]);
  gboolean can_stay = ply_moves_have(state->game->moves, PLY_STAY);
  gboolean goes_on = !can_stay && !state->game->waits_for_keys;
  while (steering->n_queued > 0) {
    PlyMove move = pop(steering);
    gboolean is_idle = goes_on && move == options[0] && steering->n_queued > 0 &&
                       state->players[seat].last_move == move;
    if (ply_moves_have(allowed, move) && !is_idle)
      return move;
  }
  PlyMoveSet held = steering->held & allowed;
  return can_stay && ply_moves_count(held) == 1 ? (PlyMove)g_bit_nth_lsf(held, -1) : PLY_NO_MOVE;
}
