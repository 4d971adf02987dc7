/* Says in words, and draws on the board, what the selected node, cell or option is about. */
#pragma once

#include "app/kit/panel.h"

G_DECLARE_FINAL_TYPE(PlySelectionCard, ply_selection_card, PLY, SELECTION_CARD, PlyPanel)
