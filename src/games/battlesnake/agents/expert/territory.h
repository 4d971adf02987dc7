/* The Voronoi diagram on bitboards, between the snake that searches and all its rivals together.
 * Each side's territory grows by a ring a tick, and bodies melt from their tails. A side may wait
 * for a cell to come free, but only for as many ticks as it has cells to spend them in. It may
 * enter hazards for as many ticks as its health would last in them, and longer once it has food. */
#pragma once

#include "games/battlesnake/agents/expert/position.h"

/* Bodies melt for this many ticks. What lies further off is too uncertain to count on. */
#define PLY_TERRITORY_HORIZON 16

enum { PLY_MINE, PLY_THEIRS };

/* What one side gets to first. A cell that both get to together goes to the longer, or to both. */
typedef struct {
  int cells;
  int melted;      /* those of them that a body covers now */
  int rim;         /* along a wall */
  int harmful;     /* in a hazard */
  int food;        /* with food */
  int food_ring;   /* the ticks to the nearest of those, or 0 */
  int trapped_for; /* the ticks of the horizon that are left when it runs out of room, or 0 */
} PlyHolding;

typedef struct {
  PlyHolding sides[2];
  PlyCellSet cells[2];
} PlyBattleTerritory;

/* `lead` is the snake's length less that of its longest rival. */
void ply_territory_find(const PlyTerrain *terrain, const PlyBattlePosition *position, int lead,
                        PlyBattleTerritory *territory);
