/* An arena's tables, as text. */
#pragma once

#include "lab/arena/report.h"

char *ply_arena_tables(const PlyResults *results);
