/* Improves on the plan of `cell-tree`, by a breadth-first search over pairs of a cell and a tick.
 *
 * A way may come to a cell later than another did, so it can fill a gap while the tail clears a
 * short cut. Of the ways that reach one cell at one tick, only the best goes on: the one that could
 * eat soonest, and then the one with the fewest open sides. Such a way hugs the body and the walls,
 * which keeps the free cells together, and so the next apples near. */
#include "games/snake/agents/cell-tree/hug.h"

/* A side is open if the cell beside it will be free this long after the deadline. The number is the
 * one that wins games soonest. */
#define TICKS_AFTER_DEADLINE 10

/* The search gives up after so many moves of its snake, which takes a very large board. */
#define MAX_MOVES 1000000

/* A way is its parent and one more move. */
typedef struct {
  int parent, cell;
  PlyCellTreeExit exit;
  int soonest; /* it cannot eat before this tick: the apple is too far, or a breach not mended */
  int open_sides;
  PlyCellTreePlan plan;
  PlyCellTreeUndo undo;
} Way;

typedef struct {
  PlySnakeSearch *search; /* its open cells are the ends of the ways that wait */
  PlyCellTreeLanes *lanes;
  int deadline;
  GArray *ways; /* the queue, and the tree: a way comes after its parent */
  int *best;    /* by open cell: its way */
  int current;  /* the way that the lanes' snake has taken */
  int n_moves;
} Hug;

static Way *way_at(const Hug *hug, int way) {
  return &g_array_index(hug->ways, Way, way);
}

/* All ways share one snake, which backs up to where two of them part. That is seldom far, since
 * neighbours in the queue are near relatives. */
static void take_way(Hug *hug, int way) {
  for (; hug->current > way; hug->current = way_at(hug, hug->current)->parent)
    ply_lanes_retreat(hug->lanes, way_at(hug, hug->current)->undo);
  if (hug->current == way)
    return;
  take_way(hug, way_at(hug, way)->parent);
  way_at(hug, way)->undo = ply_lanes_advance(hug->lanes, way_at(hug, way)->exit);
  hug->current = way;
  hug->n_moves++;
}

static gboolean is_side_open(const Hug *hug, int cell, PlyMove side) {
  const PlySnake *snake = hug->lanes->snake;
  return ply_snake_is_open(snake, cell + snake->offsets[side],
                           hug->deadline + TICKS_AFTER_DEADLINE - snake->tick);
}

/* The current way and one more move. FALSE if that is fatal, too late, or too much to remember. */
static gboolean extend(const Hug *hug, PlyCellTreeExit exit, Way *way) {
  const PlyCellTreeLanes *lanes = hug->lanes;
  const PlySnake *snake = lanes->snake;
  int head = snake->now.head, cell = ply_lanes_next(lanes, head, exit);
  *way = *way_at(hug, hug->current);
  if (!ply_cell_tree_plan_extend(&way->plan, lanes, exit))
    return FALSE;
  int arrival = snake->tick + 1 + ply_grid_distance(snake->grid, cell, snake->now.apple);
  int mends_at = ply_lanes_mends_at(lanes, head, exit);
  way->parent = hug->current;
  way->cell = cell;
  way->exit = exit;
  way->soonest = MAX(way->soonest, MAX(arrival, mends_at));
  for (PlyMove side = PLY_UP; side <= PLY_LEFT; side++)
    way->open_sides += is_side_open(hug, cell, side);
  return way->soonest <= hug->deadline && (cell != snake->now.apple || way->soonest == arrival);
}

/* A cell that is open was reached at this same tick, since moves alternate the colours of a
 * checkerboard. */
static gboolean is_best(const Hug *hug, const Way *way) {
  if (hug->search->cost[way->cell] == PLY_UNREACHED)
    return TRUE;
  const Way *rival = way_at(hug, hug->best[way->cell]);
  return way->soonest != rival->soonest ? way->soonest < rival->soonest
                                        : way->open_sides < rival->open_sides;
}

static void try_exits(Hug *hug, int cell) {
  for (PlyCellTreeExit exit = PLY_LANES_OUT; exit < PLY_LANES_N_EXITS; exit++) {
    Way way;
    if (!extend(hug, exit, &way))
      continue;
    ply_trace_step(hug->search->trace, PLY_HUG_TRY);
    ply_trace_value(hug->search->trace, "soonest", way.soonest);
    ply_trace_value(hug->search->trace, "open_sides", way.open_sides);
    if (!is_best(hug, &way))
      continue;
    ply_trace_step(hug->search->trace, PLY_HUG_KEEP_BEST);
    ply_snake_search_reach(hug->search, cell, hug->lanes->cells[cell].moves[exit], way.open_sides,
                           way.open_sides);
    hug->best[way.cell] = (int)hug->ways->len;
    g_array_append_val(hug->ways, way);
  }
}

/* TRUE if a way eats by the deadline with no breach left. It is then the current one. */
static gboolean find_way(Hug *hug) {
  PlySnakeSearch *search = hug->search;
  Way start = {.cell = hug->lanes->snake->now.head, .soonest = hug->lanes->mended};
  g_array_append_val(hug->ways, start);
  ply_snake_search_start(search, start.cell, 0);
  for (int way = 0; way < (int)hug->ways->len && hug->n_moves < MAX_MOVES; way++) {
    int cell = way_at(hug, way)->cell;
    if (hug->best[cell] != way)
      continue;
    take_way(hug, way);
    ply_trace_step_about(search->trace, PLY_HUG_TAKE, PLY_NO_MOVE, hug->lanes->snake->tick);
    ply_snake_search_close(search, cell);
    ply_trace_node_value(search->trace, ply_snake_search_node(search, cell), "taken",
                         search->n_closed);
    if (cell == search->grid->apple)
      return TRUE;
    try_exits(hug, cell);
    ply_snake_search_forget(search, cell);
  }
  return FALSE;
}

/* Backs out of the current way, to show each side as the search saw it. */
static void trace_open_sides(Hug *hug) {
  while (hug->search->trace && hug->current > 0) {
    const Way *way = way_at(hug, hug->current);
    take_way(hug, way->parent);
    for (PlyMove side = PLY_UP; side <= PLY_LEFT; side++)
      if (is_side_open(hug, way->cell, side))
        ply_hug_trace_side(hug->search, way->cell, side);
  }
}

/* The first plan sets the deadline, and stands if the search finds no way. */
gboolean ply_hug_make_plan(const PlyRequest *request, PlyCellTreePlan *plan, guint64 *nodes) {
  const PlyGrid *grid = ply_grid_of(request->state);
  PlyRequest unwatched = *request;
  unwatched.trace = NULL;
  if (!ply_cell_tree_make_plan(&unwatched, plan, nodes))
    return FALSE;
  g_autoptr(PlyCellTreeLanes) first_lanes = ply_lanes_new(grid);
  g_autoptr(GByteArray) first = ply_cell_tree_plan_unfold(*plan, first_lanes);

  g_autoptr(PlySnakeSearch) search = ply_snake_search_new(grid, request->trace);
  g_autoptr(PlyCellTreeLanes) lanes = ply_lanes_new(grid);
  g_autoptr(GArray) ways = g_array_new(FALSE, FALSE, sizeof(Way));
  g_autofree int *best = g_new0(int, ply_grid_n_cells(grid));
  Hug hug = {search, lanes, (int)first->len, ways, best};
  ply_hug_trace_start(search, first);
  gboolean found = find_way(&hug);
  ply_hug_trace_end(search, hug.deadline, found ? lanes->snake->tick : 0);
  if (found) {
    *plan = way_at(&hug, hug.current)->plan;
    trace_open_sides(&hug);
  }
  *nodes += search->n_closed;
  return TRUE;
}
