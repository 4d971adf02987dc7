/* The fast path of `lookahead`: the same paths depth first, making and unmaking moves on one
 * snake. Where no path can beat the best one found, the paths are only counted. */
#include "base/parallel.h"
#include "games/snake/agents/lookahead/lookahead.h"

#include <stdatomic.h>

#define NODES_BETWEEN_POLLS 200000
#define MAX_COUNTED_TICKS 12

/* With fewer ticks left to search, starting a thread costs more than it saves. */
#define MIN_THREADED_TICKS 4

typedef struct {
  const PlyLookahead *search;
  atomic_uint next_path;
  atomic_uint_fast64_t nodes;
} SharedSearch;

typedef struct {
  const PlyLookahead *search;
  SharedSearch *shared;
  PlySnake *snake;
  PlyLookaheadValue best;
  guint64 nodes; /* not yet added to the shared count */
  gboolean stopped;
} Worker;

static void report(Worker *worker) {
  guint64 total = atomic_fetch_add(&worker->shared->nodes, worker->nodes) + worker->nodes;
  worker->nodes = 0;
  worker->stopped = !ply_request_may_go_on(worker->search->request, total, NULL);
}

static gboolean must_stop(Worker *worker) {
  if (worker->nodes >= NODES_BETWEEN_POLLS)
    report(worker);
  return worker->stopped;
}

/* Each counts the living paths of up to so many ticks from `cell`. Two ticks are too few for a path
 * to meet itself, so they write nothing. `ahead` and `side` are offsets, and a cell is open next
 * tick if it was entered at `limit` or before. */

static inline int count_1(const int *cell, int ahead, int side, int limit) {
  return (cell[ahead] <= limit) + (cell[side] <= limit) + (cell[-side] <= limit);
}

static inline int count_2(const int *cell, int ahead, int side, int limit) {
  return (cell[ahead] <= limit ? 1 + count_1(cell + ahead, ahead, side, limit + 1) : 0) +
         (cell[side] <= limit ? 1 + count_1(cell + side, side, ahead, limit + 1) : 0) +
         (cell[-side] <= limit ? 1 + count_1(cell - side, -side, ahead, limit + 1) : 0);
}

/* The same for any number of ticks. */
static guint64 count_living(int *cell, int ahead, int side, int limit, int tick, int ticks) {
  if (ticks <= 1)
    return ticks ? count_1(cell, ahead, side, limit) : 0;
  const int ways[3][2] = {{ahead, side}, {side, ahead}, {-side, ahead}};
  guint64 count = 0;
  for (int i = 0; i < 3; i++) {
    int *next = cell + ways[i][0];
    int covered = *next;
    if (covered > limit)
      continue;
    *next = tick + 1;
    count += 1 + (ticks == 3
                      ? (guint64)count_2(next, ways[i][0], ways[i][1], limit + 1)
                      : count_living(next, ways[i][0], ways[i][1], limit + 1, tick + 1, ticks - 1));
    *next = covered;
  }
  return count;
}

/* The nodes below the snake, which will not grow: three for each living path short of the depth. */
static guint64 count_nodes(PlySnake *snake, int ticks) {
  int ahead = snake->offsets[snake->now.heading];
  int side = snake->offsets[ply_move_turn(snake->now.heading, 1)];
  int limit = snake->tick + 1 - snake->now.length - snake->linger;
  return 3 * (1 + count_living(&snake->entered[snake->now.head], ahead, side, limit, snake->tick,
                               ticks - 1));
}

/* Whether the paths below can be counted in one go: few enough not to delay a poll, out of the
 * apple's reach, and unable to beat the best. */
static gboolean can_only_count(const Worker *worker, PlyLookaheadValue value, int ticks) {
  const PlySnakeSnapshot *now = &worker->snake->now;
  double plain_step = worker->search->weighs_freedom ? 3 : 1;
  if (ticks > MAX_COUNTED_TICKS || now->length == 1 || worker->best.lived < worker->search->depth ||
      worker->best.score < MAX(value.score, plain_step))
    return FALSE;
  return now->apple == PLY_NO_CELL ||
         ply_grid_distance(worker->snake->grid, now->head, now->apple) > ticks;
}

/* Tries every way on from a path that is worth `value`, and is short of the depth. */
static void search_depth_first(Worker *worker, PlyLookaheadValue value) {
  const PlyLookahead *search = worker->search;
  PlySnake *snake = worker->snake;
  if (must_stop(worker))
    return;
  int ticks = search->depth - snake->tick;
  if (can_only_count(worker, value, ticks)) {
    worker->nodes += count_nodes(snake, ticks);
    return;
  }
  PlyMove moves[4];
  int count = ply_snake_options(snake, moves);
  worker->nodes += count;
  for (int i = 0; i < count; i++) {
    if (ply_snake_collides(snake, moves[i]))
      continue;
    ply_snake_make_move(snake, moves[i]);
    PlyLookaheadValue longer = ply_lookahead_evaluate(search, snake, value);
    gboolean may_be_better = longer.score > worker->best.score || longer.lived > worker->best.lived;
    if (may_be_better && ply_lookahead_is_better(search, longer, worker->best))
      worker->best = longer;
    if (longer.lived < search->depth)
      search_depth_first(worker, longer);
    ply_snake_unmake_move(snake);
  }
}

PlyLookaheadValue ply_lookahead_best_from(const PlyLookahead *search, PlySnake *snake,
                                          PlyLookaheadValue value) {
  SharedSearch shared = {search};
  Worker worker = {search, &shared, snake, value};
  if (value.lived < search->depth)
    search_depth_first(&worker, value);
  return worker.best;
}

/* Each path's result depends on that path alone, so who takes which does not matter. */
static void take_paths(SharedSearch *shared, PlySnake *snake) {
  const PlyLookahead *search = shared->search;
  Worker worker = {search, shared, snake};
  guint index;
  while (!worker.stopped &&
         (index = atomic_fetch_add(&shared->next_path, 1)) < search->paths->len) {
    PlyLookaheadPath *path = ply_lookahead_path(search, index);
    if (!ply_lookahead_is_open(path) || path->tick == search->depth)
      continue;
    ply_lookahead_follow(search, snake, index);
    worker.best = path->value;
    search_depth_first(&worker, path->value);
    path->value = worker.best;
  }
  report(&worker);
}

static gboolean run_worker(guint job, GCancellable *cancellable, gpointer data, GError **error) {
  SharedSearch *shared = data;
  g_autoptr(PlySnake) snake = ply_snake_new(shared->search->snake->grid);
  take_paths(shared, snake);
  return TRUE;
}

gboolean ply_lookahead_finish(PlyLookahead *search, GError **error) {
  SharedSearch shared = {search, search->frontier, search->nodes};
  int ticks_left = search->depth - ply_lookahead_path(search, search->paths->len - 1)->tick;
  if (search->threads > 1 && search->frontier < search->paths->len &&
      ticks_left >= MIN_THREADED_TICKS)
    ply_parallel_for(search->threads, search->threads, run_worker, &shared, NULL, NULL);
  else
    take_paths(&shared, search->snake);
  search->nodes = shared.nodes;
  return ply_request_may_go_on(search->request, search->nodes, error);
}
