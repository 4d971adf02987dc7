/* What flood-fill's files share. The algorithm is in flood-fill.c, and its flood in ../flood.c. */
#pragma once

#include "games/battlesnake/agents/flood.h"

/* What lies behind one option. */
typedef struct {
  int count;   /* the cells that its flood reaches */
  int threats; /* the heads that could meet it there, and are not shorter */
  int room;    /* that count, as far as it is of use */
  int food;    /* the cell of the nearest food that it reaches, or -1 */
  int health;  /* left on reaching that; with no food, less than 0 by what a hazard takes */
} PlyOutlook;

/* Leaves the option's flood in `flood`. */
PlyOutlook ply_outlook_of(PlyFlood *flood, const PlyRequest *request, PlyMove move);

/* A cell of room is worth a whole health. */
static inline int ply_outlook_score(PlyOutlook outlook) {
  return PLY_FULL_HEALTH * outlook.room + outlook.health;
}

void ply_battle_flood_fill_choose(PlyFlood *flood, const PlyRequest *request,
                                  PlyDecision *decision);

extern const char *const ply_battle_flood_fill_code[], *const ply_battle_flood_fill_variables[];

/* The steps, in their order. They do nothing with no trace. */
void ply_battle_flood_fill_trace_option(const PlyFlood *flood, const PlyRequest *request,
                                        const PlyDecision *decision, const PlyOption *option,
                                        PlyOutlook outlook);
void ply_battle_flood_fill_trace_choice(PlyFlood *flood, const PlyRequest *request,
                                        const PlyDecision *decision);
