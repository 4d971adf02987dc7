#include "games/common/mcts/playout.h"

static gboolean has_missed(const PlyState *state, int seat) {
  return (state->players[seat].events & state->game->miss) != 0;
}

gboolean ply_playout_is_over(const PlyState *state, int me) {
  for (int seat = 0; state->game->miss != 0 && seat < state->n_players; seat++)
    if (has_missed(state, seat))
      return TRUE;
  return !ply_state_is_playing(state, me);
}

/* A safe move is drawn by drawing again after a fatal one, which seldom has to look at them all. */
static PlyMove draw_move(const PlyState *state, int seat, PlyPlayoutPolicy policy, PlyRng *rng) {
  PlyMove moves[PLY_N_MOVES];
  for (int count = state->game->options(state, seat, moves);; count--) {
    int drawn = ply_rng_below(rng, count);
    if (policy == PLY_PLAYOUT_RANDOM || count == 1 ||
        !state->game->is_fatal(state, seat, moves[drawn]))
      return moves[drawn];
    moves[drawn] = moves[count - 1];
  }
}

int ply_playout_run(const PlyPlayout *playout, const PlyGameNode *from, PlyState *state) {
  PlyMove moves[PLY_MAX_PLAYERS];
  memcpy(moves, from->chosen, sizeof moves);
  if (state != from->state)
    memcpy(state, from->state, from->state->size);
  int ticks = 0;
  do {
    for (int seat = 0; seat < state->n_players; seat++)
      if (ply_state_is_playing(state, seat) && (ticks > 0 || moves[seat] == PLY_NO_MOVE))
        moves[seat] = draw_move(state, seat, playout->policy, playout->rng);
    if (playout->watch != NULL)
      playout->watch(state, moves, playout->data);
    ply_state_advance(state, moves, NULL);
  } while (++ticks < PLY_MAX_PLAYOUT_TICKS && !ply_playout_is_over(state, from->me));
  return ticks;
}

static gboolean has_lost(const PlyState *state, int seat) {
  return state->players[seat].outcome == PLY_LOST || has_missed(state, seat);
}

double ply_playout_reward(const PlyState *end, int seat) {
  int sharers = 0;
  for (int other = 0; other < end->n_players; other++)
    sharers += !has_lost(end, other);
  return has_lost(end, seat) ? 0 : 1.0 / sharers;
}
