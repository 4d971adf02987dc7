/* What the files of `cell-tree` share. Read cell-tree.c first, then planner.c. */
#pragma once

#include "games/snake/agents/cell-tree/plan.h"

/* The lines of the pseudo-code. */
enum {
  PLY_CELL_TREE_KEEP,
  PLY_CELL_TREE_SEARCH,
  PLY_CELL_TREE_TAKE,
  PLY_CELL_TREE_SPREAD,
  PLY_CELL_TREE_ADOPT,
  PLY_CELL_TREE_DETOUR,
  PLY_CELL_TREE_DONE,
  PLY_CELL_TREE_LOST,
  PLY_CELL_TREE_PLAY
};

/* FALSE if it finds no plan that leaves every block reachable. It begins the trace's reason. */
typedef gboolean (*PlyCellTreePlanner)(const PlyRequest *request, PlyCellTreePlan *plan,
                                       guint64 *nodes);

gboolean ply_cell_tree_choose(const PlyRequest *request, PlyCellTreePlanner make_plan,
                              PlyDecision *decision, GError **error);

gboolean ply_cell_tree_make_plan(const PlyRequest *request, PlyCellTreePlan *plan, guint64 *nodes);

/* The first and last steps, which do nothing with no trace. `plan` is NULL if there is none. */
void ply_cell_tree_trace_start(const PlyRequest *request);
void ply_cell_tree_trace_play(const PlyRequest *request, const PlyDecision *decision,
                              const PlyCellTreePlan *plan, gboolean is_new);
