/* A tree in words: labels and descriptions. */
#pragma once

#include "render/tree/slots.h"

/* "≥ 33.3", or NULL if it has none. */
char *ply_slot_score_text(const PlyDiagram *diagram, guint32 slot);

/* "↓ ≥ 33.3". */
char *ply_slot_label(const PlyDiagram *diagram, guint32 slot);

/* The named values on show, as in "α 0" and "β +∞"; or NULL if it has none. */
char *ply_slot_values_text(const PlyDiagram *diagram, guint32 slot, const char *separator);

/* The same as a textbook sets them by a node, on lines of their own. */
char *ply_slot_values_block(const PlyDiagram *diagram, guint32 slot);

/* "MAX", "MIN" or "CHANCE"; or NULL. */
const char *ply_side_name(PlyNodeSide side);
/* The width that the longest of a tree's needs, in units. */
double ply_side_room(const PlyDiagram *diagram);

/* "+12", for the nodes under it. */
char *ply_fold_label(const PlyDiagram *diagram, guint32 slot);

/* "tick +3", or "tick +3 · MIN". */
char *ply_level_label(const PlyDiagram *diagram, guint level);
