/* win.practice and win.practise-position. */
#pragma once

#include "app/kit/context.h"

void ply_practice_add_actions(PlyContext *context);
