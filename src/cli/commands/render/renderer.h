/* The options of `render`, and the reading of those that a picture and a web page share. */
#pragma once

#include "cli/input.h"
#include "cli/picture.h"
#include "render/export/storyboard.h"

typedef struct {
  PlyInput input;
  PlyPictureOptions picture;
  char *output, *view, *step, *ticks, *steps, *every, *delay, *layers, *levels, *form, *node, *zoom;
  gboolean is_bare, is_predicting;
} PlyRenderOptions;

typedef struct {
  const PlyRenderOptions *options;
  const PlyScenario *scenario;
  GCancellable *cancellable;
  PlyReplacements given;
  PlyLayerToggles *toggles;
  int first, last, every; /* of the ticks or steps in a film */
  gboolean is_page;
  PlyStoryboard story;
} PlyRenderer;

void ply_renderer_clear(PlyRenderer *renderer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyRenderer, ply_renderer_clear)

/* A PlyExplainFunc, whose data is the renderer. */
gboolean ply_renderer_explain(guint32 tick, PlyExplanation **explanation, gpointer data,
                              GError **error);

/* Starts the story. */
gboolean ply_renderer_read_options(PlyRenderer *renderer, PlyExportFormat format, GError **error);

/* Sets `first` and `last`, from "3..9", "3..", "..9" or "all". */
gboolean ply_renderer_read_range(PlyRenderer *renderer, const char *option, const char *text,
                                 int min, int max, GError **error);

/* These two are read against the decision at which the story stands. */
gboolean ply_renderer_read_node(PlyRenderer *renderer, GError **error);
gboolean ply_renderer_read_layers(PlyRenderer *renderer, GError **error);
