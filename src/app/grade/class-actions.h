/* win.grade and win.worksheet. */
#pragma once

#include "app/kit/context.h"

void ply_class_actions_add(PlyContext *context);
