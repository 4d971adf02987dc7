/* One of the two games: its board or its tree, and its decision in a sentence. */
#pragma once

#include "app/kit/pair.h"
#include "app/kit/panel.h"

#define PLY_TYPE_SIDE_VIEW (ply_side_view_get_type())
G_DECLARE_FINAL_TYPE(PlySideView, ply_side_view, PLY, SIDE_VIEW, PlyPanel)

void ply_side_view_set_name(PlySideView *self, const char *name);

/* A player that builds no tree keeps its board. The layers' toggles take the place of the name. */
void ply_side_view_arrange(PlySideView *self, gboolean shows_tree, gboolean shows_layers);

PlyWish ply_side_view_wish(PlySideView *self);
