/* A request for a figure: what a session showed, and what to make of it. A job carries it out. */
#pragma once

#include "session/session.h"
#include "teach/web/share.h"

/* What a session showed at one instant. It never changes, so threads share it. */
typedef struct {
  PlyTimeline *timeline; /* to be copied by the main thread, and read by no other */
  PlyScenario *scenario; /* for its title, its notes and the bookmarks of its `branch` */
  PlyLesson *lesson;     /* NULL, unless its maker gives it the one that is open */
  int seat;
  guint32 tick;
  guint step;
  PlyExplanation *explanation; /* NULL if there is none, or none yet */
  PlyScene *scene;             /* with all that the panels drew; NULL while a decision is awaited */
  PlyDiagram *folds;           /* may be NULL */
  PlyLayerToggles *toggles;
  PlyBoardCamera camera;
} PlyFigureSource;

PlyFigureSource *ply_figure_source_new(PlySession *session);
void ply_figure_source_unref(PlyFigureSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyFigureSource, ply_figure_source_unref)

#define PLY_PREVIEW_SIDE 1100

typedef struct {
  gboolean is_chosen; /* a name that ends in .html chooses it too */
  gboolean is_lesson, no_steps, no_tree, no_dark, is_predicting;
} PlyWebChoices;

typedef struct {
  PlyStoryboard storyboard; /* set its view, style and words; with no stops it is of one moment */
  PlyWebChoices web;
  guint delay_ms;
  guint page;  /* to preview */
  GFile *file; /* to save to; the request owns it */

  GBytes *bytes; /* a PNG, or the pixels of a preview as cairo's ARGB32 */
  int width, height;
  char *notice; /* what the preview leaves out, or NULL */
  GError *error;

  /* Private. */
  PlyFigureSource *source;
  PlyTimeline *timeline;
  GCancellable *job;
  guint n_asked;
} PlyFigureRequest;

PlyFigureRequest *ply_figure_request_new(PlyFigureSource *source);
void ply_figure_request_free(gpointer data);
guint ply_figure_request_count_pages(const PlyFigureRequest *request);

/* Each is the `work` of a job whose data is a request. A preview is as large as fits in a square of
 * PLY_PREVIEW_SIDE pixels. */
void ply_figure_request_preview(gpointer data, GCancellable *job);
void ply_figure_request_draw_png(gpointer data, GCancellable *job);
void ply_figure_request_save(gpointer data, GCancellable *job);
