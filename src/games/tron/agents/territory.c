#include "games/tron/agents/territory.h"

PlyTerritory *ply_territory_new(const PlyGrid *grid) {
  PlyTerritory *territory = g_new0(PlyTerritory, 1);
  territory->queue = g_new(int, ply_grid_n_cells(grid));
  territory->ring = g_new0(int, ply_grid_n_cells(grid));
  territory->first = g_new0(guint8, ply_grid_n_cells(grid));
  return territory;
}

void ply_territory_free(PlyTerritory *territory) {
  g_free(territory->queue);
  g_free(territory->ring);
  g_free(territory->first);
  g_free(territory);
}

static void forget(PlyTerritory *territory) {
  for (int i = 0; i < territory->n_reached; i++) {
    territory->ring[territory->queue[i]] = 0;
    territory->first[territory->queue[i]] = 0;
  }
  territory->n_reached = 0;
}

static inline void reach(PlyTerritory *territory, const PlyGrid *grid, int cell, int ring,
                         guint seats) {
  if (!ply_grid_is_free(grid, cell))
    return;
  if (territory->ring[cell] == 0) {
    territory->ring[cell] = ring;
    territory->queue[territory->n_reached++] = cell;
  }
  if (territory->ring[cell] == ring)
    territory->first[cell] |= seats;
}

PlyShare ply_territory_divide(PlyTerritory *territory, const PlyGrid *grid, int seat,
                              PlyMoveSet moves) {
  forget(territory);
  for (int player = 0; player < grid->state.n_players; player++)
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
      if (ply_state_is_playing(&grid->state, player) &&
          (player != seat || ply_moves_have(moves, move)))
        reach(territory, grid, ply_grid_target(grid, player, move), 1, 1U << player);

  PlyShare share = {0};
  for (int i = 0; i < territory->n_reached; i++) {
    int cell = territory->queue[i], ring = territory->ring[cell];
    guint seats = territory->first[cell];
    share.mine += seats == 1U << seat;
    share.theirs += (seats & 1U << seat) == 0;
    reach(territory, grid, cell - grid->stride, ring + 1, seats);
    reach(territory, grid, cell + 1, ring + 1, seats);
    reach(territory, grid, cell + grid->stride, ring + 1, seats);
    reach(territory, grid, cell - 1, ring + 1, seats);
  }
  share.tied = territory->n_reached - share.mine - share.theirs;
  return share;
}
