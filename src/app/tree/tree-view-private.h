/* Shared by the tree's view and the handlers of its pointer and keys. */
#pragma once

#include "app/tree/tree-view.h"
#include "render/tree/picture.h"
#include "session/tree/explorer.h"

#define PLY_ZOOM_STEP 1.3

struct _PlyTreeView {
  PlyPanel parent;
  GtkWidget *area;
  PlyCamera camera;
  gboolean is_steered; /* by the user, so that the camera no longer frames the tree by itself */
  /* What the camera has been set for. */
  guint generation, step;
  PlySelection selection;
  PlyTreeOptions options;
  /* Of the gesture under way. */
  PlyPoint pointer, dragged;
  gboolean is_dragging;
  double pinch;
  double owed_zoom; /* in a profile, which goes a whole level at a time */
};

/* With the camera brought up to date. NULL if there is no tree to show. */
PlyDiagram *ply_tree_view_diagram(PlyTreeView *self);

/* After the user has moved the camera. */
void ply_tree_view_steered(PlyTreeView *self);

void ply_tree_view_select(PlyTreeView *self, guint32 node);
void ply_tree_view_toggle_fold(PlyTreeView *self, guint32 node);

/* About a pixel. A profile descends toward it, or climbs. */
void ply_tree_view_zoom(PlyTreeView *self, double factor, double x, double y);
/* Makes a node the top of the profile. */
void ply_tree_view_descend(PlyTreeView *self, guint32 node);

void ply_tree_view_add_input(PlyTreeView *self);
