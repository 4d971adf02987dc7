/* Holds the window's board, as its "board" property. On win.beside, with a player as scenarios
 * write it, it shows next to that board what this player would decide there. "" closes it. */
#pragma once

#include "app/kit/pair.h"
#include "app/kit/panel.h"

G_DECLARE_FINAL_TYPE(PlyBesidePanel, ply_beside_panel, PLY, BESIDE_PANEL, PlyPanel)

/* For its one board, or its two. */
PlyWish ply_beside_panel_wish(PlyBesidePanel *self);
gboolean ply_beside_panel_is_comparing(PlyBesidePanel *self);
