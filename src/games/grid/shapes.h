/* The shapes that grid games and their agents have in common. */
#pragma once

#include "games/grid/grid.h"

void ply_grid_describe_walls(const PlyGrid *grid, PlyScene *scene);

/* A player's body, in the role, style and width of `line`, and its head, which bears any `text`. */
void ply_grid_describe_body(const PlyGrid *grid, int seat, PlyShape line, const char *text,
                            PlyScene *scene);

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
