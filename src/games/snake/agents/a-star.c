/* A*: the shortest way to the apple, found by trying the most promising cell first. A cell's g is
 * the moves from the head, its h the moves to the apple were nothing in the way, and f = g + h. */
#include "games/grid/heap.h"
#include "games/snake/agents/search.h"

enum { LINE_START, LINE_TAKE, LINE_SPREAD, LINE_PLAY, LINE_NO_WAY };
static const char *const code[] = {
    N_("put the head in the frontier"),     N_("take the least f, then least h"),
    N_("  not the apple: expand it"),       N_("play the first move of its way"),
    N_("no way: play the first safe move"), NULL,
};
static const char *const variables[] = {"f", "g", "h", "open", "closed", NULL};

static const PlyLayer costs_layer = {
    "numbers", N_("f = g + h"),
    N_("Above, g: the moves from the head. Below, h: the moves to the apple, were nothing in the "
       "way. Between them, their sum f"),
    PLY_ROLE_INK};

static int estimate(const PlyGrid *grid, int cell) {
  return grid->apple == PLY_NO_CELL ? 0 : ply_grid_distance(grid, cell, grid->apple);
}

/* Among equal f, the nearest to the apple goes first, and then a student's choice. */
static gint64 priority(const PlySnakeSearch *search, int cell, int f, int h) {
  G_STATIC_ASSERT(2 * PLY_GRID_MAX_SIDE < 1 << 16);
  return (gint64)f << 32 | (gint64)h << 16 | ply_snake_search_rank(search, cell);
}

static void trace_costs(PlyTrace *trace, int g, int h) {
  ply_trace_remark(trace, "f = %d + %d = %d", g, h, g + h);
  ply_trace_value(trace, "f", g + h);
  ply_trace_value(trace, "g", g);
  ply_trace_value(trace, "h", h);
}

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  const PlyGrid *grid = ply_grid_of(request->state);
  PlyTrace *trace = request->trace;
  g_autoptr(PlySnakeSearch) search = ply_snake_search_new(grid, trace);
  search->numbers_layer = &costs_layer;
  g_auto(PlyHeap) open = {0};

  ply_trace_step(trace, LINE_START);
  ply_snake_search_start(search, ply_snake_body(grid)->head, 0);
  ply_heap_push(&open, (PlyHeapItem){0, search->start});
  while (open.count > 0) {
    int cell = ply_heap_pop(&open);
    if (search->is_closed[cell])
      continue;
    ply_trace_step_about(trace, LINE_TAKE, PLY_NO_MOVE, search->cost[cell] + estimate(grid, cell));
    trace_costs(trace, search->cost[cell], estimate(grid, cell));
    ply_snake_search_close(search, cell);
    if (cell == grid->apple)
      break;
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
      int next = ply_grid_next(grid, cell, move);
      int g = search->cost[cell] + 1;
      if (!ply_grid_is_free(grid, next) || g >= search->cost[next])
        continue;
      int h = estimate(grid, next);
      ply_trace_step(trace, LINE_SPREAD);
      trace_costs(trace, g, h);
      ply_snake_search_reach(search, cell, move, g, g + h);
      ply_snake_search_annotate(search, next, g, h);
      ply_heap_push(&open, (PlyHeapItem){priority(search, next, g + h, h), next});
    }
  }
  ply_trace_tree_rule(trace,
                      _("A node shows f: the moves so far, plus the fewest that can remain."));
  ply_snake_search_play(search, decision, LINE_PLAY);
  return TRUE;
}

const PlyAgent ply_a_star_agent = {
    .name = "a-star",
    .label = N_("A* search"),
    .summary =
        N_("Finds a way as short as breadth-first search does, and usually expands fewer cells"),
    .code = code,
    .variables = variables,
    .decide = decide,
    .explain_node = ply_snake_search_explain_node,
    .find_ties = ply_snake_find_ties,
};
