/* The tests that we ship. Those of the graded suites accept exactly the moves that are proven to
 * save, and no other refuses a move unless it is proven to lose. */
#include "suite.h"

#include "document/check.h"
#include "document/format/scenario-io.h"
#include "model/catalog.h"

static void prove(const PlyScenario *test, const PlyState *state) {
  const PlyExpectation *expectation = &g_array_index(test->expectations, PlyExpectation, 0);
  PlyMoveSet options = ply_state_options(state, expectation->seat);
  g_auto(PlyJudgement) judgement = {0};
  state->game->judge->rule(
      &(PlyCase){state, expectation->seat, options, &(PlyEffort){0, PLY_BLAME_BUDGET}}, &judgement);
  g_assert_cmphex(ply_rulings_find_proven(judgement.rulings, PLY_SAVES), ==, expectation->moves);
  g_assert_cmphex(ply_rulings_find_proven(judgement.rulings, PLY_LOSES), ==,
                  options & ~expectation->moves);
}

static void test_suite(gconstpointer data) {
  const PlyGame *game = data;
  g_autofree char *folder =
      g_build_filename(g_getenv("PLYGLASS_SOURCE_DIR"), "data", "suites", game->name, NULL);
  g_autoptr(GPtrArray) paths = ply_scenario_find_files(folder, NULL);
  g_autoptr(GHashTable) seen =
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  g_assert_nonnull(paths);
  g_assert_cmpuint(paths->len, >=, 12);
  for (guint i = 0; i < paths->len; i++) {
    g_autoptr(GFile) file = g_file_new_for_path(paths->pdata[i]);
    g_autoptr(PlyScenario) test = ply_scenario_load(file, paths->pdata[i], NULL, NULL);
    g_autoptr(PlyCheckResult) report = ply_check_scenario(test, NULL, NULL);
    const PlyState *state = ply_timeline_end(ply_scenario_main_line(test))->state;
    g_test_message("%s", (const char *)paths->pdata[i]);
    prove(test, state);
    g_assert_false(ply_check_result_passed(report));
    g_assert_true(
        g_hash_table_add(seen, ply_state_identify(state, ply_scenario_default_seat(test))));
  }
}

static PlyMoveSet find_refused(const PlyExpectation *expectation, PlyMoveSet options) {
  if (expectation->kind == PLY_EXPECT_MOVE)
    return options & ~expectation->moves;
  return expectation->kind == PLY_EXPECT_AVOID ? options & expectation->moves : 0;
}

static void prove_fair(const char *path, const PlyExpectation *expectation, const PlyState *state) {
  PlyExpectKind kind = expectation->kind;
  if (kind == PLY_EXPECT_SCORE || kind == PLY_EXPECT_LOSE || kind == PLY_EXPECT_DRAW ||
      (kind == PLY_EXPECT_GOAL && !expectation->goal->answer))
    g_test_fail_printf("%s:%d pins one agent, and does not say so", path, expectation->line);
  PlyMoveSet refused = find_refused(expectation, ply_state_options(state, expectation->seat));
  if (refused == 0 || state->game->judge == NULL) /* test_starters.py proves the maze's */
    return;
  g_auto(PlyJudgement) judgement = {0};
  state->game->judge->rule(
      &(PlyCase){state, expectation->seat, refused, &(PlyEffort){0, PLY_BLAME_BUDGET}}, &judgement);
  if (refused & ~ply_rulings_find_proven(judgement.rulings, PLY_LOSES)) {
    g_test_message("%s:%d refuses a move that may be right", path, expectation->line);
    g_test_fail();
  }
}

static void test_right_moves_pass(gconstpointer name) {
  g_autofree char *folder = g_build_filename(g_getenv("PLYGLASS_SOURCE_DIR"), "data", name, NULL);
  g_autoptr(GPtrArray) paths = ply_scenario_find_files(folder, NULL);
  g_assert_cmpuint(paths->len, >=, 9);
  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(paths->pdata[i], &text, NULL, NULL));
    if (g_str_equal(name, "examples") && strstr(text, "// These pin what this agent does."))
      continue;
    g_autoptr(PlyScenario) test = ply_test_scenario(text);
    for (guint j = 0; j < test->expectations->len; j++)
      prove_fair(paths->pdata[i], &g_array_index(test->expectations, PlyExpectation, j),
                 ply_timeline_end(ply_scenario_main_line(test))->state);
  }
}

void add_suite_tests(void) {
  g_test_add_data_func("/blame/right-moves-pass/starters", "starters", test_right_moves_pass);
  g_test_add_data_func("/blame/right-moves-pass/examples", "examples", test_right_moves_pass);
  for (const PlyGame *const *game = ply_catalog_games(); *game != NULL; game++) {
    g_autofree char *path = g_strconcat("/blame/suites/", (*game)->name, NULL);
    if ((*game)->judge != NULL)
      g_test_add_data_func(path, *game, test_suite);
  }
}
