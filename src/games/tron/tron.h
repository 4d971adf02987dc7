/* Tron: trails stay, and the last player alive wins. Its state is a PlyGrid. */
#pragma once

#include "games/grid/grid.h"
#include "model/agent.h"
#include "model/editor.h"

extern const PlyGame ply_tron_game;
extern const PlyEditor ply_tron_editor;
extern const PlyAgent *const ply_tron_agents[];

extern const PlyAgent ply_flood_fill_agent, ply_voronoi_agent, ply_minimax_agent, ply_expert_agent;

/* Two ways to the same scores. The second is quicker, but leaves no trace, and changes nothing and
 * returns FALSE on a board that does not suit it. */
void ply_flood_fill_by_queue(const PlyRequest *request, PlyDecision *decision);
gboolean ply_flood_fill_by_bits(const PlyRequest *request, PlyDecision *decision);

enum {
  PLY_TRON_OWN_TRAIL = PLY_N_GRID_CAUSES,
  PLY_TRON_OTHER_TRAIL,
  PLY_TRON_HEAD_ON,
  PLY_TRON_FILLED,
};

PlyState *ply_tron_start(const PlySetup *setup, PlyRng *rng, GError **error);
gboolean ply_tron_is_fatal(const PlyState *state, int seat, PlyMove move);
void ply_tron_advance(PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS], PlyChance *chance);
void ply_tron_describe(const PlyState *state, int seat, PlyScene *scene);

/* How many free cells the player's head can reach. */
int ply_tron_count_room(const PlyGrid *grid, int seat);

/* Makes this position a start: a lone player has to fill `to_fill` cells from here. */
void ply_tron_set_goal(PlyGrid *grid, int to_fill);
