/* A Pong position as the lines of a scenario. */
#pragma once

#include "model/game.h"

extern const PlyKey ply_pong_keys[];

PlyState *ply_pong_read(const PlySetup *setup, PlyFields fields, PlyChance *chance, GError **error);
void ply_pong_write(const PlyState *state, GString *out);
