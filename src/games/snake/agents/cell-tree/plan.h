/* A way along the lanes, small enough for an agent's memory: one bit for each fork, which is a cell
 * whose two exits are both open. Everywhere else there is only one way to go. */
#pragma once

#include "games/snake/agents/agents.h"
#include "games/snake/agents/cell-tree/lanes.h"

#define PLY_CELL_TREE_MAX_FORKS (32 * (PLY_MEMORY_SLOTS - 1))

typedef struct {
  int n_forks;
  guint32 exits[PLY_MEMORY_SLOTS - 1]; /* PlyCellTreeExit bits, the next fork's lowest */
} PlyCellTreePlan;

/* Adds a move to a plan that ends where the lanes' snake stands. FALSE if the exit is closed, or
 * the plan has no room for a fork. */
gboolean ply_cell_tree_plan_extend(PlyCellTreePlan *plan, const PlyCellTreeLanes *lanes,
                                   PlyCellTreeExit exit);

/* The exit to take when those in `is_open` are open. PLY_LANES_N_EXITS if the plan does not say. */
PlyCellTreeExit ply_cell_tree_plan_take(PlyCellTreePlan *plan,
                                        const gboolean is_open[PLY_LANES_N_EXITS]);

/* Plays `plan` out on `lanes`, and returns its PlyMoves. */
GByteArray *ply_cell_tree_plan_unfold(PlyCellTreePlan plan, PlyCellTreeLanes *lanes);

/* Memory for the position in which the head has moved on to `head`. */
PlyMemory ply_cell_tree_plan_save(const PlyCellTreePlan *plan, const PlyGrid *grid, int head);

/* FALSE unless `memory` was saved for this position: after a meal, or another move, it was not. */
gboolean ply_cell_tree_plan_load(PlyCellTreePlan *plan, const PlyGrid *grid,
                                 const PlyMemory *memory);
