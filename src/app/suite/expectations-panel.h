/* The document's expectations, each with its live verdict. */
#pragma once

#include "app/kit/panel.h"

G_DECLARE_FINAL_TYPE(PlyExpectationsPanel, ply_expectations_panel, PLY, EXPECTATIONS_PANEL,
                     PlyPanel)
