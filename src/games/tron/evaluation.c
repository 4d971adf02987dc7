/* A position is worth the cells that a player reaches first, less those that it is beaten to. */
#include "games/tron/agents/voronoi/voronoi.h"
#include "games/tron/tron.h"

/* A trace's tree holds each score exactly, in a float, with room to spare for the ticks of a win.
 */
G_STATIC_ASSERT(2 * PLY_GRID_MAX_AREA <= 1 << FLT_MANT_DIG);

static gpointer new_scratch(const PlyState *state) {
  return ply_voronoi_new(ply_grid_of(state));
}

static int score(const PlyState *state, int seat, gpointer scratch) {
  return ply_voronoi_score(
      ply_voronoi_search_fast(scratch, ply_grid_of(state), seat, PLY_DIRECTIONS));
}

static char *explain(const PlyState *state, int seat, PlyTrace *trace) {
  const PlyGrid *grid = ply_grid_of(state);
  g_autoptr(PlyVoronoi) voronoi = ply_voronoi_new(grid);
  PlyVoronoiCounts counts = ply_voronoi_search(voronoi, grid, seat, PLY_DIRECTIONS);
  for (int i = 0; i < voronoi->n_reached; i++)
    ply_voronoi_trace_owner(trace, grid, voronoi, voronoi->queue[i]);
  ply_trace_reason(trace,
                   ngettext("From here it is first to %d cell, and beaten to %d.",
                            "From here it is first to %d cells, and beaten to %d.", counts.mine),
                   counts.mine, counts.theirs);
  return g_strdup_printf("%d − %d = %d", counts.mine, counts.theirs, ply_voronoi_score(counts));
}

static const PlyLayer *const layers[] = {&ply_territories_layer, &ply_front_layer, NULL};

const PlyEvaluation ply_tron_evaluation = {layers, new_scratch, (GDestroyNotify)ply_voronoi_free,
                                           score, explain};
