/* Positions of two trails, on which mistakes show. */
#pragma once

#include "games/grid/grid.h"

/* A board of `side` cells each way, or a little off square if it `may_be_oblong`. */
PlyState *ply_tron_draw_position(const PlyGame *game, int side, gboolean may_be_oblong, PlyRng *rng,
                                 int *seat);
