/* The counts by bitboard. A ring costs the same however few cells it holds, so a queue is quicker
 * on a large board or in a maze, and takes over there. */
#include "games/tron/agents/voronoi/voronoi.h"
#include "games/tron/bitboard.h"

static void add_first_ring(const PlyBitboard *board, const PlyGrid *grid, int seat,
                           PlyMoveSet moves, PlyBits *ring) {
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int cell = ply_grid_target(grid, seat, move);
    if (ply_moves_have(moves, move) && ply_grid_is_free(grid, cell))
      ply_bits_add(ring, ply_bitboard_bit(board, grid, cell));
  }
}

static gboolean count_by_bits(const PlyGrid *grid, int seat, PlyMoveSet moves,
                              PlyVoronoiCounts *counts) {
  PlyBitboard board;
  if (!ply_bitboard_load(&board, grid))
    return FALSE;

  PlyBits mine, theirs, tied;
  ply_bits_clear(&board, &mine);
  ply_bits_clear(&board, &theirs);
  for (int player = 0; player < grid->state.n_players; player++)
    if (ply_state_is_playing(&grid->state, player))
      add_first_ring(&board, grid, player, player == seat ? moves : PLY_DIRECTIONS,
                     player == seat ? &mine : &theirs);
  if (!ply_bitboard_voronoi(&board, &mine, &theirs))
    return FALSE;

  for (int i = 0; i < board.n_blocks; i++)
    tied.blocks[i] = mine.blocks[i] & theirs.blocks[i];
  counts->tied = ply_bits_count(&board, &tied);
  counts->mine = ply_bits_count(&board, &mine) - counts->tied;
  counts->theirs = ply_bits_count(&board, &theirs) - counts->tied;
  return TRUE;
}

PlyVoronoiCounts ply_voronoi_search_fast(PlyVoronoi *voronoi, const PlyGrid *grid, int me,
                                         PlyMoveSet steps) {
  PlyVoronoiCounts counts;
  if (count_by_bits(grid, me, steps, &counts))
    return counts;
  return ply_voronoi_search(voronoi, grid, me, steps);
}
