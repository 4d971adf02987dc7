/* One turn of Battlesnake. docs/battlesnake.md gives the rules in words. */
#pragma once

#include "games/battlesnake/battle.h"

/* Why a snake died. */
enum {
  PLY_DIED_OF_WALL = 1,
  PLY_DIED_OF_HUNGER,
  PLY_DIED_OF_HAZARD,
  PLY_DIED_OF_OWN_BODY,
  PLY_DIED_OF_BODY,
  PLY_DIED_OF_HEAD,
};

enum { PLY_BATTLE_DEATH = 1 << 0, PLY_BATTLE_MEAL = 1 << 1 };

/* The health with which a snake that has `health` ends a move into `cell`; 0 if it dies there. */
int ply_battle_health_after(const PlyBattle *battle, int health, PlyCoord cell);

/* What the engine plays for a snake that gives no valid answer. */
PlyMove ply_battle_default_move(const PlyState *state, int seat);

/* The snake that `seat` has just run into, which may be itself; or PLY_NO_SEAT. */
int ply_battle_killer(const PlyBattle *battle, int seat);

/* For the game's table. The options are straight on, left and right, or all four moves for a snake
 * that has no neck to turn back into. A fatal move is one that kills however the others move on
 * the board, so a head-to-head is never fatal. */
int ply_battle_options(const PlyState *state, int seat, PlyMove moves[PLY_N_MOVES]);
gboolean ply_battle_is_fatal(const PlyState *state, int seat, PlyMove move);
void ply_battle_advance(PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS], PlyChance *chance);
