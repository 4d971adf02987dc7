/* The document's expectations, each with its live verdict. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_EXPECTATIONS_PANEL (ply_expectations_panel_get_type())
G_DECLARE_FINAL_TYPE(PlyExpectationsPanel, ply_expectations_panel, PLY, EXPECTATIONS_PANEL,
                     PlyPanel)
