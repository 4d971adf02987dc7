/* plyglass-cli check: runs files and folders of tests. */
#include "cli/commands/check/results.h"
#include "cli/input.h"
#include "cli/output.h"
#include "document/format/scenario-io.h"
#include "lab/suite/run.h"
#include "teach/lesson/lesson.h"

#define MAX_REPEATS 100000

typedef struct {
  PlyInput input;
  int repeats;
  const PlyTestFormat *format;
  PlyTestResults results;
} Checker;

static void clear_test(gpointer data) {
  PlyTestResult *test = data;
  g_free(test->path);
  g_free(test->title);
  g_free(test->message);
  g_free(test->details);
}

/* Each run seats its players in a copy, so that its bots are new processes and end with it. */
static PlyCheckResult *run_once(const Checker *checker, const PlyScenario *scenario,
                                GError **error) {
  g_autoptr(PlyScenario) copy = ply_scenario_copy(scenario);
  if (!ply_input_set_players_of(&checker->input, copy, ply_seats_asked_by(copy->expectations),
                                error))
    return NULL;
  return ply_run_test(copy, ply_call_cancellable(checker->input.call), error);
}

static void note_flakiness(PlyTestResult *test, int failures, int runs) {
  g_autofree char *details = test->details;
  g_autofree char *line =
      failures == runs ? g_strdup_printf(_("It failed in all %d runs."), runs)
                       : g_strdup_printf(_("Flaky: it failed in %d of %d runs. The first failure:"),
                                         failures, runs);
  test->details = g_strconcat(line, "\n", details, NULL);
}

static gboolean run_repeatedly(const Checker *checker, const PlyScenario *scenario,
                               PlyTestResult *test, GError **error) {
  int failures = 0;
  for (int run = 0; run < checker->repeats; run++) {
    g_autoptr(PlyCheckResult) result = run_once(checker, scenario, error);
    if (!result) {
      g_prefix_error(error, "%s: ", test->path);
      return FALSE;
    }
    if (failures == 0)
      ply_test_result_describe(test, result);
    failures += !ply_check_result_passed(result);
  }
  if (failures > 0 && checker->repeats > 1)
    note_flakiness(test, failures, checker->repeats);
  return TRUE;
}

static void record(Checker *checker, PlyTestResult *test, const GError *problem) {
  if (problem) {
    test->status = PLY_CHECK_ERROR;
    g_free(test->message);
    g_clear_pointer(&test->details, g_free);
    test->message = g_strdup(problem->message);
    ply_complain(problem);
  }
  g_array_append_vals(checker->results.tests, test, 1);
  checker->results.counts[test->status]++;
  if (checker->format->print_test)
    checker->format->print_test(test, checker->results.tests->len);
}

static void check_scenario(const Checker *checker, const char *path, gboolean is_in_folder,
                           PlyTestResult *test, GError **error) {
  g_autoptr(PlyScenario) scenario = ply_input_load(&checker->input, path, error);
  if (scenario) {
    test->title = g_strdup(scenario->title);
    test->weight = scenario->weight;
    test->is_hidden = scenario->is_hidden;
  }
  if (scenario && is_in_folder && scenario->expectations->len == 0) {
    test->status = PLY_CHECK_SKIPPED;
    test->message = g_strdup(_("It has no “expect” line."));
    ply_notice(_("%s: skipped, as it has no “expect” line."), test->path);
  } else if (scenario) {
    run_repeatedly(checker, scenario, test, error);
  }
}

/* Fails only when interrupted: a bad file is a result like any other. */
static gboolean check_file(Checker *checker, const char *path, gboolean is_in_folder,
                           GError **error) {
  if (g_cancellable_set_error_if_cancelled(ply_call_cancellable(checker->input.call), error))
    return FALSE;
  gint64 started = g_get_monotonic_time();
  PlyTestResult test = {.path = g_utf8_make_valid(ply_input_name(&checker->input, path), -1),
                        .weight = 1};
  g_autoptr(GError) problem = NULL;
  if (ply_lesson_is_named(path))
    ply_test_result_check_lesson(&test, path, ply_call_cancellable(checker->input.call), &problem);
  else
    check_scenario(checker, path, is_in_folder, &test, &problem);
  if (problem && ply_exit_of(problem) == PLY_EXIT_INTERRUPTED) {
    clear_test(&test);
    return ply_fail_with(error, g_steal_pointer(&problem));
  }
  test.seconds = (double)(g_get_monotonic_time() - started) / G_TIME_SPAN_SECOND;
  record(checker, &test, problem);
  return TRUE;
}

static gboolean check_path(Checker *checker, const char *path, GError **error) {
  gboolean is_folder = !g_str_equal(path, "-") && g_file_test(path, G_FILE_TEST_IS_DIR);
  g_autoptr(GError) problem = NULL;
  g_autoptr(GPtrArray) files =
      is_folder ? ply_scenario_find_all(path, &problem) : ply_scenario_list_parts(path);
  if (files && files->len == 0)
    ply_fail(&problem, _("%s: this folder holds no .scenario file"), path);
  if (problem) {
    record(checker, &(PlyTestResult){.path = g_utf8_make_valid(path, -1)}, problem);
    return TRUE;
  }
  for (guint i = 0; i < files->len; i++)
    if (!check_file(checker, files->pdata[i], is_folder, error))
      return FALSE;
  return TRUE;
}

static gboolean conclude(PlyCall *call, const guint *counts, GError **error) {
  if (counts[PLY_CHECK_ERROR] > 0)
    call->status = PLY_EXIT_BAD_INPUT;
  else if (counts[PLY_CHECK_PASSED] + counts[PLY_CHECK_FAILED] == 0)
    return ply_fail(error, "%s", _("there is nothing to check: no file has an “expect” line"));
  return counts[PLY_CHECK_ERROR] + counts[PLY_CHECK_FAILED] == 0;
}

static gboolean check(PlyCall *call, GError **error) {
  Checker checker = {.input.is_unwatched = TRUE, .repeats = 1};
  char *format = NULL, *repeat = NULL;
  gboolean json = FALSE;
  const GOptionEntry options[] = {
      PLY_OPTION("format", 0, &format, N_("How to report (default: text)"),
                 "text|tap|junit|json|gradescope"),
      PLY_OPTION_FLAG("json", &json, N_("Print JSON")),
      PLY_OPTION("repeat", 0, &repeat, N_("Run each test N times, to expose a flaky bot"), "N"),
      {NULL}};
  ply_call_add_options(call, options);
  ply_input_add_options(&checker.input, call, PLY_INPUT_PLAYERS);
  int chosen = 0;
  if (!ply_call_parse(call, 1, G_MAXUINT, error) ||
      !ply_input_check_numbers(&checker.input, error) ||
      !ply_option_to_choice("--format", json ? "json" : format, ply_test_format_names, &chosen,
                            error) ||
      !ply_option_to_int("--repeat", repeat, 1, MAX_REPEATS, &checker.repeats, error))
    return FALSE;
  g_autoptr(GArray) tests = ply_array_new(sizeof(PlyTestResult), clear_test);
  checker.results.tests = tests;
  checker.format = &ply_test_formats[chosen];
  gboolean is_whole = TRUE;
  for (char **path = call->arguments; *path && is_whole; path++)
    is_whole = check_path(&checker, *path, error);
  checker.format->print_end(&checker.results);
  return is_whole && conclude(call, checker.results.counts, error);
}

const PlyCommand ply_check_command = {
    .name = "check",
    .arguments = N_("PATH…"),
    .summary = N_("Run files and folders of tests"),
    .examples = "plyglass-cli check tests/\n"
                "plyglass-cli check tests/ --bot 'python3 bot.py' --repeat 10\n"
                "plyglass-cli check tests/ --format junit > results.xml\n"
                "plyglass-cli check lesson.md",
    .run = check,
};
