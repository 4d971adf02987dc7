/* The small map in the corner of a zoomed board, which shows the part that is in view. */
#pragma once

#include "render/board/canvas.h"

PlyBox ply_map_box(const PlyScene *scene, const PlyViewport *viewport);
gboolean ply_map_is_at(const PlyScene *scene, const PlyViewport *viewport, double x, double y);
/* The place on the board that a pixel of the map stands for. */
PlyPoint ply_map_to_board(const PlyScene *scene, const PlyViewport *viewport, double x, double y);

void ply_map_draw(const PlyCanvas *canvas);
