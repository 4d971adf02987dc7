/* Positions of two trails, on which mistakes show. */
#pragma once

#include "games/grid/grid.h"

/* A board of `side` cells each way, or now and then an oblong one if it `may_be_oblong`. */
PlyState *ply_tron_draw_position(const PlyGame *game, int side, gboolean may_be_oblong, PlyRng *rng,
                                 int *seat);
