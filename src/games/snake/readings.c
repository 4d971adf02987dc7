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
} Reader;

static int count_neighbours(const Reader *reader, int cell) {
  int count = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    count += reader->is_left[ply_grid_next(reader->board, cell, move)];
  return count;
}

static void add_reading(Reader *reader, gboolean reversed) {
  const int *piece = reversed ? &reader->path[reader->count - 1] : reader->path;
  g_autoptr(PlyGrid) grid = (PlyGrid *)ply_state_copy(&reader->board->state);
  ply_grid_place_head(grid, 0, *piece, PLY_NO_MOVE);
  for (int i = 1; i < reader->count; i++) {
    piece += reversed ? -1 : 1;
    PlyMove move = PLY_UP;
    while (ply_grid_target(grid, 0, move) != *piece)
      move++;
    ply_grid_grow(grid, 0, move);
  }
  for (guint i = 0; i < reader->readings->len; i++)
    if (memcmp(reader->readings->pdata[i], grid, grid->state.size) == 0)
      return;
  g_ptr_array_add(reader->readings, g_steal_pointer(&grid));
}

/* The untried piece with the fewest ways on, or PLY_NO_CELL. One with none must be the last. */
static int next_piece(Reader *reader) {
  int end = reader->path[reader->length - 1];
  guint8 *tried = &reader->tried[reader->length - 1];
  PlyMove best = PLY_NO_MOVE;
  int fewest = G_MAXINT;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int cell = ply_grid_next(reader->board, end, move);
    if (!reader->is_left[cell])
      continue;
    int ways = count_neighbours(reader, cell);
    if (ways == 0 && reader->length + 1 < reader->count)
      return PLY_NO_CELL;
    if (ways < fewest && !ply_moves_have(*tried, move)) {
      fewest = ways;
      best = move;
    }
  }
  *tried |= PLY_MOVE_BIT(best);
  return best == PLY_NO_MOVE ? PLY_NO_CELL : ply_grid_next(reader->board, end, best);
}

static void take(Reader *reader, int cell) {
  reader->is_left[cell] = FALSE;
  reader->tried[reader->length] = 0;
  reader->path[reader->length++] = cell;
}

static void give_back(Reader *reader) {
  reader->is_left[reader->path[--reader->length]] = TRUE;
}

/* Returns the steps that it took. */
static int read_from(Reader *reader, int start) {
  int steps = 0;
  take(reader, start);
  while (reader->length > 0 && reader->readings->len < PLY_MAX_READINGS &&
         ++steps < STEPS_PER_START) {
    if (reader->length == reader->count) {
      add_reading(reader, TRUE);
      add_reading(reader, FALSE);
    }
    int cell = next_piece(reader);
    if (cell == PLY_NO_CELL)
      give_back(reader);
    else
      take(reader, cell);
  }
  while (reader->length > 0)
    give_back(reader);
  return steps;
}

static gboolean is_connected(Reader *reader, int first) {
  take(reader, first);
  for (int i = 0; i < reader->length; i++)
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
      int cell = ply_grid_next(reader->board, reader->path[i], move);
      if (reader->is_left[cell])
        take(reader, cell);
    }
  gboolean found_all = reader->length == reader->count;
  while (reader->length > 0)
    give_back(reader);
  return found_all;
}

static int colour(const PlyGrid *board, int cell) {
  return (ply_grid_x(board, cell) + ply_grid_y(board, cell)) % 2 ? -1 : 1;
}

/* A piece with one neighbour can only be an end. And a path alternates the colours of a
 * checkerboard, so it starts on the colour that has one piece more, if either has. */
static GArray *list_starts(const Reader *reader, const GArray *pieces) {
  GArray *starts = g_array_new(FALSE, FALSE, sizeof(int));
  const int *cells = (const int *)pieces->data;
  int surplus = 0, ends = 0;
  for (int i = 0; i < reader->count; i++) {
    surplus += colour(reader->board, cells[i]);
    ends += count_neighbours(reader, cells[i]) <= 1;
  }
  for (int i = 0; i < reader->count && ends <= 2 && ABS(surplus) <= 1; i++)
    if ((ends == 0 || count_neighbours(reader, cells[i]) <= 1) &&
        colour(reader->board, cells[i]) != -surplus)
      g_array_append_val(starts, cells[i]);
  return starts;
}

GPtrArray *ply_snake_find_readings(const PlyGrid *board, const GArray *pieces, gboolean *gave_up) {
  g_autofree guint8 *is_left = g_new0(guint8, ply_grid_n_cells(board));
  g_autofree int *path = g_new(int, pieces->len);
  g_autofree guint8 *tried = g_new(guint8, pieces->len);
  Reader reader = {
      board, (int)pieces->len, is_left, path, 0, tried, g_ptr_array_new_with_free_func(g_free)};
  for (guint i = 0; i < pieces->len; i++)
    is_left[g_array_index(pieces, int, i)] = TRUE;

  g_autoptr(GArray) starts = list_starts(&reader, pieces);
  int total = 0;
  *gave_up = FALSE;
  if (starts->len == 0 || !is_connected(&reader, g_array_index(starts, int, 0)))
    return reader.readings;
  for (guint i = 0; i < starts->len && total < STEPS_IN_ALL; i++) {
    int steps = read_from(&reader, g_array_index(starts, int, i));
    total += steps;
    *gave_up |= steps == STEPS_PER_START || total >= STEPS_IN_ALL;
  }
  return reader.readings;
}
