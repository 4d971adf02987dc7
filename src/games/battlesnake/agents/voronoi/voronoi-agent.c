#include "games/battlesnake/agents/voronoi/voronoi.h"

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  g_autoptr(PlyFlood) flood = ply_flood_new(ply_battle_of(request->state));
  ply_battle_voronoi_choose(flood, request, decision);
  ply_battle_voronoi_trace_choice(flood, request, decision);
  return TRUE;
}

const PlyAgent ply_battle_voronoi_agent = {
    .name = "voronoi",
    .label = N_("Voronoi"),
    .summary =
        N_("Counts the cells that it reaches first, less those that an opponent reaches first"),
    .code = ply_battle_voronoi_code,
    .variables = ply_battle_voronoi_variables,
    .decide = decide,
};
