/* Small mazes, to search by hand. In each, the cheapest way is not one of the shortest. */
#include "games/grid/scatter.h"
#include "games/maze/maze.h"

#define WIDTH 6
#define HEIGHT 5
#define N_CELLS ((WIDTH + 2) * (HEIGHT + 2))
#define NO_WAY (G_MAXINT / 2)
/* More than any path costs, so that a path with fewer moves always wins. */
#define TOLL (9 * N_CELLS)

/* The least price of a way to `goal`, when each move also pays `toll`. */
static int least_price(const PlyGrid *maze, int start, int goal, int toll) {
  int prices[N_CELLS];
  for (int cell = 0; cell < N_CELLS; cell++)
    prices[cell] = cell == start ? 0 : NO_WAY;
  for (int round = 0; round < WIDTH * HEIGHT; round++)
    for (int cell = 0; cell < N_CELLS; cell++)
      for (PlyMove move = PLY_UP; move <= PLY_LEFT && prices[cell] < NO_WAY; move++) {
        int next = ply_maze_result(maze, cell, move);
        prices[next] = MIN(prices[next], prices[cell] + ply_maze_cost(maze, next) + toll);
      }
  return prices[goal];
}

static gboolean rewards_a_detour(const PlyGrid *maze, int start, int goal) {
  int cheapest = least_price(maze, start, goal, 0);
  return cheapest < NO_WAY && cheapest < least_price(maze, start, goal, TOLL) % TOLL;
}

static PlyState *position(PlyRng *rng) {
  for (;;) {
    g_autoptr(PlyGrid) maze = ply_grid_new_sized(&ply_maze_game, WIDTH, HEIGHT);
    ply_grid_scatter_walls(maze, 3, 2, rng);
    for (int i = 0; i < 7; i++) {
      int cell = ply_grid_draw_free_cell(maze, rng);
      maze->cells[cell] = (PlyCell)(2 + ply_rng_below(rng, 5));
    }
    int goal = ply_grid_draw_free_cell(maze, rng);
    maze->cells[goal] = PLY_CELL_GOAL;
    int start = ply_grid_draw_free_cell(maze, rng);
    if (!rewards_a_detour(maze, start, goal))
      continue;
    ply_maze_place_walker(maze, start);
    return (PlyState *)g_steal_pointer(&maze);
  }
}

const PlyPracticeSource ply_maze_practice = {
    .position = position,
    .players = (const char *const[]){"dfs", "bfs", "uniform-cost", "greedy", "a-star", NULL},
};
