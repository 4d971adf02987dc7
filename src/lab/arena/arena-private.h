/* What the arena's files share: arena-plan.c lays the games out, arena-game.c plays one, and
 * arena.c runs them all. */
#pragma once

#include "base/spool.h"
#include "lab/arena/arena.h"

typedef struct {
  PlyPlayer *players[PLY_MAX_PLAYERS]; /* by side */
} PlyLineup;

struct PlyArena {
  PlyArenaPlan plan; /* with nothing borrowed left in it */
  const PlyGame *game;
  int n_sides;
  GArray *lineups; /* PlyLineup, for each board of each row */
  PlySpool *spool; /* the recordings kept, by index */

  GMutex lock;         /* over all below */
  GPtrArray *starts;   /* PlyScenario, by board: a position with no past */
  PlyResults *results; /* its games are in the order that they finished */
  guint *positions;    /* by index: 1 + where a game is in those results, or 0 */
};

/* Fills in `game`, `n_sides`, `lineups`, `starts` and `results`. */
gboolean ply_arena_lay_out(PlyArena *arena, const PlyArenaPlan *plan, GError **error);

/* Plays the game whose index `record` holds, and fills in the rest. With
 * `recording`, it is written down too. `is_watched` asks its bots for their drawings. */
gboolean ply_arena_play(PlyArena *arena, PlyGameRecord *record, PlyScenario **recording,
                        gboolean is_watched, GCancellable *cancellable, GError **error);

/* One tick of a random opening that decides nothing. FALSE if none is found. */
gboolean ply_arena_draw_opening(const PlyMatch *match, guint64 seed, PlyTick *tick);
