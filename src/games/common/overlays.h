/* The layers that floods and territories are drawn on, in any game of cells. */
#pragma once

#include "model/trace/trace.h"

extern const PlyLayer ply_regions_layer;
extern const PlyLayer ply_territories_layer, ply_front_layer, ply_arrivals_layer;

/* Gives `tint` the colour of whoever gets there first, or hatches it as part of the front. `seats`
 * has a bit for each of those. */
void ply_trace_owners(PlyTrace *trace, PlyShape tint, guint seats);

/* The strength of a region's tint. */
float ply_region_strength(const PlyState *state, int distance);
