/* How a snake stands to the others that are alive. */
#pragma once

#include "games/battlesnake/agents/agents.h"

/* Fills `rivals` with their seats, the nearest head first, and returns how many there are. */
int ply_battle_list_rivals(const PlyBattle *battle, int seat, int rivals[PLY_MAX_PLAYERS]);

/* In steps, as if nothing were in the way. */
int ply_battle_distance(const PlyBattle *battle, PlyCoord a, PlyCoord b);

/* Its length less that of the longest rival, or 0 if it has none. */
int ply_battle_lead(const PlyBattle *battle, int seat);

/* The rivals that are as long or longer, and can move into `cell` too. */
int ply_battle_count_threats(const PlyBattle *battle, int seat, PlyCoord cell);

static inline gboolean ply_battle_is_contested(const PlyBattle *battle, int seat, PlyCoord cell) {
  return ply_battle_count_threats(battle, seat, cell) > 0;
}
