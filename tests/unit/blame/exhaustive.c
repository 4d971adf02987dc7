/* The definitions of a saving move, searched in the plainest way. */
#include "suite.h"

#include "games/pong/court.h"
#include "games/pong/pong.h"
#include "games/snake/snake.h"
#include "games/tron/tron.h"

static PlyState *after(const PlyState *state, int seat, PlyMove move) {
  PlyMove moves[PLY_MAX_PLAYERS];
  ply_moves_clear(moves);
  PlyState *next = ply_state_copy(state);
  moves[seat] = move;
  ply_state_advance(next, moves, NULL);
  return next;
}

/* Every player from `mover` on tries all four directions. */
static gboolean tron_holds(const PlyState *state, int seat, PlyMove *moves, int mover) {
  if (mover == state->n_players) {
    g_autoptr(PlyState) next = ply_state_copy(state);
    ply_state_advance(next, moves, NULL);
    if (!ply_state_is_playing(next, seat))
      return next->players[seat].outcome != PLY_LOST;
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
      if (exhaustive_saves(next, seat, move))
        return TRUE;
    return FALSE;
  }
  if (mover == seat || !ply_state_is_playing(state, mover))
    return tron_holds(state, seat, moves, mover + 1);
  for (moves[mover] = PLY_UP; moves[mover] <= PLY_LEFT; moves[mover]++)
    if (!tron_holds(state, seat, moves, mover + 1))
      return FALSE;
  return TRUE;
}

GHashTable *position_set_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static char *name_position(const PlyState *state) {
  g_autoptr(PlyGrid) grid = (PlyGrid *)ply_state_copy(state);
  GString *text = g_string_new(NULL);
  grid->counter = 0;
  state->game->write(&grid->state, text);
  return g_string_free(text, FALSE);
}

/* It wins, or comes back to a position of the line that it is on, and so can go on for ever. */
static gboolean snake_lives(const PlyState *state, PlyMove move, GHashTable *on_line) {
  g_autoptr(PlyState) next = after(state, 0, move);
  gpointer is_on_line = NULL;
  if (!ply_state_is_playing(next, 0))
    return next->players[0].outcome == PLY_WON;
  g_autofree char *name = name_position(next);
  if (g_hash_table_lookup_extended(on_line, name, NULL, &is_on_line))
    return is_on_line != NULL;
  ((PlyGrid *)next)->counter = 0;
  g_hash_table_insert(on_line, g_strdup(name), on_line);
  for (PlyMove onward = PLY_UP; onward <= PLY_LEFT; onward++)
    if (snake_lives(next, onward, on_line))
      return TRUE;
  g_hash_table_insert(on_line, g_strdup(name), NULL);
  return FALSE;
}

static gboolean pong_returns(const PlyState *state, int seat, PlyMove move, GHashTable *seen) {
  g_autoptr(PlyState) next = after(state, seat, move);
  GString *name = g_string_new(NULL);
  state->game->write(next, name);
  if (!g_hash_table_add(seen, g_string_free(name, FALSE)) || next->players[seat].events != 0)
    return (next->players[seat].events & PLY_EVENT_RETURN) != 0;
  return pong_returns(next, seat, PLY_UP, seen) || pong_returns(next, seat, PLY_DOWN, seen) ||
         pong_returns(next, seat, PLY_STAY, seen);
}

gboolean exhaustive_saves(const PlyState *state, int seat, PlyMove move) {
  if (state->game == &ply_tron_game) {
    PlyMove moves[PLY_MAX_PLAYERS];
    ply_moves_clear(moves);
    moves[seat] = move;
    return tron_holds(state, seat, moves, 0);
  }
  g_autoptr(GHashTable) seen = position_set_new();
  return state->game == &ply_pong_game ? pong_returns(state, seat, move, seen)
                                       : snake_lives(state, move, seen);
}

static gboolean wins_with_any_apple(const PlyState *state, GHashTable *known) {
  g_autofree char *name = name_position(state);
  gpointer answer = NULL;
  if (g_hash_table_lookup_extended(known, name, NULL, &answer))
    return answer != NULL;
  g_autoptr(PlyGrid) grid = (PlyGrid *)ply_state_copy(state);
  gboolean wins = TRUE;
  for (grid->apple = 0; grid->apple < ply_grid_n_cells(grid) && wins; grid->apple++) {
    wins = !ply_grid_is_free(grid, grid->apple);
    for (PlyMove move = PLY_UP; move <= PLY_LEFT && !wins; move++)
      wins = exhaustive_wins(&grid->state, move, known);
  }
  g_hash_table_insert(known, g_steal_pointer(&name), wins ? known : NULL);
  return wins;
}

static gboolean reaches_win(const PlyState *state, PlyMove move, GHashTable *known,
                            GHashTable *seen) {
  g_autoptr(PlyState) next = after(state, 0, move);
  if (!ply_state_is_playing(next, 0))
    return next->players[0].outcome == PLY_WON;
  if (next->players[0].events & PLY_EVENT_APPLE)
    return wins_with_any_apple(next, known);
  ((PlyGrid *)next)->counter = 0;
  if (!g_hash_table_add(seen, name_position(next)))
    return FALSE;
  for (PlyMove onward = PLY_UP; onward <= PLY_LEFT; onward++)
    if (reaches_win(next, onward, known, seen))
      return TRUE;
  return FALSE;
}

gboolean exhaustive_wins(const PlyState *state, PlyMove move, GHashTable *known) {
  g_autoptr(GHashTable) seen = position_set_new();
  return reaches_win(state, move, known, seen);
}
