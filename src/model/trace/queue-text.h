/* A moment's variables, and its queue or frontier, in words. */
#pragma once

#include "model/trace/moment.h"

char *ply_variable_text(double value);

/* "Queue (3):", or "Frontier (3), by f:". */
char *ply_queue_title(const PlyMoment *moment);

/* The title and the first `most` cells. */
char *ply_queue_describe(const PlyMoment *moment, guint most);
