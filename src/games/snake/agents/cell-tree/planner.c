/* Plans a way to the apple: it searches, keeps the way found up to the first breach that would
 * last, turns aside there, and searches again. */
#include "games/grid/heap.h"
#include "games/grid/tracing.h"
#include "games/snake/agents/cell-tree/cell-tree.h"
#include "games/snake/agents/search.h"

/* What the search pays for each tick by which a breach would outlast the meal. It is only a guess
 * at the length of the detour, and the guess that wins games soonest. */
#define COST_OF_LATENESS 2
#define MAX_LATENESS 4000

/* A way's cost fits an int, and a priority holds the cell in its low bits. */
#define CELL_BITS 20
G_STATIC_ASSERT(1 + COST_OF_LATENESS * MAX_LATENESS < PLY_UNREACHED / PLY_SNAKE_MAX_CELLS);
G_STATIC_ASSERT(PLY_SNAKE_MAX_CELLS <= 1 << CELL_BITS);

typedef struct {
  const PlyRequest *request;
  PlyTrace *trace;
  PlySnakeSearch *search;
  PlyHeap open;
  guint64 nodes;
  /* One attempt at a plan. The lanes' snake stands at the plan's end, which is `node`. */
  gboolean is_strict; /* it makes no breach, even one that would mend in time */
  PlyCellTreeLanes *lanes;
  PlyCellTreePlan plan;
  guint32 node;
} Planner;

/* The ticks by which taking `exit` from a cell of the search would come too early. */
static int lateness(const Planner *planner, int cell, PlyCellTreeExit exit) {
  const PlySnake *snake = planner->lanes->snake;
  int late = ply_lanes_mends_at(planner->lanes, cell, exit) -
             (snake->tick + planner->search->steps[cell] + 1);
  if (late > 0 && !planner->is_strict)
    late -= ply_grid_distance(snake->grid, ply_lanes_next(planner->lanes, cell, exit),
                              snake->now.apple);
  return CLAMP(late, 0, MAX_LATENESS);
}

/* Dijkstra's search from the plan's end to the apple, through cells that will be free by then. */
static gboolean find_path(Planner *planner) {
  const PlyCellTreeLanes *lanes = planner->lanes;
  PlySnakeSearch *search = planner->search;
  ply_trace_step_about(planner->trace, PLY_CELL_TREE_SEARCH, PLY_NO_MOVE, -1);
  ply_snake_search_start(search, lanes->snake->now.head, planner->node);
  planner->open.count = 0;
  ply_heap_push(&planner->open, (PlyHeapItem){0, search->start});
  while (planner->open.count > 0) {
    int cell = ply_heap_pop(&planner->open);
    if (search->is_closed[cell])
      continue;
    ply_trace_step_about(planner->trace, PLY_CELL_TREE_TAKE, PLY_NO_MOVE, search->cost[cell]);
    ply_trace_value(planner->trace, "cost", search->cost[cell]);
    ply_snake_search_close(search, cell);
    planner->nodes++;
    if (cell == lanes->snake->now.apple)
      return TRUE;
    for (PlyCellTreeExit exit = PLY_LANES_OUT; exit < PLY_LANES_N_EXITS; exit++) {
      if (!ply_lanes_is_open(lanes, cell, exit, search->steps[cell] + 1))
        continue;
      int next = ply_lanes_next(lanes, cell, exit);
      int cost = search->cost[cell] + 1 + COST_OF_LATENESS * lateness(planner, cell, exit);
      if (cost >= search->cost[next])
        continue;
      ply_trace_step(planner->trace, PLY_CELL_TREE_SPREAD);
      ply_snake_search_reach(search, cell, lanes->cells[cell].moves[exit], cost, cost);
      ply_heap_push(&planner->open, (PlyHeapItem){(gint64)cost << CELL_BITS | next, next});
    }
  }
  return FALSE;
}

static gboolean extend_plan(Planner *planner, PlyCellTreeExit exit) {
  if (!ply_cell_tree_plan_extend(&planner->plan, planner->lanes, exit))
    return FALSE;
  ply_lanes_advance(planner->lanes, exit);
  return TRUE;
}

static gboolean turn_aside(Planner *planner, PlyCellTreeExit exit) {
  const PlySnake *snake = planner->lanes->snake;
  if (!extend_plan(planner, exit))
    return FALSE;
  ply_trace_step(planner->trace, PLY_CELL_TREE_DETOUR);
  ply_grid_trace_focus(planner->trace, snake->grid, snake->now.head);
  planner->node =
      ply_trace_node(planner->trace, ply_grid_node(snake->grid, planner->node, snake->now.heading,
                                                   snake->now.head));
  ply_trace_note(planner->trace, planner->node, _("turns aside, and searches again"));
  return TRUE;
}

/* Adds the way just found to the plan, up to the first breach that would outlast the meal. There it
 * takes the other exit. FALSE if the plan can go no further. */
static gboolean adopt_path(Planner *planner) {
  const PlyCellTreeLanes *lanes = planner->lanes;
  const PlySnake *snake = lanes->snake;
  g_autoptr(GArray) path = ply_snake_search_path_to(planner->search, snake->now.apple);
  int meal = snake->tick + (int)path->len;
  ply_trace_step_about(planner->trace, PLY_CELL_TREE_ADOPT, PLY_NO_MOVE, -1);
  for (guint i = 0; i < path->len; i++) {
    PlyCellTreeExit exit = ply_lanes_exit(lanes, snake->now.head, g_array_index(path, PlyMove, i));
    int deadline = planner->is_strict ? snake->tick + 1 : meal;
    if (ply_lanes_mends_at(lanes, snake->now.head, exit) > deadline)
      return turn_aside(planner, !exit);
    if (!extend_plan(planner, exit))
      return FALSE;
    planner->node = ply_snake_search_node(planner->search, snake->now.head);
    ply_trace_value(planner->trace, "planned", snake->tick);
  }
  return TRUE;
}

/* A plan is good if no breach is left where it ends: on the apple, or where memory runs out. */
static gboolean attempt_plan(Planner *planner, gboolean is_strict) {
  const PlyGrid *grid = planner->search->grid;
  g_autoptr(PlyCellTreeLanes) lanes = ply_lanes_new(grid);
  const PlySnake *snake = lanes->snake;
  planner->is_strict = is_strict;
  planner->lanes = lanes;
  planner->plan = (PlyCellTreePlan){0};
  planner->node = 0;
  while (snake->now.apple != PLY_NO_CELL && snake->tick < ply_snake_patience(grid))
    if (!ply_request_may_go_on(planner->request, planner->nodes, NULL) || !find_path(planner) ||
        !adopt_path(planner))
      break;
  gboolean has_ended =
      ply_snake_just_ate(snake) || planner->plan.n_forks == PLY_CELL_TREE_MAX_FORKS;
  return has_ended && lanes->mended <= snake->tick;
}

/* A strict plan is longer, but exists whenever the body holds no breach. */
gboolean ply_cell_tree_make_plan(const PlyRequest *request, PlyCellTreePlan *plan, guint64 *nodes) {
  g_autoptr(PlySnakeSearch) search =
      ply_snake_search_new(ply_grid_of(request->state), request->trace);
  Planner planner = {request, request->trace, search};
  gboolean found = attempt_plan(&planner, FALSE) || attempt_plan(&planner, TRUE);
  ply_heap_clear(&planner.open);
  ply_trace_tree_rule(request->trace, _("A node shows its cost: 1 a move, and more for a breach "
                                        "that the tail would not mend before the meal."));
  ply_trace_step(request->trace, PLY_CELL_TREE_DONE);
  ply_snake_search_hide(search);
  if (found && planner.node != PLY_NO_NODE) {
    ply_trace_flag(request->trace, 0, PLY_NODE_BEST);
    ply_trace_flag_line(request->trace, planner.node);
  }
  ply_trace_reason(request->trace, _("It plans a way along the lanes."));
  *plan = planner.plan;
  *nodes = planner.nodes;
  return found;
}
