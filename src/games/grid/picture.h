/* A grid as the picture that a scenario holds. */
#pragma once

#include "games/grid/grid.h"

/* The marks that a game's pictures may hold. */
typedef struct {
  const char *marks;
  const char *advice; /* marked with N_(): what they mean */
  int max_side;
} PlyLegend;

/* A picture's characters, row after row, with the blanks taken out. */
typedef struct {
  const PlyField *field;
  GString *marks;
  int width, height;
} PlyPicture;

/* Fills in a picture that has its `field`, and empty `marks`. */
gboolean ply_picture_read(PlyPicture *picture, const PlyLegend *legend, GError **error);
gboolean ply_picture_refuse_twice(const PlyPicture *picture, char mark, GError **error);

/* Reads `board`, whose size and heads override the setup's; without that key, the game's
 * standard start. Headings follow from the bodies. A `*` is refused unless `with_apple`. */
PlyGrid *ply_grid_read(const PlySetup *setup, PlyFields fields, guint64 seed, gboolean with_apple,
                       GError **error);

/* The character that stands for a cell. */
char ply_grid_mark(const PlyGrid *grid, int cell);

/* The `board:` line and its rows. */
void ply_grid_write(const PlyGrid *grid, GString *out);
