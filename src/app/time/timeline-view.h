/* The graph that scrubs through the recording, with the menu of values to plot on it. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_TIMELINE_VIEW (ply_timeline_view_get_type())
G_DECLARE_FINAL_TYPE(PlyTimelineView, ply_timeline_view, PLY, TIMELINE_VIEW, PlyPanel)
