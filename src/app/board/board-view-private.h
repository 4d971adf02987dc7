/* What the files of the board's view share. */
#pragma once

#include "app/board/board-view.h"

struct _PlyBoardView {
  PlyPanel parent;
  GtkWidget *overlay, *area;
  PlyShape handle; /* being dragged, if its `param` is set; that is interned */
  gboolean is_held;
  PlyViewport held; /* its place is in the window, since the area may move */

  gboolean has_pointer;
  PlyPoint pointer;
  gboolean is_panning; /* the button that is down will pick no cell */
  PlyPoint panned;     /* how far this drag has moved the board */
  double pinch;        /* the scale that has been applied */
  PlyBox window;       /* of the last viewport, to keep the cells' size when the area's changes */

  GtkWidget *controls, *notice, *readout;
  GtkLabel *notice_label;
  PlyLayerSet illegible; /* as last drawn */
  guint refresh;         /* a tick callback */
};

/* The session whose camera it uses: a second board in the window shares that of the first. */
static inline PlySession *ply_board_view_camera_session(PlyBoardView *self) {
  const PlyContext *context = ply_context_of(self);
  gboolean is_in_window =
      context != NULL && (gpointer)context->window == gtk_widget_get_root(GTK_WIDGET(self));
  return is_in_window ? context->session : ply_panel_session(self);
}

/* board-zoom.c */
void ply_board_zoom_init(PlyBoardView *view);
/* For the window's own board alone. */
void ply_board_zoom_add_actions(PlyBoardView *view);
/* Moves the board so that it has gone dx,dy pixels since the drag began. */
void ply_board_zoom_drag(PlyBoardView *view, double dx, double dy);
/* Follows the head, from near enough to read every number. */
void ply_board_zoom_close_up(PlyBoardView *view);

/* board-notes.c */
void ply_board_notes_init(PlyBoardView *view);
/* Brings them up to date before the next frame. It may be called while drawing. */
void ply_board_notes_refresh(PlyBoardView *view);
