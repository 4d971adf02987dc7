/* The state of the action win.status says what the window shows, for scripts and tests. */
#pragma once

#include "app/kit/context.h"

void ply_status_add(PlyContext *context);
