/* Battlesnake's agents. A new one needs no header but this. */
#pragma once

#include "games/battlesnake/rules.h"
#include "model/agent.h"

/* Ends with NULL. */
extern const PlyAgent *const ply_battle_agents[];

/* Where the move takes a snake's head, which may be off the board. */
static inline PlyCoord ply_battle_target(const PlyBattle *battle, int seat, PlyMove move) {
  return ply_battle_step(battle, ply_battle_head(battle, seat), move);
}
