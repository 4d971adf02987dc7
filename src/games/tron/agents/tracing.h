/* What the traces of Tron's agents have in common. All of it needs a trace that is not NULL. */
#pragma once

#include "games/grid/tracing.h"
#include "games/tron/agents/agents.h"

extern const PlyLayer ply_tron_line_layer;

/* Draws the line from the root of the trace's tree to its node `end`. */
void ply_tron_trace_line(PlyTrace *trace, const PlyGrid *grid, guint32 end);

/* The child of `parent` by `move` in the trace's tree, or 0. */
guint32 ply_tron_find_child(const PlyTrace *trace, guint32 parent, PlyMove move);

/* Gives `tie` as the reason, followed by how the order of the options broke it. */
void ply_tron_explain_tie(const PlyRequest *request, const PlyDecision *decision, const char *tie);

/* The reason for the move of a search `depth` ticks deep, in which a score of `win` or more is a
 * certain win, and its opposite a loss. `end` is the last node of the line that it expects. */
void ply_tron_explain_search(const PlyRequest *request, const PlyDecision *decision, int depth,
                             double win, guint32 end);
