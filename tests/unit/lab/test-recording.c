/* Recordings and forfeits, with an agent that never plays the same way twice. */
#include "lab-tests.h"

#include "model/catalog.h"

#define TRON "game: tron\nsize: 9x9\n"

static int n_begun, failing_game;

/* Its moves depend on how many games were begun, as a bot's might on the clock. */
static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  if (request->state->tick == 0)
    g_atomic_int_inc(&n_begun);
  int number = g_atomic_int_get(&n_begun);
  if (number == failing_game && request->state->tick == 2) {
    g_set_error_literal(error, PLY_ERROR, PLY_ERROR_AGENT, "it crashed");
    return FALSE;
  }
  PlyRng rng = ply_rng_stream(number, request->state->tick, 0);
  decision->turn.move = ply_decision_any_of(decision, ply_decision_top(decision), &rng);
  return TRUE;
}

static const PlyAgent fickle = {.name = "fickle", .is_external = TRUE, .decide = decide};

static PlyArena *run_fickle(PlyArenaPlan plan, int failing) {
  g_autoptr(PlyPlayer) player = ply_player_new(&fickle, NULL);
  n_begun = 0;
  failing_game = failing;
  PlyArena *arena = ply_test_arena(TRON, player, plan, NULL);
  g_assert_true(ply_arena_run(arena, NULL, NULL));
  g_assert_cmpint(n_begun, ==, ply_arena_count_total(arena));
  return arena;
}

static void assert_recordings_match(PlyArena *arena) {
  g_autoptr(PlyResults) results = ply_arena_results(arena);
  for (guint i = 0; i < results->games->len; i++) {
    const PlyGameRecord *game = ply_results_game(results, i);
    g_autoptr(GError) error = NULL;
    g_autoptr(PlyScenario) recording = ply_arena_recording(arena, game->index, NULL, &error);
    g_assert_no_error(error);
    const PlyState *end = ply_timeline_end(ply_scenario_main_line(recording))->state;
    int seat = ply_scenario_default_seat(recording);
    g_assert_cmpint(seat, ==, game->is_swapped);
    g_assert_cmpuint(end->tick, ==, game->ticks);
    g_assert_cmpint(end->players[seat].outcome, ==, game->sides[0].outcome);
  }
}

static void test_games_come_back_kept_or_not(void) {
  static const char *const boards[] = {
      TRON, "game: snake\nsize: 4x4\nplayer: lookahead depth=auto budget=100",
      "game: pong\nrules: points=2 ball-speed=4\nplayer 1: random"};
  for (gsize i = 0; i < G_N_ELEMENTS(boards); i++) {
    for (PlyArenaKeep keep = PLY_KEEP_NONE; keep <= PLY_KEEP_ALL; keep++) {
      PlyArenaPlan plan = {.n_games = 4, .opening = 2, .swap = i != 1, .keep = keep};
      g_autoptr(PlyArena) arena = ply_test_arena(boards[i], NULL, plan, NULL);
      g_assert_true(ply_arena_run(arena, NULL, NULL));
      assert_recordings_match(arena);
    }
  }
}

static void test_a_kept_game_asks_nobody(void) {
  g_autoptr(PlyArena) arena =
      run_fickle((PlyArenaPlan){.n_games = 6, .swap = TRUE, .n_jobs = 3, .keep = PLY_KEEP_ALL}, 0);
  assert_recordings_match(arena);
  g_assert_cmpint(n_begun, ==, 12);
}

static void test_another_game_is_never_passed_off(void) {
  g_autoptr(PlyArena) arena = run_fickle((PlyArenaPlan){.n_games = 1}, 0);
  g_autoptr(GError) error = NULL;
  g_assert_null(ply_arena_recording(arena, 0, NULL, &error));
  g_assert_nonnull(strstr(error->message, "another way"));
  g_assert_null(ply_arena_recording(arena, 1, NULL, NULL));
}

static void test_a_failure_costs_one_game(void) {
  g_autoptr(PlyArena) arena =
      run_fickle((PlyArenaPlan){.n_games = 3, .swap = TRUE, .n_jobs = 1}, 2);
  g_autoptr(PlyResults) results = ply_arena_results(arena);
  const PlyGameRecord *game = ply_results_game(results, 1);
  g_assert_cmpstr(game->problem, ==, "it crashed");
  g_assert_cmpuint(game->ticks, ==, 2);
  g_assert_cmpint(game->sides[0].outcome, ==, PLY_LOST);
  g_assert_cmpint(game->sides[1].outcome, ==, PLY_WON);
  g_assert_cmpuint(ply_results_tally(results, 0, 0, 0).games, ==, 6);
  g_assert_cmpuint(ply_results_tally(results, 0, 0, 0).forfeits, ==, 1);
  g_assert_cmpuint(ply_results_tally(results, 0, 0, 1).forfeits, ==, 0);
}

void ply_add_recording_tests(void) {
  ply_catalog_add_agent(&fickle);
  g_test_add_func("/lab/recording/kept-or-not", test_games_come_back_kept_or_not);
  g_test_add_func("/lab/recording/asks-nobody", test_a_kept_game_asks_nobody);
  g_test_add_func("/lab/recording/never-another", test_another_game_is_never_passed_off);
  g_test_add_func("/lab/recording/forfeit", test_a_failure_costs_one_game);
}
