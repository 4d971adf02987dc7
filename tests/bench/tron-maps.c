#include "tron-maps.h"

#include "games/tron/rules.h"
#include "games/tron/tron.h"

#define LEAST_SIDE 13
#define MOST_SIDE 23
#define CELLS_PER_PIECE 24

typedef struct {
  PlyGrid *grid;
  gboolean is_mirrored; /* from left to right; otherwise it is turned about its centre */
} Map;

static int draw_cell(const PlyGrid *grid, PlyRng *rng) {
  int x = ply_rng_below(rng, grid->state.width), y = ply_rng_below(rng, grid->state.height);
  return ply_grid_index(grid, x, y);
}

static int twin_of(Map map, int cell) {
  const PlyState *state = &map.grid->state;
  int x = ply_grid_x(map.grid, cell), y = ply_grid_y(map.grid, cell);
  return ply_grid_index(map.grid, state->width - 1 - x,
                        map.is_mirrored ? y : state->height - 1 - y);
}

/* A straight wall, or now and then a pillar, a diagonal or a block. */
static void add_piece(Map map, PlyRng *rng) {
  int kind = ply_rng_below(rng, 6), start = draw_cell(map.grid, rng);
  int length = kind == 0 ? 1 : 2 + ply_rng_below(rng, kind <= 2 ? 3 : map.grid->state.width / 2);
  PlyMove way = ply_rng_below(rng, 4), side = ply_move_turn(way, 1);
  for (int along = 0; along < length; along++) {
    int first = kind == 1 ? along : 0, last = kind == 2 ? 1 : first;
    for (int across = first; across <= last; across++) {
      int x = ply_grid_x(map.grid, start) + along * ply_move_dx(way) + across * ply_move_dx(side);
      int y = ply_grid_y(map.grid, start) + along * ply_move_dy(way) + across * ply_move_dy(side);
      if (!ply_grid_contains(map.grid, x, y))
        return;
      int cell = ply_grid_index(map.grid, x, y);
      map.grid->cells[cell] = map.grid->cells[twin_of(map, cell)] = PLY_CELL_WALL;
    }
  }
}

/* Heads that each reach over half of the free cells share a region. */
static gboolean place_heads(Map map, PlyRng *rng) {
  int cell = draw_cell(map.grid, rng), twin = twin_of(map, cell);
  if (!ply_grid_is_free(map.grid, cell) || cell == twin)
    return FALSE;
  ply_grid_place_head(map.grid, 0, cell, PLY_NO_MOVE);
  ply_grid_place_head(map.grid, 1, twin, PLY_NO_MOVE);
  return 2 * ply_tron_count_room(map.grid, 0) > ply_grid_count_free(map.grid);
}

PlyState *ply_bench_tron_map(PlyRng *rng) {
  PlySetup setup = ply_setup_defaults(&ply_tron_game);
  int a = ply_rng_below(rng, MOST_SIDE - LEAST_SIDE + 1);
  int b = ply_rng_below(rng, MOST_SIDE - LEAST_SIDE + 1);
  setup.width = LEAST_SIDE + MIN(a, b);
  setup.height = setup.width - ply_rng_below(rng, 2);
  for (;;) {
    g_autoptr(PlyGrid) grid = ply_grid_new(&setup);
    Map map = {grid, ply_rng_below(rng, 3) == 0};
    for (int n = 1 + ply_rng_below(rng, setup.width * setup.height / CELLS_PER_PIECE); n > 0; n--)
      add_piece(map, rng);
    if (place_heads(map, rng))
      return (PlyState *)g_steal_pointer(&grid);
  }
}
