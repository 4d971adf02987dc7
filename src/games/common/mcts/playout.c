#include "games/common/mcts/playout.h"

#include "model/judge.h"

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
#define ROLL_BITS 6
G_STATIC_ASSERT(PLY_N_MOVES <= 6 && N_ROLLS <= 1 << ROLL_BITS);

static guint8 moves_by_roll[1 << PLY_N_MOVES][1 << ROLL_BITS];

__attribute__((constructor)) static void fill_table(void) {
  for (PlyMoveSet set = 1; set < G_N_ELEMENTS(moves_by_roll); set++)
    for (int roll = 0, move = 0; roll < N_ROLLS; move = (move + 1) % PLY_N_MOVES)
      if (ply_moves_have(set, move))
        moves_by_roll[set][roll++] = move;
}

/* One random number serves all the seats of a tick. It is a fraction, of which a roll takes the
 * first digit in base N_ROLLS, and leaves the others. */
#define FRACTION_BITS (64 - ROLL_BITS)
G_STATIC_ASSERT((PLY_MAX_PLAYERS * ROLL_BITS) < FRACTION_BITS);

static inline guint64 next_roll(guint64 *fraction) {
  *fraction = (*fraction & (G_MAXUINT64 >> ROLL_BITS)) * N_ROLLS;
  return *fraction >> FRACTION_BITS;
}

static inline PlyMoveSet move_set(const PlyState *state, int seat, gboolean only_safe) {
  if (G_LIKELY(state->game->move_set != NULL))
    return state->game->move_set(state, seat, only_safe);
  return only_safe ? ply_state_safe_moves(state, seat) : ply_state_options(state, seat);
}

/* Draws and notes the moves of a tick, but for any that are `chosen` already, which may be NULL. */
static inline void draw_moves(PlyState *state, gboolean is_safe, guint64 fraction,
                              const PlyMove *chosen, PlyMove moves[PLY_MAX_PLAYERS]) {
  for (int seat = 0, n_seats = state->n_players; seat < n_seats; seat++) {
    PlyMove move = chosen != NULL ? chosen[seat] : PLY_NO_MOVE;
    if (move == PLY_NO_MOVE && ply_state_is_playing(state, seat)) {
      PlyMoveSet set = move_set(state, seat, is_safe);
      if (G_UNLIKELY(set == 0))
        set = move_set(state, seat, FALSE);
      move = moves_by_roll[set][next_roll(&fraction)];
    }
    moves[seat] = ply_state_note_move(state, seat, move);
  }
}

int ply_playout_run(const PlyPlayout *playout, const PlyGameNode *from, PlyState *state) {
  gboolean is_safe = playout->policy == PLY_PLAYOUT_SAFE;
  int most = from->state->game->playout_ticks > 0 ? from->state->game->playout_ticks
                                                  : PLY_MAX_PLAYOUT_TICKS;
  PlyMove moves[PLY_MAX_PLAYERS];
  ply_moves_clear(moves);
  if (state != from->state)
    memcpy(state, from->state, from->state->size);
  draw_moves(state, is_safe, ply_rng_next(playout->rng), from->chosen, moves);
  for (int ticks = 1;; ticks++) {
    guint64 fraction = ply_rng_next(playout->rng);
    if (playout->watch != NULL)
      playout->watch(state, moves, playout->data);
    ply_state_play_noted(state, moves, NULL);
    if (ticks == most || is_over(state, from->me))
      return ticks;
    draw_moves(state, is_safe, fraction, NULL, moves);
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
