/* Takes the shortest way along the lanes that leaves every block reachable; lanes.h has the rule.
 * The way may break the rule, as long as the tail has mended every breach by the time it eats. */
#include "games/snake/agents/cell-tree/cell-tree.h"

#include "games/snake/agents/heap.h"
#include "games/snake/agents/search.h"
#include "games/snake/agents/show.h"

/* What the search pays for each tick by which a breach would outlast the meal. It is only a guess
 * at the length of the detour, and the guess that wins games soonest. */
#define COST_OF_LATENESS 2
#define MAX_LATENESS 4000

enum {
  LINE_KEEP,
  LINE_SEARCH,
  LINE_TAKE,
  LINE_SPREAD,
  LINE_WALK,
  LINE_DETOUR,
  LINE_DONE,
  LINE_LOST,
  LINE_PLAY
};
static const char *const code[] = {
    N_("if a plan is under way: keep it"),
    N_("else search along the lanes"),
    N_("  close the cheapest, until the apple"),
    N_("    open its exits; a breach costs"),
    N_("  add that way to the plan, but"),
    N_("  at a lasting breach: turn, search"),
    N_("  keep the plan if no breach is left"),
    N_("no plan: seek room, and a lane"),
    N_("play it"),
    NULL,
};
static const char *const variables[] = {N_("cost"), "open", "closed", N_("planned"), NULL};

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
    late -= ply_snake_distance(snake->grid, ply_lanes_next(planner->lanes, cell, exit),
                               snake->now.apple);
  return CLAMP(late, 0, MAX_LATENESS);
}

/* Dijkstra's search from the plan's end to the apple, through cells that will be free by then. */
static gboolean find_path(Planner *planner) {
  const PlyCellTreeLanes *lanes = planner->lanes;
  PlySnakeSearch *search = planner->search;
  ply_trace_group(planner->trace, PLY_NO_MOVE, -1);
  ply_trace_step(planner->trace, LINE_SEARCH);
  ply_snake_search_start(search, lanes->snake->now.head, planner->node);
  planner->open.count = 0;
  ply_heap_push(&planner->open, 0, search->start);
  while (planner->open.count > 0) {
    int cell = ply_heap_pop(&planner->open);
    if (search->is_closed[cell])
      continue;
    ply_trace_group(planner->trace, PLY_NO_MOVE, search->cost[cell]);
    ply_trace_step(planner->trace, LINE_TAKE);
    ply_trace_value(planner->trace, "cost", search->cost[cell]);
    ply_snake_search_close(search, cell);
    planner->nodes++;
    if (cell == lanes->snake->now.apple)
      return TRUE;
    for (PlyCellTreeExit exit = PLY_CELL_TREE_OUT; exit < PLY_CELL_TREE_N_EXITS; exit++) {
      if (!ply_lanes_is_open(lanes, cell, exit, search->steps[cell] + 1))
        continue;
      int next = ply_lanes_next(lanes, cell, exit);
      int cost = search->cost[cell] + 1 + COST_OF_LATENESS * lateness(planner, cell, exit);
      if (cost >= search->cost[next])
        continue;
      ply_trace_step(planner->trace, LINE_SPREAD);
      ply_snake_search_reach(search, cell, lanes->cells[cell].moves[exit], cost, cost);
      ply_heap_push(&planner->open, (gint64)cost << 20 | next, next);
    }
  }
  return FALSE;
}

/* FALSE if the plan cannot take this exit: it is closed, or the plan has no room for a fork. */
static gboolean extend_plan(Planner *planner, PlyCellTreeExit exit) {
  int head = planner->lanes->snake->now.head;
  gboolean is_fork = ply_lanes_is_open(planner->lanes, head, !exit, 1);
  if (!ply_lanes_is_open(planner->lanes, head, exit, 1) ||
      (is_fork && planner->plan.n_forks == PLY_CELL_TREE_MAX_FORKS))
    return FALSE;
  if (is_fork)
    ply_cell_tree_plan_add(&planner->plan, exit);
  ply_lanes_advance(planner->lanes, exit);
  return TRUE;
}

static gboolean turn_aside(Planner *planner, PlyCellTreeExit exit) {
  const PlySnake *snake = planner->lanes->snake;
  if (!extend_plan(planner, exit))
    return FALSE;
  ply_trace_step(planner->trace, LINE_DETOUR);
  ply_snake_show_focus(planner->trace, snake->grid, snake->now.head);
  planner->node =
      ply_trace_node(planner->trace, ply_snake_node(snake->grid, planner->node, snake->now.heading,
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
  ply_trace_group(planner->trace, PLY_NO_MOVE, -1);
  ply_trace_step(planner->trace, LINE_WALK);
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
static gboolean make_plan(const PlyRequest *request, PlyCellTreePlan *plan, guint64 *nodes) {
  g_autoptr(PlySnakeSearch) search =
      ply_snake_search_new(ply_grid_of(request->state), request->trace);
  Planner planner = {request, request->trace, search};
  gboolean found = attempt_plan(&planner, FALSE) || attempt_plan(&planner, TRUE);
  ply_heap_clear(&planner.open);
  ply_trace_tree_rule(request->trace, _("A node shows its cost: 1 a move, and more for a breach "
                                        "that the tail would not mend before the meal."));
  ply_trace_step(request->trace, LINE_DONE);
  ply_snake_search_hide(search);
  if (found)
    ply_snake_search_choose(search, planner.node);
  *plan = planner.plan;
  *nodes = planner.nodes;
  return found;
}

/* The plan's next move, or PLY_NO_MOVE if it has none here. */
static PlyMove take_move(PlyCellTreePlan *plan, const PlyGrid *grid, const PlyDecision *decision) {
  int head = ply_snake_body(grid)->head;
  PlyMove moves[PLY_CELL_TREE_N_EXITS + 1] = {[PLY_CELL_TREE_N_EXITS] = PLY_NO_MOVE};
  gboolean is_open[PLY_CELL_TREE_N_EXITS];
  for (PlyCellTreeExit exit = PLY_CELL_TREE_OUT; exit < PLY_CELL_TREE_N_EXITS; exit++) {
    moves[exit] = ply_lanes_move(ply_grid_x(grid, head), ply_grid_y(grid, head), exit);
    is_open[exit] = ply_moves_have(ply_decision_safe(decision), moves[exit]);
  }
  return moves[ply_cell_tree_plan_take(plan, is_open)];
}

/* For a body that someone else laid. Room for the whole body comes first; then a lane, and best of
 * all one with no breach, so that the body comes right as the tail follows. */
static PlyMove recover(const PlyGrid *grid, const PlyDecision *decision) {
  g_autoptr(PlyCellTreeLanes) lanes = ply_lanes_new(grid);
  const PlyBody *body = ply_snake_body(grid);
  PlyMove best = decision->options[0].move;
  int best_merit = 0;
  for (int i = 0; i < decision->n_options; i++) {
    PlyMove move = decision->options[i].move;
    PlyCellTreeExit exit = ply_lanes_exit(lanes, body->head, move);
    int merit = 3 * MIN(ply_snake_count_room(lanes->snake, move), body->length + 1);
    if (merit > 0 && exit != PLY_CELL_TREE_N_EXITS)
      merit += 1 + (ply_lanes_mends_at(lanes, body->head, exit) <= 1);
    if (merit > best_merit) {
      best_merit = merit;
      best = move;
    }
  }
  return best;
}

static gboolean check_board(const PlyGrid *grid, GError **error) {
  if (grid->state.width % 2 || grid->state.height % 2)
    g_set_error(error, PLY_ERROR, PLY_ERROR_AGENT,
                _("A %d×%d board cannot be cut into 2×2 blocks. Make both sides even."),
                grid->state.width, grid->state.height);
  else if (ply_snake_has_walls(grid))
    g_set_error(error, PLY_ERROR, PLY_ERROR_AGENT,
                _("The lanes pass through every cell, so walls are in their way. Erase them, or "
                  "choose another agent."));
  else
    return TRUE;
  return FALSE;
}

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  const PlyGrid *grid = ply_grid_of(request->state);
  PlyTrace *trace = request->trace;
  if (!check_board(grid, error))
    return FALSE;
  if (trace)
    ply_cell_tree_draw_blocks(grid, trace);

  ply_trace_step(trace, LINE_KEEP);
  PlyCellTreePlan plan;
  PlyCellTreePlanSource source = PLY_CELL_TREE_PLAN_KEPT;
  if (!ply_cell_tree_plan_load(&plan, grid, &decision->turn.memory) ||
      take_move(&(PlyCellTreePlan){plan.n_forks}, grid, decision) == PLY_NO_MOVE) {
    source = make_plan(request, &plan, &decision->nodes) ? PLY_CELL_TREE_PLAN_NEW
                                                         : PLY_CELL_TREE_PLAN_NONE;
    if (!ply_request_may_go_on(request, decision->nodes, error))
      return FALSE;
  }

  ply_trace_group(trace, PLY_NO_MOVE, -1);
  if (source == PLY_CELL_TREE_PLAN_NONE) {
    ply_trace_step(trace, LINE_LOST);
    decision->turn = (PlyTurn){.move = recover(grid, decision)};
  } else {
    PlyCellTreePlan rest = plan;
    PlyMove move = take_move(&rest, grid, decision);
    decision->turn =
        (PlyTurn){.move = move,
                  .memory = ply_cell_tree_plan_save(&rest, grid, ply_grid_target(grid, 0, move))};
  }
  ply_trace_step(trace, LINE_PLAY);
  if (trace)
    ply_cell_tree_explain(grid, plan, source, decision, trace);
  return TRUE;
}

const PlyAgent ply_cell_tree_agent = {
    .name = "cell-tree",
    .label = N_("Cell tree"),
    .summary = N_("Keeps to one-way lanes, on the shortest way that leaves every block reachable"),
    .code = code,
    .variables = variables,
    .decide = decide,
};
