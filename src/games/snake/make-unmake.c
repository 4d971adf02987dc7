#include "games/snake/make-unmake.h"

PlySnake *ply_snake_new(const PlyGrid *grid) {
  const PlyBody *body = ply_snake_body(grid);
  int n_cells = ply_grid_n_cells(grid);
  int *entered = g_new(int, n_cells);
  int room = 0;
  for (int cell = 0; cell < n_cells; cell++) {
    gboolean is_wall = grid->cells[cell] == PLY_CELL_WALL;
    entered[cell] = is_wall ? PLY_SNAKE_WALL : PLY_SNAKE_NEVER;
    room += !is_wall;
  }
  int piece = body->tail;
  for (int tick = 1 - body->length; tick < 0; tick++, piece = ply_grid_follow(grid, piece))
    entered[piece] = tick;
  entered[body->head] = 0;
  PlySnake *snake = g_new(PlySnake, 1);
  *snake = (PlySnake){
      .grid = grid,
      .entered = entered,
      .offsets = {-grid->stride, 1, grid->stride, -1},
      .linger = ply_snake_has_solid_tail(grid),
      .room = room,
      .now = {body->head, body->heading, body->length, grid->apple},
  };
  return snake;
}

void ply_snake_free(PlySnake *snake) {
  g_free(snake->entered);
  g_free(snake->past);
  g_free(snake);
}

int ply_snake_count_safe(const PlySnake *snake) {
  PlyMove moves[4];
  int safe = 0;
  for (int i = ply_snake_options(snake, moves) - 1; i >= 0; i--)
    safe += !ply_snake_collides(snake, moves[i]);
  return safe;
}

void ply_snake_rewind(PlySnake *snake) {
  while (snake->tick > 0)
    ply_snake_unmake_move(snake);
}

int ply_snake_count_room(const PlySnake *snake, PlyMove move) {
  if (ply_snake_collides(snake, move))
    return 0;
  g_autofree int *queue = g_new(int, ply_grid_n_cells(snake->grid));
  g_autofree int *ticks = g_new0(int, ply_grid_n_cells(snake->grid));
  int count = 1;
  queue[0] = ply_snake_target(snake, move);
  ticks[queue[0]] = 1;
  for (int next = 0; next < count; next++)
    for (int way = 0; way < 4; way++) {
      int cell = queue[next] + snake->offsets[way];
      if (!ticks[cell] && ply_snake_is_open(snake, cell, ticks[queue[next]] + 1)) {
        ticks[cell] = ticks[queue[next]] + 1;
        queue[count++] = cell;
      }
    }
  return count;
}
