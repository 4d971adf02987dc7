#include "games/tron/agents/expert/position.h"

static void index_bits(PlyPosition *position) {
  const PlyGrid *grid = position->grid;
  position->bit_of = g_new(guint16, ply_grid_n_cells(grid));
  position->cell_of = g_new(guint16, position->bits.n_blocks * PLY_BITS_LANES * 64);
  for (int y = 0; y < grid->state.height; y++) {
    int cell = ply_grid_index(grid, 0, y), bit = ply_bitboard_bit(&position->bits, grid, cell);
    for (int x = 0; x < grid->state.width; x++) {
      position->bit_of[cell + x] = bit + x;
      position->cell_of[bit + x] = cell + x;
    }
  }
}

static void add_head(PlyPosition *position, int seat) {
  position->seats[position->n_heads] = seat;
  position->heads.cells[position->n_heads++] = position->grid->bodies[seat].head;
}

void ply_position_init(PlyPosition *position, const PlyGrid *grid, int seat) {
  *position = (PlyPosition){.grid = (PlyGrid *)ply_state_copy(&grid->state)};
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    position->steps[move] = ply_grid_next(grid, 0, move);

  add_head(position, seat);
  for (int rival = 0; rival < grid->state.n_players; rival++)
    if (rival != seat && ply_state_is_playing(&grid->state, rival) &&
        ply_position_exits(position, grid->bodies[rival].head))
      add_head(position, rival);

  ply_chambers_init(&position->chambers, grid);
  if (ply_bitboard_load(&position->bits, grid)) {
    position->bits.max_rings = G_MAXINT;
    index_bits(position);
  } else {
    position->voronoi = ply_voronoi_new(grid);
    position->large = ply_large_bitboard_new(grid);
  }
}

void ply_position_clear(PlyPosition *position) {
  ply_chambers_clear(&position->chambers);
  g_clear_pointer(&position->voronoi, ply_voronoi_free);
  g_free(position->large);
  g_free(position->bit_of);
  g_free(position->cell_of);
  g_free(position->grid);
}
