/* Cuts the tree of a reply down to size. Nodes have the room first, and then their values, their
 * updates and their drawings. */
#pragma once

#include "bots/protocol/piece.h"

/* Appends to `out` what fits in `room` of the items in `list`, and to `losses` a sentence on each
 * thing that does not. */
void ply_tree_salvage(const PlyPart *tree, PlyJsonSpan list, gsize room, GString *out,
                      GPtrArray *losses);
