/* Shared by the tree's view and the handlers of its pointer and keys. */
#pragma once

#include "app/tree/tree-view.h"
#include "render/pen.h"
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
  /* Of the gesture under way. */
  PlyPoint pointer, dragged;
  gboolean is_dragging, drags_overview;
  double pinch;
};

/* With the camera brought up to date. NULL if there is no tree to show. */
PlyDiagram *ply_tree_view_diagram(PlyTreeView *self);

/* Where the overview lies. It has no width when it would be of no help. */
PlyBox ply_tree_view_overview(PlyTreeView *self, const PlyDiagram *diagram);

/* After the user has moved the camera. */
void ply_tree_view_steered(PlyTreeView *self);

void ply_tree_view_select(PlyTreeView *self, guint32 node);
void ply_tree_view_toggle_fold(PlyTreeView *self, guint32 node);

void ply_tree_view_add_input(PlyTreeView *self);
