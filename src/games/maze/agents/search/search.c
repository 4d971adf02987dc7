/* Best-first search. Take the best cell from the frontier, and stop if it is a goal. Otherwise put
 * its neighbours on the frontier. What “best” means is all that the five searches differ in. */
#include "games/maze/agents/search/search.h"

static gboolean is_better(const PlySearch *search, int cell, int g) {
  const PlySearchNode *known = ply_search_node(search, cell);
  return !search->reached[cell] ||
         (search->strategy.kind->uses_g && !known->is_taken && g < known->g);
}

static void reach(PlySearch *search, int cell, int g, int depth, PlyMove move) {
  gboolean is_new = !search->reached[cell];
  if (is_new)
    search->reached[cell] = ++search->n_reached;
  float h = search->heuristic != NULL ? ply_heuristic_estimate(search->heuristic, cell) : 0;
  *ply_search_node(search, cell) = (PlySearchNode){g, depth, h, move};
  ply_frontier_add(search, cell);
  ply_search_trace_add(search, cell, is_new);
}

static void expand(PlySearch *search, int cell) {
  const PlySearchNode *node = ply_search_node(search, cell);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int child = ply_grid_next(search->maze, cell, move);
    int g = node->g + ply_maze_cost(search->maze, child);
    if (ply_maze_is_open(search->maze, child) && is_better(search, child, g))
      reach(search, child, g, node->depth + 1, move);
  }
}

static int best_first_search(PlySearch *search) {
  reach(search, search->start, 0, 0, PLY_NO_MOVE);
  for (int cell; (cell = ply_frontier_take(search)) != PLY_NO_CELL;) {
    ply_search_trace_take(search, cell);
    if (ply_maze_is_goal(search->maze, cell))
      return cell;
    expand(search, cell);
  }
  return PLY_NO_CELL;
}

PlySearch *ply_search_run(const PlyGrid *maze, int start, PlyStrategy strategy, PlyTrace *trace) {
  PlySearch *search = g_new(PlySearch, 1);
  *search = (PlySearch){
      .maze = maze,
      .strategy = strategy,
      .heuristic = strategy.kind->uses_h ? ply_heuristic_new(maze, strategy.metric) : NULL,
      .nodes = g_new(PlySearchNode, ply_grid_n_cells(maze)),
      .reached = g_new0(int, ply_grid_n_cells(maze)),
      .start = start,
      .trace = trace,
  };
  ply_search_trace_start(search);
  search->goal = best_first_search(search);
  return search;
}

void ply_search_free(PlySearch *search) {
  g_free(search->heuristic);
  g_free(search->nodes);
  g_free(search->reached);
  g_free(search->marks);
  ply_heap_clear(&search->frontier);
  g_free(search);
}
