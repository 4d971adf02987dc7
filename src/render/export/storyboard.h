/* Makes figures of a recorded game: of one moment, or of a run of steps or ticks. */
#pragma once

#include "model/explanation.h"
#include "render/export/export.h"

typedef enum { PLY_VIEW_BOARD, PLY_VIEW_TREE, PLY_VIEW_CURVE } PlyFigureView;

/* Finds the decision at a tick. It may succeed and leave it NULL where nobody decides. */
typedef gboolean (*PlyExplainFunc)(guint32 tick, PlyExplanation **explanation, gpointer data,
                                   GError **error);

/* Start from zeros. It belongs to one thread. */
typedef struct {
  /* What to draw, all borrowed. */
  const PlyTimeline *timeline;
  const char *title; /* of the game; may be NULL */
  int seat;
  PlyFigureView view;
  PlyFigure style; /* its look, size, toggles, camera and legend */
  gboolean no_title, no_caption;
  PlyTreeForm form;        /* PLY_FORM_AUTO leaves it to `levels` and `folds` */
  guint32 node;            /* to select, and to show the board of; 0 for none */
  guint levels;            /* of a tree to unfold; 0 for its best line */
  const PlyDiagram *folds; /* how to fold the tree that this is of; may be NULL */
  PlyExplainFunc explain;
  gpointer data;

  /* The current tick and step, and those of each page. Clearing it releases these. */
  guint32 tick;
  guint step;
  PlyExplanation *explanation; /* of `tick`, or NULL */
  GArray *stops;               /* guint: a step of that decision for each page, or else a tick */
  gboolean stops_are_ticks;

  /* Private: what the last figure borrows. */
  struct {
    PlyMoment *moment;
    PlyScene *scene;
    PlyDiagram *diagram;
    PlyChart *chart;
    char *title, *caption;
  } page;
} PlyStoryboard;

void ply_storyboard_clear(PlyStoryboard *story);

gboolean ply_storyboard_go_to(PlyStoryboard *story, guint32 tick, GError **error);

/* The figure of the current tick and step, which lasts until the next call. */
gboolean ply_storyboard_compose(PlyStoryboard *story, PlyFigure *figure, GError **error);

/* A PlyPageFunc over its stops. */
gboolean ply_storyboard_get_page(guint page, PlyFigure *figure, gpointer data, GError **error);

/* One in `every` of the numbers from `first` to `last`, and always the last. */
GArray *ply_stops_between(guint first, guint last, guint every);

/* A decision in a sentence, or its step at `moment`, which may be NULL. */
char *ply_caption_of(const PlyExplanation *explanation, const PlyMoment *moment);
