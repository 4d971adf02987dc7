#include "games/tron/agents/flood-fill/flood-fill.h"

void ply_flood_fill_by_queue(const PlyRequest *request, PlyDecision *decision) {
  const PlyGrid *grid = ply_grid_of(request->state);
  g_autofree int *queue = g_new(int, ply_grid_n_cells(grid));
  g_autofree int *ring = g_new(int, ply_grid_n_cells(grid));
  g_autofree PlyFloodMark *marks =
      request->trace ? g_new0(PlyFloodMark, ply_grid_n_cells(grid)) : NULL;
  PlyFloodFill flood = {grid,         request->seat,           queue,
                        .ring = ring, .trace = request->trace, .marks = marks};
  ply_flood_fill_choose(&flood, decision);
}

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  if (request->trace != NULL || !ply_flood_fill_by_bits(request, decision))
    ply_flood_fill_by_queue(request, decision);
  ply_flood_fill_trace_choice(request, decision);
  return TRUE;
}

const PlyAgent ply_flood_fill_agent = {
    .name = "flood-fill",
    .label = N_("Flood-fill"),
    .summary = N_("Counts the free cells behind each move, and goes where there are the most"),
    .code = ply_flood_fill_code,
    .variables = ply_flood_fill_variables,
    .decide = decide,
};
