/* Grades a class beside the debugger, in which its failures open. */
#pragma once

#include "app/kit/context.h"

#define PLY_TYPE_GRADING_WINDOW (ply_grading_window_get_type())
G_DECLARE_FINAL_TYPE(PlyGradingWindow, ply_grading_window, PLY, GRADING_WINDOW, AdwWindow)

/* Each debugger has one, which goes with it. Closing it stops the grading and keeps the rows. */
void ply_grading_window_present(PlyContext *debugger);
