/* The picture of the search tree, with its camera. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_TREE_VIEW (ply_tree_view_get_type())
G_DECLARE_FINAL_TYPE(PlyTreeView, ply_tree_view, PLY, TREE_VIEW, PlyPanel)

/* Takes the keys, and selects the root unless a node is selected. */
void ply_tree_view_enter(PlyTreeView *self);
