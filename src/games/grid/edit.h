/* The edits that grid games have in common. Each changes `grid`, a copy, or says why not. */
#pragma once

#include "games/grid/grid.h"
#include "model/editor.h"

typedef gboolean (*PlyGridEdit)(PlyGrid *grid, const PlyStroke *stroke, GError **error);

int ply_stroke_cell(const PlyGrid *grid, const PlyStroke *stroke, guint point);

gboolean ply_grid_paint_walls(PlyGrid *grid, const PlyStroke *stroke, GError **error);

/* Clears walls, and a body from the piece touched back to its tail. */
gboolean ply_grid_erase(PlyGrid *grid, const PlyStroke *stroke, GError **error);

/* Draws the player's body from tail to head in place of the old one, or lengthens it when the
 * stroke starts on its head. Going back over the last piece takes that piece back. A body that
 * covers the apple leaves the grid without one. */
gboolean ply_grid_draw_body(PlyGrid *grid, const PlyStroke *stroke, GError **error);

/* A new grid with the same pieces. Walls and the apple may fall off it; a body may not. */
PlyGrid *ply_grid_reshape(const PlyGrid *grid, const PlySetup *setup, GError **error);
