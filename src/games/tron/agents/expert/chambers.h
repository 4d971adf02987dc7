/* A cut cell is one whose loss splits a region, and a chamber is what lies between cut cells. No
 * trail comes back through a cut cell, so it can use just one chain of chambers. */
#pragma once

#include "games/grid/grid.h"

/* A fence closes a free cell that is somebody else's, and makes the chamber beside it a front. */
#define PLY_MARK_CLOSED G_MAXUINT32
#define PLY_MARK_FENCE (G_MAXUINT32 - 1)
#define PLY_MARK_OPEN (G_MAXUINT32 - 2)

typedef struct PlyVisit PlyVisit;
typedef struct PlyChain PlyChain;

/* A copy of the board that surveys write on. */
typedef struct {
  int stride, n_cells;
  guint32 *marks; /* by cell: a mark, or the number of an old visit, which also means open */
  guint32 floor;  /* each survey numbers below the last, so that none has to wipe the marks */
  PlyVisit *visits;
  PlyChain *chains;
} PlySurveyor;

void ply_surveyor_init(PlySurveyor *surveyor, const PlyGrid *grid);
void ply_surveyor_clear(PlySurveyor *surveyor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlySurveyor, ply_surveyor_clear)

/* Each survey covers the open cells that the closed cell `head` reaches. */

/* No trail from the head is longer than this. A trail changes colour at each step on a
 * checkerboard, so besides all but one chain it wastes each chamber's surplus of either colour. */
int ply_survey_room(PlySurveyor *surveyor, int head);

/* The edges, or pairs of neighbouring cells, of the best chain that the head can hold. It must
 * hurry to a front to keep it, so the chambers on the way there count only for the crossing. */
int ply_survey_hold(PlySurveyor *surveyor, int head);

/* Sets `doors[cell]` to the first cell entered of each cell's chamber, which thus names it, and
 * `is_cut[cell]` for the cut cells. Both start as zeros. A cut cell is in the chamber before it. */
void ply_survey_map(PlySurveyor *surveyor, int head, int *doors, guint8 *is_cut);
