/* The controls inside a decision. It is a page of a GtkStack, and shows itself while inside. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_STEP_BAR (ply_step_bar_get_type())
G_DECLARE_FINAL_TYPE(PlyStepBar, ply_step_bar, PLY, STEP_BAR, PlyPanel)
