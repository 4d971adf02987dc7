/* Grades a class beside the debugger, in which its failures open. */
#pragma once

#include "app/kit/context.h"

/* win.grade. Each debugger has one window, which goes with it. Closing it stops the grading and
 * keeps the rows. */
void ply_grading_add_actions(PlyContext *debugger);
