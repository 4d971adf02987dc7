/* A grid as the picture that a scenario holds. */
#pragma once

#include "games/grid/grid.h"

/* Reads `board`, whose size and heads override the setup's; without that key, the game's
 * standard start. Headings follow from the bodies. A `*` is refused unless `with_apple`. */
PlyGrid *ply_grid_read(const PlySetup *setup, PlyFields fields, guint64 seed, gboolean with_apple,
                       GError **error);

/* The character that stands for a cell. */
char ply_grid_mark(const PlyGrid *grid, int cell);

/* The `board:` line and its rows. */
void ply_grid_write(const PlyGrid *grid, GString *out);
