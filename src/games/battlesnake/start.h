/* The standard map's start. */
#pragma once

#include "games/battlesnake/battle.h"

#define PLY_BATTLE_START_LENGTH 3

PlyState *ply_battle_start(const PlySetup *setup, PlyRng *rng, GError **error);
