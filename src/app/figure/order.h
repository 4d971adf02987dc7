/* An order for a figure: what the window showed, and what to make of it. Workers carry it out. */
#pragma once

#include "app/kit/context.h"
#include "app/kit/widgets.h"
#include "render/export/storyboard.h"

/* What a window showed at one instant. It never changes, so threads share it. */
typedef struct {
  PlyTimeline *timeline; /* to be copied by the main thread, and read by no other */
  char *title;
  int seat;
  guint32 tick;
  guint step;
  PlyExplanation *explanation; /* NULL if there is none, or none yet */
  PlyScene *scene;             /* with all that the panels drew; NULL while a decision is awaited */
  PlyDiagram *folds;           /* may be NULL */
  PlyLayerToggles *toggles;
} PlySubject;

PlySubject *ply_subject_new(PlyContext *context);
void ply_subject_unref(PlySubject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlySubject, ply_subject_unref)

typedef struct {
  PlySubject *subject;
  PlyTimeline *timeline;
  PlyStoryboard story; /* set its view, style and words; with no stops it is of the one moment */
  guint delay_ms;
  GCancellable *cancellable;
  int n_asked; /* pages, of which each is asked for twice; read it atomically */
} PlyOrder;

PlyOrder *ply_order_new(PlySubject *subject);
void ply_order_free(PlyOrder *order);

/* These are for a worker. */

PlyPages ply_order_pages(PlyOrder *order, GCancellable *cancellable);

/* One page, as large as fits in a square of `side` pixels. `notice` gets what it leaves out. */
GdkTexture *ply_order_preview(PlyOrder *order, guint page, int side, char **notice,
                              GCancellable *cancellable, GError **error);

/* Takes the order, and puts its figure on the clipboard as a picture. */
void ply_order_copy(PlyOrder *order, PlyContext *context);
