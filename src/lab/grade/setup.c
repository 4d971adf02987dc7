/* Tells a fault of the teacher's set-up from a student's, so that nobody is marked down for it. */
#include "bots/transport/log.h"
#include "lab/grade/grade-private.h"
#include "os/environment.h"
#include "os/errand.h"

/* Prints the folder that holds a module, without running it. */
static const char module_finder[] =
    "import importlib.util, os.path, sys\n"
    "found = importlib.util.find_spec(sys.argv[1])\n"
    "folder = os.path.dirname(found.origin)\n"
    "print(os.path.dirname(folder) if found.submodule_search_locations else folder)";

/* Programs that only stand for another, or that need files elsewhere, and how to try each. */
static const struct {
  const char *pattern, *argument;
} probes[] = {{"^(python|pypy)[0-9.]*$|^(node|ruby|rustc|cargo)$", "--version"},
              {"^javac?$", "-version"},
              {"^go$", "version"}};

struct PlySetupChecks {
  GMutex lock;
  GHashTable *cleared; /* the recipes and the missing modules that have been looked into */
  char *folder;
  gboolean is_sandboxed;
};

PlySetupChecks *ply_setup_checks_new(const char *empty_folder, gboolean is_sandboxed) {
  PlySetupChecks *checks = g_new(PlySetupChecks, 1);
  *checks =
      (PlySetupChecks){.cleared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .folder = g_strdup(empty_folder),
                       .is_sandboxed = is_sandboxed};
  g_mutex_init(&checks->lock);
  return checks;
}

void ply_setup_checks_free(PlySetupChecks *checks) {
  g_mutex_clear(&checks->lock);
  g_hash_table_unref(checks->cleared);
  g_free(checks->folder);
  g_free(checks);
}

static gboolean run_inside(const PlyGrading *grading, const PlySandbox *sandbox,
                           const char *const *words, PlyErrand *errand, GCancellable *cancellable,
                           GError **error) {
  return ply_errand_run(sandbox, words, grading->checks->folder, grading->quota, errand,
                        cancellable, error);
}

/* Before anything is run. */

static gboolean fail_to_start(const char *program, const char *output, GError **error) {
  g_autofree char *cause = ply_log_find_cause(output);
  return ply_fail(error, _("%s does not start in the sandbox: %s\n%s"), program, cause ? cause : "",
                  strstr(output, "rustup")
                      ? _("Expose rustup’s own folder too, which is ~/.rustup unless RUSTUP_HOME "
                          "names another (Expose in the window, or --expose FOLDER).")
                      : _("Expose any folder that it needs (Expose in the window, or --expose "
                          "FOLDER), and pass on any variable (--env NAME)."));
}

static gboolean try_program(const PlyGrading *grading, const PlyRecipe *recipe,
                            GCancellable *cancellable, GError **error) {
  const char *program = recipe->words[0];
  g_autofree char *name = g_path_get_basename(program);
  gboolean is_ours = g_path_is_absolute(program) || !strchr(program, '/');
  for (gsize i = 0; i < G_N_ELEMENTS(probes) && is_ours && grading->checks->is_sandboxed; i++) {
    g_auto(PlyErrand) errand = {0};
    if (g_regex_match_simple(probes[i].pattern, name, G_REGEX_RAW, 0))
      return run_inside(grading, recipe->is_build ? grading->workshop : grading->sandbox,
                        (const char *[]){program, probes[i].argument, NULL}, &errand, cancellable,
                        error) &&
             (errand.end != PLY_ERRAND_FAILED || fail_to_start(program, errand.output, error));
  }
  return TRUE;
}

gboolean ply_grading_check_recipe(const PlyGrading *grading, const PlyRecipe *recipe,
                                  GPtrArray *notices, GCancellable *cancellable, GError **error) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&grading->checks->lock);
  const char *program = recipe->words[0];
  gboolean is_for_shell = recipe->is_build && (g_str_equal(program, "cd") || strchr(program, '='));
  if (is_for_shell || g_hash_table_contains(grading->checks->cleared, recipe->text))
    return TRUE;
  g_autofree char *notice = NULL;
  if (!ply_sandbox_check_command(grading->sandbox, (const char *const *)recipe->words, &notice,
                                 error) ||
      !try_program(grading, recipe, cancellable, error))
    return FALSE;
  if (notice && notices)
    g_ptr_array_add(notices, g_steal_pointer(&notice));
  g_hash_table_add(grading->checks->cleared, g_strdup(recipe->text));
  return TRUE;
}

/* After a failure. What the submission printed only says where to look. */

static char *find_in(const char *text, const char *pattern) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

/* A shell did not find a program that the teacher's own line names. */
static gboolean check_shell(const PlyGrading *grading, const PlyRecipe *recipe, const char *problem,
                            GError **error) {
  g_autofree char *program = find_in(problem, "sh: .*?([\\w+/.-]+): (command )?not found$");
  if (!program)
    return TRUE;
  g_autofree char *pattern =
      g_strdup_printf("(^|[;&|(]|-c ['\"]|\\bexec )\\s*\\Q%s\\E(?![\\w+/.-])", program);
  g_autofree char *notice = NULL;
  return !g_regex_match_simple(pattern, recipe->text, G_REGEX_RAW, 0) ||
         ply_sandbox_check_command(grading->sandbox, (const char *[]){program, NULL}, &notice,
                                   error);
}

/* Where the teacher's own Python finds it, or NULL. */
static char *find_module(const char *const *words, const char *folder) {
  g_autofree char *output = NULL;
  int status = 0;
  return g_spawn_sync(folder, (char **)words, NULL,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output, NULL,
                      &status, NULL) &&
                 status == 0 && g_path_is_absolute(output)
             ? g_filename_display_name(g_strchomp(output))
             : NULL;
}

static gboolean fail_module(const PlyGrading *grading, const PlySubmission *submission,
                            const char *const *words, const char *module, const char *folder,
                            GError **error) {
  g_autofree char *notice = NULL;
  g_autofree char *outside = g_find_program_in_path(words[0]);
  g_autoptr(GError) hidden = NULL;
  if (ply_sandbox_check_command(grading->sandbox, (const char *[]){words[0], NULL}, &notice,
                                NULL) &&
      notice && !strstr(folder, "/.local/"))
    ply_fail_hidden(outside, &hidden);
  g_autofree char *remedy =
      hidden ? g_strdup(hidden->message)
             : g_strdup_printf(_("To let every submission use it, add: --expose %s --env "
                                 "PYTHONPATH=%s"),
                               folder, folder);
  return ply_fail(error,
                  _("%s imports %s, which is installed in %s, where the sandbox hides it.\n%s\nIf "
                    "it is not allowed, add: --env PYTHONPATH="),
                  submission->name, module, folder, remedy);
}

static gboolean check_module(const PlyGrading *grading, const PlySubmission *submission,
                             const char *problem, GCancellable *cancellable, GError **error) {
  g_autofree char *module = find_in(problem, "No module named '([A-Za-z_][A-Za-z0-9_]*)'$");
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&grading->checks->lock);
  if (!module || !grading->checks->is_sandboxed ||
      ply_sandbox_getenv(grading->sandbox, "PYTHONPATH") ||
      g_hash_table_contains(grading->checks->cleared, module))
    return TRUE;
  const char *program = submission->recipe->words[0];
  gboolean is_python = g_regex_match_simple("^(/.*/)?python[0-9.]*$", program, G_REGEX_RAW, 0);
  const char *words[] = {is_python ? program : "python3", "-c", module_finder, module, NULL};
  g_autofree char *folder = find_module(words, grading->checks->folder);
  g_auto(PlyErrand) errand = {0};
  if (folder && !run_inside(grading, grading->sandbox, words, &errand, cancellable, error))
    return FALSE;
  if (folder && errand.end == PLY_ERRAND_FAILED)
    return fail_module(grading, submission, words, module, folder, error);
  g_hash_table_add(grading->checks->cleared, g_steal_pointer(&module));
  return TRUE;
}

gboolean ply_grading_check_problem(const PlyGrading *grading, const PlySubmission *submission,
                                   const char *problem, GCancellable *cancellable, GError **error) {
  return !*problem || (check_shell(grading, submission->recipe, problem, error) &&
                       check_module(grading, submission, problem, cancellable, error));
}
