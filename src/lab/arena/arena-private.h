/* What the arena's files share: layout.c lays the games out, game.c plays one, arena.c runs all. */
#pragma once

#include "base/spool.h"
#include "lab/arena/arena.h"

typedef struct {
  PlyPlayer *players[PLY_MAX_PLAYERS]; /* by side */
} PlyLineup;

struct PlyArena {
  int opening, n_jobs;
  PlyArenaKeep keep;
  PlyProgress progress;
  GArray *lineups; /* PlyLineup, for each board of each row */
  PlySpool *spool; /* the recordings kept, by index */

  GMutex lock;         /* over all below */
  GPtrArray *starts;   /* PlyScenario, by board: a position with no past */
  PlyResults *results; /* its games are in the order that they finished */
  guint *positions;    /* by index: 1 + where a game is in those results, or 0 */
  guint n_wanted;      /* of this shard's games: all, until a sequential test decides */

  /* A sequential test takes whole batches in order, so that it stops at the same one on any number
   * of cores. Games past those that it has taken are no part of the results. */
  guint n_tested;
  PlyScores tested;
  GHashTable *seen; /* copies of their records, without the sides */
};

static inline PlyLineup *ply_arena_lineup(const PlyArena *arena, guint row, guint board) {
  return &g_array_index(arena->lineups, PlyLineup, row * arena->starts->len + board);
}

/* Fills in `lineups`, `starts` and `results`. */
gboolean ply_arena_lay_out(PlyArena *arena, const PlyArenaPlan *plan, GError **error);

/* Plays the game with this index. With `recording`, it is written down too. `is_watched` asks its
 * bots for their drawings. */
PlyGameRecord *ply_arena_play(PlyArena *arena, guint index, PlyScenario **recording,
                              gboolean is_watched, GCancellable *cancellable, GError **error);
