/* What an arena is to play. The window's form and the command's options each fill one in. */
#pragma once

#include "base/progress.h"
#include "document/scenario.h"
#include "lab/arena/statistics/scores.h"

#define PLY_ARENA_USUAL_GAMES 100
#define PLY_ARENA_USUAL_MOST_GAMES 10000 /* for a sequential test */
#define PLY_ARENA_MAX_OPENING 1000
#define PLY_ARENA_MAX_ENTRANTS 64
#define PLY_ARENA_MAX_VALUES 200

/* Games start from the end of its main line, with its players, and use its seed, then the next,
 * and so on. Nobody is at the keyboard: the game's default agent stands in for a human. */
typedef struct {
  char *name;
  PlyScenario *scenario;
  char *path; /* NULL if no file holds it */
} PlyArenaBoard;

/* Which games are written down as they are played. They go to a temporary file, not to memory.
 * Bots are asked to draw as they play only when all are kept. */
typedef enum { PLY_KEEP_NONE, PLY_KEEP_LOST, PLY_KEEP_ALL } PlyArenaKeep;

/* It owns all that it points to, but for `data` and `cancellable`. What is not wanted stays zero or
 * empty. */
typedef struct {
  GArray *boards; /* PlyArenaBoard, of one game and with the same number of players */
  int n_games;    /* on each board, for each row */
  gboolean swap;  /* plays each game again with players 1 and 2 in each other's seat */
  int opening;    /* seeded random safe moves before the players take over */
  PlySprt sprt;   /* stops a duel once it decides; `n_games` is then the most */

  /* A round-robin: each pair of these, in place of the boards' two players. */
  GPtrArray *entrants;

  /* Or a sweep of a parameter over values: "1..8", "2..16:2", "0,1/3,1/2". */
  char *parameter, *values;
  int swept_player; /* from 1; 0 for the first that has the parameter */

  int n_jobs;          /* 0 for one a core */
  int shard, n_shards; /* from 1 */
  char *context;       /* anything else on which shards must agree, such as the bots' timeout */
  PlyArenaKeep keep;
  PlyProgress progress;      /* in games */
  GCancellable *cancellable; /* borrowed: stops the asking of a swept bot for its parameters */

  /* The rest is for ply_arena_plan_read_boards(). */
  GPtrArray *paths;    /* of files and folders */
  PlyArenaBoard start; /* the board where there is no path; files must be of its game */
  guint64 seed;        /* for every board */
  GPtrArray *players;  /* by seat, for every board; a seat past them has the default agent */
  /* If set, this gives each board its name and scenario, in place of the three above. */
  gboolean (*read_board)(PlyArenaBoard *board, gconstpointer data, GError **error);
  gconstpointer data;
} PlyArenaPlan;

PlyArenaPlan *ply_arena_plan_new(void);
void ply_arena_plan_free(PlyArenaPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyArenaPlan, ply_arena_plan_free)

/* Takes `scenario`. */
void ply_arena_plan_add_board(PlyArenaPlan *plan, const char *name, PlyScenario *scenario);

/* Adds a board for each file that the paths stand for, or one with no path if there are none.
 * A folder stands for its scenarios or, if it has none, for its .txt and .map files. */
gboolean ply_arena_plan_read_boards(PlyArenaPlan *plan, GCancellable *cancellable, GError **error);

static inline PlyArenaBoard *ply_arena_plan_board(const PlyArenaPlan *plan, guint index) {
  return &g_array_index(plan->boards, PlyArenaBoard, index);
}
