/* A reading is a path through every piece. It is found by backtracking, tightest corner first. */
#include "games/snake/readings.h"

#define STEPS_PER_START 300000
#define STEPS_IN_ALL 6000000

typedef struct {
  const PlyGrid *board;
  int count;
  guint8 *is_left; /* by cell: a piece that the path has not taken yet */
  int *path, length;
  guint8 *tried; /* by place in the path: the set of moves tried from there */
  GPtrArray *readings;
} ReadingSearch;

static int count_neighbours(const ReadingSearch *search, int cell) {
  int count = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    count += search->is_left[ply_grid_next(search->board, cell, move)];
  return count;
}

static void add_reading(ReadingSearch *search, gboolean reversed) {
  const int *piece = reversed ? &search->path[search->count - 1] : search->path;
  g_autoptr(PlyGrid) grid = (PlyGrid *)ply_state_copy(&search->board->state);
  ply_grid_place_head(grid, 0, *piece, PLY_NO_MOVE);
  for (int i = 1; i < search->count; i++) {
    piece += reversed ? -1 : 1;
    ply_grid_grow(grid, 0, ply_grid_move_between(grid, ply_snake_body(grid)->head, *piece));
  }
  for (guint i = 0; i < search->readings->len; i++)
    if (memcmp(search->readings->pdata[i], grid, grid->state.size) == 0)
      return;
  g_ptr_array_add(search->readings, g_steal_pointer(&grid));
}

/* The untried piece with the fewest ways on, or PLY_NO_CELL. One with none must be the last. */
static int next_piece(ReadingSearch *search) {
  int end = search->path[search->length - 1];
  guint8 *tried = &search->tried[search->length - 1];
  PlyMove best = PLY_NO_MOVE;
  int fewest = G_MAXINT;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int cell = ply_grid_next(search->board, end, move);
    if (!search->is_left[cell])
      continue;
    int ways = count_neighbours(search, cell);
    if (ways == 0 && search->length + 1 < search->count)
      return PLY_NO_CELL;
    if (ways < fewest && !ply_moves_have(*tried, move)) {
      fewest = ways;
      best = move;
    }
  }
  *tried |= PLY_MOVE_BIT(best);
  return best == PLY_NO_MOVE ? PLY_NO_CELL : ply_grid_next(search->board, end, best);
}

static void take(ReadingSearch *search, int cell) {
  search->is_left[cell] = FALSE;
  search->tried[search->length] = 0;
  search->path[search->length++] = cell;
}

static void give_back(ReadingSearch *search) {
  search->is_left[search->path[--search->length]] = TRUE;
}

/* Returns the steps that it took. */
static int read_from(ReadingSearch *search, int start) {
  int steps = 0;
  take(search, start);
  while (search->length > 0 && search->readings->len < PLY_MAX_READINGS &&
         ++steps < STEPS_PER_START) {
    if (search->length == search->count) {
      add_reading(search, TRUE);
      add_reading(search, FALSE);
    }
    int cell = next_piece(search);
    if (cell == PLY_NO_CELL)
      give_back(search);
    else
      take(search, cell);
  }
  while (search->length > 0)
    give_back(search);
  return steps;
}

static gboolean is_connected(ReadingSearch *search, int first) {
  take(search, first);
  for (int i = 0; i < search->length; i++)
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
      int cell = ply_grid_next(search->board, search->path[i], move);
      if (search->is_left[cell])
        take(search, cell);
    }
  gboolean found_all = search->length == search->count;
  while (search->length > 0)
    give_back(search);
  return found_all;
}

static int colour(const PlyGrid *board, int cell) {
  return (ply_grid_x(board, cell) + ply_grid_y(board, cell)) % 2 ? -1 : 1;
}

/* A piece with one neighbour can only be an end. And a path alternates the colours of a
 * checkerboard, so it starts on the colour that has one piece more, if either has. */
static GArray *list_starts(const ReadingSearch *search, const GArray *pieces) {
  GArray *starts = g_array_new(FALSE, FALSE, sizeof(int));
  const int *cells = (const int *)pieces->data;
  int surplus = 0, ends = 0;
  for (int i = 0; i < search->count; i++) {
    surplus += colour(search->board, cells[i]);
    ends += count_neighbours(search, cells[i]) <= 1;
  }
  for (int i = 0; i < search->count && ends <= 2 && ABS(surplus) <= 1; i++)
    if ((ends == 0 || count_neighbours(search, cells[i]) <= 1) &&
        colour(search->board, cells[i]) != -surplus)
      g_array_append_val(starts, cells[i]);
  return starts;
}

GPtrArray *ply_snake_find_readings(const PlyGrid *board, const GArray *pieces, gboolean *gave_up) {
  g_autofree guint8 *is_left = g_new0(guint8, ply_grid_n_cells(board));
  g_autofree int *path = g_new(int, pieces->len);
  g_autofree guint8 *tried = g_new(guint8, pieces->len);
  ReadingSearch search = {
      board, (int)pieces->len, is_left, path, 0, tried, g_ptr_array_new_with_free_func(g_free)};
  for (guint i = 0; i < pieces->len; i++)
    is_left[g_array_index(pieces, int, i)] = TRUE;

  g_autoptr(GArray) starts = list_starts(&search, pieces);
  int total = 0;
  *gave_up = FALSE;
  if (starts->len == 0 || !is_connected(&search, g_array_index(starts, int, 0)))
    return search.readings;
  for (guint i = 0; i < starts->len && total < STEPS_IN_ALL; i++) {
    int steps = read_from(&search, g_array_index(starts, int, i));
    total += steps;
    *gave_up |= steps == STEPS_PER_START || total >= STEPS_IN_ALL;
  }
  return search.readings;
}
