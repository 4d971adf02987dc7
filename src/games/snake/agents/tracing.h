/* What Snake's agents put in their traces. Like the trace's own, these accept a NULL trace. */
#pragma once

#include "games/snake/agents/agents.h"

extern const PlyLayer ply_snake_path_layer;

/* The node for a move into `cell`, which may be off the board. It has no score yet. */
PlyNode ply_snake_node(const PlyGrid *grid, guint32 parent, PlyMove move, int cell);

void ply_snake_trace_focus(PlyTrace *trace, const PlyGrid *grid, int cell);

/* Each returns what ply_trace_erase() takes. */
guint ply_snake_trace_tint(PlyTrace *trace, const PlyLayer *layer, const PlyGrid *grid, int cell,
                           PlyRole role);
/* `edge` is PLY_NO_MOVE for the middle of the cell. */
guint ply_snake_trace_number(PlyTrace *trace, const PlyLayer *layer, const PlyGrid *grid, int cell,
                             int number, PlyMove edge);
/* The head's way along `moves`. */
guint ply_snake_trace_path(PlyTrace *trace, const PlyLayer *layer, const PlyGrid *grid,
                           const PlyMove *moves, int count, PlyRole role);
