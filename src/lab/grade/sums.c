/* What a grading adds up to: sums, a summary, and a row for each submission. */
#include "base/csv.h"
#include "base/text.h"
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
  /* A game may be won in spite of a default move. */
  for (guint i = 0; submission->command && !submission->problem && i < grading->trials->len; i++)
    if (submission->results[i].is_done && *submission->results[i].problem)
      return g_strdup(submission->results[i].problem);
  return g_strdup(submission->problem);
}

static double weight_of(const PlyGrading *grading, guint test) {
  return ((const PlyTrial *)grading->trials->pdata[test])->weight;
}

double ply_submission_points(const PlyGrading *grading, const PlySubmission *submission) {
  double points = 0;
  for (guint i = 0; i < grading->n_tests; i++)
    points += weight_of(grading, i) * ply_submission_sum(submission, i, 1).outcomes[PLY_WON];
  return points;
}

double ply_grading_max_points(const PlyGrading *grading) {
  double points = 0;
  for (guint i = 0; i < grading->n_tests; i++)
    points += weight_of(grading, i);
  return points;
}

static gboolean have_same_cause(gconstpointer a, gconstpointer b) {
  return g_str_equal(((const PlyTrialResult *)a)->cause, ((const PlyTrialResult *)b)->cause);
}

GPtrArray *ply_submission_list_mistakes(const PlyGrading *grading,
                                        const PlySubmission *submission) {
  GPtrArray *mistakes = g_ptr_array_new();
  for (guint i = 0; i < grading->n_tests; i++) {
    PlyTrialResult *result = &submission->results[i];
    if (ply_trial_result_is_failure(result) && result->cause && *result->cause &&
        !g_ptr_array_find_with_equal_func(mistakes, result, have_same_cause, NULL))
      g_ptr_array_add(mistakes, result);
  }
  return mistakes;
}

static void clear_class_mistake(gpointer mistake) {
  g_array_unref(((PlyClassMistake *)mistake)->submissions);
}

static int compare_class_mistakes(gconstpointer a, gconstpointer b) {
  return (int)((const PlyClassMistake *)b)->submissions->len -
         (int)((const PlyClassMistake *)a)->submissions->len;
}

static GArray *find_makers(GArray *ranking, const PlyTrialResult *result) {
  for (guint i = 0; i < ranking->len; i++)
    if (g_str_equal(g_array_index(ranking, PlyClassMistake, i).cause, result->cause))
      return g_array_index(ranking, PlyClassMistake, i).submissions;
  PlyClassMistake mistake = {result->cause, result->mistake,
                             g_array_new(FALSE, FALSE, sizeof(guint))};
  g_array_append_val(ranking, mistake);
  return mistake.submissions;
}

GArray *ply_grading_rank_mistakes(const PlyGrading *grading) {
  GArray *ranking = ply_array_new(sizeof(PlyClassMistake), clear_class_mistake);
  for (guint i = 0; i < grading->submissions->len; i++) {
    g_autoptr(GPtrArray) own =
        ply_submission_list_mistakes(grading, grading->submissions->pdata[i]);
    for (guint j = 0; j < own->len; j++)
      g_array_append_val(find_makers(ranking, own->pdata[j]), i);
  }
  g_array_sort(ranking, compare_class_mistakes);
  return ranking;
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
    mean += ply_submission_points(grading, grading->submissions->pdata[i]) / count;
  return g_strdup_printf(_("Submissions: %u. With every test passed: %u. Mean: %.1f out of %g."),
                         count, ply_grading_count_perfect(grading), mean,
                         ply_grading_max_points(grading));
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
  /* These came later, and scripts may count the columns before them. */
  ply_csv_add_texts(csv, (const char *[]){"name", "id", "points", "max_points", "late", "cause",
                                          "mistake", "remarks", NULL});
  ply_csv_end_row(csv);
}

static void add_words(PlyCsv *csv, const PlyGrading *grading, const PlySubmission *submission) {
  g_autoptr(GPtrArray) mistakes = ply_submission_list_mistakes(grading, submission);
  g_autoptr(GString) causes = g_string_new(NULL), sentences = g_string_new(NULL),
                     remarks = g_string_new(NULL);
  for (guint i = 0; i < mistakes->len; i++) {
    const PlyTrialResult *result = mistakes->pdata[i];
    ply_append_sentence(causes, "%s", result->cause);
    ply_append_sentence(sentences, "%s", result->mistake);
  }
  for (guint i = 0; i < submission->remarks->len; i++)
    ply_append_sentence(remarks, "%s", (const char *)submission->remarks->pdata[i]);
  ply_csv_add_texts(csv, (const char *[]){causes->str, sentences->str, remarks->str, NULL});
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
  ply_csv_add_name(csv, submission->student);
  ply_csv_add_name(csv, submission->id);
  ply_csv_add_number(csv, ply_submission_points(grading, submission));
  ply_csv_add_number(csv, ply_grading_max_points(grading));
  ply_csv_add_count(csv, submission->is_late);
  add_words(csv, grading, submission);
  ply_csv_end_row(csv);
}

char *ply_grading_to_csv(const PlyGrading *grading, char separator) {
  g_autoptr(PlyCsv) csv = ply_csv_new(separator);
  add_headings(csv, grading);
  for (guint i = 0; i < grading->submissions->len; i++)
    add_row(csv, grading, grading->submissions->pdata[i]);
  return g_strdup(ply_csv_text(csv));
}
