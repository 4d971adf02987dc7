/* The search tree, with its heading. */
#pragma once

#include "app/kit/pair.h"
#include "app/kit/panel.h"

G_DECLARE_FINAL_TYPE(PlyTreePanel, ply_tree_panel, PLY, TREE_PANEL, PlyPanel)

/* The room that suits the tree on show. FALSE if that is a guess, since it is yet to be laid out.
 */
gboolean ply_tree_panel_wish(PlyTreePanel *self, PlyWish *wish);

/* These give the keys to the tree, and to the entry that finds nodes. */
void ply_tree_panel_enter(PlyTreePanel *self);
void ply_tree_panel_find(PlyTreePanel *self);
