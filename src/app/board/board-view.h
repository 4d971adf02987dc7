/* Draws the session's scene. It can be zoomed, its handles dragged and its cells picked. */
#pragma once

#include "app/kit/panel.h"
#include "render/board/board.h"

#define PLY_TYPE_BOARD_VIEW (ply_board_view_get_type())
G_DECLARE_FINAL_TYPE(PlyBoardView, ply_board_view, PLY, BOARD_VIEW, PlyPanel)

/* The widget that is drawn on and takes the focus, for others to add controllers to. */
GtkWidget *ply_board_view_get_area(PlyBoardView *self);
PlyViewport ply_board_view_get_viewport(PlyBoardView *self);
/* Whether a pixel is in the part of the area that shows the board, and not under its map. */
gboolean ply_board_view_shows(PlyBoardView *self, double x, double y);
/* Pans a zoomed board just enough to show a point of it. */
void ply_board_view_reveal(PlyBoardView *self, PlyPoint point);
/* While it is held, the board stays under the pointer whatever appears around it. */
void ply_board_view_hold(PlyBoardView *self, gboolean is_held);
