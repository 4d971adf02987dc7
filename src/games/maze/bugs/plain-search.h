/* The maze's search as students write it, with a switch for each thing that they vary. */
#pragma once

#include "games/maze/rules.h"
#include "model/bug.h"

#define PLY_N_NEIGHBOUR_ORDERS 24

typedef enum {
  PLY_TAKES_LEAST,
  PLY_TAKES_GREATEST,
  PLY_TAKES_NEWEST,
  PLY_TAKES_HEAP_END
} PlyTaking;

/* Which neighbours join the frontier. */
typedef enum {
  PLY_ADDS_UNTAKEN,
  PLY_ADDS_CHEAPER,
  PLY_ADDS_NO_DEARER,
  PLY_ADDS_NEW,
  PLY_ADDS_ALL
} PlyAdding;

/* Which of equal keys is taken. A heap of tuples compares their next members: the cell, or g. */
typedef enum { PLY_TIES_OLDEST, PLY_TIES_NEWEST, PLY_TIES_BY_CELL, PLY_TIES_BY_G } PlyTieRule;

/* The key is g + weight × h. */
typedef struct {
  PlyTaking takes;
  PlyAdding adds;
  PlyTieRule ties;
  double weight;
  gboolean omits_g, counts_moves; /* with the second, every move costs 1 */
  gboolean is_euclidean, squares_h;
  gboolean reopens;     /* a cell that was taken, when a cheaper way to it turns up */
  gboolean takes_stale; /* does not skip an entry whose cell was taken meanwhile */
  gboolean looks_up_g;  /* goes on from the best g of a cell, and not from its entry's */
  gboolean tests_early; /* stops as it adds a goal */
  gboolean sums_h;      /* passes on a cell's key as its g */
  int order;            /* of the neighbours; 0 is up, right, down, left */
} PlyPlainSearch;

/* Whether the maze is small enough, and has a goal to find. The others need that. */
gboolean ply_plain_search_suits(const PlyGrid *maze);

/* Whether it takes cells in the order of their keys, so that ties change nothing but themselves. */
gboolean ply_plain_search_is_orderly(const PlyPlainSearch *style);

/* The first move of its path, and the cells that it takes. PLY_NO_MOVE if it gives up. */
PlyMove ply_plain_search_play(const PlyGrid *maze, const PlyPlainSearch *style, guint32 *n_taken);

/* The first moves that it might find, however it breaks ties. */
PlyMoveSet ply_plain_search_moves(const PlyGrid *maze, const PlyPlainSearch *style);

/* How many cells an orderly search takes, however it breaks ties. */
PlyNodeRange ply_plain_search_count(const PlyGrid *maze, const PlyPlainSearch *style);

/* Whether it could take these cells in this order. The start and the goal may be left out. */
gboolean ply_plain_search_allows(const PlyGrid *maze, const PlyPlainSearch *style,
                                 const PlyPoint *cells, guint n_cells);
