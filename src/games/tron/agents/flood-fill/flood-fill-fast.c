/* Flood-fill's decision by bitboard, for when nobody is watching the queue. */
#include "games/tron/agents/flood-fill/flood-fill.h"
#include "games/tron/bitboard.h"

gboolean ply_flood_fill_by_bits(const PlyRequest *request, PlyDecision *decision) {
  const PlyGrid *grid = ply_grid_of(request->state);
  PlyBitboard board;
  if (!ply_bitboard_load(&board, grid))
    return FALSE;

  PlyDecision scored = *decision;
  PlyBits regions[PLY_N_MOVES];
  int sizes[PLY_N_MOVES], n_regions = 0;
  for (int i = 0; i < scored.n_options; i++) {
    PlyOption *option = &scored.options[i];
    option->score = 0;
    if (option->fatal)
      continue;
    int bit = ply_bitboard_bit(&board, grid, ply_grid_target(grid, request->seat, option->move));
    int region = 0;
    while (region < n_regions && !ply_bits_have(&regions[region], bit))
      region++;
    if (region == n_regions)
      sizes[n_regions++] = ply_bitboard_flood(&board, bit, &regions[region]);
    if (sizes[region] < 0)
      return FALSE;
    option->score = sizes[region];
    option->role = ply_role_region(region);
    scored.nodes += sizes[region];
  }
  scored.turn.move = ply_decision_first_of(&scored, ply_decision_top(&scored));
  *decision = scored;
  return TRUE;
}
