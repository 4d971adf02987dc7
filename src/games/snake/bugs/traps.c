#include "games/snake/bugs/traps.h"

#include "games/grid/scatter.h"

#define POCKET_ODDS 3

static const struct {
  int width, height;
} sizes[PLY_SNAKE_N_TRAP_SIZES] = {{3, 3}, {4, 3}, {4, 4}, {5, 4}, {6, 5}};

/* It grows from the tail until it is long enough, or has walled itself in. */
static void coil(PlyGrid *grid, int length, PlyRng *rng) {
  ply_grid_place_head(grid, 0, ply_grid_draw_free_cell(grid, rng), PLY_NO_MOVE);
  for (int tries = 0; ply_snake_body(grid)->length < length && tries < 6 * length; tries++) {
    PlyMove way = (PlyMove)ply_rng_below(rng, 4);
    if (ply_grid_is_free(grid, ply_grid_target(grid, 0, way)))
      ply_grid_grow(grid, 0, way);
  }
}

/* Mistakes show where the snake is short of room, so it may cover most of the board. */
static PlyState *draw_coil(const PlyGame *game, int size, PlyRng *rng) {
  g_autoptr(PlyGrid) empty = ply_grid_new_sized(game, sizes[size].width, sizes[size].height);
  int area = ply_snake_area(empty);
  for (;;) {
    g_autoptr(PlyGrid) grid = (PlyGrid *)ply_state_copy(&empty->state);
    coil(grid, 3 + ply_rng_below(rng, area - 4), rng);
    grid->apple = ply_grid_draw_free_cell(grid, rng);
    if (ply_snake_body(grid)->length >= 3 &&
        ply_moves_count(ply_state_safe_moves(&grid->state, 0)) > 1)
      return (PlyState *)g_steal_pointer(&grid);
  }
}

static void grow_to(PlyGrid *grid, int cell) {
  ply_grid_grow(grid, 0, ply_grid_move_between(grid, ply_snake_body(grid)->head, cell));
}

/* The apple lies in a pocket whose end is near the horizon, and the tail clears its far end just
 * in time, or just too late:
 *
 *     . * . 1 .
 *     > > > ^ .
 *     ^ < < . .
 */
static PlyState *draw_pocket(const PlyGame *game, int depth, PlyRng *rng) {
  int wanted = depth - 3 + ply_rng_below(rng, 5), length = MAX(wanted, 1);
  int tail = length - 1 + ply_rng_below(rng, 3); /* its pieces on the last row */
  PlySymmetry symmetry = ply_symmetry_draw(rng);
  PlyGrid *grid = ply_symmetry_new_grid(symmetry, game, length + 2, 3);
  ply_grid_place_head(
      grid, 0, ply_symmetry_cell(symmetry, grid, MAX(tail - 1, 0), tail > 0 ? 2 : 1), PLY_NO_MOVE);
  for (int x = tail - 2; x >= 0; x--)
    grow_to(grid, ply_symmetry_cell(symmetry, grid, x, 2));
  for (int x = tail > 0 ? 0 : 1; x <= length; x++)
    grow_to(grid, ply_symmetry_cell(symmetry, grid, x, 1));
  grow_to(grid, ply_symmetry_cell(symmetry, grid, length, 0));
  grid->apple = ply_symmetry_cell(symmetry, grid, ply_rng_below(rng, length), 0);
  return &grid->state;
}

PlyState *ply_snake_draw_trap(const PlyGame *game, int depth, int size, PlyRng *rng) {
  return size > 0 && ply_rng_below(rng, POCKET_ODDS) == 0 ? draw_pocket(game, depth, rng)
                                                          : draw_coil(game, size, rng);
}
