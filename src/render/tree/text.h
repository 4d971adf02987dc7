/* A tree in words: labels, descriptions, and Graphviz's language. */
#pragma once

#include "render/tree/slots.h"

/* "↓ ≥ 33.3". */
char *ply_slot_label(const PlyDiagram *diagram, guint32 slot);
/* "tick 3", or "tick 3 · min". */
char *ply_level_label(const PlyDiagram *diagram, guint level);
