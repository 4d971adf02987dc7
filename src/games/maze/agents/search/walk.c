/* Following the path that a search found. A walker that searched afresh from each cell could go
 * back and forth for ever, so it remembers where its search began, and keeps to that path. */
#include "games/maze/agents/search/search.h"

#include <math.h>

enum { MEMORY_START };

/* What a search found. The last is kept, so that a walk through a large maze takes one search. */
typedef struct {
  PlyGrid *maze;
  PlyStrategy strategy;
  int start;
  guint8 onward[]; /* by cell: the path's next PlyMove, or PLY_NO_MOVE off it */
} Plan;

static void free_plan(gpointer plan) {
  g_free(((Plan *)plan)->maze);
  g_free(plan);
}

static GPrivate last_plan = G_PRIVATE_INIT(free_plan);

static gboolean is_plan_for(const Plan *plan, const PlyGrid *maze, int start, PlyStrategy way) {
  return plan->start == start && plan->strategy.kind == way.kind &&
         plan->strategy.metric == way.metric && plan->strategy.weight == way.weight &&
         plan->strategy.prefers_least_h == way.prefers_least_h &&
         ply_maze_is_same(plan->maze, maze);
}

static const Plan *keep_plan(const PlySearch *search) {
  gsize n_cells = ply_grid_n_cells(search->maze);
  Plan *plan = g_malloc(sizeof *plan + n_cells);
  *plan = (Plan){(PlyGrid *)ply_state_copy(&search->maze->state), search->strategy, search->start};
  memset(plan->onward, PLY_NO_MOVE, n_cells);
  for (int cell = search->goal; cell != PLY_NO_CELL && cell != search->start;
       cell = ply_search_parent(search, cell))
    plan->onward[ply_search_parent(search, cell)] = ply_search_node(search, cell)->move;
  g_private_replace(&last_plan, plan);
  return plan;
}

/* The plan that it has been following, or NULL if there is none or the walker has left its path. */
static const Plan *recall_plan(const PlyGrid *maze, int start, PlyStrategy strategy) {
  if (maze->state.tick == 0 || start < 0 || start >= ply_grid_n_cells(maze) ||
      !ply_maze_is_open(maze, start))
    return NULL;
  const Plan *plan = g_private_get(&last_plan);
  if (plan == NULL || !is_plan_for(plan, maze, start, strategy)) {
    g_autoptr(PlySearch) search = ply_search_run(maze, start, strategy, NULL);
    plan = keep_plan(search);
  }
  return plan->onward[ply_maze_walker(maze)] != PLY_NO_MOVE ? plan : NULL;
}

static PlyMove find_any_move(const PlyGrid *maze, const PlyDecision *decision) {
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    if (ply_maze_is_open(maze, ply_grid_target(maze, 0, move)))
      return move;
  return ply_decision_first_of(decision, ply_decision_top(decision));
}

void ply_search_walk(const PlyRequest *request, PlyStrategy strategy, PlyDecision *decision) {
  const PlyGrid *maze = ply_grid_of(request->state);
  gint32 *start = &decision->turn.memory.slots[MEMORY_START];
  const Plan *plan = recall_plan(maze, *start, strategy);
  gboolean is_new = plan == NULL;
  if (is_new)
    *start = ply_maze_walker(maze);
  if (is_new || request->trace != NULL) {
    g_autoptr(PlySearch) search = ply_search_run(maze, *start, strategy, request->trace);
    ply_search_trace_end(search);
    plan = keep_plan(search);
    decision->nodes = is_new ? search->n_taken : 0;
  }
  PlyMove move = plan->onward[ply_maze_walker(maze)];
  decision->turn.move = move != PLY_NO_MOVE ? move : find_any_move(maze, decision);
}

/* The key of the best path that begins with `move`, or NAN if there is none. */
static float measure_by(const PlyGrid *maze, PlyMove move, const PlyFrontierKind *kind) {
  int cell = ply_grid_target(maze, 0, move);
  if (!ply_maze_is_open(maze, cell))
    return NAN;
  g_autoptr(PlySearch) search = ply_search_run(maze, cell, (PlyStrategy){kind}, NULL);
  int first = kind->uses_g ? ply_maze_cost(maze, cell) : 1;
  return search->goal != PLY_NO_CELL ? (float)first + ply_search_key(search, search->goal) : NAN;
}

static PlyMoveSet find_as_good(const PlyState *state, PlyMove played, const PlyFrontierKind *kind) {
  float own = measure_by(ply_grid_of(state), played, kind);
  PlyMoveSet moves = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT && !isnan(own); move++)
    if (move == played || measure_by(ply_grid_of(state), move, kind) == own)
      moves |= PLY_MOVE_BIT(move);
  return moves;
}

PlyMoveSet ply_search_find_as_short(const PlyState *state, PlyMove played) {
  return find_as_good(state, played, &ply_breadth_first);
}

PlyMoveSet ply_search_find_as_cheap(const PlyState *state, PlyMove played) {
  return find_as_good(state, played, &ply_uniform_cost);
}
