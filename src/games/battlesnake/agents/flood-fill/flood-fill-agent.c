#include "games/battlesnake/agents/flood-fill/flood-fill.h"

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  g_autoptr(PlyFlood) flood = ply_flood_new(ply_battle_of(request->state));
  ply_battle_flood_fill_choose(flood, request, decision);
  ply_battle_flood_fill_trace_choice(flood, request, decision);
  return TRUE;
}

const PlyAgent ply_battle_flood_fill_agent = {
    .name = "flood-fill",
    .label = N_("Flood-fill"),
    .summary = N_("Keeps room enough, counting on tails to move, and then heads for food"),
    .code = ply_battle_flood_fill_code,
    .variables = ply_battle_flood_fill_variables,
    .decide = decide,
};
