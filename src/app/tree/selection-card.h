/* Says in words, and draws on the board, what the selected node, cell or option is about. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_SELECTION_CARD (ply_selection_card_get_type())
G_DECLARE_FINAL_TYPE(PlySelectionCard, ply_selection_card, PLY, SELECTION_CARD, PlyPanel)
