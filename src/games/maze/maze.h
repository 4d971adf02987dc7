/* The parts of the maze's table, a file each. */
#pragma once

#include "games/maze/rules.h"
#include "model/editor.h"
#include "model/wire.h"

extern const PlyGame ply_maze_game;

PlyState *ply_maze_start(const PlySetup *setup, PlyRng *rng, GError **error);

PlyState *ply_maze_read(const PlySetup *setup, PlyFields fields, PlyChance *chance, GError **error);
void ply_maze_write(const PlyState *state, GString *out);
extern const PlyWire ply_maze_wire;

void ply_maze_describe(const PlyState *state, int seat, PlyScene *scene);

extern const PlyEditor ply_maze_editor;
extern const PlyPracticeSource ply_maze_practice;
extern const PlyFormat *const ply_maze_formats[];
