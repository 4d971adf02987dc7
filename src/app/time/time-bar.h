/* The buttons that move through time, the tick, the score and the speed. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_TIME_BAR (ply_time_bar_get_type())
G_DECLARE_FINAL_TYPE(PlyTimeBar, ply_time_bar, PLY, TIME_BAR, PlyPanel)
