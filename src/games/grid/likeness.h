/* For the judges of grid games: mirrors and rotations, and smaller boards. */
#pragma once

#include "games/grid/grid.h"
#include "model/judge.h"

#define PLY_GRID_SYMMETRIES 8

/* The index of a cell, row by row, once the board is mirrored or turned. */
int ply_symmetry_place(const PlyState *state, int x, int y, int symmetry);

/* Where bodies never move they are as good as walls, and only the heads are told apart. */
void ply_grid_portray(const PlyGrid *grid, int seat, int symmetry, gboolean bodies_move,
                      GByteArray *portrait);

/* For a judge's table: one for each column and row, and one of the game's own. */
int ply_grid_count_cuts(const PlyState *state);

/* The board without a column or row, or NULL if a head or the apple is on it. A body that this
 * breaks keeps the part with its head, and the rest becomes `rubble`. */
PlyGrid *ply_grid_remove_line(const PlyGrid *grid, int line, PlyCell rubble);
