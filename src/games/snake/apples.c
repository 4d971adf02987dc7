/* Where the next apple falls. A cell is safe if some path eats an apple there and then lives one
 * more body length. The search for such a path is exhaustive but for a bound on its work, so a cell
 * found safe is safe, and only a proof that is very hard to find is missed. */
#include "games/snake/make-unmake.h"

/* The work allowed for one cell, beyond a few sweeps of the board, and the cells that may use all
 * of theirs before the apple falls anywhere. */
#define WORK_PER_CELL 20000
#define SWEEPS_PER_CELL 8
#define HARD_CELLS 24

#define HASH_BASE 0x9E3779B97F4A7C15U
#define FAR G_MAXINT

typedef struct {
  PlySnake *snake;
  int *to_apple, *to_tail, *queue; /* by cell */
  GByteArray *tried;               /* by tick: the set of moves tried from there */
  GArray *trail;                   /* int: the real body, tail first, then the path */
  GArray *hashes;                  /* guint64: item N is the hash of the trail's first N cells */
  guint64 shift;                   /* HASH_BASE to the power of the real body's length */
  GHashTable *seen;                /* the bodies reached before the meal */
  int meal;                        /* the tick at which the path eats, or 0 */
  int work;                        /* left for this cell */
} SafetySearch;

static void extend_trail(SafetySearch *search, int cell) {
  guint64 hash = g_array_index(search->hashes, guint64, search->trail->len) * HASH_BASE + cell;
  g_array_append_val(search->trail, cell);
  g_array_append_val(search->hashes, hash);
}

static void search_init(SafetySearch *search, const PlyGrid *grid) {
  int n_cells = ply_grid_n_cells(grid);
  *search = (SafetySearch){
      .snake = ply_snake_new(grid),
      .to_apple = g_new(int, n_cells),
      .to_tail = g_new(int, n_cells),
      .queue = g_new(int, n_cells),
      .tried = g_byte_array_new(),
      .trail = g_array_new(FALSE, FALSE, sizeof(int)),
      .hashes = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint64)), 1),
      .shift = 1,
      .seen = g_hash_table_new(NULL, NULL),
  };
  const PlyBody *body = ply_snake_body(grid);
  for (int i = 0, piece = body->tail; i < body->length; i++, piece = ply_grid_follow(grid, piece)) {
    extend_trail(search, piece);
    search->shift *= HASH_BASE;
  }
}

static void search_clear(SafetySearch *search) {
  ply_snake_free(search->snake);
  g_free(search->to_apple);
  g_free(search->to_tail);
  g_free(search->queue);
  g_byte_array_unref(search->tried);
  g_array_unref(search->trail);
  g_array_unref(search->hashes);
  g_hash_table_unref(search->seen);
}

/* Distances to `goal` round the body as it lies now. They only say which move to try first. */
static void measure(SafetySearch *search, int goal, int *distances) {
  const PlySnake *snake = search->snake;
  for (int cell = ply_grid_n_cells(snake->grid) - 1; cell >= 0; cell--)
    distances[cell] = FAR;
  distances[goal] = 0;
  search->queue[0] = goal;
  int queued = 1;
  for (int next = 0; next < queued; next++)
    for (int way = 0; way < 4; way++) {
      int cell = search->queue[next] + snake->offsets[way];
      if (distances[cell] == FAR && ply_snake_is_open(snake, cell, 1)) {
        distances[cell] = distances[search->queue[next]] + 1;
        search->queue[queued++] = cell;
      }
    }
  search->work -= queued + ply_grid_n_cells(snake->grid) / 16;
}

/* The most promising move that is still to be tried from here, or PLY_NO_MOVE. */
static PlyMove next_move(SafetySearch *search) {
  const PlySnake *snake = search->snake;
  const int *distances = search->meal ? search->to_tail : search->to_apple;
  guint8 *tried = &search->tried->data[snake->tick];
  PlyMove moves[4], best = PLY_NO_MOVE;
  for (int i = 0, count = ply_snake_options(snake, moves); i < count; i++) {
    if (ply_moves_have(*tried, moves[i]) || ply_snake_collides(snake, moves[i]))
      continue;
    if (best == PLY_NO_MOVE ||
        distances[ply_snake_target(snake, moves[i])] < distances[ply_snake_target(snake, best)])
      best = moves[i];
  }
  *tried |= PLY_MOVE_BIT(best);
  return best;
}

static void go_back(SafetySearch *search) {
  if (search->meal == search->snake->tick)
    search->meal = 0;
  ply_snake_unmake_move(search->snake);
  g_byte_array_set_size(search->tried, search->snake->tick + 1);
  g_array_set_size(search->trail, search->trail->len - 1);
  g_array_set_size(search->hashes, search->hashes->len - 1);
}

static gboolean is_new_body(SafetySearch *search) {
  const guint64 *end = &g_array_index(search->hashes, guint64, search->trail->len);
  guint64 hash = *end - end[-search->snake->now.length] * search->shift;
  return g_hash_table_add(search->seen, GSIZE_TO_POINTER(hash));
}

static void go_forward(SafetySearch *search, PlyMove move) {
  PlySnake *snake = search->snake;
  ply_snake_make_move(snake, move);
  g_byte_array_append(search->tried, &(guint8){0}, 1);
  extend_trail(search, snake->now.head);
  if (ply_snake_just_ate(snake)) {
    search->meal = snake->tick;
    measure(search, g_array_index(search->trail, int, search->trail->len - snake->now.length),
            search->to_tail);
  } else if (!search->meal && !is_new_body(search)) {
    go_back(search);
  }
}

/* A head that has come round to the track that it left since the meal can circle for ever. */
static gboolean has_survived(const SafetySearch *search) {
  const PlySnake *snake = search->snake;
  if (!search->meal)
    return FALSE;
  return ply_snake_is_full(snake) || snake->tick - search->meal >= snake->now.length ||
         snake->now.covered > search->meal - snake->now.length;
}

/* Depth first, on a stack of its own, since a path may be as long as the board is large. */
static gboolean is_safe(SafetySearch *search, int cell) {
  PlySnake *snake = search->snake;
  snake->now.apple = cell;
  measure(search, cell, search->to_apple);
  g_hash_table_remove_all(search->seen);
  g_byte_array_set_size(search->tried, 1);
  search->tried->data[0] = 0;
  while (!has_survived(search) && search->work-- > 0) {
    PlyMove move = next_move(search);
    if (move != PLY_NO_MOVE)
      go_forward(search, move);
    else if (snake->tick > 0)
      go_back(search);
    else
      break;
  }
  gboolean safe = has_survived(search);
  while (snake->tick > 0)
    go_back(search);
  return safe;
}

/* The first safe cell of a shuffle is an even draw among the safe ones. */
static int draw_safe(const PlyGrid *grid, int *cells, int count, PlyRng *rng) {
  SafetySearch search;
  search_init(&search, grid);
  int allowance = WORK_PER_CELL + SWEEPS_PER_CELL * ply_grid_n_cells(grid);
  int found = PLY_NO_CELL;
  for (int spent = 0; found == PLY_NO_CELL && count > 0 && spent < HARD_CELLS * allowance;) {
    int pick = ply_rng_below(rng, count);
    search.work = allowance;
    if (is_safe(&search, cells[pick]))
      found = cells[pick];
    spent += allowance - search.work;
    cells[pick] = cells[--count];
  }
  search_clear(&search);
  return found;
}

int ply_snake_draw_apple(const PlyGrid *grid, PlyRng *rng) {
  int n_cells = ply_grid_n_cells(grid);
  g_autofree int *cells = g_new(int, n_cells);
  int count = 0;
  for (int cell = 0; cell < n_cells; cell++) {
    cells[count] = cell;
    count += ply_grid_is_free(grid, cell);
  }
  if (count == 0)
    return PLY_NO_CELL;
  int anywhere = cells[ply_rng_below(rng, count)];
  if (ply_state_rule(&grid->state, PLY_SNAKE_APPLES) == PLY_APPLES_RANDOM)
    return anywhere;
  int safe = draw_safe(grid, cells, count, rng);
  return safe != PLY_NO_CELL ? safe : anywhere;
}
