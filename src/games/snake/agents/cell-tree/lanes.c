#include "games/snake/agents/cell-tree/lanes.h"

#define RIM 0

/* A block goes by the name of its top left cell, and a corner by that of the cell after it. */
static PlyLane lane_at(const PlyGrid *grid, int x, int y) {
  gboolean is_on_rim =
      x == 0 || y == 0 || x == grid->state.width - 1 || y == grid->state.height - 1;
  int block = ply_grid_index(grid, x & ~1, y & ~1);
  int corner = is_on_rim ? RIM : ply_grid_index(grid, (x + 1) & ~1, (y + 1) & ~1) + 1;
  return (PlyLane){{ply_lane_move(x, y, PLY_EXIT_OUT), ply_lane_move(x, y, PLY_EXIT_ROUND)},
                   {block, corner}};
}

static void visit(PlyLanes *lanes, int cell) {
  for (PlyExit exit = PLY_EXIT_OUT; exit < PLY_N_EXITS; exit++)
    lanes->last[lanes->lanes[cell].groups[exit]] = lanes->walk->entered[cell];
}

/* Goes over the body as the head once did. A piece that lies against the lanes is a breach too. */
static void retrace_body(PlyLanes *lanes) {
  const PlyGrid *grid = lanes->walk->grid;
  const PlyBody *body = ply_snake_body(grid);
  for (int piece = body->tail; piece != body->head; piece = ply_grid_follow(grid, piece)) {
    visit(lanes, piece);
    PlyExit exit = ply_lanes_exit(lanes, piece, grid->cells[piece] & 3);
    int mends_at = exit == PLY_N_EXITS ? lanes->walk->entered[piece] + body->length + 1
                                       : ply_lanes_mends_at(lanes, piece, exit);
    lanes->mended = MAX(lanes->mended, mends_at);
  }
  visit(lanes, body->head);
}

PlyLanes *ply_lanes_new(const PlyGrid *grid) {
  int n_cells = ply_grid_n_cells(grid);
  PlyLanes *lanes = g_new(PlyLanes, 1);
  *lanes = (PlyLanes){ply_walk_new(grid), g_new(PlyLane, n_cells), g_new(int, n_cells)};
  for (int group = 0; group < n_cells; group++)
    lanes->last[group] = PLY_WALK_NEVER;
  for (int y = 0; y < grid->state.height; y++)
    for (int x = 0; x < grid->state.width; x++)
      lanes->lanes[ply_grid_index(grid, x, y)] = lane_at(grid, x, y);
  retrace_body(lanes);
  return lanes;
}

void ply_lanes_free(PlyLanes *lanes) {
  ply_walk_free(lanes->walk);
  g_free(lanes->lanes);
  g_free(lanes->last);
  g_free(lanes);
}

void ply_lanes_advance(PlyLanes *lanes, PlyExit exit) {
  int head = lanes->walk->now.head;
  int mends_at = ply_lanes_mends_at(lanes, head, exit);
  lanes->mended = MAX(lanes->mended, mends_at);
  ply_walk_advance(lanes->walk, lanes->lanes[head].moves[exit]);
  visit(lanes, lanes->walk->now.head);
}
