#include "games/common/mcts/playout.h"

static gboolean has_missed(const PlyState *state, int seat) {
  return (state->players[seat].events & state->game->miss) != 0;
}

static inline gboolean is_over(const PlyState *state, int me) {
  for (int seat = state->game->miss != 0 ? state->n_players : 0; seat-- > 0;)
    if (has_missed(state, seat))
      return TRUE;
  return !ply_state_is_playing(state, me);
}

gboolean ply_playout_is_over(const PlyState *state, int me) {
  return is_over(state, me);
}

/* A roll is uniform below a number that every count of moves divides. So a table turns a set of
 * moves and a roll into one of those moves, with no branch to mispredict. */
#define N_ROLLS 60
G_STATIC_ASSERT(PLY_N_MOVES <= 6);

static guint8 moves_by_roll[1 << PLY_N_MOVES][N_ROLLS];

__attribute__((constructor)) static void fill_table(void) {
  for (PlyMoveSet set = 1; set < G_N_ELEMENTS(moves_by_roll); set++)
    for (int roll = 0, move = 0; roll < N_ROLLS; move = (move + 1) % PLY_N_MOVES)
      if (ply_moves_have(set, move))
        moves_by_roll[set][roll++] = move;
}

/* One random number serves all the seats of a tick. It is a fraction, of which a roll takes the
 * first digit in the base `count`, and leaves the others. */
#define FRACTION_BITS 58
G_STATIC_ASSERT(N_ROLLS <= 1 << (64 - FRACTION_BITS) &&
                PLY_MAX_PLAYERS * (64 - FRACTION_BITS) < FRACTION_BITS);

static inline guint64 roll_below(guint64 *fraction, guint64 count) {
  *fraction = (*fraction & (G_MAXUINT64 >> (64 - FRACTION_BITS))) * count;
  return *fraction >> FRACTION_BITS;
}

static inline PlyMove draw_move(const PlyState *state, int seat, PlyPlayoutPolicy policy,
                                guint64 *fraction) {
  const PlyGame *game = state->game;
  if (policy == PLY_PLAYOUT_SAFE) {
    PlyMoveSet safe =
        (game->safe_moves != NULL ? game->safe_moves : ply_state_safe_moves)(state, seat);
    if (safe != 0)
      return moves_by_roll[safe][roll_below(fraction, N_ROLLS)];
  }
  PlyMove moves[PLY_N_MOVES];
  int count = game->options(state, seat, moves);
  return moves[roll_below(fraction, count)];
}

/* Draws and notes the moves of a tick, but for those that are `chosen` already, which may be NULL.
 */
static inline void draw_moves(const PlyPlayout *playout, PlyState *state, const PlyMove *chosen,
                              PlyMove moves[PLY_MAX_PLAYERS], guint64 fraction) {
  for (int seat = 0; seat < state->n_players; seat++) {
    PlyMove move = chosen != NULL ? chosen[seat] : PLY_NO_MOVE;
    if (move == PLY_NO_MOVE && ply_state_is_playing(state, seat))
      move = draw_move(state, seat, playout->policy, &fraction);
    moves[seat] = ply_state_note_move(state, seat, move);
  }
}

int ply_playout_run(const PlyPlayout *playout, const PlyGameNode *from, PlyState *state) {
  PlyMove moves[PLY_MAX_PLAYERS];
  ply_moves_clear(moves);
  if (state != from->state)
    memcpy(state, from->state, from->state->size);
  draw_moves(playout, state, from->chosen, moves, ply_rng_next(playout->rng));
  for (int ticks = 1;; ticks++) {
    guint64 fraction = ply_rng_next(playout->rng);
    if (playout->watch != NULL)
      playout->watch(state, moves, playout->data);
    ply_state_play_noted(state, moves, NULL);
    if (ticks == PLY_MAX_PLAYOUT_TICKS || is_over(state, from->me))
      return ticks;
    draw_moves(playout, state, NULL, moves, fraction);
  }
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
