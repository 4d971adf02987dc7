/* A cut cell, or articulation point, is one whose loss splits a region, and a chamber is what lies
 * between cut cells. No trail comes back through a cut cell, so it can use just one chain of
 * chambers. */
#pragma once

#include "games/grid/grid.h"

/* A foreign cell is free but somebody else's. It is closed, and makes its neighbours a front. */
#define PLY_MARK_CLOSED G_MAXUINT32
#define PLY_MARK_FOREIGN (G_MAXUINT32 - 1)
#define PLY_MARK_OPEN (G_MAXUINT32 - 2)
G_STATIC_ASSERT((PLY_GRID_MAX_SIDE + 2) * (PLY_GRID_MAX_SIDE + 2) < PLY_MARK_OPEN); /* visits */

typedef struct PlyChamberVisit PlyChamberVisit;
typedef struct PlyChamberChain PlyChamberChain;

/* A copy of the board on which depth-first searches find the chambers. */
typedef struct {
  int stride, n_cells;
  guint32 *marks; /* by cell: a mark, or the number of an old visit, which also means open */
  guint32 floor;  /* each search numbers below the last, so that none has to wipe the marks */
  PlyChamberVisit *visits;
  PlyChamberChain *chains;
} PlyChambers;

void ply_chambers_init(PlyChambers *chambers, const PlyGrid *grid);
void ply_chambers_clear(PlyChambers *chambers);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyChambers, ply_chambers_clear)

/* Each search covers the open cells that the closed cell `head` reaches. */

/* No trail from the head is longer than this. A trail changes colour at each step on a
 * checkerboard, so besides all but one chain it wastes each chamber's surplus of either colour. */
int ply_chambers_bound(PlyChambers *chambers, int head);

/* The edges, or pairs of neighbouring cells, of the best chain that the head can hold. It must
 * hurry to a front to keep it, so the chambers on the way there count only for the crossing. */
int ply_chambers_count_edges(PlyChambers *chambers, int head);

typedef struct {
  int room, edges;
} PlyBestChain;

/* Both of those in one search. */
PlyBestChain ply_chambers_measure(PlyChambers *chambers, int head);

/* Sets `entrances[cell]` to the first cell entered of each cell's chamber, which names it, and
 * `is_cut[cell]` for the cut cells. Both start as zeros. A cut cell is in the chamber before it. */
void ply_chambers_map(PlyChambers *chambers, int head, int *entrances, guint8 *is_cut);
