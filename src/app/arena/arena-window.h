/* The arena's window: a form, and the results of the games that it asks for. */
#pragma once

#include "app/kit/context.h"

/* win.arena opens it for the document's game. */
void ply_arena_add_actions(PlyContext *context);
