/* Tron as the program sees it: the game's table, and the parts of it that have their own files. */
#pragma once

#include "games/tron/agents/agents.h"
#include "model/editor.h"
#include "model/evaluation.h"
#include "model/wire.h"

extern const PlyGame ply_tron_game;

extern const PlyEditor ply_tron_editor;
extern const PlyEvaluation ply_tron_evaluation;
extern const PlyFormat *const ply_tron_formats[];
extern const PlyPracticeSource ply_tron_practice;
extern const PlyWire ply_tron_wire;
void ply_tron_describe(const PlyState *state, int seat, PlyScene *scene);
