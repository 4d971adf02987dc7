/* `hamilton`, `cell-tree` and `hug`: the agents that fill the board. */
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

static void test_lanes_win(gconstpointer player) {
  for (int width = 2; width <= 10; width += 2)
    for (int height = 2; height <= 10; height += 2)
      for (guint64 seed = 0; seed < 16; seed++)
        ticks_to_win(width, height, player, seed);
}

static void test_each_is_quicker(void) {
  guint32 shortcuts = ticks_to_win(20, 20, "hamilton shortcuts=on", 3);
  g_assert_cmpuint(shortcuts, <, ticks_to_win(20, 20, "hamilton", 3) * 2 / 3);
  guint32 lanes = ticks_to_win(20, 20, "cell-tree", 3);
  g_assert_cmpuint(lanes, <, shortcuts * 2 / 3);
  g_assert_cmpuint(ticks_to_win(20, 20, "hug", 3), <, lanes);
}

/* The apple is further than one plan can hold. */
static void test_long_way(gconstpointer player) {
  g_autoptr(PlyMatch) match = snake_standard_match(120, 100, "", player, 1);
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

/* Plays until the snake has eaten, and returns the ticks that this took. */
static int play_to_meal(PlyMatch *match) {
  const PlyBody *body = ply_snake_body(ply_grid_of(match->state));
  int ticks = 0;
  for (int length = body->length; body->length == length; ticks++) {
    g_assert_false(ply_state_is_over(match->state));
    ply_test_play(match, 1);
  }
  return ticks;
}

/* Puts the apple on each free cell in turn, and goes on from each body that is not in `seen`. */
static void win_every_sequence(const PlyMatch *match, GHashTable *seen) {
  const PlyGrid *grid = ply_grid_of(match->state);
  g_autoptr(GString) body = g_string_new(NULL);
  for (int piece = ply_snake_body(grid)->tail; piece != ply_snake_body(grid)->head;
       piece = ply_grid_follow(grid, piece))
    g_string_append_printf(body, "%d ", piece);
  g_string_append_printf(body, "%d", ply_snake_body(grid)->head);
  if (!g_hash_table_add(seen, g_strdup(body->str)))
    return;
  for (int cell = 0; cell < ply_grid_n_cells(grid); cell++) {
    if (!ply_grid_is_free(grid, cell))
      continue;
    g_autoptr(PlyMatch) next = ply_match_copy(match);
    ((PlyGrid *)next->state)->apple = cell;
    play_to_meal(next);
    win_every_sequence(next, seen);
  }
}

static void test_every_sequence_of_apples(gconstpointer player) {
  for (const char *const *rules = (const char *[]){"", "tail=solid start=random", NULL}; *rules;
       rules++) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(PlyMatch) match = snake_standard_match(6, 4, *rules, player, 1);
    win_every_sequence(match, seen);
    g_assert_cmpuint(g_hash_table_size(seen), >, 500);
  }
}

/* Whether some way along the lanes eats within `ticks`, and leaves a body that completes a cycle.
 */
static gboolean can_eat_safely(const PlyState *state, int ticks) {
  const PlyGrid *grid = ply_grid_of(state);
  int head = ply_snake_body(grid)->head;
  if (grid->apple == PLY_NO_CELL)
    return completes_a_cycle((PlyGrid *)grid, head, ply_grid_count_free(grid));
  for (PlyCellTreeExit exit = PLY_LANES_OUT; exit < PLY_LANES_N_EXITS && ticks > 0; exit++) {
    PlyMove moves[PLY_MAX_PLAYERS] = {
        ply_lanes_move(ply_grid_x(grid, head), ply_grid_y(grid, head), exit)};
    if (ply_snake_is_fatal(state, 0, moves[0]))
      continue;
    g_autofree PlyState *next = ply_state_copy(state);
    ply_snake_advance(next, moves, NULL);
    if (can_eat_safely(next, ticks - 1))
      return TRUE;
  }
  return FALSE;
}

/* It is never slower to an apple than `cell-tree`, and brute force seldom finds a quicker way. */
static void test_hug_against_brute_force(void) {
  int meals = 0, gains = 0, misses = 0;
  for (guint64 seed = 0; seed < 40; seed++) {
    g_autoptr(PlyMatch) match = snake_standard_match(6, 6, rule_sets[seed % 4], "hug", seed);
    for (; !ply_state_is_over(match->state); meals++) {
      g_autoptr(PlyMatch) plain = ply_match_copy(match);
      g_autofree PlyState *before = ply_state_copy(match->state);
      ply_test_seat(plain, 0, "cell-tree");
      int ticks = play_to_meal(match), plain_ticks = play_to_meal(plain);
      PlyGrid *grid = (PlyGrid *)match->state;
      g_assert_true(completes_a_cycle(grid, ply_snake_body(grid)->head, ply_grid_count_free(grid)));
      g_assert_cmpint(ticks, <=, plain_ticks);
      gains += ticks < plain_ticks;
      misses += can_eat_safely(before, ticks - 1);
    }
  }
  g_test_message("%d meals, %d gains, %d misses", meals, gains, misses);
  g_assert_cmpint(gains, >, 0);
  g_assert_cmpint(misses, <, meals / 100);
}

/* The lanes have three ways of 7 moves to this apple. They turn up in columns 4, 2 and 0, so they
 * have 2, 4 and 7 cells along a wall. */
static void test_hug_keeps_to_the_wall(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: snake\nplayer: hug\nboard:\n"
                                             ". . . . . .\n"
                                             "* . . . . .\n"
                                             ". . . . . .\n"
                                             ". . . . . 1\n");
  ply_test_play(match, 5);
  const PlyGrid *grid = ply_grid_of(match->state);
  g_assert_cmpint(ply_snake_body(grid)->head, ==, ply_grid_index(grid, 0, 3));
  g_assert_cmpint(play_to_meal(match), ==, 2);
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
  snake_assert_cannot_play(walled, "hug", "*walls*");
}

static void test_sentences(void) {
#define START "game: snake\nboard:\n> 1 . . . .\n. . . . . .\n. . . . . .\n. . * . . .\n"
  snake_assert_says(START "player: hamilton\n", "*apple is 18 moves ahead.");
  snake_assert_says(START "player: hamilton shortcuts=on\n", "It skips 8 cells*");
  snake_assert_says(START "player: cell-tree\n", "It plans*eats in 6 ticks*");
  snake_assert_says(START "player: hug\n", "Of the quickest ways*eats in 6 ticks*");
}

void add_cycle_tests(void) {
  g_test_add_func("/hamilton/wins", test_hamilton_wins);
  g_test_add_data_func("/hamilton/traced", "hamilton shortcuts=on", test_traced_equals_untraced);
  g_test_add_data_func("/hamilton/takes-over", "hamilton shortcuts=on", test_takes_over);
  g_test_add_data_func("/cell-tree/wins", "cell-tree", test_lanes_win);
  g_test_add_data_func("/cell-tree/long-way", "cell-tree", test_long_way);
  g_test_add_func("/cell-tree/rule-equals-brute-force", test_rule_equals_brute_force);
  g_test_add_data_func("/cell-tree/traced", "cell-tree", test_traced_equals_untraced);
  g_test_add_data_func("/cell-tree/takes-over", "cell-tree", test_takes_over);
  g_test_add_func("/cell-tree/overridden-move", test_overridden_move);
  g_test_add_data_func("/hug/wins", "hug", test_lanes_win);
  g_test_add_data_func("/hug/every-sequence-of-apples", "hug", test_every_sequence_of_apples);
  g_test_add_func("/hug/against-brute-force", test_hug_against_brute_force);
  g_test_add_func("/hug/keeps-to-the-wall", test_hug_keeps_to_the_wall);
  g_test_add_data_func("/hug/long-way", "hug", test_long_way);
  g_test_add_data_func("/hug/traced", "hug", test_traced_equals_untraced);
  g_test_add_data_func("/hug/takes-over", "hug", test_takes_over);
  g_test_add_func("/cycles/each-is-quicker", test_each_is_quicker);
  g_test_add_func("/cycles/unsuitable-boards", test_unsuitable_boards);
  g_test_add_func("/cycles/sentences", test_sentences);
}
