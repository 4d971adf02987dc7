/* One window: a session, and the panels that ui/window.ui lays out around it. */
#pragma once

#include "app/kit/context.h"

/* Shows a new one, on an example. The context is the window's. */
PlyContext *ply_window_open(GtkApplication *application);
