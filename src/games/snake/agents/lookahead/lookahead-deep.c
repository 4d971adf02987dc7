/* The fast path of `lookahead`: the same paths depth first, on one snake that moves and moves
 * back. Where no path can beat the best one found, the paths are only counted. */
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
} Team;

typedef struct {
  const PlyLookahead *search;
  Team *team;
  PlySnake *snake;
  PlyWorth best;
  guint64 nodes; /* not yet reported to the team */
  gboolean stopped;
} Diver;

static void report(Diver *diver) {
  guint64 total = atomic_fetch_add(&diver->team->nodes, diver->nodes) + diver->nodes;
  diver->nodes = 0;
  diver->stopped = !ply_request_may_go_on(diver->search->request, total, NULL);
}

static gboolean must_stop(Diver *diver) {
  if (diver->nodes >= NODES_BETWEEN_POLLS)
    report(diver);
  return diver->stopped;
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

/* The nodes below the walk, which will not grow: three for each living path short of the depth. */
static guint64 count_nodes(PlySnake *snake, int ticks) {
  int ahead = snake->offsets[snake->now.heading];
  int side = snake->offsets[ply_move_turn(snake->now.heading, 1)];
  int limit = snake->tick + 1 - snake->now.length - snake->linger;
  return 3 * (1 + count_living(&snake->entered[snake->now.head], ahead, side, limit, snake->tick,
                               ticks - 1));
}

/* Whether the paths below can be counted in one go: few enough not to delay a poll, out of the
 * apple's reach, and unable to beat the best. */
static gboolean can_only_count(const Diver *diver, PlyWorth worth, int ticks) {
  const PlySnakeSnapshot *now = &diver->snake->now;
  double plain_step = diver->search->weighs_freedom ? 3 : 1;
  if (ticks > MAX_COUNTED_TICKS || now->length == 1 || diver->best.lived < diver->search->depth ||
      diver->best.score < MAX(worth.score, plain_step))
    return FALSE;
  return now->apple == PLY_NO_CELL ||
         ply_snake_distance(diver->snake->grid, now->head, now->apple) > ticks;
}

static void dive(Diver *diver, PlyWorth worth) {
  const PlyLookahead *search = diver->search;
  PlySnake *snake = diver->snake;
  if (ply_lookahead_prefers(search, worth, diver->best))
    diver->best = worth;
  if (worth.lived == search->depth || must_stop(diver))
    return;
  int ticks = search->depth - snake->tick;
  if (can_only_count(diver, worth, ticks)) {
    diver->nodes += count_nodes(snake, ticks);
    return;
  }
  PlyMove moves[4];
  int count = ply_snake_options(snake, moves);
  diver->nodes += count;
  for (int i = 0; i < count; i++) {
    if (ply_snake_collides(snake, moves[i]))
      continue;
    ply_snake_make_move(snake, moves[i]);
    dive(diver, ply_lookahead_extend(search, snake, worth));
    ply_snake_unmake_move(snake);
  }
}

PlyWorth ply_lookahead_best_from(const PlyLookahead *search, PlySnake *snake, PlyWorth worth) {
  Team team = {search};
  Diver diver = {search, &team, snake, worth};
  dive(&diver, worth);
  return diver.best;
}

/* Each path's result depends on that path alone, so who takes which does not matter. */
static void take_paths(Team *team, PlySnake *snake) {
  const PlyLookahead *search = team->search;
  Diver diver = {search, team, snake};
  guint index;
  while (!diver.stopped && (index = atomic_fetch_add(&team->next_path, 1)) < search->paths->len) {
    PlyPath *path = ply_lookahead_path(search, index);
    if (!path->is_open || path->tick == search->depth)
      continue;
    ply_lookahead_follow(search, snake, index);
    diver.best = path->best;
    dive(&diver, path->best);
    path->best = diver.best;
  }
  report(&diver);
}

static gpointer help(gpointer data) {
  Team *team = data;
  g_autoptr(PlySnake) snake = ply_snake_new(team->search->snake->grid);
  take_paths(team, snake);
  return NULL;
}

gboolean ply_lookahead_finish(PlyLookahead *search, GError **error) {
  Team team = {search, search->frontier, search->nodes};
  int listed = ply_lookahead_path(search, search->paths->len - 1)->tick;
  gboolean is_worth_threads =
      search->frontier < search->paths->len && search->depth - listed >= MIN_THREADED_TICKS;
  g_autoptr(GPtrArray) helpers = g_ptr_array_new();
  for (int i = 1; is_worth_threads && i < search->threads; i++) {
    GThread *helper = g_thread_try_new("lookahead", help, &team, NULL);
    if (helper)
      g_ptr_array_add(helpers, helper);
  }
  take_paths(&team, search->snake);
  for (guint i = 0; i < helpers->len; i++)
    g_thread_join(helpers->pdata[i]);
  search->nodes = team.nodes;
  return ply_request_may_go_on(search->request, search->nodes, error);
}
