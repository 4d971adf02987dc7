/* Moves a board's camera: the wheel, a pinch, the map, the keys and the buttons. */
#pragma once

#include "app/board/board-view.h"

void ply_board_zoom_init(PlyBoardView *view);
/* For the window's own board alone. */
void ply_board_zoom_add_actions(PlyBoardView *view);

/* Moves the board so that it has gone dx,dy pixels since the drag began. */
void ply_board_zoom_drag(PlyBoardView *view, double dx, double dy);
/* Follows the head, from near enough to read every number. */
void ply_board_zoom_close_up(PlyBoardView *view);
void ply_board_zoom_reveal(PlyBoardView *view, PlyPoint point);
