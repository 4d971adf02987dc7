#include "unit/snake-search/plain-lookahead.h"

typedef struct {
  int x, y;
} PlainCell;

typedef struct {
  double score;
  PlyMove first;
  gboolean has_eaten;
  int length;
  PlainCell body[]; /* head first */
} PlainPath;

typedef struct {
  const PlyGrid *grid;
  PlainSettings settings;
  int room;
  PlainCell apple;
  PlainAnswer answer;
  int longest;
} PlainSearch;

static gboolean same(PlainCell a, PlainCell b) {
  return a.x == b.x && a.y == b.y;
}

static PlainCell beside(PlainCell cell, PlyMove move) {
  return (PlainCell){cell.x + ply_move_dx(move), cell.y + ply_move_dy(move)};
}

static gboolean reverses(const PlainPath *path, PlyMove move) {
  return path->length > 1 && same(beside(path->body[0], move), path->body[1]);
}

static gboolean collides(const PlyGrid *grid, const PlainPath *path, PlyMove move) {
  PlainCell to = beside(path->body[0], move);
  if (!ply_grid_contains(grid, to.x, to.y) ||
      grid->cells[ply_grid_index(grid, to.x, to.y)] == PLY_CELL_WALL)
    return TRUE;
  for (int i = 0; i < path->length - !ply_snake_has_solid_tail(grid); i++)
    if (same(to, path->body[i]))
      return TRUE;
  return FALSE;
}

static int moves_left(const PlainSearch *search, const PlainPath *path) {
  if (path->length == search->room)
    return 3;
  int count = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    count += !reverses(path, move) && !collides(search->grid, path, move);
  return count;
}

static PlainPath *step(const PlainSearch *search, const PlainPath *path, PlyMove move, int tick) {
  PlainCell to = beside(path->body[0], move);
  gboolean eats = !path->has_eaten && same(to, search->apple);
  PlainPath *next = g_malloc(sizeof(PlainPath) + (path->length + eats) * sizeof(PlainCell));
  *next =
      (PlainPath){0, tick == 1 ? move : path->first, path->has_eaten || eats, path->length + eats};
  next->body[0] = to;
  memcpy(next->body + 1, path->body, (next->length - 1) * sizeof(PlainCell));
  int weight = 1;
  if (search->settings.weighs_freedom)
    weight = moves_left(search, next);
  else if (eats)
    weight = moves_left(search, next) > 0;
  next->score = MAX(path->score, eats ? 100.0 * weight / tick : weight);
  return next;
}

static void count_path(PlainSearch *search, const PlainPath *path, int lived) {
  double *scores = search->answer.scores;
  if (!search->settings.keeps_dead_ends && lived != search->longest) {
    if (lived < search->longest)
      return;
    search->longest = lived;
    memset(scores, 0, sizeof search->answer.scores);
  }
  scores[path->first] = MAX(scores[path->first], path->score);
}

static PlainPath *first_path(const PlyGrid *grid) {
  const PlyBody *body = ply_snake_body(grid);
  PlainPath *path = g_malloc0(sizeof(PlainPath) + body->length * sizeof(PlainCell));
  path->length = body->length;
  for (int i = body->length - 1, piece = body->tail; i >= 0; i--) {
    path->body[i] = (PlainCell){ply_grid_x(grid, piece), ply_grid_y(grid, piece)};
    piece = ply_grid_follow(grid, piece);
  }
  return path;
}

static void branch(PlainSearch *search, const PlainPath *path, int tick, GPtrArray *longer) {
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    if (reverses(path, move))
      continue;
    search->answer.nodes++;
    if (collides(search->grid, path, move)) {
      if (tick > 1)
        count_path(search, path, tick - 1);
      continue;
    }
    g_autofree PlainPath *next = step(search, path, move, tick);
    if (tick == search->settings.depth || next->length == search->room)
      count_path(search, next, search->settings.depth);
    else
      g_ptr_array_add(longer, g_steal_pointer(&next));
  }
}

PlainAnswer plain_lookahead(const PlyGrid *grid, PlainSettings settings) {
  PlainSearch search = {grid,
                        settings,
                        ply_grid_count_free(grid) + ply_snake_body(grid)->length,
                        {ply_grid_x(grid, grid->apple), ply_grid_y(grid, grid->apple)}};
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(paths, first_path(grid));
  for (int tick = 1; tick <= settings.depth; tick++) {
    GPtrArray *longer = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < paths->len; i++)
      branch(&search, paths->pdata[i], tick, longer);
    g_ptr_array_unref(paths);
    paths = longer;
  }
  return search.answer;
}
