#include "app/figure/order.h"

#include "app/kit/context.h"
#include "session/tree/explorer.h"

#include <math.h>

static void copy_scene(PlySubject *subject, PlySession *session) {
  const PlyScene *scene = ply_session_get_scene(session);
  g_autoptr(PlyScene) copy = ply_scene_new(scene->width, scene->height, scene->is_grid);
  for (guint i = 0; i < scene->layers->len; i++) {
    const PlyLayer *layer = &g_array_index(scene->layers, PlyLayer, i);
    ply_scene_declare(copy, layer);
    ply_layer_toggles_set(subject->toggles, layer->id,
                          ply_layer_is_shown(layer, ply_session_get_layers(session)));
  }
  for (guint i = 0; i < scene->shapes->len; i++)
    ply_scene_add(copy, ply_scene_layer_of(scene, ply_scene_shape(scene, i)),
                  ply_scene_shape(scene, i));
  if (ply_session_is_settled(session))
    subject->scene = g_steal_pointer(&copy);
}

PlySubject *ply_subject_new(PlyContext *context) {
  PlySession *session = context->session;
  PlyExplanation *explanation = ply_session_get_explanation(session);
  PlySubject *subject = g_atomic_rc_box_new0(PlySubject);
  subject->timeline = ply_timeline_copy(ply_session_get_timeline(session));
  subject->title = g_strdup(ply_session_get_scenario(session)->title);
  subject->seat = ply_session_get_seat(session);
  subject->tick = ply_session_get_tick(session);
  subject->step = ply_session_get_step(session);
  subject->toggles = ply_layer_toggles_new();
  copy_scene(subject, session);
  if (explanation == NULL || !ply_session_is_settled(session))
    return subject;
  const PlyDiagram *diagram = ply_explore(session).diagram;
  subject->explanation = ply_explanation_ref(explanation);
  subject->folds = diagram != NULL ? ply_diagram_copy(diagram) : NULL;
  return subject;
}

static void clear_subject(gpointer data) {
  PlySubject *subject = data;
  g_clear_pointer(&subject->folds, ply_diagram_free);
  g_clear_pointer(&subject->explanation, ply_explanation_unref);
  g_clear_pointer(&subject->scene, ply_scene_free);
  ply_layer_toggles_free(subject->toggles);
  ply_timeline_free(subject->timeline);
  g_free(subject->title);
}

void ply_subject_unref(PlySubject *subject) {
  g_atomic_rc_box_release_full(subject, clear_subject);
}

/* Past the end of the recording, only an agent is asked: a figure is no reason to call a bot. */
static gboolean explain(guint32 tick, PlyExplanation **explanation, gpointer data, GError **error) {
  const PlyOrder *order = data;
  const PlySubject *subject = order->subject;
  if (tick == subject->tick && subject->scene != NULL) {
    *explanation = subject->explanation != NULL ? ply_explanation_ref(subject->explanation) : NULL;
    return TRUE;
  }
  g_autoptr(PlyMatch) match = ply_timeline_seek(order->timeline, tick);
  if (!ply_state_is_playing(match->state, subject->seat) ||
      (tick == ply_timeline_last(order->timeline) &&
       match->players[subject->seat]->agent->is_external))
    return TRUE;
  *explanation =
      ply_explanation_new_at(order->timeline, tick, subject->seat, order->cancellable, error);
  return *explanation != NULL;
}

PlyOrder *ply_order_new(PlySubject *subject) {
  PlyOrder *order = g_new0(PlyOrder, 1);
  order->subject = g_atomic_rc_box_acquire(subject);
  order->timeline = ply_timeline_copy(subject->timeline);
  order->story = (PlyStoryboard){
      .timeline = order->timeline,
      .title = subject->title,
      .seat = subject->seat,
      .style = {.toggles = subject->toggles},
      .folds = subject->folds,
      .explain = explain,
      .data = order,
      .tick = G_MAXUINT32,
      .step = subject->step,
  };
  return order;
}

void ply_order_free(PlyOrder *order) {
  ply_storyboard_clear(&order->story);
  ply_timeline_free(order->timeline);
  ply_subject_unref(order->subject);
  g_free(order);
}

static gboolean get_page(guint page, PlyFigure *figure, gpointer data, GError **error) {
  PlyOrder *order = data;
  PlyStoryboard *story = &order->story;
  g_atomic_int_inc(&order->n_asked);
  if (!story->stops_are_ticks && story->tick != order->subject->tick &&
      !ply_storyboard_go_to(story, order->subject->tick, error))
    return FALSE;
  if (story->stops != NULL)
    return ply_storyboard_get_page(page, figure, story, error);
  if (!ply_storyboard_compose(story, figure, error))
    return FALSE;
  if (figure->scene != NULL && order->subject->scene != NULL)
    figure->scene = order->subject->scene;
  return TRUE;
}

PlyPages ply_order_pages(PlyOrder *order, GCancellable *cancellable) {
  order->cancellable = cancellable;
  return (PlyPages){order->story.stops != NULL ? order->story.stops->len : 1, get_page, order,
                    order->delay_ms};
}

GdkTexture *ply_order_preview(PlyOrder *order, guint page, int side, char **notice,
                              GCancellable *cancellable, GError **error) {
  PlyFigure figure = {0};
  int width = 0;
  int height = 0;
  order->cancellable = cancellable;
  if (!get_page(page, &figure, order, error))
    return NULL;
  *notice = ply_figure_notice(&figure);
  ply_figure_size(&figure, &width, &height);
  double scale = (double)side / MAX(width, height);
  int columns = (int)ceil(width * scale);
  int rows = (int)ceil(height * scale);
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, columns, rows);
  cairo_t *cr = cairo_create(surface);
  cairo_scale(cr, scale, scale);
  ply_figure_draw(cr, &figure, width, height);
  cairo_destroy(cr);
  cairo_surface_flush(surface);
  gsize stride = (gsize)cairo_image_surface_get_stride(surface);
  g_autoptr(GBytes) pixels = g_bytes_new(cairo_image_surface_get_data(surface), stride * rows);
  cairo_surface_destroy(surface);
  return gdk_memory_texture_new(columns, rows, GDK_MEMORY_DEFAULT, pixels, stride);
}

typedef struct {
  PlyOrder *order;
  GBytes *png;
  GError *error;
} Copy;

static void free_copy(gpointer data) {
  Copy *copy = data;
  ply_order_free(copy->order);
  g_bytes_unref(copy->png);
  g_clear_error(&copy->error);
  g_free(copy);
}

static void draw_in_thread(gpointer data, GCancellable *cancellable) {
  Copy *copy = data;
  PlyPages pages = ply_order_pages(copy->order, cancellable);
  copy->png = ply_export_pages_bytes(&pages, PLY_EXPORT_PNG, cancellable, &copy->error);
}

static void on_drawn(gpointer context, gpointer data) {
  const Copy *copy = data;
  g_autofree char *problem = copy->png == NULL ? ply_sentence_of(copy->error->message) : NULL;
  if (copy->png != NULL) {
    g_autoptr(GdkContentProvider) content =
        gdk_content_provider_new_for_bytes("image/png", copy->png);
    gdk_clipboard_set_content(gtk_widget_get_clipboard(GTK_WIDGET(PLY_CONTEXT(context)->window)),
                              content);
  }
  ply_session_notice(PLY_CONTEXT(context)->session, "%s",
                     problem != NULL ? problem : _("The figure is on the clipboard."));
}

void ply_order_copy(PlyOrder *order, PlyContext *context) {
  static const PlyJobKind kind = {draw_in_thread, on_drawn, free_copy};
  ply_context_start_job(context, &kind, g_memdup2(&(Copy){order}, sizeof(Copy)), NULL);
}
