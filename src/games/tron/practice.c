/* Small positions of Tron, to do by hand: two trails, from open ground to rooms apart. */
#include "games/grid/scatter.h"
#include "games/tron/tron.h"

static PlyState *position(PlyRng *rng) {
  int width = 5 + ply_rng_below(rng, 2), height = 4 + ply_rng_below(rng, 2);
  int length = 3 + ply_rng_below(rng, 4);
  PlyGrid *grid = ply_grid_new_sized(&ply_tron_game, width, height);
  for (int seat = 0; seat < grid->state.n_players; seat++)
    ply_grid_scatter_body(grid, seat, length, rng);
  ply_grid_scatter_walls(grid, ply_rng_below(rng, 3), 2, rng);
  return &grid->state;
}

const PlyPracticeSource ply_tron_practice = {
    .position = position,
    .players = (const char *const[]){"flood-fill", "voronoi", "minimax depth=1 prune=off",
                                     "alpha-beta depth=1", "expectimax depth=1", NULL},
    .unpruned = "minimax prune=off",
};
