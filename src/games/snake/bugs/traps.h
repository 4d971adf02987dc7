/* Positions in which a mistake in looking ahead changes the move. */
#pragma once

#include "games/snake/rules.h"

#define PLY_SNAKE_N_TRAP_SIZES 5

/* Under the standard rules, with no walls, and with two safe moves or more. */
PlyState *ply_snake_draw_trap(const PlyGame *game, int depth, int size, PlyRng *rng);
