/* One of the two games: its board or its tree, and its decision in a sentence. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_LANE_VIEW (ply_lane_view_get_type())
G_DECLARE_FINAL_TYPE(PlyLaneView, ply_lane_view, PLY, LANE_VIEW, PlyPanel)

void ply_lane_view_set_name(PlyLaneView *self, const char *name);

/* A player that builds no tree keeps its board. */
void ply_lane_view_show_tree(PlyLaneView *self, gboolean shows_tree);
/* Their toggles take the place of the name. */
void ply_lane_view_show_layers(PlyLaneView *self, gboolean shows_layers);
