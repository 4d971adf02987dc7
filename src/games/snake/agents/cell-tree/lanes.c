#include "games/snake/agents/cell-tree/lanes.h"

#define RIM 0

/* A block goes by the name of its top left cell, and a corner by that of the cell after it. */
static PlyCellTreeCell cell_at(const PlyGrid *grid, int x, int y) {
  gboolean is_on_rim =
      x == 0 || y == 0 || x == grid->state.width - 1 || y == grid->state.height - 1;
  int block = ply_grid_index(grid, x & ~1, y & ~1);
  int corner = is_on_rim ? RIM : ply_grid_index(grid, (x + 1) & ~1, (y + 1) & ~1) + 1;
  return (PlyCellTreeCell){
      {ply_lanes_move(x, y, PLY_LANES_OUT), ply_lanes_move(x, y, PLY_LANES_ROUND)},
      {block, corner}};
}

static void visit(PlyCellTreeLanes *lanes, int cell) {
  for (PlyCellTreeExit exit = PLY_LANES_OUT; exit < PLY_LANES_N_EXITS; exit++)
    lanes->last[lanes->cells[cell].groups[exit]] = lanes->snake->entered[cell];
}

/* Goes over the body as the head once did. A piece that lies against the lanes is a breach too. */
static void retrace_body(PlyCellTreeLanes *lanes) {
  const PlyGrid *grid = lanes->snake->grid;
  const PlyBody *body = ply_snake_body(grid);
  for (int piece = body->tail; piece != body->head; piece = ply_grid_follow(grid, piece)) {
    visit(lanes, piece);
    PlyCellTreeExit exit = ply_lanes_exit(lanes, piece, grid->cells[piece] & 3);
    int mends_at = exit == PLY_LANES_N_EXITS ? lanes->snake->entered[piece] + body->length + 1
                                             : ply_lanes_mends_at(lanes, piece, exit);
    lanes->mended = MAX(lanes->mended, mends_at);
  }
  visit(lanes, body->head);
}

PlyCellTreeLanes *ply_lanes_new(const PlyGrid *grid) {
  int n_cells = ply_grid_n_cells(grid);
  PlyCellTreeLanes *lanes = g_new(PlyCellTreeLanes, 1);
  *lanes =
      (PlyCellTreeLanes){ply_snake_new(grid), g_new(PlyCellTreeCell, n_cells), g_new(int, n_cells)};
  for (int group = 0; group < n_cells; group++)
    lanes->last[group] = PLY_SNAKE_NEVER;
  for (int y = 0; y < grid->state.height; y++)
    for (int x = 0; x < grid->state.width; x++)
      lanes->cells[ply_grid_index(grid, x, y)] = cell_at(grid, x, y);
  retrace_body(lanes);
  return lanes;
}

void ply_lanes_free(PlyCellTreeLanes *lanes) {
  ply_snake_free(lanes->snake);
  g_free(lanes->cells);
  g_free(lanes->last);
  g_free(lanes);
}

PlyCellTreeUndo ply_lanes_advance(PlyCellTreeLanes *lanes, PlyCellTreeExit exit) {
  int head = lanes->snake->now.head;
  const int *groups = lanes->cells[ply_lanes_next(lanes, head, exit)].groups;
  PlyCellTreeUndo undo = {{lanes->last[groups[0]], lanes->last[groups[1]]}, lanes->mended};
  int mends_at = ply_lanes_mends_at(lanes, head, exit);
  lanes->mended = MAX(lanes->mended, mends_at);
  ply_snake_make_move(lanes->snake, lanes->cells[head].moves[exit]);
  visit(lanes, lanes->snake->now.head);
  return undo;
}

void ply_lanes_retreat(PlyCellTreeLanes *lanes, PlyCellTreeUndo undo) {
  for (PlyCellTreeExit exit = PLY_LANES_OUT; exit < PLY_LANES_N_EXITS; exit++)
    lanes->last[lanes->cells[lanes->snake->now.head].groups[exit]] = undo.last[exit];
  lanes->mended = undo.mended;
  ply_snake_unmake_move(lanes->snake);
}
