/* The keys, in one table that serves both the window and its list of shortcuts. */
#pragma once

#include "app/window.h"

/* A widget with this CSS class gets the arrows, Home, End and Space while it has the focus. */
#define PLY_TAKES_ARROWS "takes-arrows"
/* The class of a slider that leaves these two keys to the window. */
#define PLY_LEAVES_UP_AND_DOWN "leaves-up-and-down"

void ply_shortcuts_add(PlyWindow *window);
