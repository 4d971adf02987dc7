/* The window's actions that move through time, undo, and open its two main dialogs. */
#pragma once

#include "app/kit/context.h"

void ply_session_actions_add(PlyContext *context);
