/* The graded suites: each test accepts exactly the moves that are proven to save. */
#include "suite.h"

#include "core/catalog.h"
#include "core/check.h"
#include "core/scenario-io.h"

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
    g_autoptr(PlyReport) report = ply_check_scenario(test, NULL, NULL);
    const PlyState *state = ply_timeline_end(ply_scenario_main_line(test))->state;
    g_test_message("%s", (const char *)paths->pdata[i]);
    prove(test, state);
    g_assert_false(ply_report_passed(report));
    g_assert_true(
        g_hash_table_add(seen, ply_state_identify(state, ply_scenario_default_seat(test))));
  }
}

void add_suite_tests(void) {
  for (const PlyGame *const *game = ply_catalog_games(); *game != NULL; game++) {
    g_autofree char *path = g_strconcat("/blame/suites/", (*game)->name, NULL);
    g_test_add_data_func(path, *game, test_suite);
  }
}
