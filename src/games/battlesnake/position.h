/* A position as a scenario holds it: a picture, then a few lines for each snake. Whatever a picture
 * cannot show, such as a body with a gap, is a list of cells. */
#pragma once

#include "games/battlesnake/battle.h"

/* By PlyMove: a piece points at the next one towards its head. */
#define PLY_BATTLE_ARROWS "^>v<"

extern const PlyKey ply_battle_keys[];

PlyState *ply_battle_read(const PlySetup *setup, PlyFields fields, PlyChance *chance,
                          GError **error);
void ply_battle_write(const PlyState *state, GString *out);
