#include "games/tron/bugs/positions.h"

#include "games/grid/scatter.h"

/* Where a trail runs into something, the two sides are often different rooms. */
static void run_ahead(PlyGrid *grid, int seat) {
  PlyMove heading = grid->bodies[seat].heading;
  while (ply_grid_is_free(grid, ply_grid_target(grid, seat, heading)))
    ply_grid_grow(grid, seat, heading);
}

/* Heads that are close fight over the same cells, so each tick of search counts. */
static void approach(PlyGrid *grid, int seat, int distance, PlyRng *rng) {
  int goal = grid->bodies[1 - seat].head;
  for (int tries = 0; tries < 8 * grid->state.width; tries++) {
    PlyMove move = (PlyMove)ply_rng_below(rng, 4);
    int target = ply_grid_target(grid, seat, move);
    int now = ply_grid_distance(grid, grid->bodies[seat].head, goal);
    if (now <= distance)
      return;
    if (ply_grid_is_free(grid, target) && ply_grid_distance(grid, target, goal) < now)
      ply_grid_grow(grid, seat, move);
  }
}

PlyState *ply_tron_draw_position(const PlyGame *game, int side, gboolean may_be_oblong, PlyRng *rng,
                                 int *seat) {
  int stretch = may_be_oblong && ply_rng_below(rng, 5) == 0 ? side / 3 : 0;
  stretch *= ply_rng_below(rng, 2) * 2 - 1;
  PlyGrid *grid = ply_grid_new_sized(game, side + stretch, side - stretch);
  gboolean is_open = ply_rng_below(rng, 2);
  int longest = is_open ? side : MIN(side * side / 3, 4 * side);
  *seat = ply_rng_below(rng, 3) == 0;
  if (side > 3 && ply_rng_below(rng, 4) == 0)
    ply_grid_scatter_walls(grid, side / 3, side - 1, rng);
  ply_grid_scatter_body(grid, 1 - *seat, 2 + ply_rng_below(rng, longest - 1), rng);
  ply_grid_scatter_body(grid, *seat, 2 + ply_rng_below(rng, longest - 1), rng);
  /* With no trail behind it, a head has a free cell that it may not enter, which few bots know. */
  if (grid->bodies[0].length < 2 || grid->bodies[1].length < 2) {
    g_free(grid);
    return ply_tron_draw_position(game, side, may_be_oblong, rng, seat);
  }
  if (is_open)
    approach(grid, 1 - *seat, 2 + ply_rng_below(rng, 3), rng);
  else if (ply_rng_below(rng, 4) != 0)
    run_ahead(grid, *seat);
  return &grid->state;
}
