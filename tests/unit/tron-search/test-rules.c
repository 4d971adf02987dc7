/* Tron's rules on worked boards, and its standard start. */
#include "boards.h"

static void test_endings(void) {
  static const char *const cases[][2] = {
      {"> 1 . 2 <\nmoves 1: R\nmoves 2: L", "drawn drawn"},
      {"> 1 2 <\nmoves 1: R\nmoves 2: L", "drawn drawn"},
      {"> 1 . .\n. . 2 <\nmoves 1: U\nmoves 2: L", "lost won"},
      {"> 1 . .\n. . 2 <\nmoves 1: L\nmoves 2: L", "lost won"},
      {"> 1 # .\n. . 2 <\nmoves 1: R\nmoves 2: D", "drawn drawn"},
      /* The cell that a head leaves stays taken. */
      {"> 1 .\n. 2 .\n. ^ .\nmoves 1: R\nmoves 2: U", "won lost"},
      {"> 1 . 2 <\n> 3 . . .\nmoves 1: R\nmoves 2: L\nmoves 3: R", "lost lost won"},
      {"> 1 . .\n> 2 . .\n> 3 . .\nmoves 1: U\nmoves 2: R\nmoves 3: R", "lost running running"},
      /* Alone, it must fill what it could reach, and no more. */
      {"> 1 . . # .\nmoves 1: RR", "won"},
      {". 1 . .\nmoves 1: RRR", "lost"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat("game: tron\nboard:\n", cases[i][0], NULL);
    g_autoptr(PlyMatch) match = ply_test_match(text);
    g_auto(GStrv) expected = g_strsplit(cases[i][1], " ", -1);
    g_test_message("%s", text);
    g_assert_cmpint(match->state->n_players, ==, g_strv_length(expected));
    for (int seat = 0; expected[seat]; seat++)
      g_assert_cmpstr(ply_outcome_name(match->state->players[seat].outcome), ==, expected[seat]);
  }
}

static void test_standard_start(void) {
  g_autoptr(GHashTable) starts = g_hash_table_new(NULL, NULL);
  for (int seed = 1; seed <= 300; seed++) {
    g_autofree char *text = g_strdup_printf("game: tron\nseed: %d\n", seed);
    g_autoptr(PlyMatch) match = ply_test_match(text);
    const PlyGrid *grid = ply_grid_of(match->state);
    const PlyBody *left = &grid->bodies[0], *right = &grid->bodies[1];
    g_assert_cmpint(ply_grid_count_free(grid), ==, 25 * 25 - 2);
    g_assert_cmpint(ply_grid_x(grid, left->head), <, 8);
    g_assert_cmpint(ply_grid_x(grid, right->head), >=, 25 - 8);
    g_assert_cmpint(ply_grid_y(grid, left->head), !=, ply_grid_y(grid, right->head));
    g_assert_cmpint(left->heading, ==, PLY_RIGHT);
    g_assert_cmpint(right->heading, ==, PLY_LEFT);
    g_hash_table_add(starts, GINT_TO_POINTER(left->head * 1000 + right->head));
  }
  g_assert_cmpuint(g_hash_table_size(starts), >, 290);
}

void add_rule_tests(void) {
  g_test_add_func("/rules/endings", test_endings);
  g_test_add_func("/rules/standard-start", test_standard_start);
}
