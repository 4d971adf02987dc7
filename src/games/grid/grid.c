#include "games/grid/grid.h"

PlyGrid *ply_grid_new(const PlySetup *setup) {
  int stride = setup->width + 2;
  gsize n_cells = (gsize)stride * (setup->height + 2);
  PlyGrid *grid = ply_state_alloc(setup, sizeof(PlyGrid) + n_cells);
  grid->stride = stride;
  grid->apple = PLY_NO_CELL;
  for (int seat = 0; seat < PLY_GRID_MAX_PLAYERS; seat++)
    grid->bodies[seat] = (PlyBody){PLY_NO_CELL, PLY_NO_CELL, 0, PLY_NO_MOVE};
  memset(grid->cells, PLY_CELL_WALL, n_cells);
  for (int y = 0; y < setup->height; y++)
    memset(&grid->cells[ply_grid_index(grid, 0, y)], PLY_CELL_FREE, setup->width);
  return grid;
}

void ply_grid_place_head(PlyGrid *grid, int seat, int cell, PlyMove heading) {
  grid->cells[cell] = ply_cell_piece(seat, PLY_UP);
  grid->bodies[seat] = (PlyBody){cell, cell, 1, heading};
}

void ply_grid_grow(PlyGrid *grid, int seat, PlyMove move) {
  PlyBody *body = &grid->bodies[seat];
  grid->cells[body->head] = ply_cell_piece(seat, move);
  body->head = ply_grid_next(grid, body->head, move);
  grid->cells[body->head] = ply_cell_piece(seat, PLY_UP);
  body->heading = move;
  body->length++;
}

void ply_grid_drop_tail(PlyGrid *grid, int seat) {
  PlyBody *body = &grid->bodies[seat];
  int tail = body->tail;
  body->tail = ply_grid_follow(grid, tail);
  grid->cells[tail] = PLY_CELL_FREE;
  body->length--;
}

int ply_grid_count_free(const PlyGrid *grid) {
  int count = 0;
  for (int cell = ply_grid_n_cells(grid) - 1; cell >= 0; cell--)
    count += ply_grid_is_free(grid, cell);
  return count;
}

PlyMove ply_grid_move_between(const PlyGrid *grid, int from, int to) {
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    if (ply_grid_next(grid, from, move) == to)
      return move;
  return PLY_NO_MOVE;
}

int ply_grid_crash_cause(const PlyGrid *grid, int seat, PlyMove move) {
  const PlyBody *body = &grid->bodies[seat];
  int target = ply_grid_target(grid, seat, move);
  if (grid->cells[target] == PLY_CELL_WALL) {
    gboolean inside = ply_grid_contains(grid, ply_grid_x(grid, target), ply_grid_y(grid, target));
    return inside ? PLY_CAUSE_WALL : PLY_CAUSE_EDGE;
  }
  return body->length > 1 && move == ply_move_turn(body->heading, 2) ? PLY_CAUSE_REVERSED : 0;
}

int ply_grid_options(const PlyState *state, int seat, PlyMove moves[PLY_N_MOVES]) {
  PlyMove heading = ply_grid_of(state)->bodies[seat].heading;
  if (heading == PLY_NO_MOVE) {
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
      moves[move] = move;
    return 4;
  }
  moves[0] = heading;
  moves[1] = ply_move_turn(heading, -1);
  moves[2] = ply_move_turn(heading, 1);
  return 3;
}

PlyPoint ply_grid_locate(const PlyState *state, int seat, PlyMove move) {
  const PlyGrid *grid = ply_grid_of(state);
  return ply_grid_centre(grid, ply_grid_target(grid, seat, move));
}

double ply_grid_watch_length(const PlyState *state, int seat) {
  return ply_grid_of(state)->bodies[seat].length;
}

double ply_grid_watch_free(const PlyState *state, int seat) {
  return ply_grid_count_free(ply_grid_of(state));
}
