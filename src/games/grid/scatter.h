/* Puts things on a board at random, for positions to practise on. */
#pragma once

#include "games/grid/grid.h"

/* An empty board under the game's usual rules. */
PlyGrid *ply_grid_new_sized(const PlyGame *game, int width, int height);

/* One of the eight ways to turn or mirror a board, so that a drawing makes several positions. */
typedef struct {
  gboolean swaps_axes, flips_x, flips_y;
} PlySymmetry;

PlySymmetry ply_symmetry_draw(PlyRng *rng);

/* An empty board for a drawing of this size, and the cell that a point of the drawing falls on. */
PlyGrid *ply_symmetry_new_grid(PlySymmetry symmetry, const PlyGame *game, int width, int height);
int ply_symmetry_cell(PlySymmetry symmetry, const PlyGrid *grid, int x, int y);

/* The board must have one. */
int ply_grid_draw_free_cell(const PlyGrid *grid, PlyRng *rng);

/* Straight walls, each of up to `length` cells. */
void ply_grid_scatter_walls(PlyGrid *grid, int count, int length, PlyRng *rng);

/* A body that wanders for up to `length` cells. */
void ply_grid_scatter_body(PlyGrid *grid, int seat, int length, PlyRng *rng);
