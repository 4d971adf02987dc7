/* The state of the action win.status says what the window shows, for scripts and tests. */
#pragma once

#include "app/window.h"

void ply_status_add(PlyWindow *window);

/* Around work in the background: meanwhile the program does not exit, and is not "idle". */
void ply_status_hold(PlyWindow *window);
void ply_status_release(PlyWindow *window);
