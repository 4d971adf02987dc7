/* Random Tron maps in the manner of the 2010 contest's: symmetrical, for two, and mostly small. */
#pragma once

#include "model/game.h"

/* The heads can reach each other, and have no heading. */
PlyState *ply_bench_tron_map(PlyRng *rng);
