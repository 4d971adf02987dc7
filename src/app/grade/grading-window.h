/* Grades a class beside the debugger, in which its failures open. */
#pragma once

#include "app/kit/context.h"

/* Each debugger has one, which goes with it. Closing it stops the grading and keeps the rows. */
void ply_grading_window_present(PlyContext *debugger);
