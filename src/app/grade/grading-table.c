#include "app/grade/grading-table.h"

#include "app/kit/table.h"
#include "base/text.h"

#define SURE_CHARACTERS 14 /* a column always has room for these */

typedef enum { NAME, PASSED, WON, PROBLEM } GradingColumn;

struct _PlyGradingTable {
  AdwBin parent;
  const PlyGrading *grading;
  guint next;      /* the first submission that is yet to be listed */
  GPtrArray *rows; /* PlySubmission */
  GtkColumnViewColumn *games_column;

  PlyTable *table;
  GtkLabel *heading, *remark;
  GtkBox *failures;
};

G_DEFINE_FINAL_TYPE(PlyGradingTable, ply_grading_table, ADW_TYPE_BIN)

/* The failures of one submission. */

static GtkWidget *new_failure_button(const PlyGrading *grading, const PlySubmission *submission,
                                     guint index) {
  const PlyTrial *trial = grading->trials->pdata[index];
  const PlyTrialResult *result = &submission->results[index];
  const char *title = trial->title != NULL ? trial->title : trial->name;
  g_autofree char *expected = g_strdup_printf(_("Expected: %s"), result->expected);
  g_autofree char *name = g_strdup_printf(_("Open “%s” in the Debugger"), title);
  g_autofree char *path = ply_grading_failure_path(grading, submission, index);
  GtkWidget *lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
  gtk_box_append(GTK_BOX(lines), ply_label_new(title, "heading"));
  gtk_box_append(GTK_BOX(lines), ply_label_new(expected, "caption"));
  gtk_box_append(GTK_BOX(lines), ply_label_new(result->actual, "caption"));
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

static void show_failures(PlyGradingTable *self) {
  guint row = ply_table_get_selected(self->table);
  const PlySubmission *submission = row != PLY_NO_ROW ? self->rows->pdata[row] : NULL;
  g_autofree char *name = submission != NULL ? ply_text_one_line(submission->name) : NULL;
  ply_box_remove_all(self->failures);
  ply_label_show(self->heading, name);
  if (submission == NULL) {
    ply_label_show(self->remark, _("Select a submission to see its failures."));
    return;
  }
  const char *remark = submission->command != NULL ? _("No failure.") : submission->problem;
  for (guint i = 0; submission->command != NULL && i < self->grading->trials->len; i++) {
    if (ply_trial_result_is_failure(&submission->results[i])) {
      gtk_box_append(self->failures, new_failure_button(self->grading, submission, i));
      remark = _("Choose a failure to open it in the debugger.");
    }
  }
  ply_label_show(self->remark, remark);
}

/* The columns. */

/* The trials that PASSED or WON counts: the tests, or the games. */
static PlyTrialTotals add_up(PlyGradingTable *self, guint row, GradingColumn column) {
  guint n_tests = self->grading->n_tests;
  return column == PASSED ? ply_submission_sum(self->rows->pdata[row], 0, n_tests)
                          : ply_submission_sum(self->rows->pdata[row], n_tests,
                                               self->grading->trials->len - n_tests);
}

static char *dup_text(PlyGradingTable *self, guint row, GradingColumn column) {
  const PlySubmission *submission = self->rows->pdata[row];
  if (column == NAME)
    return ply_text_one_line(submission->name);
  if (column == PROBLEM)
    return ply_submission_dup_problem(self->grading, submission);
  PlyTrialTotals totals = add_up(self, row, column);
  return g_strdup_printf("%u / %u", totals.outcomes[PLY_WON], totals.n_done);
}

static void show_cell(GtkLabel *cell, guint row, int column, gpointer self) {
  g_autofree char *text = dup_text(self, row, column);
  gboolean is_number = column == PASSED || column == WON;
  gboolean may_be_cut = text != NULL && g_utf8_strlen(text, -1) > SURE_CHARACTERS;
  g_object_set(cell, "label", text != NULL ? text : "", "tooltip-text", may_be_cut ? text : NULL,
               "xalign", 0.0, "ellipsize", is_number ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END,
               "max-width-chars", SURE_CHARACTERS, NULL);
  ply_widget_set_style(cell, "numeric", is_number);
}

/* The rows are in the order of their names already. */
static int rank_row(guint row, int column, gpointer self) {
  if (column == PASSED || column == WON)
    return (int)add_up(self, row, column).outcomes[PLY_WON];
  g_autofree char *problem = dup_text(self, row, PROBLEM);
  return column == NAME ? (int)row : problem == NULL;
}

void ply_grading_table_set(PlyGradingTable *self, const PlyGrading *grading) {
  ply_table_refresh(self->table, 0);
  g_ptr_array_set_size(self->rows, 0);
  self->grading = grading;
  self->next = 0;
  gtk_column_view_column_set_visible(self->games_column,
                                     grading != NULL && grading->series->len > 0);
  show_failures(self);
}

void ply_grading_table_update(PlyGradingTable *self, gboolean is_final) {
  const PlyGrading *grading = self->grading;
  guint n_listed = self->rows->len;
  for (; grading != NULL && self->next < grading->submissions->len; self->next++) {
    PlySubmission *submission = grading->submissions->pdata[self->next];
    if (ply_submission_sum(submission, 0, grading->trials->len).n_done == grading->trials->len)
      g_ptr_array_add(self->rows, submission);
    else if (!is_final)
      break;
  }
  if (self->rows->len > n_listed)
    ply_table_refresh(self->table, self->rows->len);
}

static void ply_grading_table_finalize(GObject *object) {
  g_ptr_array_unref(PLY_GRADING_TABLE(object)->rows);
  G_OBJECT_CLASS(ply_grading_table_parent_class)->finalize(object);
}

static void ply_grading_table_class_init(PlyGradingTableClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_grading_table_finalize;
  PLY_SET_TEMPLATE(class, "grading-table.ui", PlyGradingTable, table, heading, remark, failures);
  PLY_BIND_CALLBACKS(class, show_failures);
}

static void ply_grading_table_init(PlyGradingTable *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->rows = g_ptr_array_new();
  ply_table_set_source(self->table, show_cell, rank_row, self);
  gtk_column_view_column_set_expand(ply_table_add_column(self->table, NAME, _("Submission")), TRUE);
  ply_table_add_column(self->table, PASSED, _("Passed"));
  self->games_column = ply_table_add_column(self->table, WON, _("Games Won"));
  gtk_column_view_column_set_expand(ply_table_add_column(self->table, PROBLEM, _("Problem")), TRUE);
  ply_grading_table_set(self, NULL);
}
