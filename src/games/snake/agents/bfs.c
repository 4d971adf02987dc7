/* Breadth-first search: the shortest way to the apple, found ring by ring. */
#include "games/snake/agents/search.h"

enum { LINE_START, LINE_TAKE, LINE_SPREAD, LINE_PLAY, LINE_NO_WAY };
static const char *const code[] = {
    N_("put the head in the queue"),        N_("take the oldest, until the apple"),
    N_("  queue each new free neighbour"),  N_("play the first move of its way"),
    N_("no way: play the first safe move"), NULL,
};
static const char *const variables[] = {N_("ring"), "open", "closed", NULL};

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  const PlyGrid *grid = ply_grid_of(request->state);
  PlyTrace *trace = request->trace;
  g_autoptr(PlySnakeSearch) search = ply_snake_search_new(grid, trace);
  g_autofree int *queue = g_new(int, ply_grid_n_cells(grid));
  int front = 0, back = 0;

  ply_trace_step(trace, LINE_START);
  queue[back++] = ply_snake_body(grid)->head;
  ply_snake_search_start(search, queue[0], 0);
  while (front < back) {
    ply_snake_search_follow_guide(search, queue + front, back - front);
    int cell = queue[front++];
    int ring = search->cost[cell];
    ply_trace_step_about(trace, LINE_TAKE, PLY_NO_MOVE, ring);
    ply_trace_value(trace, "ring", ring);
    ply_snake_search_close(search, cell);
    if (cell == grid->apple)
      break;
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
      int next = ply_grid_next(grid, cell, move);
      if (!ply_grid_is_free(grid, next) || search->cost[next] != PLY_UNREACHED)
        continue;
      ply_trace_step(trace, LINE_SPREAD);
      ply_snake_search_reach(search, cell, move, ring + 1, ring + 1);
      queue[back++] = next;
    }
  }
  ply_trace_tree_rule(trace, _("A node shows its distance from the head."));
  ply_snake_search_play(search, decision, LINE_PLAY);
  return TRUE;
}

const PlyAgent ply_bfs_agent = {
    .name = "bfs",
    .label = N_("Breadth-first search"),
    .summary = N_("Spreads in rings to find the shortest way to the apple, and thinks no further"),
    .code = code,
    .variables = variables,
    .decide = decide,
    .explain_node = ply_snake_search_explain_node,
    .find_ties = ply_snake_find_ties,
};
