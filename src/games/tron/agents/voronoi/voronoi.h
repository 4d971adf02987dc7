/* Who reaches each free cell first: the board's Voronoi diagram, which `minimax` and `expert` use
 * too. The algorithm is in voronoi.c. */
#pragma once

#include "games/common/overlays.h"
#include "games/tron/agents/agents.h"

/* The free cells, as one player sees them. Those that nobody reaches are left out. */
typedef struct {
  int mine;   /* it gets there before every opponent */
  int theirs; /* some opponent gets there before it */
  int tied;
} PlyVoronoiCounts;

/* Memory for searching boards of one size, and the diagram that the last search left. */
typedef struct {
  int *queue; /* the cells reached, nearest first */
  int n_reached;
  int *ring;      /* by cell: the ticks that it takes to get there, or 0 */
  guint8 *owners; /* by cell: a bit for each seat that gets there in that time */
} PlyVoronoi;
G_STATIC_ASSERT(PLY_GRID_MAX_PLAYERS <= 8); /* the bits of `owners` */

static inline PlyVoronoi *ply_voronoi_new(const PlyGrid *grid) {
  PlyVoronoi *voronoi = g_new0(PlyVoronoi, 1);
  voronoi->queue = g_new(int, ply_grid_n_cells(grid));
  voronoi->ring = g_new0(int, ply_grid_n_cells(grid));
  voronoi->owners = g_new0(guint8, ply_grid_n_cells(grid));
  return voronoi;
}

static inline void ply_voronoi_reset(PlyVoronoi *voronoi) {
  for (int i = 0; i < voronoi->n_reached; i++) {
    voronoi->ring[voronoi->queue[i]] = 0;
    voronoi->owners[voronoi->queue[i]] = 0;
  }
  voronoi->n_reached = 0;
}

static inline void ply_voronoi_free(PlyVoronoi *voronoi) {
  g_free(voronoi->queue);
  g_free(voronoi->ring);
  g_free(voronoi->owners);
  g_free(voronoi);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyVoronoi, ply_voronoi_free)

/* Counts one more cell, which has these `owners`. */
static inline void ply_voronoi_tally(PlyVoronoiCounts *counts, int owners, int me) {
  if (owners == 1 << me)
    counts->mine++;
  else if (owners & 1 << me)
    counts->tied++;
  else
    counts->theirs++;
}

static inline int ply_voronoi_score(PlyVoronoiCounts counts) {
  return counts.mine - counts.theirs;
}

void ply_voronoi_choose(PlyVoronoi *voronoi, const PlyRequest *request, PlyDecision *decision);

/* The seat `me` sets off by one of `steps`. The second gives the same counts, by bitboard on a
 * board that suits one, and so may leave no diagram behind. */
PlyVoronoiCounts ply_voronoi_search(PlyVoronoi *voronoi, const PlyGrid *grid, int me,
                                    PlyMoveSet steps);
PlyVoronoiCounts ply_voronoi_search_fast(PlyVoronoi *voronoi, const PlyGrid *grid, int me,
                                         PlyMoveSet steps);

extern const char *const ply_voronoi_code[], *const ply_voronoi_variables[];

/* The steps, in their order. They do nothing with no trace. */
void ply_voronoi_trace_option(PlyTrace *trace, const PlyDecision *decision,
                              const PlyOption *option);
void ply_voronoi_trace_rings(const PlyVoronoi *voronoi, const PlyRequest *request,
                             const PlyOption *option);
void ply_voronoi_trace_choice(PlyVoronoi *voronoi, const PlyRequest *request,
                              const PlyDecision *decision);

/* Tints a cell in the colour of whoever gets there first, or hatches it as part of the front. */
void ply_voronoi_trace_owner(PlyTrace *trace, const PlyGrid *grid, const PlyVoronoi *voronoi,
                             int cell);
