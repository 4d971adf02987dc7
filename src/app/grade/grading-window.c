#include "app/grade/grading-window.h"

#include "app/files/files.h"
#include "app/grade/grading-form.h"
#include "app/grade/grading-table.h"
#include "app/kit/choosers.h"
#include "app/kit/recent.h"
#include "document/format/scenario-io.h"
#include "teach/report.h"

#define POLL_MS 200

struct _PlyGradingWindow {
  AdwWindow parent;
  PlyContext *debugger;
  PlyGrading *grading;
  GCancellable *work; /* NULL unless a worker is busy; there is never more than one */
  guint polling;
  char separator; /* of the CSV to export; 0 for the report */

  PlyGradingForm *form;
  PlyGradingTable *table;
  GtkStack *results;
  GtkWidget *start, *stop;
  GtkProgressBar *progress;
  GtkLabel *summary, *notices, *error;
};

G_DEFINE_FINAL_TYPE(PlyGradingWindow, ply_grading_window, ADW_TYPE_WINDOW)

static gboolean is_finished(const PlyGrading *grading) {
  return grading != NULL &&
         (guint)g_atomic_int_get(&grading->n_done) == ply_grading_count_runs(grading);
}

static gboolean show_progress(gpointer data) {
  PlyGradingWindow *self = data;
  const PlyGrading *grading = self->grading;
  guint done = grading != NULL ? (guint)g_atomic_int_get(&grading->n_done) : 0;
  guint count = grading != NULL ? ply_grading_count_runs(grading) : 1;
  g_autofree char *text = NULL;
  if (is_finished(grading))
    text = ply_grading_summarise(grading);
  else if (grading != NULL && self->work != NULL)
    text = g_strdup_printf(_("Runs done: %u of %u"), done, count);
  else if (grading != NULL)
    text = g_strdup_printf(_("Runs done: %u of %u. Resume to go on from there."), done, count);
  ply_label_show(self->summary, text);
  gtk_progress_bar_set_fraction(self->progress, (double)done / count);
  ply_grading_table_update(self->table, self->work == NULL);
  return G_SOURCE_CONTINUE;
}

static void show_state(PlyGradingWindow *self) {
  gboolean is_busy = self->work != NULL, is_whole = is_finished(self->grading);
  GtkWidget *widget = GTK_WIDGET(self);
  GtkWidget *button = is_busy && !is_whole ? self->stop : self->start;
  gtk_widget_set_visible(self->start, button == self->start);
  gtk_widget_set_visible(self->stop, button == self->stop);
  gtk_widget_set_visible(GTK_WIDGET(self->progress), button == self->stop);
  gtk_button_set_label(GTK_BUTTON(self->start),
                       self->grading != NULL && !is_whole ? _("_Resume") : C_("verb", "_Grade"));
  gtk_widget_set_sensitive(GTK_WIDGET(self->form), button == self->start);
  gtk_widget_action_set_enabled(widget, "grading.start", !is_busy);
  gtk_widget_action_set_enabled(widget, "grading.export", is_whole && !is_busy);
  gtk_stack_set_visible_child_name(self->results, self->grading != NULL ? "table" : "empty");
  show_progress(self);
}

static void show_error(PlyGradingWindow *self, const GError *error) {
  gboolean is_news = error != NULL && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_autofree char *text = is_news ? g_utf8_make_valid(error->message, -1) : NULL;
  ply_label_show(self->error, text);
}

/* `done` must call end_work(). */
static void begin_work(PlyGradingWindow *self, GTaskThreadFunc work, gpointer data,
                       GDestroyNotify free_data, GAsyncReadyCallback done) {
  self->work = g_cancellable_new();
  g_autoptr(GTask) task = g_task_new(self, self->work, done, NULL);
  g_task_set_task_data(task, data, free_data);
  g_application_hold(g_application_get_default());
  self->polling = g_timeout_add(POLL_MS, show_progress, self);
  g_task_run_in_thread(task, work);
  show_state(self);
}

static void end_work(PlyGradingWindow *self, const GError *error) {
  g_clear_object(&self->work);
  g_clear_handle_id(&self->polling, g_source_remove);
  show_error(self, error);
  show_state(self);
  g_application_release(g_application_get_default());
}

static void on_work_done(GObject *source, GAsyncResult *result, gpointer data) {
  g_autoptr(GError) error = NULL;
  g_task_propagate_boolean(G_TASK(result), &error);
  end_work(PLY_GRADING_WINDOW(source), error);
}

static void return_outcome(GTask *task, GError *error) {
  if (error != NULL)
    g_task_return_error(task, error);
  else
    g_task_return_boolean(task, TRUE);
}

/* Grading. */

static void run_in_thread(GTask *task, gpointer source, gpointer grading,
                          GCancellable *cancellable) {
  GError *error = NULL;
  ply_grading_run(grading, 0, NULL, NULL, cancellable, &error);
  return_outcome(task, error);
}

static void read_in_thread(GTask *task, gpointer source, gpointer spec, GCancellable *cancellable) {
  GError *error = NULL;
  PlyGrading *grading = ply_grading_new(spec, cancellable, &error);
  if (grading != NULL)
    g_task_return_pointer(task, grading, (GDestroyNotify)ply_grading_free);
  else
    g_task_return_error(task, error);
}

static void show_notices(PlyGradingWindow *self) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; self->grading != NULL && i < self->grading->notices->len; i++)
    g_string_append_printf(text, "%s ", (const char *)self->grading->notices->pdata[i]);
  g_autofree char *valid = g_utf8_make_valid(text->str, -1);
  ply_label_show(self->notices, valid);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->notices), valid);
}

static void set_grading(PlyGradingWindow *self, PlyGrading *grading) {
  ply_grading_table_set(self->table, grading);
  g_clear_pointer(&self->grading, ply_grading_free);
  self->grading = grading;
  show_notices(self);
}

static void on_read(GObject *source, GAsyncResult *result, gpointer data) {
  PlyGradingWindow *self = PLY_GRADING_WINDOW(source);
  g_autoptr(GError) error = NULL;
  PlyGrading *grading = g_task_propagate_pointer(G_TASK(result), &error);
  g_application_hold(g_application_get_default());
  end_work(self, error);
  set_grading(self, grading);
  if (grading != NULL)
    begin_work(self, run_in_thread, grading, NULL, on_work_done);
  g_application_release(g_application_get_default());
}

static void activate_start(GtkWidget *widget, const char *action, GVariant *parameter) {
  PlyGradingWindow *self = PLY_GRADING_WINDOW(widget);
  g_autoptr(GError) error = NULL;
  PlyGradeSpec *spec = ply_grading_form_read(self->form, &error);
  show_error(self, error);
  if (spec == NULL)
    return;
  /* The form is about to be greyed out, which must not happen around the focus. */
  gtk_window_set_focus(GTK_WINDOW(self), NULL);
  set_grading(self, NULL);
  begin_work(self, read_in_thread, spec, ply_grading_form_free_spec, on_read);
}

static void activate_stop(GtkWidget *widget, const char *action, GVariant *parameter) {
  g_cancellable_cancel(PLY_GRADING_WINDOW(widget)->work);
}

static void activate_open(GtkWidget *widget, const char *action, GVariant *path) {
  PlyGradingWindow *self = PLY_GRADING_WINDOW(widget);
  g_autoptr(GFile) file = g_file_new_for_path(g_variant_get_bytestring(path));
  ply_files_open(self->debugger, file);
  gtk_window_present(self->debugger->window);
}

/* Exporting. */

static void export_in_thread(GTask *task, gpointer source, gpointer file,
                             GCancellable *cancellable) {
  const PlyGradingWindow *self = source;
  GError *error = NULL;
  g_autofree char *text = self->separator ? ply_grading_to_csv(self->grading, self->separator)
                                          : ply_grading_to_html(self->grading);
  ply_file_save(file, text, strlen(text), &error);
  return_outcome(task, error);
}

static void on_exported(GObject *source, GAsyncResult *result, gpointer data) {
  gboolean is_saved = !g_task_had_error(G_TASK(result));
  on_work_done(source, result, data);
  g_autofree char *name = ply_file_display_name(g_task_get_task_data(G_TASK(result)));
  g_autofree char *text = g_strdup_printf(_("The results are in “%s”."), name);
  if (is_saved)
    ply_label_show(PLY_GRADING_WINDOW(source)->notices, text);
}

static void on_export_chosen(GFile *file, gpointer data) {
  PlyGradingWindow *self = data;
  if (file != NULL && self->work == NULL && is_finished(self->grading))
    begin_work(self, export_in_thread, g_object_ref(file), g_object_unref, on_exported);
}

static void activate_export(GtkWidget *widget, const char *action, GVariant *target) {
  PlyGradingWindow *self = PLY_GRADING_WINDOW(widget);
  const char *kind = g_variant_get_string(target, NULL);
  self->separator = g_str_equal(kind, "html") ? '\0' : kind[0];
  const char *suffixes[] = {self->separator ? "csv" : "html", NULL};
  g_autofree char *name = g_strconcat(C_("file name", "grades"), ".", suffixes[0], NULL);
  ply_choose(self,
             &(PlyChoosing){PLY_CHOOSE_SAVE, _("Export the Results"), name, NULL,
                            self->separator ? "CSV" : "HTML", suffixes},
             on_export_chosen, self);
}

/* The window. */

static gboolean ply_grading_window_close_request(GtkWindow *window) {
  g_cancellable_cancel(PLY_GRADING_WINDOW(window)->work);
  gtk_widget_set_visible(GTK_WIDGET(window), FALSE);
  return GDK_EVENT_STOP;
}

static void on_debugger_closed(PlyGradingWindow *self) {
  g_cancellable_cancel(self->work);
  g_signal_handlers_disconnect_by_data(self->debugger->session, self);
  gtk_window_destroy(GTK_WINDOW(self));
}

static void ply_grading_window_finalize(GObject *object) {
  PlyGradingWindow *self = PLY_GRADING_WINDOW(object);
  g_clear_pointer(&self->grading, ply_grading_free);
  g_clear_object(&self->debugger);
  G_OBJECT_CLASS(ply_grading_window_parent_class)->finalize(object);
}

static void ply_grading_window_class_init(PlyGradingWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ply_grading_window_finalize;
  GTK_WINDOW_CLASS(class)->close_request = ply_grading_window_close_request;
  gtk_widget_class_set_template_from_resource(widget_class, PLY_RESOURCE("grading-window.ui"));
  gtk_widget_class_bind_template_child(widget_class, PlyGradingWindow, form);
  gtk_widget_class_bind_template_child(widget_class, PlyGradingWindow, table);
  gtk_widget_class_bind_template_child(widget_class, PlyGradingWindow, results);
  gtk_widget_class_bind_template_child(widget_class, PlyGradingWindow, start);
  gtk_widget_class_bind_template_child(widget_class, PlyGradingWindow, stop);
  gtk_widget_class_bind_template_child(widget_class, PlyGradingWindow, progress);
  gtk_widget_class_bind_template_child(widget_class, PlyGradingWindow, summary);
  gtk_widget_class_bind_template_child(widget_class, PlyGradingWindow, notices);
  gtk_widget_class_bind_template_child(widget_class, PlyGradingWindow, error);
  gtk_widget_class_install_action(widget_class, "grading.start", NULL, activate_start);
  gtk_widget_class_install_action(widget_class, "grading.stop", NULL, activate_stop);
  gtk_widget_class_install_action(widget_class, "grading.open", "ay", activate_open);
  gtk_widget_class_install_action(widget_class, "grading.export", "s", activate_export);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                      NULL);
}

static void ply_grading_window_init(PlyGradingWindow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_window_set_default_widget(GTK_WINDOW(self), self->start);
  show_state(self);
}

/* It is not transient, or it would stay over the failures that it opens. */
void ply_grading_window_present(PlyContext *debugger) {
  PlyGradingWindow *self = g_object_get_data(G_OBJECT(debugger), "grading-window");
  if (self == NULL) {
    self = g_object_new(PLY_TYPE_GRADING_WINDOW, NULL);
    self->debugger = g_object_ref(debugger);
    g_object_set_data(G_OBJECT(debugger), "grading-window", self);
    g_signal_connect_swapped(debugger->session, "closed", G_CALLBACK(on_debugger_closed), self);
    gtk_window_set_default_size(GTK_WINDOW(self),
                                MIN(gtk_widget_get_width(GTK_WIDGET(debugger->window)), 1200),
                                MIN(gtk_widget_get_height(GTK_WIDGET(debugger->window)), 860));
  }
  gtk_window_present(GTK_WINDOW(self));
}
