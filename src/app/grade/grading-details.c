#include "app/grade/grading-details.h"

static GtkWidget *add_text(gpointer box, const char *text, const char *style) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  GtkWidget *label = ply_label_new(valid, style);
  gtk_box_append(box, label);
  return label;
}

static void add_heading(GtkBox *box, const char *text) {
  gboolean is_first = gtk_widget_get_first_child(GTK_WIDGET(box)) == NULL;
  gtk_widget_set_margin_top(add_text(box, text, "heading"), is_first ? 0 : 10);
}

static char *dup_label(const PlyTrial *trial) {
  const char *title = ply_trial_label(trial);
  return trial->is_hidden ? g_strdup_printf("%s (%s)", title, C_("test", "hidden"))
                          : g_strdup(title);
}

/* The class. */

/* `sentence` may be NULL. */
static void add_share(GtkBox *box, const char *title, const char *sentence, guint count,
                      guint total) {
  g_autofree char *share = g_strdup_printf("%u / %u", count, total);
  GtkWidget *lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
  GtkWidget *top = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "fraction", (double)count / total, NULL);
  gtk_widget_set_hexpand(add_text(top, title, NULL), TRUE);
  g_object_set(add_text(top, share, "numeric"), "wrap", FALSE, "valign", GTK_ALIGN_END, NULL);
  ply_widget_set_name(bar, title);
  gtk_box_append(GTK_BOX(lines), top);
  gtk_box_append(GTK_BOX(lines), bar);
  if (sentence != NULL)
    add_text(lines, sentence, "caption");
  gtk_box_append(box, lines);
}

static void add_class_mistakes(GtkBox *box, const PlyGrading *grading) {
  g_autoptr(GArray) ranking = ply_grading_rank_mistakes(grading);
  if (ranking->len > 0)
    add_heading(box, _("Mistakes most often made"));
  for (guint i = 0; i < ranking->len; i++) {
    const PlyClassMistake *mistake = &g_array_index(ranking, PlyClassMistake, i);
    add_share(box, mistake->cause, mistake->sentence, mistake->submissions->len,
              grading->submissions->len);
  }
}

typedef struct {
  const PlyTrial *trial;
  int n_failed;
} FailedTest;

static int compare_tests(gconstpointer a, gconstpointer b) {
  return ((const FailedTest *)b)->n_failed - ((const FailedTest *)a)->n_failed;
}

static void add_failed_tests(GtkBox *box, const PlyGrading *grading) {
  g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(FailedTest));
  for (guint i = 0; i < grading->n_tests; i++) {
    FailedTest test = {grading->trials->pdata[i]};
    for (guint j = 0; j < grading->submissions->len; j++)
      test.n_failed +=
          (int)ply_submission_sum(grading->submissions->pdata[j], i, 1).outcomes[PLY_LOST];
    if (test.n_failed > 0)
      g_array_append_val(tests, test);
  }
  g_array_sort(tests, compare_tests);
  add_heading(box, _("Tests most often failed"));
  if (tests->len == 0)
    add_text(box, _("No failure."), NULL);
  for (guint i = 0; i < tests->len; i++) {
    const FailedTest *test = &g_array_index(tests, FailedTest, i);
    g_autofree char *label = dup_label(test->trial);
    add_share(box, label, NULL, test->n_failed, grading->submissions->len);
  }
}

void ply_grading_show_class(GtkBox *box, const PlyGrading *grading) {
  ply_box_remove_all(box);
  for (guint i = 0; i < grading->notices->len; i++)
    add_text(box, grading->notices->pdata[i], "caption");
  add_class_mistakes(box, grading);
  add_failed_tests(box, grading);
}

/* One submission. */

static GtkWidget *new_failure_button(const PlyGrading *grading, const PlySubmission *submission,
                                     guint index) {
  const PlyTrialResult *result = &submission->results[index];
  g_autofree char *title = dup_label(grading->trials->pdata[index]);
  g_autofree char *expected = g_strdup_printf(_("Expected: %s"), result->expected);
  g_autofree char *name = g_strdup_printf(_("Open “%s” in the Debugger"), title);
  g_autofree char *path = ply_grading_failure_path(grading, submission, index);
  GtkWidget *lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
  add_text(lines, title, "heading");
  add_text(lines, expected, "caption");
  add_text(lines, result->actual, "caption");
  gtk_widget_set_hexpand(lines, TRUE);
  GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append(GTK_BOX(content), lines);
  gtk_box_append(GTK_BOX(content), gtk_image_new_from_icon_name("go-next-symbolic"));
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", content, "tooltip-text", name, NULL);
  ply_widget_set_name(button, name);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 result->actual, -1);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "^ay", path);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "grading.open");
  return button;
}

static void add_failures(GtkBox *box, const PlyGrading *grading, const PlySubmission *submission) {
  if (submission->command == NULL) {
    gtk_label_set_selectable(GTK_LABEL(add_text(box, submission->problem, NULL)), TRUE);
    return;
  }
  if (ply_submission_sum(submission, 0, grading->trials->len).outcomes[PLY_LOST] == 0)
    add_text(box, _("No failure."), NULL);
  else
    add_heading(box, _("Failures"));
  for (guint i = 0; i < grading->trials->len; i++)
    if (ply_trial_result_is_failure(&submission->results[i]))
      gtk_box_append(box, new_failure_button(grading, submission, i));
}

static void add_student(GtkBox *box, const PlyGrading *grading, guint index) {
  const PlySubmission *submission = grading->submissions->pdata[index];
  g_autofree char *name = ply_text_one_line(submission->student);
  g_autoptr(GString) facts = g_string_new(NULL);
  ply_append_sentence(facts, _("Points: %g out of %g."), ply_submission_points(grading, submission),
                      ply_grading_max_points(grading));
  if (submission->id != NULL)
    ply_append_sentence(facts, _("Number: %s."), submission->id);
  if (submission->is_late)
    ply_append_sentence(facts, "%s", _("It was handed in late."));
  add_text(box, name, "title-4");
  add_text(box, facts->str, NULL);
  GtkWidget *page = gtk_button_new_with_mnemonic(_("_Open the Feedback Page"));
  gtk_widget_set_halign(page, GTK_ALIGN_START);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(page), "u", index);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(page), "grading.page");
  gtk_box_append(box, page);
}

void ply_grading_show_submission(GtkBox *box, const PlyGrading *grading, guint index) {
  const PlySubmission *submission = grading->submissions->pdata[index];
  g_autoptr(GPtrArray) mistakes = ply_submission_list_mistakes(grading, submission);
  ply_box_remove_all(box);
  add_student(box, grading, index);
  for (guint i = 0; i < mistakes->len; i++) {
    const PlyTrialResult *result = mistakes->pdata[i];
    g_autofree char *heading = g_strdup_printf(_("Mistake: %s"), result->cause);
    add_heading(box, heading);
    add_text(box, result->mistake, NULL);
  }
  if (submission->remarks->len > 0)
    add_heading(box, _("Remarks"));
  for (guint i = 0; i < submission->remarks->len; i++)
    add_text(box, submission->remarks->pdata[i], NULL);
  add_failures(box, grading, submission);
}
