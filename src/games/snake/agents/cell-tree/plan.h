/* A way along the lanes, small enough for an agent's memory: one bit for each fork, which is a cell
 * whose two exits are both open. Everywhere else there is only one way to go. */
#pragma once

#include "games/snake/agents/cell-tree/lanes.h"

#define PLY_PLAN_MAX_FORKS (32 * (PLY_MEMORY_SLOTS - 1))

typedef struct {
  int n_forks;
  guint32 exits[PLY_MEMORY_SLOTS - 1]; /* PlyExit bits, the next fork's lowest */
} PlyPlan;

/* Adds a fork at the end. There must be room. */
void ply_plan_add(PlyPlan *plan, PlyExit exit);

/* The exit to take when those in `is_open` are open, or PLY_N_EXITS if the plan does not say. */
PlyExit ply_plan_take(PlyPlan *plan, const gboolean is_open[PLY_N_EXITS]);

/* Memory for the position in which the head has moved on to `head`. */
PlyMemory ply_plan_save(const PlyPlan *plan, const PlyGrid *grid, int head);

/* FALSE unless `memory` was saved for this position: after a meal, or another move, it was not. */
gboolean ply_plan_load(PlyPlan *plan, const PlyGrid *grid, const PlyMemory *memory);
