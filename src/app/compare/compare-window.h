/* Side by side: two players in the same seat of the same position, stepped together. */
#pragma once

#include "app/kit/context.h"

/* win.side-by-side opens it with the watched player and another. */
void ply_compare_add_actions(PlyContext *context);

/* Opens it on the window's position and watched seat. It presents if the window does. */
void ply_compare_open(PlyContext *context, PlyPlayer *left, PlyPlayer *right);
