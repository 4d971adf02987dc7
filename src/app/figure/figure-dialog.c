#include "app/figure/figure-dialog.h"

#include "app/figure/choices.h"
#include "app/kit/choosers.h"
#include "app/kit/dialog.h"
#include "app/tree/tree-view.h"
#include "document/format/scenario-io.h"

#define PLY_TYPE_FIGURE_DIALOG (ply_figure_dialog_get_type())
G_DECLARE_FINAL_TYPE(PlyFigureDialog, ply_figure_dialog, PLY, FIGURE_DIALOG, PlyDialog)

struct _PlyFigureDialog {
  PlyDialog parent;
  PlyContext *context;
  PlyFigureSource *source;
  GCancellable *previewing, *writing; /* NULL unless that worker is out */
  gboolean is_stale;                  /* the preview that is being drawn */
  guint n_pages;

  PlyFigureChoices *choices;
  GtkPicture *preview;
  GtkLabel *page_name, *notice;
  GtkAdjustment *page;
  GtkWidget *pager, *copy;
  GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE(PlyFigureDialog, ply_figure_dialog, PLY_TYPE_DIALOG)

static void show_preview(PlyFigureDialog *self);

static void on_previewed(gpointer dialog, gpointer data) {
  PlyFigureDialog *self = dialog;
  const PlyFigureRequest *request = data;
  g_autoptr(GdkTexture) texture = NULL;
  if (request->bytes != NULL)
    texture =
        gdk_memory_texture_new(request->width, request->height, GDK_MEMORY_DEFAULT, request->bytes,
                               g_bytes_get_size(request->bytes) / request->height);
  gtk_picture_set_paintable(self->preview, GDK_PAINTABLE(texture));
  if (self->is_stale) {
    show_preview(self);
    return;
  }
  g_autofree char *excess =
      g_strdup_printf(_("%u pages are more than the limit of %d: choose a shorter range"),
                      self->n_pages, PLY_MAX_EXPORT_PAGES);
  const char *problem = self->n_pages > PLY_MAX_EXPORT_PAGES ? excess : NULL;
  ply_dialog_show_error(self, request->error != NULL ? request->error->message : problem);
  ply_dialog_set_ready(self, request->error == NULL && problem == NULL && self->writing == NULL);
  ply_label_show(self->notice, request->notice);
}

/* One worker is out at a time. If the choices change meanwhile, it is sent again. */
static void show_preview(PlyFigureDialog *self) {
  static const PlyJobKind kind = {ply_figure_request_preview, on_previewed,
                                  ply_figure_request_free};
  guint page = MIN((guint)gtk_adjustment_get_value(self->page), self->n_pages - 1);
  g_autofree char *name = g_strdup_printf(_("Page %u of %u"), page + 1, self->n_pages);
  gtk_label_set_label(self->page_name, name);
  self->is_stale = self->previewing != NULL;
  if (self->is_stale)
    return;
  PlyFigureRequest *request = ply_figure_choices_request(self->choices);
  request->page = page;
  ply_job_start(ply_session_get_jobs(self->context->session), &kind, self, request,
                &self->previewing);
}

static void on_choices_changed(PlyFigureDialog *self) {
  PlyFigureRequest *request = ply_figure_choices_request(self->choices);
  guint former = self->n_pages;
  self->n_pages = ply_figure_request_count_pages(request);
  gtk_widget_set_visible(self->pager, request->storyboard.stops != NULL);
  gtk_widget_set_visible(self->copy, request->storyboard.stops == NULL && !request->web.is_chosen);
  gtk_window_set_title(GTK_WINDOW(self),
                       request->web.is_chosen ? _("Share as a Web Page") : _("Export Figure"));
  ply_figure_request_free(request);
  gtk_adjustment_set_upper(self->page, self->n_pages - 1);
  if (self->n_pages != former)
    gtk_adjustment_set_value(self->page, 0);
  show_preview(self);
}

static void show_progress(gpointer self, gpointer request, double fraction) {
  gtk_progress_bar_set_fraction(PLY_FIGURE_DIALOG(self)->progress, fraction);
}

static void show_writing(PlyFigureDialog *self) {
  gtk_progress_bar_set_fraction(self->progress, 0);
  gtk_widget_set_visible(GTK_WIDGET(self->progress), self->writing != NULL);
  gtk_widget_set_sensitive(GTK_WIDGET(self->choices), self->writing == NULL);
  ply_dialog_set_ready(self, self->writing == NULL);
}

static void on_written(gpointer dialog, gpointer data) {
  PlyFigureDialog *self = dialog;
  const PlyFigureRequest *request = data;
  g_autofree char *name = ply_file_display_name(request->file);
  if (request->error == NULL)
    ply_session_notice(self->context->session, _("Exported to “%s”."), name);
  show_writing(self);
  if (request->error == NULL)
    gtk_window_close(GTK_WINDOW(self));
  else
    ply_dialog_show_error(self, request->error->message);
}

static void on_chosen(GFile *file, gpointer data) {
  static const PlyJobKind kind = {ply_figure_request_save, on_written, ply_figure_request_free,
                                  .progress = show_progress};
  PlyFigureDialog *self = data;
  if (file == NULL || !gtk_widget_get_realized(data))
    return;
  PlyFigureRequest *request = ply_figure_choices_request(self->choices);
  request->file = g_object_ref(file);
  ply_dialog_show_error(self, NULL);
  ply_context_start_job(self, &kind, request, &self->writing);
  show_writing(self);
}

/* The dialog stays to show the progress, and its Cancel stops the work. */
static gboolean confirm(PlyDialog *dialog, GError **error) {
  PlyFigureDialog *self = PLY_FIGURE_DIALOG(dialog);
  g_autofree char *title = ply_session_dup_title(self->context->session);
  g_autofree char *stem = ply_scenario_file_name(title);
  *strrchr(stem, '.') = '\0';
  g_autofree char *name = g_strconcat(stem, ".", ply_figure_choices_suffix(self->choices), NULL);
  const char *heading = ply_web_page_is_named(name) ? _("Save the Web Page") : _("Save the Figure");
  ply_choose(self, &(PlyChoosing){PLY_CHOOSE_SAVE, heading, name}, on_chosen, self);
  return FALSE;
}

static void on_drawn(gpointer owner, gpointer data) {
  PlyContext *context = owner;
  const PlyFigureRequest *request = data;
  g_autofree char *problem =
      request->bytes == NULL ? ply_sentence_of(request->error->message) : NULL;
  if (request->bytes != NULL) {
    g_autoptr(GdkContentProvider) content =
        gdk_content_provider_new_for_bytes("image/png", request->bytes);
    gdk_clipboard_set_content(gtk_widget_get_clipboard(GTK_WIDGET(context->window)), content);
  }
  ply_session_notice(context->session, "%s",
                     problem != NULL ? problem : _("The figure is on the clipboard."));
}

static const PlyJobKind copy_job = {ply_figure_request_draw_png, on_drawn, ply_figure_request_free};

static void on_copy(PlyFigureDialog *self) {
  ply_context_start_job(self->context, &copy_job, ply_figure_choices_request(self->choices), NULL);
  gtk_window_close(GTK_WINDOW(self));
}

static void ply_figure_dialog_unrealize(GtkWidget *widget) {
  PlyFigureDialog *self = PLY_FIGURE_DIALOG(widget);
  ply_job_cancel(&self->writing);
  ply_job_cancel(&self->previewing);
  g_signal_handlers_disconnect_by_data(self->choices, self);
  g_signal_handlers_disconnect_by_data(self->page, self);
  GTK_WIDGET_CLASS(ply_figure_dialog_parent_class)->unrealize(widget);
}

static void ply_figure_dialog_finalize(GObject *object) {
  PlyFigureDialog *self = PLY_FIGURE_DIALOG(object);
  g_clear_pointer(&self->source, ply_figure_source_unref);
  G_OBJECT_CLASS(ply_figure_dialog_parent_class)->finalize(object);
}

static void ply_figure_dialog_class_init(PlyFigureDialogClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_figure_dialog_finalize;
  GTK_WIDGET_CLASS(class)->unrealize = ply_figure_dialog_unrealize;
  PLY_DIALOG_CLASS(class)->confirm = confirm;
  PLY_SET_TEMPLATE(class, "figure-dialog.ui", PlyFigureDialog, choices, preview, page_name, notice,
                   page, pager, copy, progress);
  PLY_BIND_CALLBACKS(class, on_choices_changed, show_preview, on_copy);
}

static void ply_figure_dialog_init(PlyFigureDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

/* The figure is of whichever the user is working in. */
static PlyFigureView view_in_focus(PlyContext *context) {
  const PlyExplanation *explanation = ply_session_get_explanation(context->session);
  if (!ply_context_focus_is_in(context, PLY_TYPE_TREE_VIEW) &&
      gtk_widget_get_mapped(context->board_area))
    return PLY_VIEW_BOARD;
  return explanation != NULL && ply_trace_get_curve(explanation->trace) != NULL ? PLY_VIEW_CURVE
                                                                                : PLY_VIEW_TREE;
}

static gboolean has_lesson(const PlyContext *context) {
  return context->course->lesson != NULL;
}

static void open_dialog(PlyContext *context, gboolean as_web_page) {
  PlyFigureDialog *self = g_object_new(PLY_TYPE_FIGURE_DIALOG, NULL);
  ply_playback_pause(ply_playback_of(context->session));
  self->context = context;
  self->source = ply_figure_source_new(context->session);
  if (has_lesson(context))
    self->source->lesson = ply_lesson_ref(context->course->lesson);
  ply_figure_choices_start(self->choices, self->source, view_in_focus(context), as_web_page);
  ply_dialog_present(self, context);
}

static void export_figure(PlyContext *context) {
  open_dialog(context, FALSE);
}

static void share_page(PlyContext *context) {
  open_dialog(context, TRUE);
}

static void copy_figure(PlyContext *context) {
  g_autoptr(PlyFigureSource) source = ply_figure_source_new(context->session);
  PlyFigureRequest *request = ply_figure_request_new(source);
  request->storyboard.view = view_in_focus(context);
  request->storyboard.style.look = ply_look_of(context->window);
  ply_context_start_job(context, &copy_job, request, NULL);
}

void ply_figure_add_actions(PlyContext *context) {
  static const PlyAction actions[] = {
      {"export-figure", G_CALLBACK(export_figure)},
      {"copy-figure", G_CALLBACK(copy_figure)},
      {"share-page", G_CALLBACK(share_page)},
      {"share-lesson", G_CALLBACK(share_page), G_CALLBACK(has_lesson)},
  };
  ply_actions_add_simple(context, actions, G_N_ELEMENTS(actions), context);
}
