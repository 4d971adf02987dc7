#include "app/grade/grading-table.h"

#include "app/grade/grading-details.h"
#include "app/kit/table.h"

#define SURE_CHARACTERS 14 /* a column always has room for these */
#define POINT_RANKS 1e6

typedef enum { NAME, POINTS, PASSED, WON, REMARKS } GradingColumn;

struct _PlyGradingTable {
  AdwBin parent;
  const PlyGrading *grading;
  guint next;   /* the first submission that is yet to be listed */
  GArray *rows; /* the index of each one's submission */
  GtkColumnViewColumn *games_column;

  PlyTable *table;
  GtkStack *details;
  GtkBox *everyone, *selected;
};

G_DEFINE_FINAL_TYPE(PlyGradingTable, ply_grading_table, ADW_TYPE_BIN)

static const PlySubmission *submission_at(PlyGradingTable *self, guint row) {
  return self->grading->submissions->pdata[g_array_index(self->rows, guint, row)];
}

static void show_selected(PlyGradingTable *self) {
  guint row = ply_table_get_selected(self->table);
  gtk_stack_set_visible_child_name(self->details, row != PLY_NO_ROW ? "submission" : "class");
  if (row != PLY_NO_ROW) {
    ply_grading_show_submission(self->selected, self->grading,
                                g_array_index(self->rows, guint, row));
    return;
  }
  ply_box_remove_all(self->selected);
  gtk_box_append(self->selected,
                 ply_label_new(_("Select a submission to see its failures."), NULL));
}

/* The trials that PASSED or WON counts: the tests, or the games. */
static PlyTrialTotals add_up(PlyGradingTable *self, guint row, GradingColumn column) {
  guint n_tests = self->grading->n_tests;
  return column == PASSED ? ply_submission_sum(submission_at(self, row), 0, n_tests)
                          : ply_submission_sum(submission_at(self, row), n_tests,
                                               self->grading->trials->len - n_tests);
}

/* The gravest comes first, since the end is cut off. */
static char *dup_remarks(const PlyGrading *grading, const PlySubmission *submission) {
  g_autoptr(GPtrArray) mistakes = ply_submission_list_mistakes(grading, submission);
  g_autofree char *problem = ply_submission_dup_problem(grading, submission);
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < mistakes->len; i++)
    ply_append_sentence(text, "%s ·", ((const PlyTrialResult *)mistakes->pdata[i])->cause);
  if (problem != NULL)
    ply_append_sentence(text, "%s", problem);
  if (submission->is_late)
    ply_append_sentence(text, "%s", _("It was handed in late."));
  for (guint i = 0; i < submission->remarks->len; i++)
    ply_append_sentence(text, "%s", (const char *)submission->remarks->pdata[i]);
  if (g_str_has_suffix(text->str, " ·"))
    g_string_truncate(text, text->len - strlen(" ·"));
  return ply_text_one_line(text->str);
}

static char *dup_text(PlyGradingTable *self, guint row, GradingColumn column) {
  const PlySubmission *submission = submission_at(self, row);
  if (column == NAME)
    return ply_text_one_line(submission->student);
  if (column == REMARKS)
    return dup_remarks(self->grading, submission);
  if (column == POINTS)
    return g_strdup_printf("%g / %g", ply_submission_points(self->grading, submission),
                           ply_grading_max_points(self->grading));
  PlyTrialTotals totals = add_up(self, row, column);
  return g_strdup_printf("%u / %u", totals.outcomes[PLY_WON], totals.n_done);
}

static void show_cell(GtkLabel *cell, guint row, int column, gpointer self) {
  g_autofree char *text = dup_text(self, row, column);
  gboolean is_number = column != NAME && column != REMARKS;
  gboolean may_be_cut = g_utf8_strlen(text, -1) > SURE_CHARACTERS;
  g_object_set(cell, "label", text, "tooltip-text", may_be_cut ? text : NULL, "xalign",
               is_number ? 1.0 : 0.0, "ellipsize",
               is_number ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, "max-width-chars",
               SURE_CHARACTERS, NULL);
  ply_widget_set_style(cell, "numeric", is_number);
}

/* Those who made the same mistake come together, then those with a problem, then the rest. */
static int rank_remarks(const PlyGrading *grading, const PlySubmission *submission) {
  g_autoptr(GPtrArray) mistakes = ply_submission_list_mistakes(grading, submission);
  g_autofree char *problem = ply_submission_dup_problem(grading, submission);
  if (mistakes->len > 0)
    return -(int)(g_str_hash(((const PlyTrialResult *)mistakes->pdata[0])->cause) >> 2);
  return problem != NULL ? 1 : 2 + (submission->remarks->len == 0);
}

/* The rows are in the order of their names already. */
static int rank_row(guint row, int column, gpointer data) {
  PlyGradingTable *self = data;
  double most = ply_grading_max_points(self->grading);
  if (column == PASSED || column == WON)
    return (int)add_up(self, row, column).outcomes[PLY_WON];
  if (column == POINTS && most > 0)
    return (int)(ply_submission_points(self->grading, submission_at(self, row)) / most *
                 POINT_RANKS);
  return column == REMARKS ? rank_remarks(self->grading, submission_at(self, row)) : (int)row;
}

void ply_grading_table_set(PlyGradingTable *self, const PlyGrading *grading) {
  ply_table_refresh(self->table, 0);
  g_array_set_size(self->rows, 0);
  self->grading = grading;
  self->next = 0;
  gtk_column_view_column_set_visible(self->games_column,
                                     grading != NULL && grading->series->len > 0);
  if (grading != NULL)
    ply_grading_show_class(self->everyone, grading);
  show_selected(self);
}

void ply_grading_table_update(PlyGradingTable *self, gboolean is_final) {
  const PlyGrading *grading = self->grading;
  guint n_listed = self->rows->len;
  for (; grading != NULL && self->next < grading->submissions->len; self->next++) {
    const PlySubmission *submission = grading->submissions->pdata[self->next];
    if (ply_submission_sum(submission, 0, grading->trials->len).n_done == grading->trials->len)
      g_array_append_val(self->rows, self->next);
    else if (!is_final)
      break;
  }
  if (self->rows->len == n_listed)
    return;
  ply_table_refresh(self->table, self->rows->len);
  ply_grading_show_class(self->everyone, grading);
}

static void ply_grading_table_finalize(GObject *object) {
  g_array_unref(PLY_GRADING_TABLE(object)->rows);
  G_OBJECT_CLASS(ply_grading_table_parent_class)->finalize(object);
}

static void ply_grading_table_class_init(PlyGradingTableClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_grading_table_finalize;
  PLY_SET_TEMPLATE(class, "grading-table.ui", PlyGradingTable, table, details, everyone, selected);
  PLY_BIND_CALLBACKS(class, show_selected);
}

static void ply_grading_table_init(PlyGradingTable *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->rows = g_array_new(FALSE, FALSE, sizeof(guint));
  ply_table_set_source(self->table, show_cell, rank_row, self);
  gtk_column_view_column_set_expand(ply_table_add_column(self->table, NAME, _("Submission")), TRUE);
  ply_table_add_column(self->table, POINTS, _("Points"));
  ply_table_add_column(self->table, PASSED, _("Passed"));
  self->games_column = ply_table_add_column(self->table, WON, _("Games Won"));
  gtk_column_view_column_set_expand(ply_table_add_column(self->table, REMARKS, _("Remarks")), TRUE);
  ply_grading_table_set(self, NULL);
}
