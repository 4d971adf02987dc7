/* `hamilton` and `cell-tree`: the agents that fill the board. */
#include "games/snake/agents/cell-tree/lanes.h"
#include "unit/snake-search/suites.h"
#include "unit/snake/boards.h"

static const char *const rule_sets[] = {"", "tail=solid", "start=random",
                                        "tail=solid start=random"};

static guint32 ticks_to_win(int width, int height, const char *player, guint64 seed) {
  g_autoptr(PlyMatch) match =
      snake_standard_match(width, height, rule_sets[seed % 4], player, seed);
  ply_test_play(match, PLY_MAX_TICKS);
  if (match->state->players[0].outcome != PLY_WON)
    g_error("%s does not win on %dx%d with seed %d", player, width, height, (int)seed);
  return match->state->tick;
}

static void test_hamilton_wins(void) {
  for (int width = 2; width <= 8; width++)
    for (int height = 2; height <= 8; height++)
      for (guint64 seed = 0; seed < 4 && width * height % 2 == 0; seed++) {
        ticks_to_win(width, height, "hamilton", seed);
        ticks_to_win(width, height, "hamilton shortcuts=on", seed);
      }
}

static void test_cell_tree_wins(void) {
  for (int width = 2; width <= 10; width += 2)
    for (int height = 2; height <= 10; height += 2)
      for (guint64 seed = 0; seed < 16; seed++)
        ticks_to_win(width, height, "cell-tree", seed);
}

static void test_each_is_quicker(void) {
  guint32 shortcuts = ticks_to_win(20, 20, "hamilton shortcuts=on", 3);
  g_assert_cmpuint(shortcuts, <, ticks_to_win(20, 20, "hamilton", 3) * 2 / 3);
  g_assert_cmpuint(ticks_to_win(20, 20, "cell-tree", 3), <, shortcuts * 2 / 3);
}

/* The apple is further than one plan can hold. */
static void test_long_way(void) {
  g_autoptr(PlyMatch) match = snake_standard_match(120, 100, "", "cell-tree", 1);
  PlyGrid *grid = (PlyGrid *)match->state;
  grid->apple = ply_grid_index(grid, 119, 99);
  ply_test_play(match, 117 + 99);
  g_assert_cmpint(match->state->players[0].score, ==, 1);
}

/* Whether the body can be continued along the lanes into a cycle through every cell. */
static gboolean completes_a_cycle(PlyGrid *grid, int cell, int left) {
  for (PlyCellTreeExit exit = PLY_LANES_OUT; exit < PLY_LANES_N_EXITS; exit++) {
    PlyMove move = ply_lanes_move(ply_grid_x(grid, cell), ply_grid_y(grid, cell), exit);
    int next = ply_grid_next(grid, cell, move);
    if (left == 0 && next == ply_snake_body(grid)->tail)
      return TRUE;
    if (!ply_grid_is_free(grid, next))
      continue;
    grid->cells[next] = PLY_CELL_WALL;
    gboolean found = completes_a_cycle(grid, next, left - 1);
    grid->cells[next] = PLY_CELL_FREE;
    if (found)
      return TRUE;
  }
  return FALSE;
}

/* Random bodies in the lanes: the rule finds no breach exactly when a search finds a cycle. */
static void test_rule_equals_brute_force(void) {
  int whole = 0;
  for (guint64 seed = 0; seed < 600; seed++) {
    g_autoptr(PlyMatch) match =
        snake_standard_match(2 + 2 * (int)(seed % 3), 6, "start=random", "cell-tree", seed);
    PlyGrid *grid = (PlyGrid *)match->state;
    const PlyBody *body = ply_snake_body(grid);
    PlyRng rng = {seed};
    for (int tries = ply_rng_below(&rng, 50); tries > 0; tries--) {
      PlyMove move = ply_lanes_move(ply_grid_x(grid, body->head), ply_grid_y(grid, body->head),
                                    ply_rng_below(&rng, PLY_LANES_N_EXITS));
      if (ply_grid_is_free(grid, ply_grid_target(grid, 0, move)))
        ply_grid_grow(grid, 0, move);
    }
    g_autoptr(PlyCellTreeLanes) lanes = ply_lanes_new(grid);
    g_assert_cmpint(lanes->mended <= 0, ==,
                    completes_a_cycle(grid, body->head, ply_grid_count_free(grid)));
    whole += lanes->mended <= 0;
  }
  g_assert_cmpint(whole, >, 100);
  g_assert_cmpint(whole, <, 500);
}

static void test_traced_equals_untraced(gconstpointer player) {
  g_autoptr(PlyMatch) match = snake_standard_match(8, 6, "tail=solid", player, 5);
  while (!ply_state_is_over(match->state)) {
    PlyDecision decision = ply_test_decide(match, 0);
    g_autoptr(PlyExplanation) explanation = ply_test_explain(match, 0);
    ply_test_assert_same_decision(&decision, &explanation->decision);
    g_assert_nonnull(ply_trace_get_reason(explanation->trace));
    ply_test_play(match, 1);
  }
}

/* Another agent lays the body, and the memory is noise at every tick. */
static void test_takes_over(gconstpointer player) {
  int won = 0;
  for (guint64 seed = 0; seed < 40; seed++) {
    g_autoptr(PlyMatch) match = snake_standard_match(8, 8, rule_sets[seed % 4], "lookahead", seed);
    PlyRng rng = {seed};
    ply_test_play(match, 60);
    ply_test_seat(match, 0, player);
    while (!ply_state_is_over(match->state)) {
      for (int slot = 0; slot < PLY_MEMORY_SLOTS && match->state->tick < 120; slot++)
        match->memory[0].slots[slot] = (gint32)ply_rng_next(&rng);
      PlyMoveSet safe = ply_state_safe_moves(match->state, 0);
      ply_test_play(match, 1);
      g_assert_true(safe == 0 || match->state->players[0].outcome != PLY_LOST);
    }
    won += match->state->players[0].outcome == PLY_WON;
  }
  g_assert_cmpint(won, >=, 36);
}

static void test_overridden_move(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: snake\nplayer: cell-tree\nboard:\n"
                                             "> 1 . . . .\n"
                                             ". . . . . *\n");
  PlyTick tick = {{ply_test_decide(match, 0).turn}};
  g_assert_cmpint(tick.turns[0].move, ==, PLY_RIGHT);
  g_autoptr(PlyMatch) forced = ply_match_copy(match);
  ply_match_apply(match, &tick);
  g_assert_cmpuint(ply_test_decide(match, 0).nodes, ==, 0);
  tick.turns[0].move = PLY_DOWN;
  ply_match_apply(forced, &tick);
  g_assert_cmpuint(ply_test_decide(forced, 0).nodes, >, 0);
}

static void test_unsuitable_boards(void) {
  g_autoptr(PlyMatch) odd = ply_test_match("game: snake\nsize: 5x5\n");
  snake_assert_cannot_play(odd, "hamilton", "No cycle*5×5*Make one side even.");
  snake_assert_cannot_play(odd, "cell-tree", "*5×5*Make both sides even.");
  g_autoptr(PlyMatch) thin = ply_test_match("game: snake\nsize: 6x1\n");
  snake_assert_cannot_play(thin, "hamilton", "*one cell across*");
  g_autoptr(PlyMatch) walled = ply_test_match("game: snake\nboard:\n"
                                              "> 1 . .\n"
                                              ". . * #\n");
  snake_assert_cannot_play(walled, "hamilton", "*walls*");
  snake_assert_cannot_play(walled, "cell-tree", "*walls*");
}

static void test_sentences(void) {
#define START "game: snake\nboard:\n> 1 . . . .\n. . . . . .\n. . . . . .\n. . * . . .\n"
  snake_assert_says(START "player: hamilton\n", "*apple is 18 moves ahead.");
  snake_assert_says(START "player: hamilton shortcuts=on\n", "It skips 8 cells*");
  snake_assert_says(START "player: cell-tree\n", "It plans*eats in 6 ticks*");
}

void add_cycle_tests(void) {
  g_test_add_func("/hamilton/wins", test_hamilton_wins);
  g_test_add_data_func("/hamilton/traced", "hamilton shortcuts=on", test_traced_equals_untraced);
  g_test_add_data_func("/hamilton/takes-over", "hamilton shortcuts=on", test_takes_over);
  g_test_add_func("/cell-tree/wins", test_cell_tree_wins);
  g_test_add_func("/cell-tree/long-way", test_long_way);
  g_test_add_func("/cell-tree/rule-equals-brute-force", test_rule_equals_brute_force);
  g_test_add_data_func("/cell-tree/traced", "cell-tree", test_traced_equals_untraced);
  g_test_add_data_func("/cell-tree/takes-over", "cell-tree", test_takes_over);
  g_test_add_func("/cell-tree/overridden-move", test_overridden_move);
  g_test_add_func("/cycles/each-is-quicker", test_each_is_quicker);
  g_test_add_func("/cycles/unsuitable-boards", test_unsuitable_boards);
  g_test_add_func("/cycles/sentences", test_sentences);
}
