/* Pong as the program sees it: the game's table, and the parts of it that have their own files. */
#pragma once

#include "games/pong/agents/agents.h"

extern const PlyGame ply_pong_game;

extern const PlyEvent ply_pong_events[];
extern const PlyGoal ply_pong_goals[];
extern const PlyEditor ply_pong_editor;
extern const PlyJudge ply_pong_judge;
extern const PlyWire ply_pong_wire;
extern const PlyKey ply_pong_keys[];

PlyState *ply_pong_read(const PlySetup *setup, PlyFields fields, PlyChance *chance, GError **error);
void ply_pong_write(const PlyState *state, GString *out);
