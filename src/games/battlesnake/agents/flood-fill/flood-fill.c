/* Flood-fill for snakes: first have room enough, then get to food in the best health. */
#include "games/battlesnake/agents/flood-fill/flood-fill.h"

#include "games/battlesnake/agents/rivals.h"

/* A snake needs no more room than this, unless it is a constrictor and will fill all that it has.
 */
static int enough_room(const PlyBattle *battle, int seat) {
  return ply_battle_constricts(battle) ? G_MAXINT : 2 * battle->snakes[seat].length;
}

/* The health with which the snake gets to a cell, just before it eats there. */
static int health_on_reaching(const PlyFlood *flood, int seat, int cell) {
  if (flood->cells[cell].ring == 1)
    return flood->battle->snakes[seat].health - 1;
  int health = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int before = flood->neighbours[cell][move];
    if (before >= 0 && flood->cells[before].ring == flood->cells[cell].ring - 1)
      health = MAX(health, flood->cells[before].health - 1);
  }
  return health;
}

/* The nearest, or -1. */
static int find_food(const PlyFlood *flood) {
  for (int i = 0; !ply_battle_constricts(flood->battle) && i < flood->n_reached; i++)
    if (flood->battle->tiles[flood->queue[i]].has_food)
      return flood->queue[i];
  return -1;
}

PlyOutlook ply_outlook_of(PlyFlood *flood, const PlyRequest *request, PlyMove move) {
  const PlyBattle *battle = ply_battle_of(request->state);
  int seat = request->seat, health = battle->snakes[seat].health;
  PlyCoord target = ply_battle_target(battle, seat, move);
  ply_flood_clear(flood, battle);
  ply_flood_start(flood, seat, PLY_MOVE_BIT(move)); /* put its cell in the queue */
  ply_flood_spread(flood);                          /* count each cell that is free in time */

  PlyOutlook outlook = {flood->n_reached, ply_battle_count_threats(battle, seat, target)};
  outlook.room = MIN(outlook.count, enough_room(battle, seat));
  outlook.room >>= outlook.threats; /* halve it for each dangerous head */
  outlook.food = find_food(flood);
  outlook.health = outlook.food >= 0
                       ? health_on_reaching(flood, seat, outlook.food)
                       : MIN(0, ply_battle_health_after(battle, health, target) - (health - 1));
  return outlook;
}

void ply_battle_flood_fill_choose(PlyFlood *flood, const PlyRequest *request,
                                  PlyDecision *decision) {
  for (int i = 0; i < decision->n_options; i++) { /* for each option */
    PlyOption *option = &decision->options[i];
    PlyOutlook outlook =
        option->fatal ? (PlyOutlook){0} : ply_outlook_of(flood, request, option->move);
    option->score = ply_outlook_score(outlook);
    ply_battle_flood_fill_trace_option(flood, request, decision, option, outlook);
    decision->nodes += outlook.count;
  }
  /* play the highest; first if tied */
  decision->turn.move = ply_decision_first_of(decision, ply_decision_top(decision));
}
