#include "games/snake/walk.h"

PlyWalk *ply_walk_new(const PlyGrid *grid) {
  const PlyBody *body = ply_snake_body(grid);
  int n_cells = ply_grid_n_cells(grid);
  PlyWalk *walk = g_new(PlyWalk, 1);
  *walk = (PlyWalk){
      .grid = grid,
      .entered = g_new(int, n_cells),
      .offsets = {-grid->stride, 1, grid->stride, -1},
      .linger = ply_snake_has_solid_tail(grid),
      .now = {body->head, body->heading, body->length, grid->apple},
  };
  for (int cell = 0; cell < n_cells; cell++) {
    gboolean is_wall = grid->cells[cell] == PLY_CELL_WALL;
    walk->entered[cell] = is_wall ? PLY_WALK_WALL : PLY_WALK_NEVER;
    walk->room += !is_wall;
  }
  int piece = body->tail;
  for (int tick = 1 - body->length; tick < 0; tick++, piece = ply_grid_follow(grid, piece))
    walk->entered[piece] = tick;
  walk->entered[body->head] = 0;
  return walk;
}

void ply_walk_free(PlyWalk *walk) {
  g_free(walk->entered);
  g_free(walk->past);
  g_free(walk);
}

int ply_walk_count_safe(const PlyWalk *walk) {
  PlyMove moves[4];
  int safe = 0;
  for (int i = ply_walk_options(walk, moves) - 1; i >= 0; i--)
    safe += !ply_walk_collides(walk, moves[i]);
  return safe;
}

void ply_walk_advance(PlyWalk *walk, PlyMove move) {
  if (walk->tick == walk->capacity) {
    walk->capacity = MAX(2 * walk->capacity, 32);
    walk->past = g_renew(PlyPose, walk->past, walk->capacity);
  }
  PlyPose *now = &walk->now;
  walk->past[walk->tick++] = *now;
  now->head += walk->offsets[move];
  now->heading = move;
  now->covered = walk->entered[now->head];
  walk->entered[now->head] = walk->tick;
  if (now->head == now->apple) {
    now->length++;
    now->apple = PLY_NO_CELL;
  }
}

void ply_walk_undo(PlyWalk *walk) {
  walk->entered[walk->now.head] = walk->now.covered;
  walk->now = walk->past[--walk->tick];
}

void ply_walk_rewind(PlyWalk *walk) {
  while (walk->tick > 0)
    ply_walk_undo(walk);
}

int ply_walk_count_room(const PlyWalk *walk, PlyMove move) {
  if (ply_walk_collides(walk, move))
    return 0;
  g_autofree int *queue = g_new(int, ply_grid_n_cells(walk->grid));
  g_autofree int *ticks = g_new0(int, ply_grid_n_cells(walk->grid));
  int count = 1;
  queue[0] = ply_walk_target(walk, move);
  ticks[queue[0]] = 1;
  for (int next = 0; next < count; next++)
    for (int way = 0; way < 4; way++) {
      int cell = queue[next] + walk->offsets[way];
      if (!ticks[cell] && ply_walk_is_open(walk, cell, ticks[queue[next]] + 1)) {
        ticks[cell] = ticks[queue[next]] + 1;
        queue[count++] = cell;
      }
    }
  return count;
}
