#include "app/grade/grading-window.h"

#include "app/files/files.h"
#include "app/grade/gradebook-dialog.h"
#include "app/grade/grading-form.h"
#include "app/grade/grading-table.h"
#include "app/kit/choosers.h"
#include "app/kit/companion.h"
#include "base/file.h"
#include "teach/marks/feedback.h"
#include "teach/report.h"

G_DECLARE_FINAL_TYPE(PlyGradingWindow, ply_grading_window, PLY, GRADING_WINDOW, AdwWindow)

struct _PlyGradingWindow {
  AdwWindow parent;
  PlyGrading *grading;
  char *submissions;  /* the path that it was read from */
  GCancellable *work; /* NULL unless a worker is busy; there is never more than one */
  char separator;     /* of the CSV to export; 0 for the report */
  PlyToasts toasts;

  PlyGradingForm *form;
  PlyGradingTable *table;
  GtkStack *results;
  GtkWidget *start, *stop;
  GtkProgressBar *progress;
  GtkLabel *summary, *error, *refusal;
  AdwToastOverlay *overlay;
};

G_DEFINE_FINAL_TYPE(PlyGradingWindow, ply_grading_window, ADW_TYPE_WINDOW)

static gboolean is_finished(const PlyGrading *grading) {
  return grading != NULL &&
         (guint)g_atomic_int_get(&grading->n_done) == ply_grading_count_runs(grading);
}

static void show_progress(PlyGradingWindow *self) {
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
  gtk_progress_bar_set_fraction(self->progress, done < count ? (double)done / count : 0);
  ply_grading_table_update(self->table, self->work == NULL);
}

static const char *name_results(PlyGradingWindow *self) {
  if (gtk_widget_get_visible(GTK_WIDGET(self->refusal)))
    return "refused";
  return self->grading != NULL ? "table" : "empty";
}

static void show_state(PlyGradingWindow *self) {
  gboolean is_busy = self->work != NULL, is_whole = is_finished(self->grading);
  GtkWidget *widget = GTK_WIDGET(self);
  gtk_widget_set_visible(self->start, !is_busy);
  /* A button that is hidden stops being the default. */
  gtk_window_set_default_widget(GTK_WINDOW(self), is_busy ? NULL : self->start);
  gtk_widget_set_visible(self->stop, is_busy);
  gtk_widget_set_visible(GTK_WIDGET(self->progress), is_busy);
  gtk_button_set_label(GTK_BUTTON(self->start),
                       self->grading != NULL && !is_whole ? _("_Resume") : C_("verb", "_Grade"));
  gtk_widget_set_sensitive(GTK_WIDGET(self->form), !is_busy || is_whole);
  gtk_widget_action_set_enabled(widget, "grading.start", !is_busy);
  gtk_widget_action_set_enabled(widget, "grading.export", is_whole && !is_busy);
  gtk_widget_action_set_enabled(widget, "grading.gradebook", is_whole && !is_busy);
  gtk_widget_action_set_enabled(widget, "grading.feedback", is_whole && !is_busy);
  gtk_widget_action_set_enabled(widget, "grading.page", !is_busy);
  gtk_stack_set_visible_child_name(self->results, name_results(self));
  show_progress(self);
}

/* It hides the label for no error, and for work that was stopped. */
static void show_error(GtkLabel *label, const GError *error) {
  gboolean is_news = error != NULL && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_autofree char *valid = is_news ? g_utf8_make_valid(error->message, -1) : NULL;
  ply_label_show(label, valid);
}

/* What a worker is given and gives back. Each kind of work uses a part. */
typedef struct {
  PlyGrading *grading; /* the window's */
  PlyGradeSpec *spec;
  PlyGrading *read; /* from the spec */
  GFile *file;
  char separator;
  const PlySubmission *submission;
  GError *error;
} GradingJob;

static void free_job(gpointer data) {
  GradingJob *job = data;
  g_clear_pointer(&job->spec, ply_grading_form_free_spec);
  g_clear_pointer(&job->read, ply_grading_free);
  g_clear_object(&job->file);
  g_clear_error(&job->error);
  g_free(job);
}

static void start_job(PlyGradingWindow *self, const PlyJobKind *kind, GradingJob job) {
  ply_context_start_job(self, kind, g_memdup2(&job, sizeof job), &self->work);
  show_state(self);
}

static void come_to_rest(gpointer self, gpointer job) {
  show_error(PLY_GRADING_WINDOW(self)->error, ((GradingJob *)job)->error);
  show_state(self);
}

static gboolean can_export(PlyGradingWindow *self) {
  return self->work == NULL && is_finished(self->grading);
}

/* Grading. */

/* What is wrong with the set-up comes with its remedy, which needs room. */
static void on_graded(gpointer self, gpointer job) {
  show_error(PLY_GRADING_WINDOW(self)->refusal, ((GradingJob *)job)->error);
  show_state(self);
}

static void run_in_thread(gpointer data, GCancellable *cancellable) {
  GradingJob *job = data;
  ply_grading_run(job->grading, cancellable, &job->error);
}

static void on_running(gpointer self, gpointer job, double fraction) {
  show_progress(self);
}

static void read_in_thread(gpointer data, GCancellable *cancellable) {
  GradingJob *job = data;
  job->read = ply_grading_new(job->spec, cancellable, &job->error);
}

static void set_grading(PlyGradingWindow *self, PlyGrading *grading) {
  ply_grading_table_set(self->table, grading);
  g_clear_pointer(&self->grading, ply_grading_free);
  self->grading = grading;
}

static void on_read(gpointer window, gpointer job) {
  static const PlyJobKind kind = {run_in_thread, on_graded, free_job, .cancelled = on_graded,
                                  .progress = on_running};
  PlyGradingWindow *self = window;
  set_grading(self, g_steal_pointer(&((GradingJob *)job)->read));
  if (self->grading != NULL)
    start_job(self, &kind, (GradingJob){self->grading});
  else
    on_graded(self, job);
}

static void activate_start(GtkWidget *widget, const char *action, GVariant *parameter) {
  static const PlyJobKind kind = {read_in_thread, on_read, free_job, .cancelled = on_graded};
  PlyGradingWindow *self = PLY_GRADING_WINDOW(widget);
  g_autoptr(GError) error = NULL;
  PlyGradeSpec *spec = ply_grading_form_read(self->form, &error);
  show_error(self->error, error);
  if (spec == NULL)
    return;
  /* The form is about to be greyed out, which must not happen around the focus. */
  gtk_window_set_focus(GTK_WINDOW(self), NULL);
  set_grading(self, NULL);
  show_error(self->refusal, NULL);
  g_free(self->submissions);
  self->submissions = g_strdup(spec->submissions);
  start_job(self, &kind, (GradingJob){.spec = spec});
}

static void activate_stop(GtkWidget *widget, const char *action, GVariant *parameter) {
  g_cancellable_cancel(PLY_GRADING_WINDOW(widget)->work);
}

static void activate_open(GtkWidget *widget, const char *action, GVariant *path) {
  PlyContext *debugger = ply_context_of_companion(widget);
  g_autoptr(GFile) file = g_file_new_for_path(g_variant_get_bytestring(path));
  ply_files_open(debugger, file);
  gtk_window_present(debugger->window);
}

/* Exporting. */

static void export_in_thread(gpointer data, GCancellable *cancellable) {
  GradingJob *job = data;
  g_autofree char *text = job->separator ? ply_grading_to_csv(job->grading, job->separator)
                                         : ply_grading_to_html(job->grading);
  ply_file_save(job->file, text, strlen(text), &job->error);
}

static void on_exported(gpointer window, gpointer data) {
  PlyGradingWindow *self = window;
  GradingJob *job = data;
  g_autofree char *name = ply_file_display_name(job->file);
  g_autofree char *text = g_strdup_printf(_("The results are in “%s”."), name);
  come_to_rest(self, job);
  if (job->error == NULL)
    ply_toast_show(&self->toasts, text, NULL, NULL);
}

static void on_export_chosen(GFile *file, gpointer data) {
  static const PlyJobKind kind = {export_in_thread, on_exported, free_job,
                                  .cancelled = come_to_rest};
  PlyGradingWindow *self = data;
  if (file != NULL && can_export(self))
    start_job(
        self, &kind,
        (GradingJob){self->grading, .file = g_object_ref(file), .separator = self->separator});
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

/* Returning the marks. */

static void on_gradebook_chosen(GFile *file, gpointer data) {
  PlyGradingWindow *self = data;
  if (file != NULL && can_export(self))
    ply_gradebook_dialog_present(GTK_WINDOW(self), file, self->grading, &self->toasts);
}

static void activate_gradebook(GtkWidget *widget, const char *action, GVariant *parameter) {
  ply_choose(widget,
             &(PlyChoosing){PLY_CHOOSE_OPEN, _("Choose Your Gradebook"), .filter = "CSV",
                            .suffixes = (const char *[]){"csv", NULL}},
             on_gradebook_chosen, widget);
}

static void save_pages_in_thread(gpointer data, GCancellable *cancellable) {
  GradingJob *job = data;
  ply_feedback_save_all(job->grading, g_file_peek_path(job->file), ply_job_progress(cancellable),
                        cancellable, &job->error);
}

static void on_saving(gpointer self, gpointer job, double fraction) {
  gtk_progress_bar_set_fraction(PLY_GRADING_WINDOW(self)->progress, fraction);
}

static void on_feedback_chosen(GFile *file, gpointer data) {
  static const PlyJobKind kind = {save_pages_in_thread, on_exported, free_job,
                                  .cancelled = come_to_rest, .progress = on_saving};
  PlyGradingWindow *self = data;
  g_autoptr(GError) error = NULL;
  if (file == NULL || g_file_peek_path(file) == NULL || !can_export(self))
    return;
  if (ply_feedback_prepare(g_file_peek_path(file), self->submissions, &error))
    start_job(self, &kind, (GradingJob){self->grading, .file = g_object_ref(file)});
  show_error(self->error, error);
}

static void activate_feedback(GtkWidget *widget, const char *action, GVariant *target) {
  g_autofree char *name = g_strconcat(C_("file name", "feedback"), ".zip", NULL);
  const char *title = _("Save the Feedback Pages");
  PlyChoosing zip = {PLY_CHOOSE_SAVE, title, name, NULL, "Zip", (const char *[]){"zip", NULL}};
  PlyChoosing folder = {PLY_CHOOSE_FOLDER, title};
  ply_choose(widget, g_str_equal(g_variant_get_string(target, NULL), "zip") ? &zip : &folder,
             on_feedback_chosen, widget);
}

static void save_page_in_thread(gpointer data, GCancellable *cancellable) {
  GradingJob *job = data;
  ply_feedback_save_page(job->grading, job->submission, g_file_peek_path(job->file), cancellable,
                         &job->error);
}

static void on_page_saved(gpointer self, gpointer data) {
  GradingJob *job = data;
  g_autofree char *uri = g_file_get_uri(job->file);
  come_to_rest(self, job);
  if (job->error == NULL)
    gtk_show_uri(self, uri, GDK_CURRENT_TIME);
}

static void activate_page(GtkWidget *widget, const char *action, GVariant *index) {
  static const PlyJobKind kind = {save_page_in_thread, on_page_saved, free_job,
                                  .cancelled = come_to_rest};
  PlyGradingWindow *self = PLY_GRADING_WINDOW(widget);
  const PlySubmission *submission = self->grading->submissions->pdata[g_variant_get_uint32(index)];
  g_autofree char *name = ply_feedback_file_name(submission);
  start_job(self, &kind,
            (GradingJob){self->grading, .submission = submission,
                         .file = g_file_new_build_filename(self->grading->folder, name, NULL)});
}

/* The window. */

static gboolean ply_grading_window_close_request(GtkWindow *window) {
  g_cancellable_cancel(PLY_GRADING_WINDOW(window)->work);
  return GTK_WINDOW_CLASS(ply_grading_window_parent_class)->close_request(window);
}

static void ply_grading_window_finalize(GObject *object) {
  g_clear_pointer(&PLY_GRADING_WINDOW(object)->grading, ply_grading_free);
  g_free(PLY_GRADING_WINDOW(object)->submissions);
  G_OBJECT_CLASS(ply_grading_window_parent_class)->finalize(object);
}

static void ply_grading_window_class_init(PlyGradingWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ply_grading_window_finalize;
  GTK_WINDOW_CLASS(class)->close_request = ply_grading_window_close_request;
  PLY_SET_TEMPLATE(class, "grading-window.ui", PlyGradingWindow, form, table, results, start, stop,
                   progress, summary, error, refusal, overlay);
  gtk_widget_class_install_action(widget_class, "grading.start", NULL, activate_start);
  gtk_widget_class_install_action(widget_class, "grading.stop", NULL, activate_stop);
  gtk_widget_class_install_action(widget_class, "grading.open", "ay", activate_open);
  gtk_widget_class_install_action(widget_class, "grading.export", "s", activate_export);
  gtk_widget_class_install_action(widget_class, "grading.gradebook", NULL, activate_gradebook);
  gtk_widget_class_install_action(widget_class, "grading.feedback", "s", activate_feedback);
  gtk_widget_class_install_action(widget_class, "grading.page", "u", activate_page);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                      NULL);
}

static void ply_grading_window_init(PlyGradingWindow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->toasts.overlay = self->overlay;
  show_error(self->refusal, NULL);
  show_state(self);
}

static void present(PlyContext *debugger) {
  GtkWindow *self = ply_companion_of(debugger, ply_grading_window_get_type());
  if (!gtk_widget_get_realized(GTK_WIDGET(self)))
    gtk_window_set_default_size(self, MIN(gtk_widget_get_width(GTK_WIDGET(debugger->window)), 1200),
                                MIN(gtk_widget_get_height(GTK_WIDGET(debugger->window)), 860));
  gtk_window_present(self);
}

void ply_grading_add_actions(PlyContext *debugger) {
  static const PlyAction action = {"grade", G_CALLBACK(present)};
  ply_actions_add_simple(debugger, &action, 1, debugger);
}
