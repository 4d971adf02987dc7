/* What cell-tree.c, the algorithm, needs of cell-tree-trace.c. */
#pragma once

#include "games/snake/agents/cell-tree/plan.h"

/* Where a move comes from. */
typedef enum {
  PLY_CELL_TREE_PLAN_KEPT,
  PLY_CELL_TREE_PLAN_NEW,
  PLY_CELL_TREE_PLAN_NONE
} PlyCellTreePlanSource;

/* The blocks, their lanes, and the tree that the body makes of them. */
void ply_cell_tree_draw_blocks(const PlyGrid *grid, PlyTrace *trace);

/* Draws `plan` from the head, and says why its first move is played. */
void ply_cell_tree_explain(const PlyGrid *grid, PlyCellTreePlan plan, PlyCellTreePlanSource source,
                           const PlyDecision *decision, PlyTrace *trace);
