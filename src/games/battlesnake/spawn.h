/* What the map does after a turn: new food, and hazards that come and go.
 *
 * A draw is a tick and a quark for the changes at that tick, such as "food 3,4 hazard 0,0-0,10".
 * While the script has a draw to come, the ticks before it are quiet. So a recorded game, on any
 * map, replays exactly, and a branch of it meets the same food and hazards. */
#pragma once

#include "games/battlesnake/battle.h"

#define PLY_SPAWN_KEY "spawn"

void ply_battle_spawn(PlyBattle *battle, PlyChance *chance);

/* Puts one food on a cell that suits it, if there is any. */
void ply_battle_drop_food(PlyBattle *battle, PlyRng *rng);

/* The draw that gives `before` the food and hazards of `after`, at its own tick. */
PlyDraw ply_spawn_between(const PlyBattle *before, const PlyBattle *after);

/* Whether a quiet tick would end with other tiles than these, so that they need a draw. */
gboolean ply_battle_lacks_food(const PlyBattle *battle);

/* For the game's table. */
gboolean ply_spawn_check(const PlyState *state, PlyDraw draw, GError **error);
extern const PlyDrawSyntax ply_spawn_syntax;
