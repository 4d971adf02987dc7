#pragma once

#include "lab/grade/grade.h"

/* Each fills its own list. `files` gets the path of every scenario read. */
gboolean ply_grading_read_trials(PlyGrading *grading, const PlyGradeSpec *spec, GPtrArray *files,
                                 GError **error);
gboolean ply_grading_read_submissions(PlyGrading *grading, const PlyGradeSpec *spec,
                                      GCancellable *cancellable, GError **error);
void ply_trial_free(gpointer data);

/* All that the results of these PlyHandInPart depend on, but for their trials. */
char *ply_digest_submission(const GArray *parts, const PlyRecipe *recipe, const PlyGradeSpec *spec);

/* Leaves the submission with its command, or with its problem. */
gboolean ply_grading_build(PlyGrading *grading, PlySubmission *submission,
                           GCancellable *cancellable, GError **error);

/* Faults of the set-up, which would give correct bots no marks. Any thread may look for them. */
typedef struct PlySetupChecks PlySetupChecks;
PlySetupChecks *ply_setup_checks_new(const char *empty_folder, gboolean is_sandboxed);
void ply_setup_checks_free(PlySetupChecks *checks);

/* Whether the recipe's program is inside, and starts there. `notices` may be NULL. */
gboolean ply_grading_check_recipe(const PlyGrading *grading, const PlyRecipe *recipe,
                                  GPtrArray *notices, GCancellable *cancellable, GError **error);

/* Fails if this problem of a submission comes from something that only the sandbox lacks. */
gboolean ply_grading_check_problem(const PlyGrading *grading, const PlySubmission *submission,
                                   const char *problem, GCancellable *cancellable, GError **error);

/* Plays one trial, and keeps it if it is failed. It leaves `is_done` as it is. */
gboolean ply_grading_run_trial(const PlyGrading *grading, const PlySubmission *submission,
                               guint index, GCancellable *cancellable, GError **error);
void ply_trial_result_clear(PlyTrialResult *result);

/* The results of earlier runs. Only one run at a time may have a folder's journal open. */
PlyJournal *ply_journal_open(const char *folder, gboolean forgets, GError **error);
void ply_journal_close(PlyJournal *journal);

/* FALSE unless the latest result of this pair was for the same digests. */
gboolean ply_journal_find(const PlyJournal *journal, const PlySubmission *submission,
                          const PlyTrial *trial, PlyTrialResult *result);
/* From any thread. */
gboolean ply_journal_add(PlyJournal *journal, const PlySubmission *submission,
                         const PlyTrial *trial, const PlyTrialResult *result, GError **error);

/* A short digest of a text, in hexadecimal. */
char *ply_digest_printf(const char *format, ...) G_GNUC_PRINTF(1, 2);
