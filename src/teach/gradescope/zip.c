#include "teach/gradescope/zip.h"

#include "base/archive.h"
#include "base/folder.h"
#include "bots/protocol/request.h"
#include "lab/hand-in/recipe.h"
#include "teach/assignment/test-list.h"
#include "teach/gradescope/bundle.h"
#include "teach/gradescope/files.h"

/* Where Debian and Ubuntu have the programs that commands usually begin with. */
static const struct {
  const char *program, *packages;
} providers[] = {
    {"python3", "python3"},
    {"python", "python-is-python3"},
    {"pypy3", "pypy3"},
    {"java", "default-jdk-headless"},
    {"javac", "default-jdk-headless"},
    {"cc", "gcc libc6-dev"},
    {"gcc", "gcc libc6-dev"},
    {"c++", "g++"},
    {"g++", "g++"},
    {"make", "make g++"},
    {"node", "nodejs"},
    {"ruby", "ruby"},
    {"go", "golang-go"},
    {"rustc", "rustc"},
    {"cargo", "cargo"},
};

/* The tests. */

static gboolean add_tests(const char *folder, const PlyAutograderPlan *plan, GPtrArray *notices,
                          GCancellable *cancellable, GError **error) {
  const char *path = plan->tests;
  const PlyProtocol *protocol;
  g_autoptr(GArray) tests = g_file_test(path, G_FILE_TEST_IS_DIR)
                                ? ply_test_list_load(path, cancellable, error)
                                : ply_test_list_load_one(path, cancellable, error);
  if (!tests || !ply_protocol_find(ply_scenario_game(ply_test_list_get(tests, 0)->scenario),
                                   plan->protocol, &protocol, error))
    return FALSE;
  PlyTestTally tally = ply_test_list_tally(tests);
  g_ptr_array_add(notices, g_strdup_printf(_("Tests: %u, with %u hidden. On Gradescope, set the "
                                             "autograder’s points to %g."),
                                           tests->len, (guint)tally.n_hidden,
                                           tally.public_points + tally.hidden_points));
  g_autoptr(PlyFileSet) files = ply_file_set_new();
  ply_test_list_add_files(tests, TRUE, files);
  return ply_file_set_write(files, folder, error);
}

/* The scripts. */

static void append_quoted(GString *line, const char *before, const char *word) {
  g_autofree char *quoted = g_shell_quote(word);
  g_string_append_printf(line, "%s%s", before, quoted);
}

static void append_each(GString *line, const char *before, GStrv words) {
  for (; words && *words; words++)
    append_quoted(line, before, *words);
}

/* A word that is a shell's, or a file of the submission, names nothing to install. */
static void append_need(GString *needs, const char *program) {
  if (!g_regex_match_simple("^(/[^{]*|(?!cd$)[\\w+.-]+)$", program, G_REGEX_RAW, 0))
    return;
  append_quoted(needs, "need ", program);
  for (gsize i = 0; i < G_N_ELEMENTS(providers); i++)
    if (g_str_equal(program, providers[i].program))
      g_string_append_printf(needs, " %s", providers[i].packages);
  g_string_append_c(needs, '\n');
}

static char *compose_setup(const PlyAutograderPlan *plan, const GPtrArray *recipes) {
  g_autoptr(GString) needs = g_string_new(NULL);
  if (plan->packages && *plan->packages) {
    append_each(g_string_append(needs, "add"), " ", plan->packages);
    g_string_append_c(needs, '\n');
  }
  for (guint i = 0; i < recipes->len; i++)
    append_need(needs, ((const PlyRecipe *)recipes->pdata[i])->words[0]);
  GString *script = g_string_new(ply_packing_template("setup.sh"));
  g_string_replace(script, "@NEEDS@\n", needs->str, 1);
  return g_string_free(script, FALSE);
}

static void append_number(GString *line, const char *option, int number) {
  if (number > 0)
    g_string_append_printf(line, " %s %d", option, number);
}

static char *compose_run(const PlyAutograderPlan *plan) {
  g_autoptr(GString) options = g_string_new("--reveal ");
  g_string_append(options, ply_reveal_names[plan->reveal]);
  append_number(options, "--timeout", plan->timeout_ms);
  append_number(options, "--max-memory", plan->memory_mib);
  append_number(options, "--total-time", plan->seconds);
  if (plan->protocol)
    append_quoted(options, " --protocol ", plan->protocol);
  append_each(options, " \\\n  --env ", plan->variables);
  append_each(options, " \\\n  --build ", plan->builds);
  append_each(options, " \\\n  --command ", plan->commands);
  GString *script = g_string_new(ply_packing_template("run_autograder.sh"));
  g_string_replace(script, "@LANGUAGE@", C_("language code", "en"), 1);
  g_string_replace(script, "@OPTIONS@", options->str, 1);
  return g_string_free(script, FALSE);
}

/* A name alone stands for the value that it has here, and on Gradescope it has none. */
static gboolean check_variables(GStrv variables, GError **error) {
  for (; variables && *variables; variables++)
    if (!g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*=", *variables, G_REGEX_RAW, 0))
      return ply_fail(error,
                      _("On Gradescope, the variable “%s” needs its value. Give NAME=VALUE."),
                      *variables);
  return TRUE;
}

static gboolean add_scripts(const char *folder, const PlyAutograderPlan *plan, GError **error) {
  g_autoptr(GPtrArray) recipes = ply_recipes_new((const char *const *)plan->commands,
                                                 (const char *const *)plan->builds, error);
  if (!recipes || !check_variables(plan->variables, error))
    return FALSE;
  g_autofree char *setup = compose_setup(plan, recipes);
  g_autofree char *run = compose_run(plan);
  g_auto(PlyGradescopeResults) results = ply_gradescope_results_start(
      _("The autograder was stopped before it had finished, perhaps for want of memory. Hand your "
        "work in again, and tell your teacher if this happens again."),
      plan->reveal);
  g_autofree char *unfinished = ply_format_json(results.root);
  return ply_packing_write(folder, "setup.sh", setup, 0755, error) &&
         ply_packing_write(folder, "run_autograder", run, 0755, error) &&
         ply_packing_write(folder, "unfinished.json", unfinished, 0644, error);
}

gboolean ply_autograder_write(const PlyAutograderPlan *plan, const char *path, GPtrArray *notices,
                              GCancellable *cancellable, GError **error) {
  g_autofree char *lower = g_ascii_strdown(path, -1);
  if (!g_str_has_suffix(lower, ".zip"))
    return ply_fail(error, "%s", _("Gradescope takes a zip, so give a name that ends in .zip."));
  g_autoptr(PlyScratch) folder = ply_scratch_new(error);
  g_autofree char *bundle = folder ? g_build_filename(folder, "plyglass", NULL) : NULL;
  return folder && add_tests(folder, plan, notices, cancellable, error) &&
         add_scripts(folder, plan, error) && ply_bundle_lay_out(bundle, notices, error) &&
         !g_cancellable_set_error_if_cancelled(cancellable, error) &&
         ply_archive_write(path, folder, NULL, error);
}
