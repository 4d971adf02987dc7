#include "games/battlesnake/agents/flood.h"

PlyFlood *ply_flood_new(const PlyBattle *battle) {
  int area = ply_battle_area(battle);
  PlyFlood *flood = g_new0(PlyFlood, 1);
  flood->cells = g_new(PlyFloodCell, area);
  flood->neighbours = g_malloc_n(area, sizeof *flood->neighbours);
  flood->queue = g_new(int, area);
  for (int cell = 0; cell < area; cell++)
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
      PlyCoord next = ply_battle_step(battle, ply_battle_coord(battle, cell), move);
      flood->neighbours[cell][move] =
          ply_battle_contains(battle, next.x, next.y) ? ply_battle_index(battle, next) : -1;
    }
  return flood;
}

void ply_flood_free(PlyFlood *flood) {
  g_free(flood->cells);
  g_free(flood->neighbours);
  g_free(flood->queue);
  g_free(flood);
}

/* The last piece leaves at tick 1, the one before it at tick 2, and so on. A stacked tail is
 * several pieces in one cell. A constrictor grows at once, so only its last piece ever leaves. */
static void time_body(PlyFlood *flood, int seat) {
  const PlyBattle *battle = flood->battle;
  const PlyCoord *body = ply_battle_body(battle, seat);
  for (int i = battle->snakes[seat].length - 1, tick = 1; i >= 0; i--, tick++) {
    PlyFloodCell *cell = &flood->cells[ply_battle_index(battle, body[i])];
    cell->free_at = tick > 1 && ply_battle_constricts(battle) ? G_MAXINT : MAX(cell->free_at, tick);
  }
}

void ply_flood_clear(PlyFlood *flood, const PlyBattle *battle) {
  flood->battle = battle;
  flood->n_reached = 0;
  memset(flood->cells, 0, ply_battle_area(battle) * sizeof *flood->cells);
  for (int seat = 0; seat < battle->state.n_players; seat++)
    if (ply_battle_is_alive(battle, seat))
      time_body(flood, seat);
}

static inline int health_after(const PlyBattle *battle, int health, int cell) {
  PlyTile tile = battle->tiles[cell];
  int left = tile.has_food || tile.hazards > 0
                 ? ply_battle_health_after(battle, health, ply_battle_coord(battle, cell))
                 : health - 1;
  return left > 0 && ply_battle_constricts(battle) ? PLY_FULL_HEALTH : left;
}

static inline int length_of(const PlyFlood *flood, guint owners) {
  return flood->battle->snakes[__builtin_ctz(owners)].length;
}

/* First come, owns. Of those that come in the same ring, the longest does, as in a head-to-head. */
static inline void reach(PlyFlood *flood, int index, int from, const PlyFloodCell *before) {
  int ring = before->ring + 1;
  if (index < 0)
    return;
  PlyFloodCell *cell = &flood->cells[index];
  if (ring < cell->free_at || (cell->ring != 0 && cell->ring < ring))
    return;
  int health = health_after(flood->battle, before->health, index);
  if (health == 0)
    return;
  int lead =
      cell->ring == 0 ? 1 : length_of(flood, before->owners) - length_of(flood, cell->owners);
  if (cell->ring == 0) {
    flood->queue[flood->n_reached++] = index;
    cell->ring = ring;
    cell->from = from;
  }
  if (lead >= 0) {
    cell->owners = before->owners | (lead == 0 ? cell->owners : 0);
    cell->health = MAX(health, lead == 0 ? cell->health : 0);
  }
}

void ply_flood_start(PlyFlood *flood, int seat, PlyMoveSet steps) {
  const PlyBattle *battle = flood->battle;
  int head = ply_battle_index(battle, ply_battle_head(battle, seat));
  PlyFloodCell now = {.health = battle->snakes[seat].health, .owners = 1U << seat};
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    if (ply_moves_have(steps, move))
      reach(flood, flood->neighbours[head][move], -1, &now);
}

void ply_flood_spread(PlyFlood *flood) {
  for (int front = 0; front < flood->n_reached; front++) {
    int cell = flood->queue[front];
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
      reach(flood, flood->neighbours[cell][move], cell, &flood->cells[cell]);
  }
}
