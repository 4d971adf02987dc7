/* Small positions of Snake, to do by hand: a body and some walls to find a way round. */
#include "games/grid/scatter.h"
#include "games/snake/snake.h"

static PlyState *position(PlyRng *rng) {
  PlyGrid *grid = ply_grid_new_sized(&ply_snake_game, 6, 5);
  ply_grid_scatter_body(grid, 0, 4 + ply_rng_below(rng, 4), rng);
  ply_grid_scatter_walls(grid, 1 + ply_rng_below(rng, 2), 3, rng);
  ply_snake_settle(grid, rng);
  return &grid->state;
}

const PlyPracticeSource ply_snake_practice = {
    .position = position,
    .players = (const char *const[]){"bfs", "a-star", NULL},
};
