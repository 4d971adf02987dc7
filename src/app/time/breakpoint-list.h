/* The scenario's breakpoints, with the means to add one. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_BREAKPOINT_LIST (ply_breakpoint_list_get_type())
G_DECLARE_FINAL_TYPE(PlyBreakpointList, ply_breakpoint_list, PLY, BREAKPOINT_LIST, PlyPanel)
