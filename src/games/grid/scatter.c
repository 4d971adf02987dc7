#include "games/grid/scatter.h"

PlyGrid *ply_grid_new_sized(const PlyGame *game, int width, int height) {
  PlySetup setup = ply_setup_defaults(game);
  setup.width = width;
  setup.height = height;
  return ply_grid_new(&setup);
}

PlySymmetry ply_symmetry_draw(PlyRng *rng) {
  int bits = ply_rng_below(rng, 8);
  return (PlySymmetry){bits & 1, bits >> 1 & 1, bits >> 2};
}

PlyGrid *ply_symmetry_new_grid(PlySymmetry symmetry, const PlyGame *game, int width, int height) {
  return ply_grid_new_sized(game, symmetry.swaps_axes ? height : width,
                            symmetry.swaps_axes ? width : height);
}

int ply_symmetry_cell(PlySymmetry symmetry, const PlyGrid *grid, int x, int y) {
  int column = symmetry.swaps_axes ? y : x, row = symmetry.swaps_axes ? x : y;
  return ply_grid_index(grid, symmetry.flips_x ? grid->state.width - 1 - column : column,
                        symmetry.flips_y ? grid->state.height - 1 - row : row);
}

int ply_grid_draw_free_cell(const PlyGrid *grid, PlyRng *rng) {
  int cell = 0;
  while (!ply_grid_is_free(grid, cell))
    cell = ply_rng_below(rng, ply_grid_n_cells(grid));
  return cell;
}

void ply_grid_scatter_walls(PlyGrid *grid, int count, int length, PlyRng *rng) {
  for (int wall = 0; wall < count; wall++) {
    int cell = ply_grid_draw_free_cell(grid, rng);
    PlyMove way = (PlyMove)ply_rng_below(rng, 4);
    for (int i = 0; i < length && ply_grid_is_free(grid, cell); i++) {
      grid->cells[cell] = PLY_CELL_WALL;
      cell = ply_grid_next(grid, cell, way);
    }
  }
}

/* It goes straight on more often than not, as a player does. */
void ply_grid_scatter_body(PlyGrid *grid, int seat, int length, PlyRng *rng) {
  PlyMove way = (PlyMove)ply_rng_below(rng, 4);
  ply_grid_place_head(grid, seat, ply_grid_draw_free_cell(grid, rng), way);
  for (int tries = 0; grid->bodies[seat].length < length && tries < 4 * length; tries++) {
    if (ply_grid_is_free(grid, ply_grid_target(grid, seat, way)))
      ply_grid_grow(grid, seat, way);
    if (ply_rng_below(rng, 2) == 0)
      way = (PlyMove)ply_rng_below(rng, 4);
  }
}
