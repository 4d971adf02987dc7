/* The decision's learning curve, as far as the step on show. */
#pragma once

#include "app/kit/panel.h"
#include "render/split.h"

#define PLY_TYPE_CURVE_PANEL (ply_curve_panel_get_type())
G_DECLARE_FINAL_TYPE(PlyCurvePanel, ply_curve_panel, PLY, CURVE_PANEL, PlyPanel)

/* NULL unless the decision on screen has one. */
const PlyCurve *ply_session_curve(PlySession *session);

PlyWish ply_curve_panel_wish(PlyCurvePanel *self);
