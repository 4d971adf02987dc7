#include "app/figure/figure-dialog.h"

#include "app/figure/choices.h"
#include "app/kit/choosers.h"
#include "app/kit/dialog.h"
#include "app/kit/recent.h"
#include "app/tree/tree-view.h"
#include "document/format/scenario-io.h"

#define PREVIEW_SIDE 1100
#define PROGRESS_MS 100

#define PLY_TYPE_FIGURE_DIALOG (ply_figure_dialog_get_type())
G_DECLARE_FINAL_TYPE(PlyFigureDialog, ply_figure_dialog, PLY, FIGURE_DIALOG, PlyDialog)

struct _PlyFigureDialog {
  PlyDialog parent;
  PlyContext *context;
  PlySubject *subject;
  GCancellable *previewing, *writing; /* NULL unless that worker is out */
  gboolean is_stale;                  /* the preview that is being drawn */
  PlyOrder *exporting;                /* the writer's, or NULL */
  guint n_pages, timer;

  PlyFigureChoices *choices;
  GtkPicture *preview;
  GtkLabel *page_name, *notice;
  GtkAdjustment *page;
  GtkWidget *pager, *copy;
  GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE(PlyFigureDialog, ply_figure_dialog, PLY_TYPE_DIALOG)

typedef struct {
  PlyOrder *order;
  guint page;
  char *notice;
  GFile *file;
  GdkTexture *texture;
  GError *error;
} Job;

static void free_job(gpointer data) {
  Job *job = data;
  ply_order_free(job->order);
  g_clear_object(&job->file);
  g_clear_object(&job->texture);
  g_clear_error(&job->error);
  g_free(job->notice);
  g_free(job);
}

static void preview_in_thread(gpointer data, GCancellable *cancellable) {
  Job *job = data;
  job->texture = ply_order_preview(job->order, job->page, PREVIEW_SIDE, &job->notice, cancellable,
                                   &job->error);
}

static void show_preview(PlyFigureDialog *self);

static void on_previewed(gpointer source, gpointer data) {
  PlyFigureDialog *self = PLY_FIGURE_DIALOG(source);
  const Job *job = data;
  gtk_picture_set_paintable(self->preview, GDK_PAINTABLE(job->texture));
  if (self->is_stale) {
    show_preview(self);
    return;
  }
  g_autofree char *excess =
      g_strdup_printf(_("%u pages are more than the limit of %d: choose a shorter range"),
                      self->n_pages, PLY_MAX_EXPORT_PAGES);
  const char *problem = self->n_pages > PLY_MAX_EXPORT_PAGES ? excess : NULL;
  ply_dialog_show_error(self, job->error != NULL ? job->error->message : problem);
  ply_dialog_set_ready(self, job->error == NULL && problem == NULL && self->exporting == NULL);
  ply_label_show(self->notice, job->notice);
}

/* One worker is out at a time. If the choices change meanwhile, it is sent again. */
static void show_preview(PlyFigureDialog *self) {
  static const PlyJobKind kind = {preview_in_thread, on_previewed, free_job};
  Job job = {.page = MIN((guint)gtk_adjustment_get_value(self->page), self->n_pages - 1)};
  g_autofree char *name = g_strdup_printf(_("Page %u of %u"), job.page + 1, self->n_pages);
  gtk_label_set_label(self->page_name, name);
  self->is_stale = self->previewing != NULL;
  if (self->is_stale)
    return;
  job.order = ply_figure_choices_order(self->choices);
  ply_job_start(ply_session_get_jobs(self->context->session), &kind, self,
                g_memdup2(&job, sizeof job), &self->previewing);
}

static void on_choices_changed(PlyFigureDialog *self) {
  PlyOrder *order = ply_figure_choices_order(self->choices);
  guint former = self->n_pages;
  self->n_pages = ply_order_pages(order, NULL).n_pages;
  gtk_widget_set_visible(self->pager, order->story.stops != NULL);
  gtk_widget_set_visible(self->copy, order->story.stops == NULL);
  ply_order_free(order);
  gtk_adjustment_set_upper(self->page, self->n_pages - 1);
  if (self->n_pages != former)
    gtk_adjustment_set_value(self->page, 0);
  show_preview(self);
}

static void write_in_thread(gpointer data, GCancellable *cancellable) {
  Job *job = data;
  PlyPages pages = ply_order_pages(job->order, cancellable);
  g_autofree char *path = g_file_get_path(job->file);
  ply_export_pages_file(&pages, path != NULL ? path : "", cancellable, &job->error);
}

static gboolean show_progress(gpointer data) {
  PlyFigureDialog *self = data;
  gtk_progress_bar_set_fraction(self->progress, g_atomic_int_get(&self->exporting->n_asked) /
                                                    (2.0 * self->n_pages));
  return G_SOURCE_CONTINUE;
}

static void set_exporting(PlyFigureDialog *self, PlyOrder *order) {
  self->exporting = order;
  g_clear_handle_id(&self->timer, g_source_remove);
  if (order != NULL)
    self->timer = g_timeout_add(PROGRESS_MS, show_progress, self);
  gtk_progress_bar_set_fraction(self->progress, 0);
  gtk_widget_set_visible(GTK_WIDGET(self->progress), order != NULL);
  gtk_widget_set_sensitive(GTK_WIDGET(self->choices), order == NULL);
  ply_dialog_set_ready(self, order == NULL);
}

static void on_written(gpointer source, gpointer data) {
  PlyFigureDialog *self = PLY_FIGURE_DIALOG(source);
  const Job *job = data;
  g_autofree char *name = ply_file_display_name(job->file);
  if (job->error == NULL)
    ply_session_notice(self->context->session, _("Exported to “%s”."), name);
  set_exporting(self, NULL);
  if (job->error == NULL)
    gtk_window_close(GTK_WINDOW(self));
  else
    ply_dialog_show_error(self, job->error->message);
}

static void on_chosen(GFile *file, gpointer data) {
  static const PlyJobKind kind = {write_in_thread, on_written, free_job};
  PlyFigureDialog *self = data;
  if (file == NULL || !gtk_widget_get_realized(data))
    return;
  Job job = {ply_figure_choices_order(self->choices), .file = g_object_ref(file)};
  ply_dialog_show_error(self, NULL);
  set_exporting(self, job.order);
  ply_context_start_job(self, &kind, g_memdup2(&job, sizeof job), &self->writing);
}

/* The dialog stays to show the progress, and its Cancel stops the work. */
static gboolean confirm(PlyDialog *dialog, GError **error) {
  PlyFigureDialog *self = PLY_FIGURE_DIALOG(dialog);
  g_autofree char *title = ply_session_dup_title(self->context->session);
  g_autofree char *stem = ply_scenario_file_name(title);
  *strrchr(stem, '.') = '\0';
  g_autofree char *name = g_strconcat(stem, ".", ply_figure_choices_suffix(self->choices), NULL);
  ply_choose(self, &(PlyChoosing){PLY_CHOOSE_SAVE, _("Save the Figure"), name}, on_chosen, self);
  return FALSE;
}

static void on_copy(PlyFigureDialog *self) {
  ply_order_copy(ply_figure_choices_order(self->choices), self->context);
  gtk_window_close(GTK_WINDOW(self));
}

static void ply_figure_dialog_unrealize(GtkWidget *widget) {
  PlyFigureDialog *self = PLY_FIGURE_DIALOG(widget);
  ply_job_cancel(&self->writing);
  ply_job_cancel(&self->previewing);
  g_clear_handle_id(&self->timer, g_source_remove);
  g_signal_handlers_disconnect_by_data(self->choices, self);
  g_signal_handlers_disconnect_by_data(self->page, self);
  GTK_WIDGET_CLASS(ply_figure_dialog_parent_class)->unrealize(widget);
}

static void ply_figure_dialog_finalize(GObject *object) {
  PlyFigureDialog *self = PLY_FIGURE_DIALOG(object);
  g_clear_pointer(&self->subject, ply_subject_unref);
  G_OBJECT_CLASS(ply_figure_dialog_parent_class)->finalize(object);
}

static void ply_figure_dialog_class_init(PlyFigureDialogClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ply_figure_dialog_finalize;
  widget_class->unrealize = ply_figure_dialog_unrealize;
  PLY_DIALOG_CLASS(class)->confirm = confirm;
  gtk_widget_class_set_template_from_resource(widget_class, PLY_RESOURCE("figure-dialog.ui"));
  gtk_widget_class_bind_template_child(widget_class, PlyFigureDialog, choices);
  gtk_widget_class_bind_template_child(widget_class, PlyFigureDialog, preview);
  gtk_widget_class_bind_template_child(widget_class, PlyFigureDialog, page_name);
  gtk_widget_class_bind_template_child(widget_class, PlyFigureDialog, notice);
  gtk_widget_class_bind_template_child(widget_class, PlyFigureDialog, page);
  gtk_widget_class_bind_template_child(widget_class, PlyFigureDialog, pager);
  gtk_widget_class_bind_template_child(widget_class, PlyFigureDialog, copy);
  gtk_widget_class_bind_template_child(widget_class, PlyFigureDialog, progress);
  gtk_widget_class_bind_template_callback(widget_class, on_choices_changed);
  gtk_widget_class_bind_template_callback(widget_class, show_preview);
  gtk_widget_class_bind_template_callback(widget_class, on_copy);
}

static void ply_figure_dialog_init(PlyFigureDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

/* The figure is of whichever the user is working in. */
static PlyFigureView view_in_focus(GtkWindow *window) {
  GtkWidget *focus = gtk_window_get_focus(window);
  return focus != NULL && gtk_widget_get_ancestor(focus, PLY_TYPE_TREE_VIEW) != NULL
             ? PLY_VIEW_TREE
             : PLY_VIEW_BOARD;
}

static void export_figure(GSimpleAction *action, GVariant *parameter, gpointer context) {
  PlyFigureDialog *self = g_object_new(PLY_TYPE_FIGURE_DIALOG, NULL);
  ply_playback_pause(ply_playback_of(PLY_CONTEXT(context)->session));
  self->context = context;
  self->subject = ply_subject_new(context);
  ply_figure_choices_start(self->choices, self->subject,
                           view_in_focus(PLY_CONTEXT(context)->window));
  ply_dialog_present(self, context);
}

static void copy_figure(GSimpleAction *action, GVariant *parameter, gpointer context) {
  g_autoptr(PlySubject) subject = ply_subject_new(context);
  PlyOrder *order = ply_order_new(subject);
  order->story.view = view_in_focus(PLY_CONTEXT(context)->window);
  order->story.style.look = ply_look_of(PLY_CONTEXT(context)->window);
  ply_order_copy(order, context);
}

void ply_figure_add_actions(PlyContext *context) {
  static const GActionEntry actions[] = {{"export-figure", export_figure},
                                         {"copy-figure", copy_figure}};
  ply_actions_add(context, actions, G_N_ELEMENTS(actions));
}
