#include "games/tron/agents/voronoi/voronoi.h"

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  g_autoptr(PlyVoronoi) voronoi = ply_voronoi_new(ply_grid_of(request->state));
  ply_voronoi_choose(voronoi, request, decision);
  ply_voronoi_trace_choice(voronoi, request, decision);
  return TRUE;
}

const PlyAgent ply_voronoi_agent = {
    .name = "voronoi",
    .label = N_("Voronoi"),
    .summary =
        N_("Counts the cells that it reaches first, less those that an opponent reaches first"),
    .code = ply_voronoi_code,
    .variables = ply_voronoi_variables,
    .decide = decide,
};
