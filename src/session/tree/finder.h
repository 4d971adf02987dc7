/* Finds the nodes of a diagram that meet a condition, such as `score > 10 and depth = 4`. */
#pragma once

#include "render/tree/diagram.h"

/* The PlyNames that a condition about this tree's nodes may use. They borrow from the tree. */
GArray *ply_node_names(const PlyTree *tree);

/* Marks them as they stand at `moment`, and gives their number in `count`. */
gboolean ply_find_nodes(PlyDiagram *diagram, const PlyMoment *moment, const char *condition,
                        guint32 *count, GError **error);

/* Marks those that reach a cell, and returns their number. */
guint32 ply_find_nodes_at(PlyDiagram *diagram, int x, int y);
