/* The shapes that grid games and their agents have in common. */
#pragma once

#include "games/grid/grid.h"

void ply_grid_describe_walls(const PlyGrid *grid, PlyScene *scene);

/* The PlyPoint centres of a body's pieces, tail first. */
GArray *ply_grid_body_points(const PlyGrid *grid, int seat);

/* A cross where the player crashed, if it did. */
void ply_grid_describe_crash(const PlyGrid *grid, int seat, PlyScene *scene);

/* A PLY_SHAPE_CELL or PLY_SHAPE_NUMBER on `cell`. */
static inline PlyShape ply_grid_shape(const PlyGrid *grid, int cell, PlyShapeKind kind,
                                      PlyRole role) {
  return (PlyShape){.kind = kind,
                    .role = role,
                    .x = (float)ply_grid_x(grid, cell),
                    .y = (float)ply_grid_y(grid, cell)};
}
