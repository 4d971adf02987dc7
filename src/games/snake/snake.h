/* Snake as the program sees it: the game's table, and the parts of it that have their own files. */
#pragma once

#include "games/snake/agents/agents.h"

extern const PlyGame ply_snake_game;

extern const PlyEvent ply_snake_events[];
extern const PlyGoal ply_snake_goals[];
extern const PlyEditor ply_snake_editor;
extern const PlyFormat ply_snake_numbers;
extern const PlyPracticeSource ply_snake_practice;
extern const PlyWire ply_snake_wire;
void ply_snake_describe(const PlyState *state, int seat, PlyScene *scene);
