/* win.grade and win.worksheet. */
#pragma once

#include "app/window.h"

void ply_class_actions_add(PlyWindow *window);
