/* New Assignment…, and Pack an Assignment… for one that has been edited. */
#pragma once

#include "app/kit/context.h"

void ply_assignment_add_actions(PlyContext *context);
