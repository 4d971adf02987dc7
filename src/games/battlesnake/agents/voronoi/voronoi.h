/* Who reaches each cell first: the board's Voronoi diagram, which the game's evaluation uses too.
 * The algorithm is in voronoi.c, and its flood in ../flood.c. */
#pragma once

#include "games/battlesnake/agents/flood.h"

/* The cells that a meal is worth. */
#define PLY_MEAL_CELLS 10

/* The cells as one snake sees them. Those that nobody reaches are left out. */
typedef struct {
  int mine, theirs;
  int tied; /* it gets there together with a snake of its own length */
} PlyClaims;

/* Counts one more cell, which has these `owners`. */
static inline void ply_claims_add(PlyClaims *claims, guint owners, int me) {
  if (owners == 1U << me)
    claims->mine++;
  else if (owners & 1U << me)
    claims->tied++;
  else
    claims->theirs++;
}

/* The seat `me` sets off by one of `steps`. It leaves the diagram in `flood`. */
PlyClaims ply_claims_find(PlyFlood *flood, const PlyBattle *battle, int me, PlyMoveSet steps);

void ply_battle_voronoi_choose(PlyFlood *flood, const PlyRequest *request, PlyDecision *decision);

extern const char *const ply_battle_voronoi_code[], *const ply_battle_voronoi_variables[];

/* The steps, in their order. They do nothing with no trace. */
void ply_battle_voronoi_trace_option(const PlyFlood *flood, const PlyRequest *request,
                                     const PlyDecision *decision, const PlyOption *option);
void ply_battle_voronoi_trace_choice(PlyFlood *flood, const PlyRequest *request,
                                     const PlyDecision *decision);
