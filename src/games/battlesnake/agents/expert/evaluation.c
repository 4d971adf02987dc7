#include "games/battlesnake/agents/expert/evaluation.h"

#define USUAL_AREA 121

static int weigh_room(const PlyTerrain *terrain, const PlyHolding *side) {
  return (3 * side->cells - 2 * side->harmful) * USUAL_AREA / terrain->nowhere + 2 * side->near -
         20 * side->trapped_for;
}

static int weigh_food(const PlyHolding *side, int health) {
  int spare = health - (side->food > 0 ? side->food_ring : 20);
  return 8 * MIN(side->food, 4) + (side->food > 0 ? 12 - MIN(side->food_ring, 12) : 0) +
         health / 4 - 8 * MAX(0, 15 - spare);
}

PlyAppraisal ply_appraise(const PlyTerrain *terrain, const PlyBattlePosition *position,
                          PlyTerritory *territory) {
  /* By the number of rivals: 100 times its logarithm. */
  static const int crowding[PLY_MAX_PLAYERS] = {0, 0, 69, 110, 139, 161, 179, 195};
  const PlyStretch *me = &position->snakes[0], *longest = NULL;
  int n_rivals = 0;
  PLY_EACH_SNAKE (snake, position->alive & ~1U) {
    n_rivals++;
    if (longest == NULL || position->snakes[snake].length > longest->length)
      longest = &position->snakes[snake];
  }
  int lead = longest != NULL ? me->length - longest->length : 0;
  ply_territory_find(terrain, position, lead, territory);
  const PlyHolding *mine = &territory->sides[PLY_MINE], *theirs = &territory->sides[PLY_THEIRS];
  PlyAppraisal parts = {weigh_room(terrain, mine), 0, weigh_food(mine, me->health)};
  if (terrain->is_solo)
    return parts;
  parts.room -= weigh_room(terrain, theirs) / n_rivals;
  parts.food -= weigh_food(theirs, longest->health);
  parts.length = 20 * CLAMP(lead, -3, 3) + 20 * lead;
  parts.rivals = -crowding[n_rivals];
  return parts;
}
