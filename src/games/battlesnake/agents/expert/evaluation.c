/* A weighted sum. The weights of a game with rivals began as a logistic regression on the expert's
 * own 11x11 duels. Those for hazards, constrictors and solo games were set by hand. */
#include "games/battlesnake/agents/expert/evaluation.h"

/* Weights are in sixteenths of a point. */
#define UNIT 16
/* Counts of cells and pieces are scaled to this board. */
#define USUAL_SIDE 11
#define USUAL_AREA (USUAL_SIDE * USUAL_SIDE)
/* The ticks that a snake with no food in its territory is taken to need for some. */
#define FORAGING_TICKS 20

/* Room matters more as the bodies, of `pieces` in all, fill the board. */
static int weigh_cells(const PlyTerrain *terrain, const PlyHolding *side, int pieces) {
  int per_cell = terrain->constricts ? 120
                 : terrain->is_solo  ? 64
                                     : 10 + 44 * pieces / MAX(terrain->n_harmless, pieces / 2 + 1);
  return (per_cell * (side->cells - 2 * side->harmful / 3) - 10 * side->melted) * 2 * USUAL_SIDE /
         (terrain->width + terrain->height);
}

/* Cells along a wall are where snakes get pinned. A head in the middle owns more cells than it can
 * keep, so its distance from there makes up for that. */
static int weigh_ground(const PlyTerrain *terrain, int rim, const PlyStretch *snake) {
  if (terrain->wraps || terrain->constricts)
    return 0;
  PlyCoord head = terrain->squares[snake->cell].at;
  int half_steps = ABS(2 * head.x + 1 - terrain->width) + ABS(2 * head.y + 1 - terrain->height);
  return (26 * half_steps - 36 * rim) * 2 * USUAL_SIDE / (terrain->width + terrain->height);
}

static int weigh_room(const PlyTerrain *terrain, const PlyHolding *side, const PlyStretch *snake,
                      int pieces) {
  int shortage = terrain->constricts ? 0 : MAX(0, snake->length - side->cells);
  return weigh_cells(terrain, side, pieces) - 170 * side->trapped_for - 70 * shortage;
}

static int weigh_hunger(const PlyHolding *side, const PlyStretch *snake) {
  int spare = snake->health - (side->food > 0 ? side->food_ring : FORAGING_TICKS);
  return -90 * MAX(0, 15 - spare);
}

/* Among hazards, health is what a snake spends to move about. */
static int weigh_food(const PlyTerrain *terrain, const PlyHolding *side, const PlyStretch *snake) {
  int nearness = side->food > 0 ? MAX(0, 12 - side->food_ring) : 0;
  return 55 * MIN(side->food, 4) + 28 * nearness + (terrain->damage > 0 ? 16 : 4) * snake->health +
         weigh_hunger(side, snake);
}

/* The first piece of a lead wins every head-to-head, and the next few keep it safe. */
static int weigh_lead(int lead) {
  return 170 * CLAMP(lead, -1, 1) + 300 * CLAMP(lead, -3, 3) + 220 * CLAMP(lead, -8, 8);
}

/* To last long, it eats as little as it can. */
static PlyAppraisal appraise_solo(const PlyTerrain *terrain, const PlyHolding *mine,
                                  const PlyStretch *me) {
  return (PlyAppraisal){weigh_room(terrain, mine, me, 0) / UNIT,
                        -4 * me->length * USUAL_AREA / terrain->nowhere,
                        weigh_hunger(mine, me) / UNIT};
}

/* What the snakes come to, apart from their territories. */
typedef struct {
  int n_rivals, pieces;
  const PlyStretch *longest; /* of the rivals; snake 0 if it has none */
} Field;

static Field survey_field(const PlyBattlePosition *position) {
  Field field = {0, position->snakes[0].length, &position->snakes[0]};
  PLY_EACH_SNAKE (snake, position->alive & ~1U) {
    const PlyStretch *rival = &position->snakes[snake];
    field.pieces += rival->length;
    if (field.n_rivals++ == 0 || rival->length > field.longest->length)
      field.longest = rival;
  }
  return field;
}

/* Several rivals count as one, with their mean room and the longest one's length and health. */
PlyAppraisal ply_appraise(const PlyTerrain *terrain, const PlyBattlePosition *position,
                          PlyBattleTerritory *territory) {
  /* By the number of rivals: 100 times its logarithm. */
  static const int crowding[PLY_MAX_PLAYERS] = {0, 0, 69, 110, 139, 161, 179, 195};
  const PlyHolding *mine = &territory->sides[PLY_MINE], *theirs = &territory->sides[PLY_THEIRS];
  const PlyStretch *me = &position->snakes[0];
  Field field = survey_field(position);
  int lead = me->length - field.longest->length;
  ply_territory_find(terrain, position, lead, territory);
  if (terrain->is_solo)
    return appraise_solo(terrain, mine, me);
  int room = weigh_room(terrain, mine, me, field.pieces) + weigh_ground(terrain, mine->rim, me) -
             weigh_room(terrain, theirs, field.longest, field.pieces) / field.n_rivals -
             weigh_ground(terrain, theirs->rim / field.n_rivals, field.longest);
  int food = terrain->constricts
                 ? 0
                 : weigh_food(terrain, mine, me) - weigh_food(terrain, theirs, field.longest);
  return (PlyAppraisal){room / UNIT, weigh_lead(lead) / UNIT, food / UNIT,
                        -crowding[field.n_rivals]};
}
