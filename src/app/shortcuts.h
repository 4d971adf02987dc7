/* The keys, in one table that serves both the window and its list of shortcuts. */
#pragma once

#include "app/kit/context.h"

void ply_shortcuts_add(PlyContext *context);
