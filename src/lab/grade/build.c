/* Builds one submission, in its tidied folder, where its runs then find the result. */
#include "bots/transport/log.h"
#include "lab/grade/grade-private.h"
#include "os/errand.h"

#include <glib/gstdio.h>

/* NULL if it succeeded. */
static char *word_failure(const PlyGrading *grading, const PlyErrand *errand) {
  const PlySandboxLimits *limits = ply_sandbox_limits(grading->workshop);
  if (errand->end == PLY_ERRAND_DONE)
    return NULL;
  if (errand->end == PLY_ERRAND_LATE)
    return g_strdup_printf(_("The build went past its limit on time (%d s)."), limits->seconds);
  if (errand->end == PLY_ERRAND_TOO_LARGE)
    return g_strdup_printf(_("The build went past the limit on a submission’s size (%d MiB, or %d "
                             "files)."),
                           grading->quota.mib, grading->quota.n_entries);
  if (errand->excess != PLY_EXCESS_NONE)
    return g_strdup_printf(_("The build went past its limit on memory (%d MiB) or processes (%d)."),
                           limits->memory_mib, limits->n_processes);
  g_autofree char *cause = ply_log_find_cause(errand->output);
  g_autoptr(GString) line = g_string_new(cause);
  g_string_replace(line, "/submission/", "", 0);
  return cause ? g_strdup_printf(_("The build failed: %s"), line->str)
               : g_strdup(_("The build failed, and printed nothing."));
}

/* A build that runs as another user must reach its folder by its path, but a bot must not. */
static void set_way_in(const PlyGrading *grading, const PlySubmission *submission, int mode) {
  g_autofree char *parent = g_path_get_dirname(submission->folder);
  if (ply_sandbox_has_own_user(grading->workshop)) {
    g_chmod(grading->scratch, mode);
    g_chmod(parent, mode);
  }
}

gboolean ply_grading_build(PlyGrading *grading, PlySubmission *submission,
                           GCancellable *cancellable, GError **error) {
  g_auto(PlyErrand) errand = {0};
  set_way_in(grading, submission, 0711);
  if (!ply_errand_run(grading->workshop,
                      (const char *[]){"sh", "-c", submission->recipe->text, NULL},
                      submission->folder, grading->quota, &errand, cancellable, error))
    return FALSE;
  set_way_in(grading, submission, 0700);
  g_autofree char *problem = word_failure(grading, &errand);
  g_autoptr(GError) lack = NULL;
  const PlyRecipe *command =
      problem ? NULL : ply_recipes_choose_built(grading->recipes, submission->folder, &lack);
  if (problem ? !ply_grading_check_problem(grading, submission, problem, cancellable, error)
              : command && !ply_grading_check_recipe(grading, command, NULL, cancellable, error))
    return FALSE;
  submission->recipe = command;
  g_atomic_pointer_set(&submission->problem, g_strdup(lack ? lack->message : problem));
  g_atomic_pointer_set(&submission->command, command ? command->text : NULL);
  return TRUE;
}
