/* The mistakes that people make in the maze's five searches. */
#pragma once

#include "model/bug.h"

extern const PlyBugList *const ply_maze_bug_lists[];

#define PLY_MAZE_N_TRAP_SIZES 6

/* traps.c: a maze with the standard rules and one goal, in which the first move is a choice. */
PlyState *ply_maze_draw_trap(const PlyGame *game, const PlyParams *params, int size, PlyRng *rng,
                             int *seat);
