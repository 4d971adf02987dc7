/* The parts of Battlesnake's table, each from the file of its name. */
#pragma once

#include "games/battlesnake/rules.h"
#include "model/editor.h"
#include "model/wire.h"

extern const PlyEditor ply_battle_editor;
extern const PlyEvaluation ply_battle_evaluation;
extern const PlyWire ply_battle_wire;

/* scene.c */
void ply_battle_describe(const PlyState *state, int seat, PlyScene *scene);
PlyPoint ply_battle_locate(const PlyState *state, int seat, PlyMove move);
