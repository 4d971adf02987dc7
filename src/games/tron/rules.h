/* Tron: trails stay, and the last player alive wins. Its state is a PlyGrid. */
#pragma once

#include "games/grid/grid.h"

enum {
  PLY_TRON_OWN_TRAIL = PLY_N_GRID_CAUSES,
  PLY_TRON_OTHER_TRAIL,
  PLY_TRON_HEAD_ON,
  PLY_TRON_FILLED,
};

/* Where the players are, in a search that does not keep them in a grid. */
typedef struct {
  int cells[PLY_GRID_MAX_PLAYERS]; /* PLY_NO_CELL for one that is out */
} PlyHeads;

PlyState *ply_tron_start(const PlySetup *setup, PlyRng *rng, GError **error);
gboolean ply_tron_is_fatal(const PlyState *state, int seat, PlyMove move);
PlyMoveSet ply_tron_move_set(const PlyState *state, int seat, gboolean only_safe);
void ply_tron_advance(PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS], PlyChance *chance);

/* How many free cells the player's head can reach. */
int ply_tron_count_room(const PlyGrid *grid, int seat);

/* Makes this position a start: a lone player has to fill `to_fill` cells from here. */
void ply_tron_set_goal(PlyGrid *grid, int to_fill);
