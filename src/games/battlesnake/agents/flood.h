/* A breadth-first search that keeps time. Ring N holds the cells that a head can be in after N
 * ticks, so it may hold a body's cell if that piece has left by then. The flood also carries the
 * snake's health, and stops where that runs out. It supposes that no snake grows on the way. */
#pragma once

#include "games/battlesnake/agents/agents.h"

typedef struct {
  int free_at;  /* the first tick at which a head may enter */
  int ring;     /* the tick at which the first head gets there, or 0 */
  int health;   /* the most that it can have there, after any meal */
  int from;     /* the cell that first led there, or -1 in ring 1 */
  guint owners; /* a bit for each seat that is first; of those, only the longest count */
} PlyFloodCell;

/* Memory for boards of one size, and what the last flood left. Cells go by ply_battle_index(). */
typedef struct {
  const PlyBattle *battle;
  PlyFloodCell *cells;
  int (*neighbours)[4]; /* by cell and move; -1 is off the board */
  int *queue;           /* the cells reached, nearest first */
  int n_reached;
} PlyFlood;

PlyFlood *ply_flood_new(const PlyBattle *battle);
void ply_flood_free(PlyFlood *flood);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyFlood, ply_flood_free)

/* A flood takes three calls: clear, start for each snake that takes part, and spread. */
void ply_flood_clear(PlyFlood *flood, const PlyBattle *battle);
void ply_flood_start(PlyFlood *flood, int seat, PlyMoveSet steps);
void ply_flood_spread(PlyFlood *flood);
