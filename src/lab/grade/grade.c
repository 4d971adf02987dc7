#include "base/parallel.h"
#include "document/format/scenario-io.h"
#include "lab/grade/grade-private.h"
#include "lab/hand-in/tidy.h"

#include <glib/gstdio.h>

#define BUILDS_A_WORKER 4 /* before their trials are run, so that progress shows */

/* A compiler needs more than a bot does. */
static gboolean open_workshop(PlyGrading *grading, PlySandboxSpec spec, int seconds,
                              GError **error) {
  spec.keeps_changes = TRUE;
  spec.limits.seconds = seconds > 0 ? seconds : PLY_GRADE_BUILD_SECONDS;
  spec.limits.memory_mib = MAX(spec.limits.memory_mib, 2048);
  spec.limits.n_processes = MAX(spec.limits.n_processes, 256);
  spec.limits.scratch_mib = MAX(spec.limits.scratch_mib, 512);
  grading->workshop = ply_sandbox_new(&spec, error);
  return grading->workshop != NULL;
}

static gboolean make_room(PlyGrading *grading, const PlyGradeSpec *spec, GError **error) {
  grading->quota = PLY_HAND_IN_QUOTA;
  grading->quota.mib = MAX(grading->quota.mib, spec->sandbox.limits.scratch_mib);
  if (!(grading->scratch = ply_scratch_new(error)))
    return FALSE;
  g_autofree char *empty = g_build_filename(grading->scratch, "empty", NULL);
  g_mkdir(empty, 0700);
  grading->checks = ply_setup_checks_new(empty, !spec->sandbox.is_off);
  return TRUE;
}

static gboolean open_sandbox(PlyGrading *grading, const PlyGradeSpec *spec, GPtrArray *secrets,
                             GError **error) {
  g_ptr_array_add(secrets, g_strdup(spec->tests));
  g_ptr_array_add(secrets, g_strdup(spec->submissions));
  g_ptr_array_add(secrets, g_strdup(spec->results));
  g_ptr_array_add(secrets, g_strdup(grading->scratch));
  for (const char *const *path = spec->sandbox.hidden; path && *path; path++)
    g_ptr_array_add(secrets, g_strdup(*path));
  g_ptr_array_add(secrets, NULL);
  PlySandboxSpec sandbox = spec->sandbox;
  sandbox.hidden = (const char *const *)secrets->pdata;
  sandbox.variables = (const char *const *)spec->variables;
  grading->sandbox = ply_sandbox_new(&sandbox, error);
  if (sandbox.is_off)
    g_ptr_array_add(grading->notices,
                    g_strdup(_("The sandbox is off: the submissions can read and change your "
                               "files, and use the network.")));
  return grading->sandbox && (!spec->builds || !*spec->builds ||
                              open_workshop(grading, sandbox, spec->build_seconds, error));
}

static gboolean recall(const PlyGrading *grading, const PlySubmission *submission, guint trial) {
  PlyTrialResult *result = &submission->results[trial];
  g_autofree char *path = ply_grading_failure_path(grading, submission, trial);
  if (ply_journal_find(grading->journal, submission, grading->trials->pdata[trial], result) &&
      (result->outcome != PLY_LOST || g_file_test(path, G_FILE_TEST_EXISTS)))
    return TRUE;
  ply_trial_result_clear(result);
  return FALSE;
}

static void fill_known_results(PlyGrading *grading, const PlySubmission *submission) {
  for (guint trial = 0; trial < grading->trials->len; trial++) {
    PlyTrialResult *result = &submission->results[trial];
    if (!submission->command)
      result->outcome = PLY_LOST;
    else if (recall(grading, submission, trial))
      grading->n_resumed++;
    else
      continue;
    result->is_done = TRUE;
    grading->n_done++;
  }
}

PlyGrading *ply_grading_new(const PlyGradeSpec *spec, GCancellable *cancellable, GError **error) {
  g_autoptr(PlyGrading) grading = g_new(PlyGrading, 1);
  *grading = (PlyGrading){.trials = g_ptr_array_new_with_free_func(ply_trial_free),
                          .series = g_ptr_array_new_with_free_func(g_free),
                          .submissions = g_ptr_array_new(),
                          .notices = g_ptr_array_new_with_free_func(g_free),
                          .folder = g_strdup(spec->results),
                          .protocol = g_strdup(spec->protocol),
                          .n_jobs = spec->n_jobs,
                          .progress = spec->progress};
  g_autoptr(GPtrArray) secrets = g_ptr_array_new_with_free_func(g_free);
  grading->recipes = ply_recipes_new((const char *const *)spec->commands,
                                     (const char *const *)spec->builds, error);
  if (!grading->recipes || !ply_grading_read_trials(grading, spec, secrets, error))
    return NULL;
  /* The results' folder comes first, since only what exists can be hidden. */
  grading->journal = ply_journal_open(spec->results, spec->forgets, error);
  if (!grading->journal || !make_room(grading, spec, error) ||
      !open_sandbox(grading, spec, secrets, error) ||
      !ply_grading_read_submissions(grading, spec, cancellable, error))
    return NULL;
  for (guint i = 0; i < grading->submissions->len; i++)
    fill_known_results(grading, grading->submissions->pdata[i]);
  return g_steal_pointer(&grading);
}

static void free_submission(PlySubmission *submission, guint n_trials) {
  for (guint i = 0; i < n_trials; i++)
    ply_trial_result_clear(&submission->results[i]);
  g_free(submission->results);
  g_free(submission->name);
  g_free(submission->student);
  g_free(submission->id);
  g_ptr_array_unref(submission->remarks);
  g_free(submission->folder);
  g_free(submission->problem);
  g_free(submission->digest);
  g_free(submission);
}

/* All that only running needs. */
static void put_away(PlyGrading *grading) {
  g_clear_pointer(&grading->sandbox, ply_sandbox_free);
  g_clear_pointer(&grading->workshop, ply_sandbox_free);
  g_clear_pointer(&grading->checks, ply_setup_checks_free);
  g_clear_pointer(&grading->scratch, ply_scratch_free);
  g_clear_pointer(&grading->journal, ply_journal_close);
}

void ply_grading_free(PlyGrading *grading) {
  for (guint i = 0; i < grading->submissions->len; i++)
    free_submission(grading->submissions->pdata[i], grading->trials->len);
  g_ptr_array_unref(grading->submissions);
  g_ptr_array_unref(grading->trials);
  g_ptr_array_unref(grading->series);
  g_ptr_array_unref(grading->notices);
  g_free(grading->folder);
  g_free(grading->protocol);
  g_clear_pointer(&grading->recipes, g_ptr_array_unref);
  put_away(grading);
  g_free(grading);
}

/* Submissions that are built together, and then run. */
typedef struct {
  PlyGrading *grading;
  PlySubmission **submissions;
} Batch;

static void mark_done(PlyGrading *grading, PlyTrialResult *result) {
  g_atomic_int_set(&result->is_done, TRUE);
  int done = g_atomic_int_add(&grading->n_done, 1) + 1;
  ply_progress_report(grading->progress, done, ply_grading_count_runs(grading));
}

static gboolean build(guint job, GCancellable *cancellable, gpointer data, GError **error) {
  const Batch *batch = data;
  PlySubmission *submission = batch->submissions[job];
  guint n_trials = batch->grading->trials->len;
  return ply_submission_sum(submission, 0, n_trials).n_done == n_trials ||
         !submission->recipe->is_build ||
         ply_grading_build(batch->grading, submission, cancellable, error);
}

static gboolean run_trial(guint job, GCancellable *cancellable, gpointer data, GError **error) {
  const Batch *batch = data;
  PlyGrading *grading = batch->grading;
  const PlySubmission *submission = batch->submissions[job / grading->trials->len];
  guint index = job % grading->trials->len;
  const PlyTrial *trial = grading->trials->pdata[index];
  PlyTrialResult *result = &submission->results[index];
  if (result->is_done)
    return TRUE;
  if (!submission->command) {
    result->outcome = PLY_LOST;
  } else if (!ply_grading_run_trial(grading, submission, index, cancellable, error)) {
    if (!g_cancellable_is_cancelled(cancellable))
      g_prefix_error(error, "%s: ", trial->name);
    return FALSE;
  } else if (!ply_grading_check_problem(grading, submission, result->problem, cancellable, error) ||
             !ply_journal_add(grading->journal, submission, trial, result, error)) {
    return FALSE;
  }
  mark_done(grading, result);
  return TRUE;
}

gboolean ply_grading_run(PlyGrading *grading, GCancellable *cancellable, GError **error) {
  guint total = grading->submissions->len;
  guint n_workers = (guint)(grading->n_jobs > 0 ? grading->n_jobs : ply_count_cores());
  guint size = grading->workshop ? BUILDS_A_WORKER * n_workers : total;
  gboolean is_whole = TRUE;
  for (guint first = 0; is_whole && first < total; first += size) {
    Batch batch = {grading, (PlySubmission **)grading->submissions->pdata + first};
    guint count = MIN(size, total - first);
    is_whole = ply_parallel_for(count, grading->n_jobs, build, &batch, cancellable, error) &&
               ply_parallel_for(count * grading->trials->len, grading->n_jobs, run_trial, &batch,
                                cancellable, error);
  }
  put_away(grading);
  return is_whole;
}

char *ply_grading_failure_path(const PlyGrading *grading, const PlySubmission *submission,
                               guint trial) {
  g_autofree char *folder = g_path_get_basename(submission->folder);
  g_autofree char *file =
      g_strconcat(((const PlyTrial *)grading->trials->pdata[trial])->name, ".scenario", NULL);
  return g_build_filename(grading->folder, folder, file, NULL);
}

PlyScenario *ply_grading_load_failure(const PlyGrading *grading, const PlySubmission *submission,
                                      guint trial) {
  g_autofree char *path = ply_grading_failure_path(grading, submission, trial);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  return ply_scenario_load(file, "", NULL, NULL);
}
