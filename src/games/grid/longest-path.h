/* How long can a head go on without crossing its own path? A bound from above, and a path from
 * below: where the two meet, the answer is proven. Each cell that is visited costs one node. */
#pragma once

#include "games/grid/grid.h"
#include "model/judge.h"

#define PLY_LONGEST_PATH_FAR G_MAXINT

typedef struct PlyBoundFrame PlyBoundFrame;
typedef struct PlyFillFrame PlyFillFrame;

typedef struct {
  guint8 *blocked; /* by cell; change it freely between calls */
  int n_cells;
  int offsets[4]; /* by move */
  PlyEffort *effort;
  int *queue;      /* the cells that the last spread reached, nearest first */
  guint8 *path;    /* the moves that the last fill found */
  guint32 clock;   /* counts the cells that bounds have visited */
  guint32 *visits; /* by cell: the clock at its last visit */
  PlyBoundFrame *bound_stack;
  PlyFillFrame *fill_stack;
} PlyLongestPath;

/* Every cell of `grid` that is not free is blocked. */
PlyLongestPath *ply_longest_path_new(const PlyGrid *grid, PlyEffort *effort);
void ply_longest_path_free(PlyLongestPath *paths);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyLongestPath, ply_longest_path_free)

/* Gives each cell its distance from the nearest of `heads`, or PLY_LONGEST_PATH_FAR. Returns how
 * many were reached, the heads included. */
int ply_longest_path_spread(PlyLongestPath *paths, const int *heads, int n_heads, int *distances);

/* Whether the open cells around `cell` fall into several groups, so that it may split a region. */
gboolean ply_longest_path_may_split(const PlyLongestPath *paths, int cell);

int ply_longest_path_count_exits(const PlyLongestPath *paths, int cell);

/* No path from `head` has more moves than this. */
int ply_longest_path_bound(PlyLongestPath *paths, int head);

enum { PLY_FILL_IMPOSSIBLE = -1, PLY_FILL_GAVE_UP = -2 };

/* The length of a path from `head` with `least` moves or more; it stops at `enough`. With `least` 0
 * that is one greedy walk. Otherwise the search is exhaustive, unless it takes over `nodes`. */
int ply_longest_path_fill(PlyLongestPath *paths, int head, int least, int enough, guint64 nodes);

/* How many open cells `cell` reaches, itself included; they are left in `queue`. */
int ply_longest_path_count_room(PlyLongestPath *paths, int cell);

/* Tints that room. */
void ply_longest_path_mark_room(PlyLongestPath *paths, const PlyGrid *grid, int cell, PlyRole role,
                                PlyScene *scene);
