/* A board in words: what is on a cell, and which layers cannot be read. */
#pragma once

#include "render/board/viewport.h"

/* Its coordinates, its pieces and the value there of each layer, whether that is shown or not:
 * "3,4 · Territories: player 1 · Arrivals: 7", where `separator` is " · ". NULL off the grid. */
char *ply_cell_readout(const PlyScene *scene, int x, int y, const char *separator);

/* "Too small to read: Distances", or NULL for no layer. */
char *ply_illegible_notice(const PlyScene *scene, PlyLayerSet layers);
