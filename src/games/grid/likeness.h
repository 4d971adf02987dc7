/* For the judges of grid games: mirrors and rotations, and smaller boards. */
#pragma once

#include "games/grid/grid.h"
#include "model/judge.h"

#define PLY_GRID_SYMMETRIES 8

/* Where bodies never move they are as good as walls, and only the heads are told apart. */
void ply_grid_portray(const PlyGrid *grid, int seat, int symmetry, gboolean bodies_move,
                      GByteArray *portrait);

/* Its rows and columns. */
int ply_grid_count_lines(const PlyState *state);

/* The board without one of those, or NULL if a head or the apple is on it. A body that this breaks
 * keeps the part with its head, and the rest becomes `rubble`. */
PlyGrid *ply_grid_remove_line(const PlyGrid *grid, int line, PlyCell rubble);
