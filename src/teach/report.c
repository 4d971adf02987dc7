/* A class makes the same few mistakes. So each distinct failure is shown once, with the names of
 * all who made it, and each distinct board is drawn once: the page stays small and easy to read. */
#include "teach/report.h"

#include "document/format/scenario-io.h"
#include "render/export/export.h"
#include "teach/web/html.h"

#include <math.h>

#define MAX_PICTURES 400 /* boards past these are given as text */
#define MAX_TEXT_BYTES (4 << 20)
#define PICTURE_SIDE 280

static const char style[] =
    ":root{color-scheme:light dark}"
    "body{font:15px/1.45 system-ui,sans-serif;max-width:62em;margin:2em auto;padding:0 1em}"
    "table{border-collapse:collapse;width:100%}"
    "th,td{text-align:left;vertical-align:top;padding:.3em .7em;border-bottom:1px solid #8884}"
    "td{overflow-wrap:break-word;max-width:26em}"
    ".n{text-align:right;white-space:nowrap}progress{accent-color:#c01c28}small{opacity:.75}"
    "h2{margin-top:2em}h3{margin:2em 0 .5em}"
    "article{display:flex;flex-wrap:wrap;gap:1em;padding:.8em;border-top:1px solid #8884;"
    "break-inside:avoid}"
    "article div{flex:1;min-width:16em;overflow-wrap:anywhere}article p{margin:0 0 .5em}"
    ".said{white-space:pre-wrap}pre{margin:0;font-size:11px;line-height:1.1}"
    ":target{background:#fd03}";

typedef struct {
  guint id;
  const PlyTrialResult *result;
  GArray *submissions; /* their indexes */
} CommonMistake;

typedef struct {
  guint index, n_failed;
  GPtrArray *mistakes; /* the commonest first */
} TrialSummary;

typedef struct {
  const PlyGrading *grading;
  GString *out;
  GArray *summaries;  /* by trial, until they are ranked */
  guint *mistake_ids; /* by submission, then trial; 0 for none */
  guint n_mistakes;
  GHashTable *boards; /* the HTML that shows each again, by digest */
  guint n_pictures;
  gsize text_bytes;
} HtmlPage;

static const PlySubmission *submission_at(const HtmlPage *page, guint index) {
  return page->grading->submissions->pdata[index];
}

static const PlyTrial *trial_at(const HtmlPage *page, guint index) {
  return page->grading->trials->pdata[index];
}

/* Grouping. */

static void free_mistake(gpointer mistake) {
  g_array_unref(((CommonMistake *)mistake)->submissions);
  g_free(mistake);
}

static void clear_summary(gpointer summary) {
  g_ptr_array_unref(((TrialSummary *)summary)->mistakes);
}

static int compare_mistakes(gconstpointer a, gconstpointer b) {
  return (int)(*(CommonMistake *const *)b)->submissions->len -
         (int)(*(CommonMistake *const *)a)->submissions->len;
}

static int compare_summaries(gconstpointer a, gconstpointer b) {
  return (int)((const TrialSummary *)b)->n_failed - (int)((const TrialSummary *)a)->n_failed;
}

static TrialSummary summarise_trial(HtmlPage *page, guint trial) {
  const PlyGrading *grading = page->grading;
  TrialSummary summary = {trial, 0, g_ptr_array_new_with_free_func(free_mistake)};
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < grading->submissions->len; i++) {
    const PlyTrialResult *result = &submission_at(page, i)->results[trial];
    summary.n_failed += ply_trial_result_is_failure(result);
    if (!ply_trial_result_is_failure(result) || !submission_at(page, i)->command)
      continue;
    g_autofree char *key = g_strconcat(result->board, result->expected, result->actual, NULL);
    CommonMistake *mistake = g_hash_table_lookup(seen, key);
    if (!mistake) {
      mistake = g_new(CommonMistake, 1);
      *mistake =
          (CommonMistake){++page->n_mistakes, result, g_array_new(FALSE, FALSE, sizeof(guint))};
      g_ptr_array_add(summary.mistakes, mistake);
      g_hash_table_insert(seen, g_steal_pointer(&key), mistake);
    }
    g_array_append_val(mistake->submissions, i);
    page->mistake_ids[i * grading->trials->len + trial] = mistake->id;
  }
  g_ptr_array_sort(summary.mistakes, compare_mistakes);
  return summary;
}

/* Boards. */

static void add_move(PlyScene *scene, const PlyState *state, int seat, PlyMove move, PlyRole role) {
  PlyPoint to = state->game->locate(state, seat, move);
  PlyShape badge =
      ply_shape_label(PLY_SHAPE_BADGE, role, PLY_STYLE_STRONG, 0, to, ply_move_arrow(move));
  ply_scene_add(scene, NULL, &badge);
}

/* The first use of a picture defines it. Returns how to show it again. */
static char *put_picture(HtmlPage *page, const PlyScenario *failure, const PlyMatch *match) {
  g_autoptr(PlyScene) scene = ply_state_describe(match->state, PLY_NO_SEAT);
  int seat = ply_scenario_default_seat(failure);
  gboolean is_wrong =
      ply_branch_find_bookmark(ply_scenario_branch(failure, 0), match->state->tick) != NULL;
  PlyTurn turn;
  if (ply_timeline_get_turn(ply_scenario_main_line(failure), match, seat, &turn))
    add_move(scene, match->state, seat, turn.move, is_wrong ? PLY_ROLE_DANGER : PLY_ROLE_NEUTRAL);
  int height = (int)round(PICTURE_SIDE * CLAMP(scene->height / scene->width, 0.4, 1));
  PlyFigure figure = {.scene = scene, .no_legend = TRUE, .width = PICTURE_SIDE, .height = height};
  g_autoptr(GBytes) png = ply_export_bytes(&figure, PLY_EXPORT_PNG, NULL);
  if (!png)
    return g_strdup("");
  g_autofree char *data = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
  g_autofree char *label = g_strdup_printf(_("The board at tick %u"), match->state->tick);
  g_autofree char *start =
      g_markup_printf_escaped("<svg width=\"%d\" height=\"%d\" role=\"img\"><title>%s</title>",
                              PICTURE_SIDE, height, label);
  guint id = ++page->n_pictures;
  g_string_append_printf(page->out, "%s<image id=\"b%u\" href=\"data:image/png;base64,%s\"/></svg>",
                         start, id, data);
  return g_strdup_printf("%s<use href=\"#b%u\"/></svg>", start, id);
}

static void put_text_board(HtmlPage *page, const PlyState *state) {
  g_autoptr(GString) text = g_string_new(NULL);
  ply_state_write(state, text);
  page->text_bytes += text->len;
  ply_html_put(page->out, "<pre>%s</pre>", text->str);
}

static void put_board(HtmlPage *page, const CommonMistake *mistake, guint trial) {
  const char *again = g_hash_table_lookup(page->boards, mistake->result->board);
  if (again) {
    g_string_append(page->out, again);
    return;
  }
  const PlySubmission *first = submission_at(page, g_array_index(mistake->submissions, guint, 0));
  g_autoptr(PlyScenario) failure = page->text_bytes < MAX_TEXT_BYTES
                                       ? ply_grading_load_failure(page->grading, first, trial)
                                       : NULL;
  if (!failure) {
    ply_html_put(page->out, "<small>%s</small>", _("The board is in the failure’s file."));
    return;
  }
  g_autoptr(PlyMatch) match =
      ply_timeline_seek(ply_scenario_main_line(failure), (guint32)failure->tick);
  if (page->n_pictures < MAX_PICTURES)
    g_hash_table_insert(page->boards, mistake->result->board, put_picture(page, failure, match));
  else
    put_text_board(page, match->state);
}

/* Sections. */

static void put_names(HtmlPage *page, const GArray *submissions) {
  for (guint i = 0; i < submissions->len; i++) {
    guint index = g_array_index(submissions, guint, i);
    ply_html_put(page->out, "%s<a href=#s%u>%s</a>", i > 0 ? ", " : "", index,
                 submission_at(page, index)->student);
  }
}

static void put_class_mistakes(HtmlPage *page) {
  g_autoptr(GArray) ranking = ply_grading_rank_mistakes(page->grading);
  guint count = page->grading->submissions->len;
  if (ranking->len == 0)
    return;
  ply_html_put(page->out, "<h2>%s</h2>\n<table><tr><th>%s<th class=n>%s<th>\n",
               _("Mistakes most often made"), _("Mistake"), _("Made by"));
  for (guint i = 0; i < ranking->len; i++) {
    const PlyClassMistake *mistake = &g_array_index(ranking, PlyClassMistake, i);
    ply_html_put(page->out, "<tr><td><b>%s</b><br>%s<br><small>", mistake->cause,
                 mistake->sentence);
    put_names(page, mistake->submissions);
    ply_html_put(page->out,
                 "</small><td class=n>%u / %u<td><progress value=%u max=%u></progress>\n",
                 mistake->submissions->len, count, mistake->submissions->len, count);
  }
  ply_html_put(page->out, "</table>\n");
}

static void put_ranking(HtmlPage *page) {
  guint count = page->grading->submissions->len;
  ply_html_put(page->out, "<h2>%s</h2>\n<table><tr><th>%s<th>%s<th class=n>%s<th>\n",
               _("Tests most often failed"), "#", _("Test"), _("Failed by"));
  for (guint i = 0; i < page->summaries->len; i++) {
    const TrialSummary *summary = &g_array_index(page->summaries, TrialSummary, i);
    const PlyTrial *trial = trial_at(page, summary->index);
    if (!trial->expectations)
      continue;
    ply_html_put(page->out, "<tr><td>%u<td>", summary->index + 1);
    if (summary->mistakes->len > 0)
      ply_html_put(page->out, "<a href=\"#t%u\">%s</a>", summary->index, ply_trial_label(trial));
    else
      ply_html_put(page->out, "%s", ply_trial_label(trial));
    if (trial->is_hidden)
      ply_html_put(page->out, " <small>(%s)</small>", C_("test", "hidden"));
    ply_html_put(page->out,
                 " <small>%s</small><td class=n>%u / %u<td><progress value=%u max=%u></progress>\n",
                 trial->title ? trial->name : "", summary->n_failed, count, summary->n_failed,
                 count);
  }
  ply_html_put(page->out, "</table>\n");
}

static void put_remarks(HtmlPage *page, const PlySubmission *submission) {
  g_autoptr(GPtrArray) mistakes = ply_submission_list_mistakes(page->grading, submission);
  g_autofree char *problem = ply_submission_dup_problem(page->grading, submission);
  for (guint i = 0; i < mistakes->len; i++)
    ply_html_put(page->out, "<b>%s</b><br>", ((const PlyTrialResult *)mistakes->pdata[i])->cause);
  if (problem && *problem)
    ply_html_put(page->out, "%s<br>", problem);
  if (submission->is_late)
    ply_html_put(page->out, " %s", _("It was handed in late."));
  for (guint i = 0; i < submission->remarks->len; i++)
    ply_html_put(page->out, " %s", (const char *)submission->remarks->pdata[i]);
}

static void put_row(HtmlPage *page, guint index) {
  const PlyGrading *grading = page->grading;
  const PlySubmission *submission = submission_at(page, index);
  const guint *ids = page->mistake_ids + (gsize)index * grading->trials->len;
  ply_html_put(
      page->out, "<tr id=s%u><td>%s <small>%s</small><td class=n>%g / %g<td class=n>%u / %u", index,
      submission->student, submission->id ? submission->id : "",
      ply_submission_points(grading, submission), ply_grading_max_points(grading),
      ply_submission_sum(submission, 0, grading->n_tests).outcomes[PLY_WON], grading->n_tests);
  for (guint i = 0; i < grading->series->len; i++) {
    PlyTrialTotals sum =
        ply_submission_sum(submission, grading->n_tests + i * grading->n_games, grading->n_games);
    ply_html_put(page->out, "<td class=n>%u / %u", sum.outcomes[PLY_WON], grading->n_games);
  }
  ply_html_put(page->out, "<td>");
  for (guint trial = 0; trial < grading->trials->len; trial++)
    if (ids[trial])
      ply_html_put(page->out, "<a href=#m%u>%u</a> ", ids[trial], trial + 1);
  ply_html_put(page->out, "<td><small>");
  put_remarks(page, submission);
  ply_html_put(page->out, "</small>\n");
}

static void put_submissions(HtmlPage *page) {
  ply_html_put(page->out, "<h2>%s</h2>\n<table><tr><th>%s<th class=n>%s<th class=n>%s",
               _("Submissions"), _("Submission"), _("Points"), _("Passed"));
  for (guint i = 0; i < page->grading->series->len; i++)
    ply_html_put(page->out, "<th class=n>%s<br><small>%s</small>", _("Games Won"),
                 (const char *)page->grading->series->pdata[i]);
  ply_html_put(page->out, "<th>%s<th>%s\n", _("Failures"), _("Remarks"));
  for (guint i = 0; i < page->grading->submissions->len; i++)
    put_row(page, i);
  ply_html_put(page->out, "</table>\n");
}

static void put_mistake(HtmlPage *page, const CommonMistake *mistake, guint trial) {
  guint count = mistake->submissions->len;
  ply_html_put(page->out, "<article id=m%u>", mistake->id);
  put_board(page, mistake, trial);
  ply_html_put(page->out, "<div><p><b>");
  ply_html_put(page->out, _("Expected: %s"), mistake->result->expected);
  ply_html_put(page->out, "</b><p class=said>%s<p><b>", mistake->result->actual);
  ply_html_put(page->out, ngettext("%u submission:", "%u submissions:", count), count);
  ply_html_put(page->out, "</b> ");
  put_names(page, mistake->submissions);
  ply_html_put(page->out, "</div></article>\n");
}

static void put_failures(HtmlPage *page, gboolean of_tests) {
  for (guint i = 0; i < page->summaries->len; i++) {
    const TrialSummary *summary = &g_array_index(page->summaries, TrialSummary, i);
    const PlyTrial *trial = trial_at(page, summary->index);
    if (summary->mistakes->len == 0 || (trial->expectations != NULL) != of_tests)
      continue;
    ply_html_put(page->out, "<h3 id=t%u>%u. %s</h3>\n", summary->index, summary->index + 1,
                 ply_trial_label(trial));
    for (guint j = 0; j < summary->mistakes->len; j++)
      put_mistake(page, summary->mistakes->pdata[j], summary->index);
  }
}

char *ply_grading_to_html(const PlyGrading *grading) {
  g_autoptr(GArray) summaries = ply_array_new(sizeof(TrialSummary), clear_summary);
  g_autofree guint *ids = g_new0(guint, ply_grading_count_runs(grading));
  g_autoptr(GHashTable) boards = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  HtmlPage page = {grading, g_string_new(NULL), summaries, ids, .boards = boards};
  for (guint i = 0; i < grading->trials->len; i++) {
    TrialSummary summary = summarise_trial(&page, i);
    g_array_append_val(summaries, summary);
  }
  g_array_sort(summaries, compare_summaries);
  ply_html_put(
      page.out,
      "<!DOCTYPE html>\n<html lang=\"%s\"><meta charset=utf-8>\n"
      "<meta http-equiv=Content-Security-Policy "
      "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
      "<meta name=viewport content=\"width=device-width\">\n<title>%s</title>\n<style>%s</style>\n",
      ply_html_language(), _("Grading report"), style);
  g_autofree char *totals = ply_grading_summarise(grading);
  ply_html_put(page.out, "<h1>%s</h1>\n<p>%s</p>\n", _("Grading report"), totals);
  put_class_mistakes(&page);
  put_ranking(&page);
  put_submissions(&page);
  if (page.n_mistakes > 0)
    ply_html_put(
        page.out, "<h2>%s</h2>\n<p>%s</p>\n", _("Failures"),
        _("An arrow shows the move that the bot made on that board. It is red if that move is "
          "known to be wrong."));
  put_failures(&page, TRUE);
  put_failures(&page, FALSE);
  ply_html_put(page.out, "</html>\n");
  return g_string_free(page.out, FALSE);
}
