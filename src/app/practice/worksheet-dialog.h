/* win.worksheet. */
#pragma once

#include "app/kit/context.h"

void ply_worksheet_add_actions(PlyContext *context);
