#include "teach/marks/feedback.h"

#include "base/archive.h"
#include "base/folder.h"
#include "base/parallel.h"
#include "lab/hand-in/names.h"
#include "teach/web/page.h"

#include <glib/gstdio.h>

#define MOODLE_MARK "_assignsubmission_"
#define MAX_NAME_BYTES 150

/* How much of each failure is shown. A page that comes out too large is made again with less. */
typedef struct {
  guint32 ticks; /* on each side of the one that settled it */
  guint steps;
  gboolean has_replays;
} FeedbackDetail;

static const FeedbackDetail details[] = {{60, 200, TRUE}, {2, 20, TRUE}, {0}};

static const char style[] = ".said{white-space:pre-wrap;overflow-wrap:anywhere}"
                            ".printed{white-space:pre;overflow-x:auto}";

typedef struct {
  const PlyGrading *grading;
  const PlySubmission *submission;
  PlyWebPage *page;
  GString *html;
} FeedbackPage;

static const PlyTrial *trial_at(const FeedbackPage *self, guint index) {
  return self->grading->trials->pdata[index];
}

/* All that is said of a test beyond its points goes through here. */
static const PlyTrialResult *find_public_failure(const FeedbackPage *self, guint test) {
  const PlyTrialResult *result = &self->submission->results[test];
  return self->submission->command && !trial_at(self, test)->is_hidden &&
                 ply_trial_result_is_failure(result)
             ? result
             : NULL;
}

static void put_points(FeedbackPage *self) {
  const PlySubmission *submission = self->submission;
  ply_html_put(self->html, "<h1>%s</h1>\n<p><b>", submission->student);
  ply_html_put(self->html, _("Points: %g out of %g."),
               ply_submission_points(self->grading, submission),
               ply_grading_max_points(self->grading));
  ply_html_put(self->html, "</b> ");
  ply_html_put(self->html, _("Tests passed: %u of %u."),
               ply_submission_sum(submission, 0, self->grading->n_tests).outcomes[PLY_WON],
               self->grading->n_tests);
  ply_html_put(self->html, "</p>\n");
}

/* Not the submission's own problem, which may hold what the bot printed in a hidden test. */
static const char *find_public_problem(const FeedbackPage *self) {
  for (guint i = 0; i < self->grading->n_tests; i++) {
    const PlyTrialResult *result = find_public_failure(self, i);
    if (result && *result->problem)
      return result->problem;
  }
  return NULL;
}

static void put_mistakes(FeedbackPage *self) {
  g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GString) cards = g_string_new(NULL);
  const char *problem = find_public_problem(self);
  if (problem)
    ply_html_put(cards, "<p class=\"card said\">%s</p>\n", problem);
  for (guint i = 0; i < self->grading->n_tests; i++) {
    const PlyTrialResult *result = find_public_failure(self, i);
    if (result && *result->cause && g_hash_table_add(told, result->cause))
      ply_html_put(cards, "<p class=card><b>%s</b><br>%s</p>\n", result->cause, result->mistake);
  }
  if (cards->len > 0)
    ply_web_page_add_heading(self->page, 2, _("What your bot gets wrong"));
  g_string_append(self->html, cards->str);
}

static void put_remarks(FeedbackPage *self) {
  const PlySubmission *submission = self->submission;
  if (submission->is_late || submission->remarks->len > 0 || !submission->command)
    ply_web_page_add_heading(self->page, 2, _("Your hand-in"));
  if (submission->is_late)
    ply_web_page_add_paragraph(self->page, _("It was handed in late."));
  for (guint i = 0; i < submission->remarks->len; i++)
    ply_web_page_add_paragraph(self->page, submission->remarks->pdata[i]);
  if (!submission->command)
    ply_html_put(self->html, "<p class=\"card said\">%s</p>\n", submission->problem);
}

static void put_result(FeedbackPage *self, guint test) {
  gboolean is_passed = self->submission->results[test].outcome == PLY_WON;
  double weight = trial_at(self, test)->weight;
  ply_html_put(self->html, "<td class=%s>%s<td class=number>%g / %g\n",
               is_passed ? "right" : "wrong",
               is_passed ? C_("one test", "Passed") : C_("one test", "Failed"),
               is_passed ? weight : 0, weight);
}

static void put_tests(FeedbackPage *self) {
  ply_web_page_add_heading(self->page, 2, _("Tests"));
  ply_html_put(self->html, "<table><tr><th>%s<th>%s<th class=number>%s\n", _("Test"), _("Result"),
               _("Points"));
  for (guint i = 0; i < self->grading->n_tests; i++) {
    if (trial_at(self, i)->is_hidden)
      continue;
    if (find_public_failure(self, i))
      ply_html_put(self->html, "<tr><td><a href=\"#test-%u\">%s</a>", i,
                   ply_trial_label(trial_at(self, i)));
    else
      ply_html_put(self->html, "<tr><td>%s", ply_trial_label(trial_at(self, i)));
    put_result(self, i);
  }
  for (guint i = 0, number = 0; i < self->grading->n_tests; i++) {
    if (!trial_at(self, i)->is_hidden)
      continue;
    ply_html_put(self->html, "<tr><td>");
    ply_html_put(self->html, _("Hidden test %u"), ++number);
    put_result(self, i);
  }
  ply_html_put(self->html, "</table>\n");
}

/* Only the count is given, since the teacher may mean to keep a board of theirs secret. */
static void put_games(FeedbackPage *self) {
  const PlyGrading *grading = self->grading;
  guint count = grading->trials->len - grading->n_tests;
  if (count == 0)
    return;
  g_autofree char *text = g_strdup_printf(
      _("Games won: %u of %u. They give no points."),
      ply_submission_sum(self->submission, grading->n_tests, count).outcomes[PLY_WON], count);
  ply_web_page_add_paragraph(self->page, text);
}

static gboolean put_replay(FeedbackPage *self, guint test, const FeedbackDetail *detail,
                           GCancellable *cancellable, GError **error) {
  g_autoptr(PlyScenario) failure = ply_grading_load_failure(self->grading, self->submission, test);
  if (!failure)
    return TRUE;
  guint32 tick = (guint32)failure->tick;
  PlyWebReplay replay =
      ply_web_replay_of(ply_scenario_main_line(failure), ply_scenario_default_seat(failure), tick);
  replay.first = MAX(replay.first, tick - MIN(tick, detail->ticks));
  replay.last = MIN(replay.last, tick + detail->ticks);
  replay.most_steps = replay.most_other_steps = detail->steps;
  replay.offers_prediction = FALSE;
  return ply_web_page_add_replay(self->page, &replay, cancellable, error);
}

/* Any lines after the first are the bot's own, and may point at a column. */
static void put_actual(FeedbackPage *self, const char *actual) {
  g_auto(GStrv) parts = g_strsplit(actual, "\n", 2);
  if (parts[0])
    ply_html_put(self->html, "<p class=said>%s</p>\n", parts[0]);
  if (parts[0] && parts[1])
    ply_html_put(self->html, "<pre class=printed tabindex=0>%s</pre>\n", parts[1]);
}

static gboolean put_failures(FeedbackPage *self, const FeedbackDetail *detail,
                             GCancellable *cancellable, GError **error) {
  for (guint i = 0, count = 0; i < self->grading->n_tests; i++) {
    const PlyTrialResult *result = find_public_failure(self, i);
    if (!result)
      continue;
    if (count++ == 0)
      ply_web_page_add_heading(self->page, 2, _("Failures"));
    ply_html_put(self->html, "<h3 id=\"test-%u\">%s</h3>\n<p><b>", i,
                 ply_trial_label(trial_at(self, i)));
    ply_html_put(self->html, _("Expected: %s"), result->expected);
    ply_html_put(self->html, "</b></p>\n");
    put_actual(self, result->actual);
    const GPtrArray *notes = trial_at(self, i)->notes;
    for (guint line = 0; line < notes->len; line++)
      ply_html_put(self->html, "<p class=muted>%s</p>\n", (const char *)notes->pdata[line]);
    if (!detail->has_replays)
      ply_web_page_add_paragraph(self->page, _("The recording is too large for this page."));
    else if (!put_replay(self, i, detail, cancellable, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean try_page(const PlyGrading *grading, const PlySubmission *submission,
                         const FeedbackDetail *detail, const char *path, GCancellable *cancellable,
                         GError **error) {
  g_autofree char *title = g_strdup_printf(_("Feedback for %s"), submission->student);
  g_autoptr(PlyWebPage) page = ply_web_page_new(title, NULL);
  FeedbackPage self = {grading, submission, page, ply_web_page_body(page)};
  ply_web_page_add_style(page, style);
  put_points(&self);
  put_mistakes(&self);
  put_remarks(&self);
  put_tests(&self);
  put_games(&self);
  return put_failures(&self, detail, cancellable, error) && ply_web_page_save(page, path, error);
}

gboolean ply_feedback_save_page(const PlyGrading *grading, const PlySubmission *submission,
                                const char *path, GCancellable *cancellable, GError **error) {
  for (const FeedbackDetail *detail = details;; detail++) {
    g_autoptr(GError) failure = NULL;
    if (try_page(grading, submission, detail, path, cancellable, &failure))
      return TRUE;
    if (failure->domain != PLY_ERROR || !detail->has_replays)
      return ply_fail_with(error, g_steal_pointer(&failure));
  }
}

/* A hand-in's name may be as long as a file's can be, and the page's has more to hold. */
static char *shorten(const char *name) {
  if (strlen(name) <= MAX_NAME_BYTES)
    return g_strdup(name);
  int length = (int)(g_utf8_find_prev_char(name, name + MAX_NAME_BYTES) - name);
  return g_strdup_printf("%.*s-%08x", length, name, g_str_hash(name));
}

char *ply_feedback_file_name(const PlySubmission *submission) {
  gboolean is_moodles = submission->id && strstr(submission->name, MOODLE_MARK);
  g_autofree char *stem = shorten(is_moodles ? submission->student : submission->name);
  char *name =
      is_moodles ? g_strdup_printf("%s_%s" MOODLE_MARK "file_%s.html", g_strdelimit(stem, "_", ' '),
                                   submission->id, C_("file name", "feedback"))
                 : g_strconcat(stem, ".html", NULL);
  return g_strdelimit(name, "/", '-');
}

/* A whole class. */

static gboolean is_zip(const char *path) {
  return g_ascii_strcasecmp(ply_name_extension(path), ".zip") == 0;
}

gboolean ply_feedback_prepare(const char *path, const char *submissions, GError **error) {
  g_autoptr(GFile) pages = g_file_new_for_path(path), hand_ins = g_file_new_for_path(submissions);
  g_autofree char *name = g_filename_display_name(path);
  if (ply_is_same_file(path, submissions) || g_file_has_prefix(pages, hand_ins))
    return ply_fail(error, _("%s: keep the feedback pages apart from the submissions"), name);
  g_autofree char *folder = is_zip(path) ? g_path_get_dirname(path) : g_strdup(path);
  if (g_mkdir_with_parents(folder, 0700) != 0 || g_access(folder, W_OK) != 0)
    return ply_fail(error, _("%s cannot be written: %s"), name, g_strerror(errno));
  return TRUE;
}

typedef struct {
  const PlyGrading *grading;
  const char *folder;
  PlyProgress progress;
  int n_done; /* atomic */
} FeedbackRun;

static gboolean save_one(guint index, GCancellable *cancellable, gpointer data, GError **error) {
  FeedbackRun *run = data;
  const PlySubmission *submission = run->grading->submissions->pdata[index];
  g_autofree char *name = ply_feedback_file_name(submission);
  g_autofree char *path = g_build_filename(run->folder, name, NULL);
  if (!ply_feedback_save_page(run->grading, submission, path, cancellable, error))
    return FALSE;
  ply_progress_report(run->progress, g_atomic_int_add(&run->n_done, 1) + 1,
                      run->grading->submissions->len);
  return TRUE;
}

gboolean ply_feedback_save_all(const PlyGrading *grading, const char *path, PlyProgress progress,
                               GCancellable *cancellable, GError **error) {
  g_autoptr(PlyScratch) scratch = is_zip(path) ? ply_scratch_new(error) : NULL;
  FeedbackRun run = {grading, is_zip(path) ? scratch : path, progress};
  return run.folder &&
         ply_parallel_for(grading->submissions->len, grading->n_jobs, save_one, &run, cancellable,
                          error) &&
         (!scratch || ply_archive_write(path, scratch, NULL, error));
}
