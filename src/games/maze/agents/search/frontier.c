/* The five frontiers. Each is a heap under a key of its own. */
#include "games/maze/agents/search/search.h"

static float depth(const PlySearch *search, int cell) {
  return (float)ply_search_node(search, cell)->depth;
}

static float g(const PlySearch *search, int cell) {
  return (float)ply_search_node(search, cell)->g;
}

static float h(const PlySearch *search, int cell) {
  return ply_search_node(search, cell)->h;
}

static float f(const PlySearch *search, int cell) {
  return (float)(g(search, cell) + search->strategy.weight * h(search, cell));
}

/* The deepest cell is always the newest, and the shallowest the oldest: a stack, and a queue. */
const PlyFrontierKind ply_depth_first = {depth, {N_("depth"), .is_stack = TRUE}};
const PlyFrontierKind ply_breadth_first = {depth, {N_("depth")}};
const PlyFrontierKind ply_uniform_cost = {g, {"g"}, .uses_g = TRUE};
const PlyFrontierKind ply_greedy = {h, {"h"}, .uses_h = TRUE};
const PlyFrontierKind ply_a_star = {f, {"f"}, .uses_g = TRUE, .uses_h = TRUE};

/* A float holds the cost of any path exactly. */
G_STATIC_ASSERT(9 * PLY_MAZE_MAX_SIDE * PLY_MAZE_MAX_SIDE < 1 << FLT_MANT_DIG);

/* Floats that are not negative are in the same order as their bits. */
static gint64 rank_of(float number) {
  gint32 bits;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

static gint64 priority_of(const PlySearch *search, int cell) {
  return rank_of(ply_search_key(search, cell)) << 32 | rank_of(ply_search_tie(search, cell));
}

/* A heap of equal priorities lies in the order of arrival, so its far end serves as a stack. */
static gboolean is_stack(const PlySearch *search) {
  return search->strategy.kind->order.is_stack;
}

void ply_frontier_add(PlySearch *search, int cell) {
  gint64 priority = is_stack(search) ? 0 : priority_of(search, cell);
  ply_heap_push(&search->frontier, (PlyHeapItem){priority, cell, search->n_added++});
}

static int peek(const PlySearch *search) {
  const PlyHeap *heap = &search->frontier;
  return heap->count == 0 ? PLY_NO_CELL : heap->items[is_stack(search) ? heap->count - 1 : 0].cell;
}

static void pop(PlySearch *search) {
  if (is_stack(search))
    search->frontier.count--;
  else
    ply_heap_pop(&search->frontier);
}

/* The cell that a student took here, if it is as good as `best`. */
static int break_tie(const PlySearch *search, int best) {
  const PlyPoint *guide =
      search->trace ? ply_trace_get_guide(search->trace, (guint)search->n_taken) : NULL;
  if (guide == NULL || !ply_grid_contains(search->maze, (int)guide->x, (int)guide->y))
    return best;
  int cell = ply_grid_index(search->maze, (int)guide->x, (int)guide->y);
  gboolean ties = search->reached[cell] && !ply_search_node(search, cell)->is_taken &&
                  priority_of(search, cell) == priority_of(search, best);
  return ties ? cell : best;
}

/* A cell that is taken or replaced stays in the heap, and is dropped when its turn comes. */
int ply_frontier_take(PlySearch *search) {
  int best;
  while ((best = peek(search)) != PLY_NO_CELL && ply_search_node(search, best)->is_taken)
    pop(search);
  if (best == PLY_NO_CELL)
    return PLY_NO_CELL;
  int cell = break_tie(search, best);
  if (cell == best)
    pop(search);
  ply_search_node(search, cell)->is_taken = TRUE;
  search->n_taken++;
  return cell;
}
