/* What a grading adds up to: sums, a summary, and a row for each submission. */
#include "base/csv.h"
#include "lab/grade/grade.h"

#include <math.h>

PlyTrialTotals ply_submission_sum(const PlySubmission *submission, guint first, guint count) {
  PlyTrialTotals sum = {0};
  for (const PlyTrialResult *result = submission->results + first; count-- > 0; result++) {
    if (!g_atomic_int_get(&result->is_done))
      continue;
    sum.n_done++;
    sum.outcomes[result->outcome]++;
    sum.score += result->score;
  }
  return sum;
}

char *ply_submission_dup_problem(const PlyGrading *grading, const PlySubmission *submission) {
  for (guint i = 0; submission->command && i < grading->trials->len; i++) {
    const PlyTrialResult *result = &submission->results[i];
    if (ply_trial_result_is_failure(result) && *result->problem)
      return g_strdup(result->problem);
  }
  return g_strdup(submission->problem);
}

static guint count_passed(const PlyGrading *grading, guint index) {
  return ply_submission_sum(grading->submissions->pdata[index], 0, grading->n_tests)
      .outcomes[PLY_WON];
}

guint ply_grading_count_perfect(const PlyGrading *grading) {
  guint count = 0;
  for (guint i = 0; i < grading->submissions->len; i++)
    count += count_passed(grading, i) == grading->n_tests;
  return count;
}

char *ply_grading_summarise(const PlyGrading *grading) {
  guint count = grading->submissions->len;
  double mean = 0;
  for (guint i = 0; i < count; i++)
    mean += (double)count_passed(grading, i) / count;
  return g_strdup_printf(_("Submissions: %u. With every test passed: %u. Mean: %.1f out of %u."),
                         count, ply_grading_count_perfect(grading), mean, grading->n_tests);
}

static void add_heading(PlyCsv *csv, const char *first, const char *second) {
  g_autofree char *heading = g_strconcat(first, " ", second, NULL);
  ply_csv_add_text(csv, heading);
}

static void add_headings(PlyCsv *csv, const PlyGrading *grading) {
  ply_csv_add_texts(csv, (const char *[]){"submission", "passed", "total", "percent", NULL});
  for (guint i = 0; i < grading->series->len; i++) {
    for (PlyOutcome outcome = PLY_WON; outcome < PLY_N_OUTCOMES; outcome++)
      add_heading(csv, grading->series->pdata[i], ply_outcome_name(outcome));
    add_heading(csv, grading->series->pdata[i], "mean_score");
  }
  ply_csv_add_text(csv, "problem");
  for (guint i = 0; i < grading->n_tests; i++)
    add_heading(csv, "test", ((const PlyTrial *)grading->trials->pdata[i])->name);
  ply_csv_end_row(csv);
}

static void add_row(PlyCsv *csv, const PlyGrading *grading, const PlySubmission *submission) {
  guint passed = ply_submission_sum(submission, 0, grading->n_tests).outcomes[PLY_WON];
  ply_csv_add_text(csv, submission->name);
  ply_csv_add_count(csv, passed);
  ply_csv_add_count(csv, grading->n_tests);
  ply_csv_add_number(csv, round(1000.0 * passed / grading->n_tests) / 10);
  for (guint i = 0; i < grading->series->len; i++) {
    PlyTrialTotals sum =
        ply_submission_sum(submission, grading->n_tests + i * grading->n_games, grading->n_games);
    for (PlyOutcome outcome = PLY_WON; outcome < PLY_N_OUTCOMES; outcome++)
      ply_csv_add_count(csv, sum.outcomes[outcome]);
    ply_csv_add_number(csv, round(100.0 * (double)sum.score / grading->n_games) / 100);
  }
  g_autofree char *problem = ply_submission_dup_problem(grading, submission);
  ply_csv_add_text(csv, problem);
  for (guint i = 0; i < grading->n_tests; i++)
    ply_csv_add_count(csv, submission->results[i].outcome == PLY_WON);
  ply_csv_end_row(csv);
}

char *ply_grading_to_csv(const PlyGrading *grading, char separator) {
  g_autoptr(PlyCsv) csv = ply_csv_new(separator);
  add_headings(csv, grading);
  for (guint i = 0; i < grading->submissions->len; i++)
    add_row(csv, grading, grading->submissions->pdata[i]);
  return g_strdup(ply_csv_text(csv));
}
