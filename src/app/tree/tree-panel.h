/* The search tree under the board, with its heading. It is the end child of a GtkPaned. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_TREE_PANEL (ply_tree_panel_get_type())
G_DECLARE_FINAL_TYPE(PlyTreePanel, ply_tree_panel, PLY, TREE_PANEL, PlyPanel)
