#include "app/assignment/assignment-dialog.h"

#include "app/kit/choosers.h"
#include "app/kit/dialog.h"
#include "base/file.h"
#include "teach/assignment/assignment.h"

G_DECLARE_FINAL_TYPE(PlyAssignmentDialog, ply_assignment_dialog, PLY, ASSIGNMENT_DIALOG, PlyDialog)

struct _PlyAssignmentDialog {
  PlyDialog parent;
  GArray *ready;  /* PlyReadyAssignment */
  guint chosen;   /* one of those, or past them for the teacher's own tests */
  char *proposal; /* the folder that was filled in for the user */
  GCancellable *job;

  GtkListBox *list;
  GtkCheckButton *own;
  AdwComboRow *language;
  GtkEditable *tests, *folder;
};

G_DEFINE_FINAL_TYPE(PlyAssignmentDialog, ply_assignment_dialog, PLY_TYPE_DIALOG)

/* Writing, in the background. */

typedef struct {
  PlyAssignmentPlan plan;
  char *summary;
  GError *error;
} AssignmentJob;

static void free_job(gpointer data) {
  AssignmentJob *job = data;
  ply_assignment_plan_clear(&job->plan);
  g_free(job->summary);
  g_clear_error(&job->error);
  g_free(job);
}

static void write_assignment(gpointer data, GCancellable *cancellable) {
  AssignmentJob *job = data;
  job->summary = ply_assignment_write(&job->plan, cancellable, &job->error);
}

static void on_written(gpointer owner, gpointer data) {
  const AssignmentJob *job = data;
  PlyContext *context = ply_context_of(owner);
  ply_dialog_set_ready(owner, TRUE);
  if (job->error != NULL) {
    ply_dialog_show_error(owner, job->error->message);
    return;
  }
  g_autofree char *body =
      g_strjoin("\n\n", job->summary,
                job->plan.tests != NULL
                    ? _("First write your task in handout.md, and then choose Pack an Assignment.")
                    : _("If you change its handout, starter or tests, choose Pack an Assignment."),
                NULL);
  gtk_window_close(owner);
  ply_alert(context, _("The Assignment Is Ready"), body);
}

static void on_packed(gpointer owner, gpointer data) {
  const AssignmentJob *job = data;
  if (job->error != NULL)
    ply_alert(owner, _("The Assignment Was Not Packed"), job->error->message);
  else
    ply_alert(owner, _("The Assignment Is Ready"), job->summary);
}

/* The form. */

static const char *chosen_name(PlyAssignmentDialog *self) {
  return self->chosen < self->ready->len
             ? g_array_index(self->ready, PlyReadyAssignment, self->chosen).name
             : NULL;
}

static char *read_path(GtkEditable *entry) {
  g_autofree char *typed = ply_text_trim(gtk_editable_get_text(entry));
  return *typed != '\0' ? ply_path_from_home(typed) : NULL;
}

/* A folder that the user chose stays. */
static void propose_folder(PlyAssignmentDialog *self) {
  const char *text = gtk_editable_get_text(self->folder);
  if (*text != '\0' && g_strcmp0(text, self->proposal) != 0)
    return;
  const char *name = chosen_name(self);
  g_free(self->proposal);
  self->proposal = ply_path_propose(name != NULL ? name : C_("file name", "assignment"));
  gtk_editable_set_text(self->folder, self->proposal);
}

static void on_toggled(PlyAssignmentDialog *self, GtkCheckButton *button) {
  if (!gtk_check_button_get_active(button))
    return;
  GtkWidget *row = gtk_widget_get_ancestor(GTK_WIDGET(button), GTK_TYPE_LIST_BOX_ROW);
  self->chosen = gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row));
  gtk_widget_set_visible(GTK_WIDGET(self->tests), chosen_name(self) == NULL);
  ply_dialog_show_error(self, NULL);
  propose_folder(self);
}

static void add_row(PlyAssignmentDialog *self, guint index) {
  const PlyReadyAssignment *ready = &g_array_index(self->ready, PlyReadyAssignment, index);
  g_autofree char *counts = ply_test_tally_describe(&ready->tally);
  GtkWidget *button =
      g_object_new(GTK_TYPE_CHECK_BUTTON, "group", self->own, "valign", GTK_ALIGN_CENTER, NULL);
  AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", ready->title,
                                   "subtitle", counts, "activatable-widget", button, NULL);
  ply_widget_set_name(button, ready->title);
  adw_action_row_add_prefix(row, button);
  gtk_list_box_insert(self->list, GTK_WIDGET(row), (int)index);
  g_signal_connect_swapped(button, "toggled", G_CALLBACK(on_toggled), self);
  gtk_check_button_set_active(GTK_CHECK_BUTTON(button), index == 0);
}

static void on_folder_chosen(GFile *file, gpointer entry) {
  const char *path = file != NULL ? g_file_peek_path(file) : NULL;
  if (path != NULL && g_utf8_validate(path, -1, NULL))
    gtk_editable_set_text(entry, path);
  else if (file != NULL)
    ply_dialog_show_error(gtk_widget_get_root(entry),
                          _("Choose a folder on this computer, whose name is valid UTF-8."));
}

static void on_browse(PlyAssignmentDialog *self, GtkWidget *button) {
  AdwPreferencesRow *entry = (gpointer)gtk_widget_get_ancestor(button, ADW_TYPE_ENTRY_ROW);
  ply_choose(self, &(PlyChoosing){PLY_CHOOSE_FOLDER, adw_preferences_row_get_title(entry)},
             on_folder_chosen, entry);
}

static gboolean confirm(PlyDialog *dialog, GError **error) {
  static const PlyJobKind kind = {write_assignment, on_written, free_job};
  PlyAssignmentDialog *self = PLY_ASSIGNMENT_DIALOG(dialog);
  const char *name = chosen_name(self);
  g_autofree char *tests = name == NULL ? read_path(self->tests) : NULL;
  g_autofree char *folder = read_path(self->folder);
  if (name == NULL && tests == NULL)
    return ply_fail(error, _("Choose your folder of tests."));
  if (folder == NULL)
    return ply_fail(error, _("Choose a folder for the assignment."));
  AssignmentJob job = {{g_steal_pointer(&folder), g_strdup(name), g_steal_pointer(&tests),
                        ply_assignment_languages[adw_combo_row_get_selected(self->language)]}};
  ply_dialog_set_ready(self, FALSE);
  ply_context_start_job(self, &kind, g_memdup2(&job, sizeof job), &self->job);
  return FALSE;
}

static gboolean ply_assignment_dialog_close_request(GtkWindow *window) {
  ply_job_cancel(&PLY_ASSIGNMENT_DIALOG(window)->job);
  return GTK_WINDOW_CLASS(ply_assignment_dialog_parent_class)->close_request(window);
}

static void ply_assignment_dialog_finalize(GObject *object) {
  PlyAssignmentDialog *self = PLY_ASSIGNMENT_DIALOG(object);
  g_array_unref(self->ready);
  g_free(self->proposal);
  G_OBJECT_CLASS(ply_assignment_dialog_parent_class)->finalize(object);
}

static void ply_assignment_dialog_class_init(PlyAssignmentDialogClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_assignment_dialog_finalize;
  GTK_WINDOW_CLASS(class)->close_request = ply_assignment_dialog_close_request;
  PLY_DIALOG_CLASS(class)->confirm = confirm;
  PLY_SET_TEMPLATE(class, "assignment-dialog.ui", PlyAssignmentDialog, list, own, language, tests,
                   folder);
  PLY_BIND_CALLBACKS(class, on_toggled, on_browse);
}

static void ply_assignment_dialog_init(PlyAssignmentDialog *self) {
  self->ready = ply_assignments_list();
  gtk_widget_init_template(GTK_WIDGET(self));
  for (guint i = 0; i < self->ready->len; i++)
    add_row(self, i);
  g_autoptr(GtkStringList) labels = gtk_string_list_new(ply_assignment_language_labels);
  adw_combo_row_set_model(self->language, G_LIST_MODEL(labels));
  for (guint i = 0; ply_assignment_languages[i] != NULL; i++)
    if (g_str_equal(ply_assignment_languages[i], ply_assignment_default_language()))
      adw_combo_row_set_selected(self->language, i);
}

/* The actions. */

static void open_dialog(PlyContext *context) {
  ply_dialog_present(g_object_new(ply_assignment_dialog_get_type(), NULL), context);
}

static void on_assignment_chosen(GFile *file, gpointer context) {
  static const PlyJobKind kind = {write_assignment, on_packed, free_job};
  if (file == NULL || g_file_peek_path(file) == NULL)
    return;
  AssignmentJob job = {{g_file_get_path(file)}};
  ply_context_start_job(context, &kind, g_memdup2(&job, sizeof job), NULL);
}

static void choose_assignment(PlyContext *context) {
  ply_choose(context, &(PlyChoosing){PLY_CHOOSE_FOLDER, _("Choose the Assignment to Pack")},
             on_assignment_chosen, context);
}

void ply_assignment_add_actions(PlyContext *context) {
  static const PlyAction actions[] = {{"new-assignment", G_CALLBACK(open_dialog)},
                                      {"pack-assignment", G_CALLBACK(choose_assignment)}};
  ply_actions_add_simple(context, actions, G_N_ELEMENTS(actions), context);
}
