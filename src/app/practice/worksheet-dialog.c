/* Fills in a worksheet's plan, asks where its files go, and makes them in the background. */
#include "app/practice/worksheet-dialog.h"

#include "app/kit/choosers.h"
#include "app/kit/dialog.h"
#include "app/practice/topic-picker.h"
#include "base/file.h"
#include "teach/worksheet/worksheet.h"

G_DECLARE_FINAL_TYPE(PlyWorksheetDialog, ply_worksheet_dialog, PLY, WORKSHEET_DIALOG, PlyDialog)

struct _PlyWorksheetDialog {
  PlyDialog parent;
  GPtrArray *paths;
  GArray *topics; /* PlyTopic */
  GFile *sheets, *key;
  GCancellable *job;

  GtkEditable *heading;
  GtkListBox *list; /* a row for each path, and then for each topic */
  PlyTopicPicker *picker;
  GtkSpinButton *copies, *seed;
  GtkSwitch *separate;
  GtkWidget *choices;
};

G_DEFINE_FINAL_TYPE(PlyWorksheetDialog, ply_worksheet_dialog, PLY_TYPE_DIALOG)

/* The list of exercises. */

static void show_ready(PlyWorksheetDialog *self) {
  ply_dialog_set_ready(self, self->paths->len + self->topics->len > 0 && self->job == NULL);
  gtk_widget_set_sensitive(self->choices, self->job == NULL);
}

static void on_remove(PlyWorksheetDialog *self, GtkWidget *button) {
  GtkWidget *row = gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW);
  guint index = gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row));
  if (index < self->paths->len)
    g_ptr_array_remove_index(self->paths, index);
  else
    g_array_remove_index(self->topics, index - self->paths->len);
  gtk_widget_child_focus(GTK_WIDGET(self->picker), GTK_DIR_TAB_FORWARD);
  gtk_list_box_remove(self->list, row);
  show_ready(self);
}

static void add_row(PlyWorksheetDialog *self, const char *text, int position) {
  g_autofree char *name = g_strdup_printf(_("Remove “%s”"), text);
  GtkWidget *label = ply_label_new(text, NULL);
  GtkWidget *remove = ply_icon_button_new("list-remove-symbolic", name);
  GtkBox *box = g_object_new(GTK_TYPE_BOX, "margin-start", 12, "margin-end", 4, NULL);
  g_object_set(label, "hexpand", TRUE, "max-width-chars", 20, NULL);
  g_signal_connect_swapped(remove, "clicked", G_CALLBACK(on_remove), self);
  gtk_box_append(box, label);
  gtk_box_append(box, remove);
  gtk_list_box_insert(self->list,
                      g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE,
                                   "focusable", FALSE, NULL),
                      position);
  show_ready(self);
}

static void on_add_topic(PlyWorksheetDialog *self) {
  PlyTopic topic = ply_topic_picker_get(self->picker);
  g_autofree char *label = ply_topic_label(topic);
  g_autofree char *params = ply_params_format(&topic.player->params, TRUE);
  g_autofree char *text = g_strjoin(" · ", label, *params != '\0' ? params : NULL, NULL);
  ply_player_ref(topic.player);
  g_array_append_val(self->topics, topic);
  add_row(self, text, -1);
}

static void on_path_chosen(GFile *file, gpointer data) {
  PlyWorksheetDialog *self = data;
  if (file == NULL || g_file_peek_path(file) == NULL)
    return;
  g_autofree char *name = ply_file_display_name(file);
  g_ptr_array_add(self->paths, g_file_get_path(file));
  add_row(self, name, (int)self->paths->len - 1);
}

static void on_add_folder(PlyWorksheetDialog *self) {
  ply_choose(self, &(PlyChoosing){PLY_CHOOSE_FOLDER, _("Choose a Folder of Scenarios")},
             on_path_chosen, self);
}

static void on_add_file(PlyWorksheetDialog *self) {
  ply_choose(self, &(PlyChoosing){PLY_CHOOSE_OPEN, _("Choose a Lesson or a Scenario")},
             on_path_chosen, self);
}

/* Making it. */

typedef struct {
  PlyWorksheetPlan plan;
  GFile *sheets, *key; /* the key may be NULL */
  GString *notices;
  GError *error;
} WorksheetJob;

static void free_job(gpointer data) {
  WorksheetJob *job = data;
  ply_worksheet_plan_clear(&job->plan);
  g_object_unref(job->sheets);
  g_clear_object(&job->key);
  g_string_free(job->notices, TRUE);
  g_clear_error(&job->error);
  g_free(job);
}

static gboolean save(GFile *file, GBytes *pdf, GError **error) {
  return pdf == NULL ||
         ply_file_save(file, g_bytes_get_data(pdf, NULL), g_bytes_get_size(pdf), error);
}

static void make_worksheet(gpointer data, GCancellable *cancellable) {
  WorksheetJob *job = data;
  g_auto(PlyWorksheet) made = {0};
  if (ply_worksheet_make(&job->plan, &made, job->notices, cancellable, &job->error) &&
      save(job->key, made.key, &job->error))
    save(job->sheets, made.sheets, &job->error);
}

static void on_made(gpointer owner, gpointer data) {
  const WorksheetJob *job = data;
  show_ready(owner);
  if (job->error != NULL) {
    ply_dialog_show_error(owner, job->error->message);
    return;
  }
  g_autofree char *sheets = ply_file_display_name(job->sheets);
  g_autofree char *key = job->key != NULL ? ply_file_display_name(job->key) : NULL;
  g_autofree char *done =
      key != NULL
          ? g_strdup_printf(_("The worksheet is in “%s”, and its key in “%s”."), sheets, key)
          : g_strdup_printf(_("The worksheet and its answer key are in “%s”."), sheets);
  g_autofree char *text = g_strjoin("\n", done, job->notices->len ? job->notices->str : NULL, NULL);
  ply_session_notice(ply_context_of(owner)->session, "%s", text);
  gtk_window_close(owner);
}

static PlyWorksheetPlan read_plan(PlyWorksheetDialog *self) {
  const char *heading = gtk_editable_get_text(self->heading);
  PlyWorksheetPlan plan = {g_new0(char *, self->paths->len + 1),
                           g_array_ref(self->topics),
                           *heading != '\0' ? g_strdup(heading) : NULL,
                           ply_paper_default(),
                           ply_spin_get(self->copies),
                           ply_spin_get(self->seed),
                           self->key != NULL};
  for (guint i = 0; i < self->paths->len; i++)
    plan.paths[i] = g_strdup(self->paths->pdata[i]);
  return plan;
}

/* The form stands still meanwhile, so the job can share its topics. */
static void start(PlyWorksheetDialog *self) {
  static const PlyJobKind kind = {make_worksheet, on_made, free_job};
  WorksheetJob job = {read_plan(self), .notices = g_string_new(NULL)};
  job.sheets = g_steal_pointer(&self->sheets);
  job.key = g_steal_pointer(&self->key);
  ply_context_start_job(self, &kind, g_memdup2(&job, sizeof job), &self->job);
  show_ready(self);
}

static void choose_pdf(PlyWorksheetDialog *self, const char *title, const char *stem, GFile *beside,
                       PlyChosenFunc chosen) {
  g_autofree char *name = g_strconcat(stem, ".pdf", NULL);
  g_autoptr(GFile) folder = beside != NULL ? g_file_get_parent(beside) : NULL;
  ply_choose(
      self,
      &(PlyChoosing){PLY_CHOOSE_SAVE, title, name, folder, "PDF", (const char *[]){"pdf", NULL}},
      chosen, self);
}

static void on_key_chosen(GFile *file, gpointer data) {
  PlyWorksheetDialog *self = data;
  if (file != NULL && g_file_equal(file, self->sheets)) {
    ply_dialog_show_error(self, _("The key needs a file of its own."));
  } else if (file != NULL) {
    self->key = g_object_ref(file);
    start(self);
  }
}

static void on_sheets_chosen(GFile *file, gpointer data) {
  PlyWorksheetDialog *self = data;
  if (file == NULL)
    return;
  g_set_object(&self->sheets, file);
  g_autofree char *name = ply_file_display_name(file);
  if (g_str_has_suffix(name, ".pdf"))
    *strrchr(name, '.') = '\0';
  /* Translators: the name of the key's file, from the worksheet's. */
  g_autofree char *stem = g_strdup_printf(_("%s-key"), name);
  if (gtk_switch_get_active(self->separate))
    choose_pdf(self, _("Save the Answer Key"), stem, file, on_key_chosen);
  else
    start(self);
}

static gboolean confirm(PlyDialog *dialog, GError **error) {
  PlyWorksheetDialog *self = PLY_WORKSHEET_DIALOG(dialog);
  g_autoptr(GFile) first = self->paths->len > 0 ? g_file_new_for_path(self->paths->pdata[0]) : NULL;
  choose_pdf(self, _("Save the Worksheet"), _("Worksheet"), first, on_sheets_chosen);
  return FALSE;
}

static gboolean ply_worksheet_dialog_close_request(GtkWindow *window) {
  ply_job_cancel(&PLY_WORKSHEET_DIALOG(window)->job);
  return GTK_WINDOW_CLASS(ply_worksheet_dialog_parent_class)->close_request(window);
}

static void ply_worksheet_dialog_finalize(GObject *object) {
  PlyWorksheetDialog *self = PLY_WORKSHEET_DIALOG(object);
  g_ptr_array_unref(self->paths);
  g_array_unref(self->topics);
  g_clear_object(&self->sheets);
  G_OBJECT_CLASS(ply_worksheet_dialog_parent_class)->finalize(object);
}

static void ply_worksheet_dialog_class_init(PlyWorksheetDialogClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_worksheet_dialog_finalize;
  GTK_WINDOW_CLASS(class)->close_request = ply_worksheet_dialog_close_request;
  PLY_DIALOG_CLASS(class)->confirm = confirm;
  PLY_SET_TEMPLATE(class, "worksheet-dialog.ui", PlyWorksheetDialog, heading, list, picker, copies,
                   seed, separate, choices);
  PLY_BIND_CALLBACKS(class, on_add_topic, on_add_folder, on_add_file);
}

static void ply_worksheet_dialog_init(PlyWorksheetDialog *self) {
  self->paths = g_ptr_array_new_with_free_func(g_free);
  self->topics = ply_topics_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  ply_spin_set(self->copies, 1, 1, PLY_MAX_COPIES);
  ply_spin_set(self->seed, 1, 0, 999999);
  show_ready(self);
}

static void open_dialog(PlyContext *context) {
  PlyWorksheetDialog *self = g_object_new(ply_worksheet_dialog_get_type(), NULL);
  ply_topic_picker_suggest(self->picker, context->session, FALSE);
  ply_dialog_present(self, context);
}

void ply_worksheet_add_actions(PlyContext *context) {
  static const PlyAction action = {"worksheet", G_CALLBACK(open_dialog)};
  ply_actions_add_simple(context, &action, 1, context);
}
