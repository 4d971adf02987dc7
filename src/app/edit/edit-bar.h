/* The tools for editing the board, which show while the context is "editing". The mouse and the
 * arrows then draw on the board. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_EDIT_BAR (ply_edit_bar_get_type())
G_DECLARE_FINAL_TYPE(PlyEditBar, ply_edit_bar, PLY, EDIT_BAR, PlyPanel)
