/* h: the distance to the nearest goal, were nothing in the way. */
#pragma once

#include "games/maze/rules.h"

typedef enum { PLY_MANHATTAN, PLY_EUCLIDEAN, PLY_ZERO } PlyMetric;

typedef struct PlyHeuristic PlyHeuristic;

/* Free it with g_free(). */
PlyHeuristic *ply_heuristic_new(const PlyGrid *maze, PlyMetric metric);

/* 0 in a maze with no goal. */
float ply_heuristic_estimate(const PlyHeuristic *heuristic, int cell);
