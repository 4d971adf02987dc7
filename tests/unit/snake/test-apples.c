#include "games/grid/picture.h"
#include "unit/snake/boards.h"
#include "unit/snake/suites.h"

static PlyState *after(const PlyState *state, PlyMove move) {
  PlyGrid *next = (PlyGrid *)ply_state_copy(state);
  next->counter = 0;
  ply_state_advance(&next->state, (PlyMove[PLY_MAX_PLAYERS]){move}, NULL);
  return &next->state;
}

static gboolean can_live(const PlyState *state, int ticks) {
  if (ply_state_is_over(state) || ticks == 0)
    return state->players[0].outcome != PLY_LOST;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    g_autoptr(PlyState) next = after(state, move);
    if (can_live(next, ticks - 1))
      return TRUE;
  }
  return FALSE;
}

/* The rule itself, played out on copies of the board. */
static gboolean can_eat_and_live(const PlyState *state, GHashTable *seen) {
  const PlyGrid *grid = ply_grid_of(state);
  if (state->players[0].outcome == PLY_LOST)
    return FALSE;
  if (grid->apple == PLY_NO_CELL)
    return can_live(state, ply_snake_body(grid)->length);
  GString *picture = g_string_new(NULL);
  ply_grid_write(grid, picture);
  if (!g_hash_table_add(seen, g_string_free(picture, FALSE)))
    return FALSE;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    g_autoptr(PlyState) next = after(state, move);
    if (can_eat_and_live(next, seen))
      return TRUE;
  }
  return FALSE;
}

/* Sets of cells are bits, on boards small enough for that. */
static guint64 safe_cells(PlyGrid *grid, guint64 *free_cells) {
  guint64 safe = *free_cells = 0;
  for (int cell = 0; cell < ply_grid_n_cells(grid); cell++) {
    if (!ply_grid_is_free(grid, cell))
      continue;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    grid->apple = cell;
    *free_cells |= G_GUINT64_CONSTANT(1) << cell;
    safe |= (guint64)can_eat_and_live(&grid->state, seen) << cell;
  }
  return safe;
}

static void test_safe_equals_brute_force(void) {
  int picky_boards = 0;
  for (guint64 seed = 0; seed < 300; seed++) {
    g_autoptr(PlyMatch) match = snake_random_match(seed, 4);
    PlyGrid *grid = (PlyGrid *)match->state;
    grid->state.rules.values[PLY_SNAKE_APPLES].number = PLY_APPLES_SAFE;
    guint64 free_cells, drawn = 0;
    guint64 safe = safe_cells(grid, &free_cells);
    PlyRng rng = {seed};
    for (int i = 0; i < 200; i++)
      drawn |= G_GUINT64_CONSTANT(1) << ply_snake_draw_apple(grid, &rng);
    g_assert_cmphex(drawn, ==, safe ? safe : free_cells);
    picky_boards += safe && safe != free_cells;
  }
  g_assert_cmpint(picky_boards, >, 20);
}

static void assert_even(const char *text, int n_cells) {
  g_autoptr(PlyMatch) match = ply_test_match(text);
  int counts[64] = {0}, used = 0;
  PlyRng rng = {1};
  for (int i = 0; i < 500 * n_cells; i++)
    counts[ply_snake_draw_apple(ply_grid_of(match->state), &rng)]++;
  for (guint cell = 0; cell < G_N_ELEMENTS(counts); cell++) {
    used += counts[cell] > 0;
    g_assert_true(counts[cell] == 0 || ABS(counts[cell] - 500) < 90);
  }
  g_assert_cmpint(used, ==, n_cells);
}

static void test_draws_are_even(void) {
#define POCKET "board:\n> 1 . # .\n. . . . .\n"
  assert_even("game: snake\n" POCKET, 7);
  assert_even("game: snake\nrules: apples=safe\n" POCKET, 4);
}

static void test_safe_on_a_large_board(void) {
  g_autoptr(PlyMatch) match = snake_standard_match(256, 256, "apples=safe", "a-star", 1);
  PlyGrid *grid = (PlyGrid *)match->state;
  /* A wall shuts off all but the top eight rows. */
  memset(&grid->cells[ply_grid_index(grid, 0, 8)], PLY_CELL_WALL, 256);
  memset(&grid->cells[ply_grid_index(grid, 0, 16)], PLY_CELL_WALL, 240 * grid->stride);
  PlyRng rng = {1};
  for (int i = 0; i < 4; i++)
    g_assert_cmpint(ply_grid_y(grid, ply_snake_draw_apple(grid, &rng)), <, 8);
}

void add_apple_tests(void) {
  g_test_add_func("/apples/safe-equals-brute-force", test_safe_equals_brute_force);
  g_test_add_func("/apples/draws-are-even", test_draws_are_even);
  g_test_add_func("/apples/safe-on-a-large-board", test_safe_on_a_large_board);
}
