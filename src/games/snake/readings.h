/* The snakes that can lie on a set of cells, when nothing says in what order. */
#pragma once

#include "games/snake/rules.h"

#define PLY_MAX_READINGS 100

/* Copies of `board`, each with a different snake on exactly `pieces`, a list of int cells that are
 * free on it. The search stops at PLY_MAX_READINGS, or sets `gave_up` when it has worked too long.
 */
GPtrArray *ply_snake_find_readings(const PlyGrid *board, const GArray *pieces, gboolean *gave_up);
