/* A toggle for each of the scene's layers, and their legend. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_LAYER_BAR (ply_layer_bar_get_type())
G_DECLARE_FINAL_TYPE(PlyLayerBar, ply_layer_bar, PLY, LAYER_BAR, PlyPanel)
