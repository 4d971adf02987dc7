#include "session/figure/request.h"

#include "session/tree/explorer.h"

#include <math.h>

static void copy_scene(PlyFigureSource *source, PlySession *session) {
  const PlyScene *scene = ply_session_get_scene(session);
  g_autoptr(PlyScene) copy = ply_scene_new(scene->width, scene->height, scene->is_grid);
  copy->surround = scene->surround;
  for (guint i = 0; i < scene->layers->len; i++) {
    const PlyLayer *layer = &g_array_index(scene->layers, PlyLayer, i);
    ply_scene_declare(copy, layer);
    ply_layer_toggles_set(source->toggles, layer->id,
                          ply_layer_is_shown(layer, ply_session_get_layers(session)));
  }
  for (guint i = 0; i < scene->shapes->len; i++)
    ply_scene_add(copy, ply_scene_layer_of(scene, ply_scene_shape(scene, i)),
                  ply_scene_shape(scene, i));
  if (scene->caption != NULL)
    copy->caption = g_string_chunk_insert(copy->strings, scene->caption);
  if (ply_session_is_settled(session))
    source->scene = g_steal_pointer(&copy);
}

PlyFigureSource *ply_figure_source_new(PlySession *session) {
  PlyExplanation *explanation = ply_session_get_explanation(session);
  PlyFigureSource *source = g_atomic_rc_box_new0(PlyFigureSource);
  source->timeline = ply_timeline_copy(ply_session_get_timeline(session));
  const PlyScenario *scenario = ply_session_get_scenario(session);
  source->scenario = ply_scenario_copy(scenario);
  g_ptr_array_find(scenario->branches, ply_session_get_branch(session), &source->scenario->branch);
  source->seat = ply_session_get_seat(session);
  source->tick = ply_session_get_tick(session);
  source->step = ply_session_get_step(session);
  source->toggles = ply_layer_toggles_new();
  source->camera = ply_session_get_camera(session);
  copy_scene(source, session);
  if (explanation == NULL || !ply_session_is_settled(session))
    return source;
  const PlyDiagram *diagram = ply_explore(session).diagram;
  source->explanation = ply_explanation_ref(explanation);
  source->folds = diagram != NULL ? ply_diagram_copy(diagram) : NULL;
  return source;
}

static void clear_source(gpointer data) {
  PlyFigureSource *source = data;
  g_clear_pointer(&source->folds, ply_diagram_free);
  g_clear_pointer(&source->explanation, ply_explanation_unref);
  g_clear_pointer(&source->scene, ply_scene_free);
  ply_layer_toggles_free(source->toggles);
  ply_timeline_free(source->timeline);
  ply_scenario_free(source->scenario);
  g_clear_pointer(&source->lesson, ply_lesson_unref);
}

void ply_figure_source_unref(PlyFigureSource *source) {
  g_atomic_rc_box_release_full(source, clear_source);
}

/* Past the end of the recording, only an agent is asked: a figure is no reason to call a bot. */
static gboolean explain(guint32 tick, PlyExplanation **explanation, gpointer data, GError **error) {
  const PlyFigureRequest *request = data;
  const PlyFigureSource *source = request->source;
  /* A page asks for a decision that the window is concealing. */
  if (tick == source->tick && source->scene != NULL &&
      (source->explanation != NULL || !request->web.is_chosen)) {
    *explanation = source->explanation != NULL ? ply_explanation_ref(source->explanation) : NULL;
    return TRUE;
  }
  g_autoptr(PlyMatch) match = ply_timeline_seek(request->timeline, tick);
  if (!ply_state_is_playing(match->state, source->seat) ||
      (tick == ply_timeline_last(request->timeline) &&
       match->players[source->seat]->agent->is_external))
    return TRUE;
  *explanation = ply_explanation_new_at(request->timeline, tick, source->seat, request->job, error);
  return *explanation != NULL;
}

PlyFigureRequest *ply_figure_request_new(PlyFigureSource *source) {
  PlyFigureRequest *request = g_new0(PlyFigureRequest, 1);
  request->source = g_atomic_rc_box_acquire(source);
  request->timeline = ply_timeline_copy(source->timeline);
  request->storyboard = (PlyStoryboard){
      .timeline = request->timeline,
      .title = source->scenario->title,
      .seat = source->seat,
      .style = {.toggles = source->toggles, .camera = source->camera},
      .folds = source->folds,
      .explain = explain,
      .data = request,
      .tick = G_MAXUINT32,
      .step = source->step,
  };
  return request;
}

void ply_figure_request_free(gpointer data) {
  PlyFigureRequest *request = data;
  ply_storyboard_clear(&request->storyboard);
  ply_timeline_free(request->timeline);
  ply_figure_source_unref(request->source);
  g_clear_object(&request->file);
  g_bytes_unref(request->bytes);
  g_clear_error(&request->error);
  g_free(request->notice);
  g_free(request);
}

guint ply_figure_request_count_pages(const PlyFigureRequest *request) {
  return request->storyboard.stops != NULL ? request->storyboard.stops->len : 1;
}

/* An export asks for each page twice. */
static gboolean get_page(guint page, PlyFigure *figure, gpointer data, GError **error) {
  PlyFigureRequest *request = data;
  PlyStoryboard *storyboard = &request->storyboard;
  ply_progress_report(ply_job_progress(request->job), ++request->n_asked,
                      2 * (guint64)ply_figure_request_count_pages(request));
  if (!storyboard->stops_are_ticks && storyboard->tick != request->source->tick &&
      !ply_storyboard_go_to(storyboard, request->source->tick, error))
    return FALSE;
  if (storyboard->stops != NULL)
    return ply_storyboard_get_page(page, figure, storyboard, error);
  if (!ply_storyboard_compose(storyboard, figure, error))
    return FALSE;
  if (figure->scene != NULL && request->source->scene != NULL)
    figure->scene = request->source->scene;
  return TRUE;
}

static PlyPages pages_of(PlyFigureRequest *request, GCancellable *job) {
  request->job = job;
  return (PlyPages){ply_figure_request_count_pages(request), get_page, request, request->delay_ms};
}

/* A lesson is known by its title and its first board. */
static PlyScene *compose_cover(const PlyLesson *lesson, PlyFigure *figure) {
  const PlyLessonStep *step = ply_lesson_step(lesson, 0);
  for (guint i = 1; step->is_slide && i < lesson->steps->len; i++)
    step = ply_lesson_step(lesson, i);
  PlyScene *scene = step->is_slide
                        ? NULL
                        : ply_state_describe(ply_scenario_end(step->scenario)->state, PLY_NO_SEAT);
  *figure = (PlyFigure){.title = lesson->title, .caption = step->title, .scene = scene};
  return scene;
}

void ply_figure_request_preview(gpointer data, GCancellable *job) {
  PlyFigureRequest *request = data;
  PlyFigure figure = {0};
  int width = 0;
  int height = 0;
  request->job = job;
  g_autoptr(PlyScene) cover =
      request->web.is_lesson ? compose_cover(request->source->lesson, &figure) : NULL;
  if (!request->web.is_lesson && !get_page(request->page, &figure, request, &request->error))
    return;
  request->notice = ply_figure_notice(&figure);
  ply_figure_size(&figure, &width, &height);
  double scale = (double)PLY_PREVIEW_SIDE / MAX(width, height);
  request->width = (int)ceil(width * scale);
  request->height = (int)ceil(height * scale);
  cairo_surface_t *surface =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, request->width, request->height);
  cairo_t *cr = cairo_create(surface);
  cairo_scale(cr, scale, scale);
  ply_figure_draw(cr, &figure, width, height);
  cairo_destroy(cr);
  cairo_surface_flush(surface);
  request->bytes = g_bytes_new(cairo_image_surface_get_data(surface),
                               (gsize)cairo_image_surface_get_stride(surface) * request->height);
  cairo_surface_destroy(surface);
}

void ply_figure_request_draw_png(gpointer data, GCancellable *job) {
  PlyFigureRequest *request = data;
  PlyPages pages = pages_of(request, job);
  request->bytes = ply_export_pages_bytes(&pages, PLY_EXPORT_PNG, job, &request->error);
}

static PlyWebReplay plan_replay(PlyFigureRequest *request) {
  const PlyFigureSource *source = request->source;
  PlyStoryboard story = request->storyboard;
  const guint *ticks = story.stops_are_ticks ? (guint *)(gpointer)story.stops->data : NULL;
  guint n_ticks = ticks != NULL ? story.stops->len : 1;
  guint32 selected = source->folds != NULL ? ply_diagram_selected(source->folds) : PLY_NO_NODE;
  story.tick = source->tick;
  story.node = selected != PLY_NO_NODE ? selected : 0;
  /* Whoever has just played a game to its end means to show it from its start. */
  if (n_ticks > 1 && story.tick == ply_timeline_last(story.timeline)) {
    story.tick = ticks[0];
    story.step = PLY_STEP_END;
    story.node = 0;
  }
  PlyWebReplay replay = ticks != NULL
                            ? ply_web_replay_of_story(&story, ticks[0], ticks[n_ticks - 1])
                            : ply_web_replay_of_story(&story, story.tick, story.tick);
  replay.every = n_ticks > 1 ? ticks[1] - ticks[0] : 1;
  replay.bookmarks = ply_scenario_branch(source->scenario, source->scenario->branch)->bookmarks;
  replay.no_tree = request->web.no_tree;
  replay.is_predicting = request->web.is_predicting;
  if (request->web.no_steps)
    replay.most_steps = replay.most_other_steps = 0;
  replay.progress = ply_job_progress(request->job);
  return replay;
}

static gboolean share(PlyFigureRequest *request, const char *path, GError **error) {
  const PlyTheme *theme = request->web.no_dark ? &request->storyboard.style.look.theme : NULL;
  if (request->web.is_lesson)
    return ply_web_share_lesson(request->source->lesson,
                                request->web.no_steps ? 0 : PLY_WEB_LESSON_STEPS, theme, path,
                                ply_job_progress(request->job), request->job, error);
  PlyWebReplay replay = plan_replay(request);
  return ply_web_share_game(request->source->scenario, &replay, theme, path, request->job, error);
}

static void save_web_page(PlyFigureRequest *request, const char *path) {
  request->web.is_chosen = TRUE;
  if (!share(request, path, &request->error))
    ply_web_advise(
        &request->error,
        request->web.is_lesson
            ? _("Leave out the steps, the dark pictures or some of the lesson’s own pictures.")
            : _("Take fewer ticks, hide some of the board’s layers, or leave out the steps, the "
                "tree or the dark pictures."));
}

void ply_figure_request_save(gpointer data, GCancellable *job) {
  PlyFigureRequest *request = data;
  PlyPages pages = pages_of(request, job);
  const char *path = g_file_peek_path(request->file);
  if (path != NULL && (request->web.is_chosen || ply_web_page_is_named(path)))
    save_web_page(request, path);
  else
    ply_export_pages_file(&pages, path != NULL ? path : "", job, &request->error);
}
