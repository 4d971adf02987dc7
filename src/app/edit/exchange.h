/* Positions on their way in and out as text: copy, paste, and export in a foreign format. */
#pragma once

#include "app/kit/context.h"

/* `menu` gains an item for each format that a game can write, shown during that game. */
void ply_exchange_add_actions(PlyContext *context, GMenu *menu);
