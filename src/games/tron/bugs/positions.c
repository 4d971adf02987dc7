#include "games/tron/bugs/positions.h"

#include "games/grid/scatter.h"

/* Where a trail runs into something, the two sides are often different rooms. */
static void run_ahead(PlyGrid *grid, int seat) {
  PlyMove heading = grid->bodies[seat].heading;
  while (ply_grid_is_free(grid, ply_grid_target(grid, seat, heading)))
    ply_grid_grow(grid, seat, heading);
}

PlyState *ply_tron_draw_position(const PlyGame *game, int side, gboolean may_be_oblong, PlyRng *rng,
                                 int *seat) {
  int stretch = may_be_oblong && ply_rng_below(rng, 5) == 0 ? ply_rng_below(rng, 2) * 2 - 1 : 0;
  PlyGrid *grid = ply_grid_new_sized(game, side + stretch, side - stretch);
  int longest = MIN(side * side / 3, 4 * side);
  *seat = ply_rng_below(rng, 3) == 0;
  if (side > 3 && ply_rng_below(rng, 4) == 0)
    ply_grid_scatter_walls(grid, side / 3, side - 1, rng);
  ply_grid_scatter_body(grid, 1 - *seat, 1 + ply_rng_below(rng, longest), rng);
  ply_grid_scatter_body(grid, *seat, 1 + ply_rng_below(rng, longest), rng);
  if (ply_rng_below(rng, 2) == 0)
    run_ahead(grid, *seat);
  return &grid->state;
}
