#include "app/grade/grading-table.h"

#include "base/text.h"

#define SURE_CHARACTERS 14 /* a column always has room for these */

typedef enum { NAME, PASSED, WON, PROBLEM, N_COLUMNS } Column;

/* A finished submission never changes, so neither does its row. */
typedef struct {
  const PlySubmission *submission;
  char *texts[N_COLUMNS];
  guint ranks[N_COLUMNS]; /* what each column sorts by */
} Row;

struct _PlyGradingTable {
  AdwBin parent;
  const PlyGrading *grading;
  guint next;       /* the first submission that is yet to be listed */
  GListStore *rows; /* objects that each carry a Row */
  GtkSingleSelection *selection;
  GtkColumnViewColumn *games_column;

  GtkColumnView *view;
  GtkLabel *heading, *remark;
  GtkBox *failures;
};

G_DEFINE_FINAL_TYPE(PlyGradingTable, ply_grading_table, ADW_TYPE_BIN)

static const Row *row_of(gconstpointer item) {
  return g_object_get_data((GObject *)item, "row");
}

static void free_row(gpointer data) {
  Row *row = data;
  for (Column column = 0; column < N_COLUMNS; column++)
    g_free(row->texts[column]);
  g_free(row);
}

static GObject *new_item(const PlyGrading *grading, guint index) {
  const PlySubmission *submission = grading->submissions->pdata[index];
  guint n_games = grading->trials->len - grading->n_tests;
  guint passed = ply_submission_sum(submission, 0, grading->n_tests).outcomes[PLY_WON];
  guint won = ply_submission_sum(submission, grading->n_tests, n_games).outcomes[PLY_WON];
  char *problem = ply_submission_dup_problem(grading, submission);
  Row *row = g_new(Row, 1);
  *row = (Row){submission,
               {ply_text_one_line(submission->name),
                g_strdup_printf("%u / %u", passed, grading->n_tests),
                g_strdup_printf("%u / %u", won, n_games), problem},
               {index, passed, won, problem == NULL}};
  GObject *item = g_object_new(G_TYPE_OBJECT, NULL);
  g_object_set_data_full(item, "row", row, free_row);
  return item;
}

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
  gpointer item = gtk_single_selection_get_selected_item(self->selection);
  ply_box_remove_all(self->failures);
  ply_label_show(self->heading, item != NULL ? row_of(item)->texts[NAME] : NULL);
  if (item == NULL) {
    ply_label_show(self->remark, _("Select a submission to see its failures."));
    return;
  }
  const PlySubmission *submission = row_of(item)->submission;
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

static void set_up_cell(GtkListItemFactory *factory, GtkListItem *cell, gpointer column) {
  gboolean is_number = GPOINTER_TO_INT(column) == PASSED || GPOINTER_TO_INT(column) == WON;
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                  is_number ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END,
                                  "max-width-chars", SURE_CHARACTERS, NULL);
  ply_widget_set_style(label, "numeric", is_number);
  gtk_list_item_set_child(cell, label);
}

static void bind_cell(GtkListItemFactory *factory, GtkListItem *cell, gpointer column) {
  const char *text = row_of(gtk_list_item_get_item(cell))->texts[GPOINTER_TO_INT(column)];
  gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(cell)), text != NULL ? text : "");
  gboolean may_be_cut = text != NULL && g_utf8_strlen(text, -1) > SURE_CHARACTERS;
  gtk_widget_set_tooltip_text(gtk_list_item_get_child(cell), may_be_cut ? text : NULL);
}

static int compare_items(gconstpointer a, gconstpointer b, gpointer column) {
  return (int)row_of(a)->ranks[GPOINTER_TO_INT(column)] -
         (int)row_of(b)->ranks[GPOINTER_TO_INT(column)];
}

static GtkColumnViewColumn *add_column(PlyGradingTable *self, Column which, const char *title) {
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_signal_connect(factory, "setup", G_CALLBACK(set_up_cell), GINT_TO_POINTER(which));
  g_signal_connect(factory, "bind", G_CALLBACK(bind_cell), GINT_TO_POINTER(which));
  g_autoptr(GtkColumnViewColumn) column = gtk_column_view_column_new(title, factory);
  g_autoptr(GtkCustomSorter) sorter =
      gtk_custom_sorter_new(compare_items, GINT_TO_POINTER(which), NULL);
  gtk_column_view_column_set_sorter(column, GTK_SORTER(sorter));
  gtk_column_view_column_set_expand(column, which == NAME || which == PROBLEM);
  gtk_column_view_append_column(self->view, column);
  return column;
}

void ply_grading_table_set(PlyGradingTable *self, const PlyGrading *grading) {
  g_list_store_remove_all(self->rows);
  self->grading = grading;
  self->next = 0;
  gtk_column_view_column_set_visible(self->games_column,
                                     grading != NULL && grading->series->len > 0);
  show_failures(self);
}

void ply_grading_table_update(PlyGradingTable *self, gboolean is_final) {
  const PlyGrading *grading = self->grading;
  for (; grading != NULL && self->next < grading->submissions->len; self->next++) {
    guint count = grading->trials->len;
    if (ply_submission_sum(grading->submissions->pdata[self->next], 0, count).n_done == count) {
      g_autoptr(GObject) item = new_item(grading, self->next);
      g_list_store_append(self->rows, item);
    } else if (!is_final) {
      return;
    }
  }
}

static void ply_grading_table_dispose(GObject *object) {
  PlyGradingTable *self = PLY_GRADING_TABLE(object);
  if (self->selection != NULL)
    g_signal_handlers_disconnect_by_data(self->selection, self);
  g_clear_object(&self->selection);
  G_OBJECT_CLASS(ply_grading_table_parent_class)->dispose(object);
}

static void ply_grading_table_class_init(PlyGradingTableClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ply_grading_table_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, PLY_RESOURCE("grading-table.ui"));
  gtk_widget_class_bind_template_child(widget_class, PlyGradingTable, view);
  gtk_widget_class_bind_template_child(widget_class, PlyGradingTable, heading);
  gtk_widget_class_bind_template_child(widget_class, PlyGradingTable, remark);
  gtk_widget_class_bind_template_child(widget_class, PlyGradingTable, failures);
}

static void ply_grading_table_init(PlyGradingTable *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  add_column(self, NAME, _("Submission"));
  add_column(self, PASSED, _("Passed"));
  self->games_column = add_column(self, WON, _("Games Won"));
  add_column(self, PROBLEM, _("Problem"));
  self->rows = g_list_store_new(G_TYPE_OBJECT);
  self->selection = gtk_single_selection_new(G_LIST_MODEL(gtk_sort_list_model_new(
      G_LIST_MODEL(self->rows), g_object_ref(gtk_column_view_get_sorter(self->view)))));
  gtk_single_selection_set_autoselect(self->selection, FALSE);
  gtk_column_view_set_model(self->view, GTK_SELECTION_MODEL(self->selection));
  g_signal_connect_swapped(self->selection, "notify::selected-item", G_CALLBACK(show_failures),
                           self);
  ply_grading_table_set(self, NULL);
}
