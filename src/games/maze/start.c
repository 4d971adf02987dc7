/* The standard start. Rooms lie on the even rows and columns, with doors between them. */
#include "games/maze/maze.h"

#define LOOP_ODDS 3 /* one door in this many is opened though the maze is whole without it */
#define CELLS_PER_PATCH 24

/* A way from `room` to one that is still walled up, or PLY_NO_MOVE. */
static PlyMove pick_door(const PlyGrid *maze, int room, PlyRng *rng) {
  PlyMove ways[4];
  int count = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int x = ply_grid_x(maze, room) + 2 * ply_move_dx(move);
    int y = ply_grid_y(maze, room) + 2 * ply_move_dy(move);
    if (ply_grid_contains(maze, x, y) && ply_maze_is_wall(maze, ply_grid_index(maze, x, y)))
      ways[count++] = move;
  }
  return count > 0 ? ways[ply_rng_below(rng, count)] : PLY_NO_MOVE;
}

/* A random depth-first walk joins every room to every other, by exactly one way. */
static void carve(PlyGrid *maze, PlyRng *rng) {
  g_autofree int *stack = g_new(int, ply_grid_n_cells(maze));
  int top = 0;
  memset(maze->cells, PLY_CELL_WALL, ply_grid_n_cells(maze));
  maze->cells[stack[0] = ply_grid_index(maze, 0, 0)] = PLY_CELL_FREE;
  while (top >= 0) {
    PlyMove move = pick_door(maze, stack[top], rng);
    if (move == PLY_NO_MOVE) {
      top--;
      continue;
    }
    int door = ply_grid_next(maze, stack[top], move), room = ply_grid_next(maze, door, move);
    maze->cells[door] = maze->cells[stack[++top] = room] = PLY_CELL_FREE;
  }
}

static void add_loops(PlyGrid *maze, PlyRng *rng) {
  for (int y = 0; y < maze->state.height; y++)
    for (int x = 1 - y % 2; x < maze->state.width; x += 2)
      if (ply_rng_below(rng, LOOP_ODDS) == 0)
        maze->cells[ply_grid_index(maze, x, y)] = PLY_CELL_FREE;
}

static void add_rough_patch(PlyGrid *maze, PlyRng *rng) {
  int left = ply_rng_below(rng, maze->state.width), top = ply_rng_below(rng, maze->state.height);
  PlyCell cost = (PlyCell)(2 + ply_rng_below(rng, 8));
  for (int y = top - 1; y <= top + 1; y++)
    for (int x = left - 1; x <= left + 1; x++)
      if (!ply_maze_is_wall(maze, ply_grid_index(maze, x, y)))
        maze->cells[ply_grid_index(maze, x, y)] = cost;
}

PlyState *ply_maze_start(const PlySetup *setup, PlyRng *rng, GError **error) {
  int width = setup->width, height = setup->height;
  if (width * height < 2)
    return ply_fail_null(
        error, _("a maze needs two cells at least, one for the walker and one for the goal"));
  PlyGrid *maze = ply_grid_new(setup);
  carve(maze, rng);
  add_loops(maze, rng);
  for (int i = 0; i <= width * height / CELLS_PER_PATCH; i++)
    add_rough_patch(maze, rng);
  /* From side to side along a row of rooms, or from top to bottom if it is one cell wide. */
  int row = width > 1 ? height / 4 * 2 : 0;
  int start = ply_grid_index(maze, 0, row);
  maze->cells[start] = PLY_CELL_FREE;
  maze->cells[ply_grid_index(maze, width - 1, width > 1 ? row : height - 1)] = PLY_CELL_GOAL;
  ply_maze_place_walker(maze, start);
  return &maze->state;
}
