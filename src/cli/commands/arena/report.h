/* An arena's tables, as text. */
#pragma once

#include "lab/arena/summary.h"

char *ply_arena_tables(const PlyResults *results);
