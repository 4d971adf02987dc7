/* Holds the window's board, as its "board" property. On win.beside, with a player as scenarios
 * write it, it shows next to that board what this player would decide there. "" closes it. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_BESIDE_PANEL (ply_beside_panel_get_type())
G_DECLARE_FINAL_TYPE(PlyBesidePanel, ply_beside_panel, PLY, BESIDE_PANEL, PlyPanel)
