#include "suite.h"

#include "document/check.h"
#include "document/format/scenario-io.h"
#include "model/catalog.h"

#define MIN_EXAMPLES 4

static char *examples_folder(const PlyGame *game) {
  const char *source = g_getenv("PLYGLASS_SOURCE_DIR");

  return g_build_filename(source ? source : ".", "data", "examples", game->name, NULL);
}

static void test_example(gconstpointer path) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(PlyScenario) scenario = ply_scenario_load(file, path, NULL, &error);

  g_assert_no_error(error);
  g_assert_nonnull(scenario->title);
  g_assert_cmpuint(scenario->notes->len, >, 0);
  ply_scenario_free(reopen_scenario(scenario));

  g_autoptr(PlyCheckResult) report = ply_check_scenario(scenario, NULL, &error);
  g_assert_no_error(error);
  for (guint i = 0; i < report->verdicts->len; i++) {
    const PlyVerdict *verdict = &g_array_index(report->verdicts, PlyVerdict, i);

    if (!verdict->passed)
      g_test_fail_printf("line %d: %s", verdict->expectation.line, verdict->actual);
  }
}

/* An example that meson.build does not list never reaches the window. */
static void test_examples_are_listed(gconstpointer game) {
  g_autofree char *folder = examples_folder(game);
  g_autofree char *list_path = g_build_filename(folder, "meson.build", NULL);
  g_autofree char *list = NULL;
  g_autoptr(GPtrArray) paths = ply_scenario_find_files(folder, NULL);

  g_assert_nonnull(paths);
  if (paths->len < MIN_EXAMPLES)
    g_test_fail_printf("%s has fewer than %d examples", folder, MIN_EXAMPLES);
  g_assert_true(g_file_get_contents(list_path, &list, NULL, NULL));
  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *name = g_path_get_basename(paths->pdata[i]);

    if (!strstr(list, name))
      g_test_fail_printf("%s does not list %s", list_path, name);
  }
}

static void add_examples_of(const PlyGame *game) {
  g_autofree char *folder = examples_folder(game);
  g_autofree char *listed = g_strdup_printf("/conformance/%s/examples/are-listed", game->name);
  g_autoptr(GPtrArray) paths = ply_scenario_find_files(folder, NULL);

  g_test_add_data_func(listed, game, test_examples_are_listed);
  for (guint i = 0; paths && i < paths->len; i++) {
    g_autofree char *name = g_path_get_basename(paths->pdata[i]);
    g_autofree char *test = g_strdup_printf("/conformance/%s/examples/%s", game->name, name);

    g_test_add_data_func(test, keep(g_strdup(paths->pdata[i])), test_example);
  }
}

void add_example_tests(void) {
  for (const PlyGame *const *game = ply_catalog_games(); *game; game++)
    add_examples_of(*game);
}
