/* What the files of `hug` share. It is `cell-tree` with a second search: read hug.c. */
#pragma once

#include "games/snake/agents/cell-tree/cell-tree.h"
#include "games/snake/agents/search.h"

/* Its pseudo-code begins and ends as that of `cell-tree` does. These are the lines between. */
enum {
  PLY_HUG_DEADLINE = PLY_CELL_TREE_KEEP + 1,
  PLY_HUG_TAKE,
  PLY_HUG_TRY,
  PLY_HUG_KEEP_BEST,
  PLY_HUG_ADOPT,
  PLY_HUG_FALL_BACK
};
G_STATIC_ASSERT(PLY_HUG_FALL_BACK + 1 == PLY_CELL_TREE_LOST);

gboolean ply_hug_make_plan(const PlyRequest *request, PlyCellTreePlan *plan, guint64 *nodes);

/* Lists its layers, for a decision that may make no search. */
void ply_hug_trace_declare(PlyTrace *trace);

/* The steps before and after the search, and one open side of its way. All accept a NULL trace.
 * `first` holds the PlyMoves of the first plan. `ticks` is 0 if the search found no way. */
void ply_hug_trace_start(PlySnakeSearch *search, const GByteArray *first);
void ply_hug_trace_end(PlySnakeSearch *search, int deadline, int ticks);
void ply_hug_trace_side(const PlySnakeSearch *search, int cell, PlyMove side);
