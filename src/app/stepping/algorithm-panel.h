/* The pseudo-code with the line being run, above the variables and the queue. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_ALGORITHM_PANEL (ply_algorithm_panel_get_type())
G_DECLARE_FINAL_TYPE(PlyAlgorithmPanel, ply_algorithm_panel, PLY, ALGORITHM_PANEL, PlyPanel)
