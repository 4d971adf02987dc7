/* An arena as the user asks for it, which a worker can turn into one. */
#pragma once

#include "lab/arena/arena.h"

typedef struct {
  PlyScenario *start; /* the board, unless there are paths */
  char *start_name;
  GPtrArray *paths;   /* of files and folders */
  GPtrArray *players; /* by seat, or the entrants */
  gboolean is_round_robin;
  char *parameter, *values; /* NULL but in a sweep */
  int swept_player;         /* from 1 */
  int n_games, opening;
  gboolean swap;
  guint64 seed;
} PlyArenaRequest;

PlyArenaRequest *ply_arena_request_new(void);
void ply_arena_request_free(PlyArenaRequest *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyArenaRequest, ply_arena_request_free)

/* Reads the files. `command` gets the shell command that plays the same games, and `notices`
 * a line for each file that has a notice. */
PlyArena *ply_arena_request_plan(const PlyArenaRequest *request, char **command, GString *notices,
                                 GCancellable *cancellable, GError **error);

/* `files` are the boards that were read, if any. `first` is the first board. */
char *ply_arena_request_command(const PlyArenaRequest *request, const GPtrArray *files,
                                const PlyScenario *first);
