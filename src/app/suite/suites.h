/* Folders of tests that the program makes or ships. */
#pragma once

#include "app/window.h"

/* win.graded-suite, which opens the suite of the game on screen. */
void ply_suites_add_actions(PlyWindow *window);

/* Opens the sidebar on a folder of tests, and runs them against the watched player. */
void ply_suites_show(PlyWindow *window, GFile *folder);
