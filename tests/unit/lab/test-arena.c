/* The arena's counts, against games played one by one and boards whose outcome is plain. */
#include "lab-tests.h"

/* Whoever sits in seat 1 loses at tick 3. */
#define CORRIDORS                                                                                  \
  "game: tron\nboard:\n"                                                                           \
  "> 1 . . # #\n"                                                                                  \
  "# # # # # #\n"                                                                                  \
  "> 2 . . . .\n"

/* Going straight, as flood-fill does, the heads meet. */
#define OPEN_FIELD                                                                                 \
  "game: tron\nboard:\n"                                                                           \
  ". . . . . . .\n"                                                                                \
  ". . . . . . .\n"                                                                                \
  "> 1 . . . 2 <\n"                                                                                \
  ". . . . . . .\n"                                                                                \
  ". . . . . . .\n"

static PlyTally total(const PlyResults *results, int side) {
  return ply_results_tally(results, PLY_ALL, PLY_ALL, side);
}

/* Plays a file that names the seed and seats the players, with none of the arena's code. */
static void assert_played_alone(const PlyGameRecord *game, const char *head, const char *first,
                                const char *second) {
  g_autofree char *text =
      g_strdup_printf("%sseed: %d\nplayer %d: %s\nplayer %d: %s\n", head, (int)game->seed,
                      game->is_swapped ? 2 : 1, first, game->is_swapped ? 1 : 2, second);
  g_autoptr(PlyMatch) match = ply_test_match(text);
  ply_test_play(match, PLY_MAX_TICKS);
  g_assert_cmpuint(game->ticks, ==, match->state->tick);
  for (int side = 0; side < 2; side++) {
    int seat = game->is_swapped ? 1 - side : side;
    g_assert_cmpint(game->sides[side].outcome, ==, match->state->players[seat].outcome);
    g_assert_cmpint(game->sides[side].misses, ==, match->state->players[1 - seat].score);
  }
}

static void test_games_are_those_played_alone(void) {
  static const char *const matches[][3] = {
      {"game: tron\nsize: 7x7\n", "flood-fill", "random"},
      {"game: pong\nrules: points=2 ball-speed=4\n", "dead-zone zone=2/3", "random"}};
  for (gsize i = 0; i < G_N_ELEMENTS(matches); i++) {
    g_autofree char *text = g_strdup_printf("%sseed: 40\nplayer 1: %s\nplayer 2: %s\n",
                                            matches[i][0], matches[i][1], matches[i][2]);
    g_autoptr(PlyResults) results =
        ply_test_results(text, (PlyArenaPlan){.n_games = 10, .swap = TRUE, .n_jobs = 3});
    g_assert_cmpuint(results->games->len, ==, 20);
    for (guint index = 0; index < 20; index++) {
      const PlyGameRecord *game = ply_results_game(results, index);
      g_assert_cmpuint(game->seed, ==, 40 + index / 2);
      g_assert_cmpint(game->is_swapped, ==, index % 2);
      assert_played_alone(game, matches[i][0], matches[i][1], matches[i][2]);
    }
  }
}

static void test_repeats_are_counted_but_are_no_evidence(void) {
  g_autoptr(PlyResults) results =
      ply_test_results(CORRIDORS, (PlyArenaPlan){.n_games = 50, .swap = TRUE});
  PlyTally tally = total(results, 0);
  g_assert_cmpuint(tally.games, ==, 100);
  g_assert_cmpuint(tally.outcomes[PLY_WON], ==, 50);
  g_assert_cmpuint(tally.outcomes[PLY_LOST], ==, 50);
  g_assert_cmpfloat(ply_tally_mean_ticks(&tally), ==, 3);
  g_assert_cmpuint(tally.distinct, ==, 2);
  g_assert_cmpfloat(ply_tally_win_rate(&tally).low, ==, ply_rate_of(1, 2).low);
  g_autofree char *notice = ply_results_repeat_notice(results);
  g_assert_true(g_str_has_prefix(notice, "98 of the 100"));
}

static void test_a_game_with_another_apple_is_another_game(void) {
  /* It eats, and the next apple falls on one of three cells that it never visits. */
  g_autoptr(PlyResults) results = ply_test_results("game: snake\nplayer: script moves=R\nboard:\n"
                                                   "> 1 *\n"
                                                   ". . .\n",
                                                   (PlyArenaPlan){.n_games = 60});
  g_assert_cmpuint(total(results, 0).distinct, ==, 3);
}

static void test_openings_vary_a_fixed_board(void) {
  g_autoptr(PlyResults) plain = ply_test_results(OPEN_FIELD, (PlyArenaPlan){.n_games = 100});
  g_assert_cmpuint(total(plain, 0).distinct, ==, 1);
  g_autoptr(PlyResults) one =
      ply_test_results(OPEN_FIELD, (PlyArenaPlan){.n_games = 100, .opening = 1});
  g_assert_cmpuint(total(one, 0).distinct, ==, 3 * 3);
  /* Two like players, given one opening from both seats, must come out level. */
  g_autoptr(PlyResults) three =
      ply_test_results(OPEN_FIELD, (PlyArenaPlan){.n_games = 100, .opening = 3, .swap = TRUE});
  g_assert_cmpuint(total(three, 0).outcomes[PLY_WON], ==, total(three, 0).outcomes[PLY_LOST]);
  for (guint i = 0; i < three->games->len; i++)
    g_assert_cmpuint(ply_results_game(three, i)->ticks, >, 3);
}

static void test_a_sweep_is_an_arena_for_each_value(void) {
  static const char *const snake = "game: snake\nsize: 4x4\nplayer: lookahead ties=first";
  g_autoptr(PlyResults) sweep =
      ply_test_results(snake, (PlyArenaPlan){.n_games = 8, .parameter = "depth", .values = "1..4"});
  g_assert_cmpuint(sweep->rows->len, ==, 4);
  for (guint row = 0; row < 4; row++) {
    g_autofree char *text = g_strdup_printf("%s depth=%u", snake, row + 1);
    g_autoptr(PlyResults) alone = ply_test_results(text, (PlyArenaPlan){.n_games = 8});
    g_assert_cmpfloat(ply_results_row(sweep, row)->position, ==, row + 1);
    g_assert_cmpuint(ply_results_tally(sweep, row, 0, 0).ticks, ==, total(alone, 0).ticks);
  }
}

static void test_misses_rise_with_the_dead_zone(void) {
  g_autoptr(PlyResults) sweep =
      ply_test_results("game: pong\nrules: points=1\n",
                       (PlyArenaPlan){.n_games = 12, .parameter = "zone", .values = "1/3,5/6"});
  g_assert_cmpint(sweep->swept_side, ==, 1);
  g_assert_cmpfloat(ply_results_row(sweep, 0)->position, ==, 1.0 / 3);
  g_assert_cmpfloat(ply_results_curve(sweep, 0).value, <, ply_results_curve(sweep, 1).value);
}

static void test_round_robin(void) {
  /* From either seat they crash at tick 2, at tick 3 or later, and at tick 1. */
  static const char *const names[] = {"script moves=RU", "flood-fill", "script moves=U"};
  g_autoptr(GPtrArray) entrants = g_ptr_array_new_with_free_func((GDestroyNotify)ply_player_unref);
  g_autoptr(PlyScenario) scenario = ply_test_scenario(CORRIDORS);
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    g_ptr_array_add(entrants, ply_player_parse(ply_scenario_game(scenario), names[i], NULL));
  g_autoptr(PlyResults) results =
      ply_test_results(CORRIDORS, (PlyArenaPlan){.n_games = 1, .swap = TRUE, .entrants = entrants});
  g_autoptr(GArray) standings = ply_results_standings(results);
  static const int order[] = {1, 0, 2};
  for (int rank = 0; rank < 3; rank++) {
    const PlyEntrantTally *standing = &g_array_index(standings, PlyEntrantTally, rank);
    g_assert_true(g_str_has_prefix(names[order[rank]], standing->name));
    g_assert_cmpuint(standing->tally.games, ==, 4);
    g_assert_cmpuint(standing->tally.outcomes[PLY_WON], ==, 4 - 2 * rank);
  }
}

static void cancel_at_five(gpointer cancellable, guint64 done, guint64 planned) {
  g_assert_cmpuint(planned, ==, 30);
  if (done == 5)
    g_cancellable_cancel(cancellable);
}

static void test_cancelling_keeps_what_is_done(void) {
  static const char *const tron = "game: tron\nsize: 7x7\n";
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  g_autoptr(PlyArena) arena = ply_test_arena(
      tron, NULL,
      (PlyArenaPlan){.n_games = 30, .n_jobs = 1, .progress = {cancel_at_five, cancellable}}, NULL);
  g_assert_false(ply_arena_run(arena, cancellable, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_autoptr(PlyResults) part = ply_arena_results(arena);
  g_assert_cmpuint(total(part, 0).games, ==, 5);
  g_assert_true(ply_arena_run(arena, NULL, NULL));
  g_autoptr(PlyResults) resumed = ply_arena_results(arena);
  g_autoptr(PlyResults) unbroken = ply_test_results(tron, (PlyArenaPlan){.n_games = 30});
  g_assert_cmpuint(ply_arena_count_done(arena), ==, 30);
  g_assert_cmpuint(total(resumed, 0).ticks, ==, total(unbroken, 0).ticks);
}

static void assert_refused(const char *text, PlyArenaPlan plan, const char *pattern) {
  g_autoptr(GError) error = NULL;
  g_assert_null(ply_test_arena(text, NULL, plan, &error));
  if (!g_pattern_match_simple(pattern, error->message))
    g_assert_cmpstr(error->message, ==, pattern);
}

static void test_bad_plans(void) {
  assert_refused("game: snake", (PlyArenaPlan){.n_games = 1, .swap = TRUE}, "*one player*");
  assert_refused("game: tron", (PlyArenaPlan){.n_games = G_MAXINT, .swap = TRUE}, "*too much*");
  assert_refused(CORRIDORS "moves 1: 3R\nmoves 2: 3R", (PlyArenaPlan){.n_games = 1}, "*is over*");
  assert_refused("game: snake", (PlyArenaPlan){.n_games = 1, .parameter = "dept", .values = "1"},
                 "*did you mean depth*");
  assert_refused("game: snake",
                 (PlyArenaPlan){.n_games = 1, .parameter = "depth", .values = "1..3,2"},
                 "*2 twice*");
  assert_refused("game: snake", (PlyArenaPlan){.n_games = 1, .shard = 3, .n_shards = 2}, "*K/N*");
}

void ply_add_arena_tests(void) {
  g_test_add_func("/lab/arena/games-played-alone", test_games_are_those_played_alone);
  g_test_add_func("/lab/arena/repeats", test_repeats_are_counted_but_are_no_evidence);
  g_test_add_func("/lab/arena/draws-count", test_a_game_with_another_apple_is_another_game);
  g_test_add_func("/lab/arena/openings", test_openings_vary_a_fixed_board);
  g_test_add_func("/lab/arena/sweep", test_a_sweep_is_an_arena_for_each_value);
  g_test_add_func("/lab/arena/misses", test_misses_rise_with_the_dead_zone);
  g_test_add_func("/lab/arena/round-robin", test_round_robin);
  g_test_add_func("/lab/arena/cancel", test_cancelling_keeps_what_is_done);
  g_test_add_func("/lab/arena/bad-plans", test_bad_plans);
}
