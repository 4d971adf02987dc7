#include "games/tron/agents/expert/territories.h"

static gboolean owns(const PlyPosition *position, int side, int cell) {
  guint owners = position->voronoi->owners[cell], me = 1U << position->seats[PLY_ME];
  return side == PLY_SIDE_MINE ? owners == me : owners != 0 && (owners & me) == 0;
}

static void count_cell(const PlyPosition *position, int side, int cell, PlyTerritory *territory) {
  int n_free = 0, n_owned = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int next = cell + position->steps[move];
    gboolean is_owned = owns(position, side, next);
    n_free += ply_grid_is_free(position->grid, next);
    n_owned += is_owned;
    territory->edges += is_owned && next > cell;
  }
  territory->cells++;
  territory->front += n_owned < n_free;
}

/* The search moves only its own list of heads, so the grid has to be told where they are. */
static void place_heads(PlyPosition *position) {
  for (int head = 0; head < position->n_heads; head++) {
    int seat = position->seats[head], cell = position->heads.cells[head];
    position->grid->bodies[seat].head = cell;
    position->grid->state.players[seat].outcome = cell != PLY_NO_CELL ? PLY_RUNNING : PLY_LOST;
  }
}

static void find_by_queue(PlyPosition *position, PlyTerritories *territories) {
  PlyVoronoi *voronoi = position->voronoi;
  place_heads(position);
  PlyVoronoiCounts counts =
      ply_voronoi_search(voronoi, position->grid, position->seats[PLY_ME], PLY_DIRECTIONS);
  for (int side = 0; side < 2; side++) {
    territories->sides[side] = (PlyTerritory){0};
    for (int i = 0; i < voronoi->n_reached; i++)
      if (owns(position, side, voronoi->queue[i]))
        count_cell(position, side, voronoi->queue[i], &territories->sides[side]);
  }
  territories->ties = counts.tied;
}

void ply_territories_find(PlyPosition *position, PlyTerritories *territories) {
  if (position->voronoi == NULL) {
    ply_territories_find_by_bits(position, territories);
  } else if (position->large == NULL || !ply_territories_find_by_large(position, territories)) {
    g_clear_pointer(&position->large, g_free);
    find_by_queue(position, territories);
  }
  territories->is_apart = territories->ties == 0 && territories->sides[PLY_SIDE_MINE].front == 0;
}

static void mark_outside(PlyPosition *position, const PlyTerritories *territories, int side,
                         int head, guint32 mark) {
  const PlyVoronoi *voronoi = position->voronoi;
  if (voronoi == NULL) {
    ply_territories_mark_by_bits(position, territories, side, head, mark);
    return;
  }
  if (position->large != NULL) {
    ply_territories_mark_by_large(position, side, head, mark);
    return;
  }
  for (int i = 0; i < voronoi->n_reached; i++)
    if (!owns(position, side, voronoi->queue[i]))
      position->chambers.marks[voronoi->queue[i]] = mark;
}

int ply_territories_chain_edges(PlyPosition *position, const PlyTerritories *territories, int side,
                                int head) {
  mark_outside(position, territories, side, head, PLY_MARK_FOREIGN);
  int chain_edges = ply_chambers_count_edges(&position->chambers, head);
  mark_outside(position, territories, side, head, PLY_MARK_OPEN);
  return chain_edges;
}

PlyBestChain ply_territories_measure_chain(PlyPosition *position, const PlyTerritories *territories,
                                           int side, int head) {
  mark_outside(position, territories, side, head, PLY_MARK_FOREIGN);
  PlyBestChain chain = ply_chambers_measure(&position->chambers, head);
  mark_outside(position, territories, side, head, PLY_MARK_OPEN);
  return chain;
}
