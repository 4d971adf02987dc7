/* The options of `arena`, and the arena that they ask for. */
#pragma once

#include "cli/input.h"
#include "cli/picture.h"
#include "lab/arena/arena.h"

typedef struct {
  PlyInput input;
  PlyPictureOptions picture;
  char *games, *jobs, *opening, *sweep, *shard, *keep_lost, *games_csv, *separator, *sprt, *require;
  GStrv entrants, entrant_bots, outputs;
  gboolean swap, json, merge;
} PlyArenaOptions;

void ply_arena_add_options(PlyArenaOptions *options, PlyCall *call);

/* Loads the call's files as boards. */
PlyArena *ply_arena_from_options(const PlyArenaOptions *options, GError **error);
