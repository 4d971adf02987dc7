/* What the agents of grid games put in their traces. Like the trace's own, these accept a NULL
 * trace. */
#pragma once

#include "games/grid/grid.h"
#include "model/trace/trace.h"

/* The node for a move into `cell`, which may be off the board. It has no score yet. */
PlyNode ply_grid_node(const PlyGrid *grid, guint32 parent, PlyMove move, int cell);

void ply_grid_trace_focus(PlyTrace *trace, const PlyGrid *grid, int cell);

/* Each returns what ply_trace_erase() takes. */
guint ply_grid_trace_tint(PlyTrace *trace, const PlyLayer *layer, const PlyGrid *grid, int cell,
                          PlyRole role);
/* `edge` is PLY_NO_MOVE for the middle of the cell. */
guint ply_grid_trace_number(PlyTrace *trace, const PlyLayer *layer, const PlyGrid *grid, int cell,
                            int number, PlyMove edge);
/* The way of a player's head along `moves`. */
guint ply_grid_trace_path(PlyTrace *trace, const PlyLayer *layer, const PlyGrid *grid, int seat,
                          const guint8 *moves, int count, PlyRole role);
