/* Folders of tests that the program makes or ships. */
#pragma once

#include "app/kit/context.h"

/* win.graded-suite, which opens the suite of the game on screen. */
void ply_suites_add_actions(PlyContext *context);

/* Opens the sidebar on a folder of tests, and runs them against the watched player. */
void ply_suites_show(PlyContext *context, GFile *folder);
