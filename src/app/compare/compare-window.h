/* Side by side: two players in the same seat of the same position, stepped together. */
#pragma once

#include "app/kit/context.h"

/* win.side-by-side opens it on the window's position, with the watched player and another, and
 * win.side-by-side-with with any two. It presents if the window does. */
void ply_compare_add_actions(PlyContext *context);
