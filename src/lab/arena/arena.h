/* Many seeded games on all cores. Plan on one thread, run on any, and watch from any other:
 *
 *   PlyArena *arena = ply_arena_new(&plan, error);
 *   ply_arena_run(arena, cancellable, error);          // on a worker
 *   PlyResults *so_far = ply_arena_results(arena);     // at any time
 *   ply_arena_recording(arena, ply_results_game(so_far, n)->index, cancellable, error);
 */
#pragma once

#include "document/scenario.h"
#include "lab/arena/results.h"

#define PLY_ARENA_MAX_OPENING 1000
#define PLY_ARENA_MAX_ENTRANTS 64
#define PLY_ARENA_MAX_VALUES 200

/* How the lab, which knows nothing of processes, gets at a player whose agent is external. */
typedef struct {
  /* A new player like `bot`, with a process of its own. It is called on any thread, once a game.
   * `is_watched` says whether what the bot draws will be kept. */
  PlyPlayer *(*spawn)(const PlyPlayer *bot, const PlyGame *game, gboolean is_watched,
                      GError **error);
  /* What tables call it, such as its command. */
  char *(*name)(const PlyPlayer *bot);
  /* Whether its protocol has drawings. NULL means that none has. */
  gboolean (*can_draw)(const PlyPlayer *bot);
} PlyBotFactory;

/* Games start from the end of its main line, with its players, and use its seed, then the next,
 * and so on. Nobody is at the keyboard: the game's default agent stands in for a human. */
typedef struct {
  const char *name;
  const PlyScenario *scenario;
} PlyArenaBoard;

/* Adds to `files` the paths that `path` stands for: a file, itself; a folder, its scenarios or, if
 * it has none, its .txt and .map files. */
gboolean ply_arena_find_boards(const char *path, GPtrArray *files, GError **error);

/* Which games are written down as they are played. They go to a temporary file, not to memory.
 * Bots are asked to draw as they play only when all are kept. */
typedef enum { PLY_KEEP_NONE, PLY_KEEP_LOST, PLY_KEEP_ALL } PlyArenaKeep;

/* All of it is copied. What is not wanted stays zero. */
typedef struct {
  const PlyArenaBoard *boards; /* of one game, with the same number of players */
  guint n_boards;
  int n_games;   /* on each board, for each row */
  gboolean swap; /* plays each game again with players 1 and 2 in each other's seat */
  int opening;   /* seeded random safe moves before the players take over */

  /* A round-robin: each pair of these, in place of the boards' two players. */
  PlyPlayer *const *entrants;
  guint n_entrants;

  /* Or a sweep of a parameter over values: "1..8", "2..16:2", "0,1/3,1/2". */
  const char *parameter, *values;
  int swept_player; /* from 1; 0 for the first that has the parameter */

  int n_jobs;          /* 0 for one a core */
  int shard, n_shards; /* from 1 */
  const char *context; /* anything else on which shards must agree, such as the bots' timeout */
  PlyArenaKeep keep;
  const PlyBotFactory *bots; /* must outlive the arena; without it, games share each bot */

  /* Called after each game, on the thread that played it. */
  void (*progress)(guint done, guint total, gpointer data);
  gpointer progress_data;
} PlyArenaPlan;

typedef struct PlyArena PlyArena;

PlyArena *ply_arena_new(const PlyArenaPlan *plan, GError **error);
PlyArena *ply_arena_ref(PlyArena *arena);
void ply_arena_unref(PlyArena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyArena, ply_arena_unref)

/* A player that cannot decide (PLY_ERROR_AGENT) forfeits that game. Any other error, or
 * cancelling, stops the run and keeps the finished games; running again plays the rest. One thread
 * at a time may run an arena, while any may call the functions below. */
gboolean ply_arena_run(PlyArena *arena, GCancellable *cancellable, GError **error);

/* Plays again each distinct game of `results` that side 1 lost, this time with its bots' drawings,
 * and keeps that recording if it is the very same game. No result changes. */
gboolean ply_arena_draw_lost(PlyArena *arena, const PlyResults *results, GCancellable *cancellable,
                             GError **error);

/* Of this shard. */
guint ply_arena_count_done(PlyArena *arena);
guint ply_arena_count_total(const PlyArena *arena);

/* A copy of the results so far. */
PlyResults *ply_arena_results(PlyArena *arena);

/* Exactly the finished game with this index, opening at side 1's seat. A game that was not kept is
 * played again, which may take long, and is refused if it then goes another way. */
PlyScenario *ply_arena_recording(PlyArena *arena, guint index, GCancellable *cancellable,
                                 GError **error);
