/* The wrong references of Tron's agents: see model/bug.h. */
#pragma once

#include "games/grid/grid.h"
#include "model/bug.h"

extern const PlyBugList ply_flood_fill_bugs, ply_voronoi_bugs, ply_minimax_bugs,
    ply_alpha_beta_bugs;
