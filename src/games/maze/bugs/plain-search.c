#include "games/maze/bugs/plain-search.h"

#include "games/grid/heap.h"

#define MAX_CELLS 1156 /* 32x32, and the border */
#define MAX_GOALS 16
#define NODES_PER_CELL 8 /* a search that makes more is going round in circles, and gives up */
#define UNREACHED G_MAXINT
#define KEY_UNIT 65536 /* keys are whole numbers, so that equal ones are exactly equal */

typedef struct {
  int cell, g;
  PlyMove first; /* the move that its path begins with */
} Node;

typedef struct {
  const PlyGrid *maze;
  const PlyPlainSearch *style;
  PlyMove favourite; /* paths that begin with it win every tie */
  PlyMove ways[4];
  int x[MAX_GOALS], y[MAX_GOALS], n_goals;
  int added_g[MAX_CELLS], taken_g[MAX_CELLS];
  Node nodes[NODES_PER_CELL * MAX_CELLS];
  int n_nodes, n_taken;
  PlyHeap frontier; /* of indices into `nodes` */
  PlyMove found;    /* the first move of the path, once there is one */
} Search;

gboolean ply_plain_search_suits(const PlyGrid *maze) {
  if (ply_grid_n_cells(maze) > MAX_CELLS || !ply_maze_has_way_out(maze))
    return FALSE;
  int n_goals = 0;
  for (int cell = 0; cell < ply_grid_n_cells(maze); cell++)
    n_goals += ply_maze_is_goal(maze, cell);
  return n_goals <= MAX_GOALS;
}

gboolean ply_plain_search_is_orderly(const PlyPlainSearch *style) {
  return style->takes == PLY_TAKES_LEAST && !style->omits_g && !style->squares_h &&
         !style->sums_h && style->weight <= 1;
}

static double estimate(const Search *search, int cell) {
  int x = ply_grid_x(search->maze, cell), y = ply_grid_y(search->maze, cell), least = G_MAXINT;
  gboolean is_straight = search->style->is_euclidean || search->style->squares_h;
  for (int i = 0; i < search->n_goals; i++) {
    int dx = ABS(search->x[i] - x), dy = ABS(search->y[i] - y);
    least = MIN(least, is_straight ? dx * dx + dy * dy : dx + dy);
  }
  return is_straight && !search->style->squares_h ? sqrt(least) : least;
}

/* On a stack, one cell's neighbours tie, since they may be added in any order. */
static gint64 key_of(const Search *search, Node node) {
  const PlyPlainSearch *style = search->style;
  if (style->takes == PLY_TAKES_NEWEST)
    return -search->n_taken;
  double h = style->weight > 0 ? style->weight * estimate(search, node.cell) : 0;
  gint64 key = (style->omits_g ? 0 : (gint64)node.g * KEY_UNIT) + llround(h * KEY_UNIT);
  return style->takes == PLY_TAKES_GREATEST ? -key : key;
}

static int rank_of(const Search *search, Node node, int age) {
  const PlyGrid *maze = search->maze;
  PlyTieRule ties = search->style->ties;
  if (ties == PLY_TIES_OLDEST || ties == PLY_TIES_NEWEST)
    return ties == PLY_TIES_OLDEST ? age : -age;
  return (ties == PLY_TIES_BY_G ? node.g * MAX_CELLS : 0) +
         ply_grid_x(maze, node.cell) * maze->state.height + ply_grid_y(maze, node.cell);
}

static void add(Search *search, Node node) {
  int index = search->n_nodes++;
  int order = rank_of(search, node, index) - (node.first == search->favourite ? G_MAXINT / 2 : 0);
  search->nodes[index] = node;
  search->added_g[node.cell] = MIN(search->added_g[node.cell], node.g);
  ply_heap_push(&search->frontier, (PlyHeapItem){key_of(search, node), index, order});
}

static gboolean is_closed(const Search *search, Node node) {
  int g = search->taken_g[node.cell];
  return search->style->reopens ? g <= node.g : g != UNREACHED;
}

static gboolean admits(const Search *search, Node node) {
  switch (search->style->adds) {
  case PLY_ADDS_UNTAKEN:
    return !is_closed(search, node);
  case PLY_ADDS_CHEAPER:
    return !is_closed(search, node) && node.g < search->added_g[node.cell];
  case PLY_ADDS_NO_DEARER:
    return node.g <= search->added_g[node.cell];
  case PLY_ADDS_NEW:
    return search->added_g[node.cell] == UNREACHED;
  default:
    return TRUE;
  }
}

/* Notes the path if `node` is a goal, and otherwise adds its neighbours. */
static void visit(Search *search, Node node) {
  const PlyGrid *maze = search->maze;
  search->n_taken++;
  node.g = search->style->looks_up_g ? search->added_g[node.cell] : node.g;
  search->taken_g[node.cell] = node.g;
  if (ply_maze_is_goal(maze, node.cell)) {
    search->found = node.first;
    return;
  }
  if (search->style->sums_h && node.first != PLY_NO_MOVE)
    node.g += (int)estimate(search, node.cell);
  for (int i = 0; i < 4; i++) {
    int cell = ply_grid_next(maze, node.cell, search->ways[i]);
    if (!ply_maze_is_open(maze, cell))
      continue;
    Node child = {cell, node.g + (search->style->counts_moves ? 1 : ply_maze_cost(maze, cell)),
                  node.first == PLY_NO_MOVE ? search->ways[i] : node.first};
    if (search->style->tests_early && ply_maze_is_goal(maze, cell))
      search->found = child.first;
    else if (admits(search, child))
      add(search, child);
  }
}

static gboolean has_room(const Search *search) {
  return search->n_nodes + 4 <= NODES_PER_CELL * ply_grid_n_cells(search->maze);
}

/* The next entry that it does not skip. FALSE if there is none, or it gives up. */
static gboolean take(Search *search, PlyHeapItem *item) {
  PlyHeap *heap = &search->frontier;
  while (heap->count > 0 && has_room(search)) {
    if (search->style->takes == PLY_TAKES_HEAP_END) {
      *item = heap->items[--heap->count];
    } else {
      *item = heap->items[0];
      ply_heap_pop(heap);
    }
    if (search->style->takes_stale || !is_closed(search, search->nodes[item->cell]))
      return TRUE;
  }
  return FALSE;
}

/* The permutation of the four directions that has this number. */
static void arrange(PlyMove ways[4], int order) {
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    ways[move] = move;
  for (int i = 0; i < 3; order /= 4 - i, i++) {
    int other = i + order % (4 - i);
    PlyMove move = ways[other];
    ways[other] = ways[i];
    ways[i] = move;
  }
}

/* It fills in only what it will use: a diagnosis makes thousands of searches. */
static void begin(Search *search, const PlyGrid *maze, const PlyPlainSearch *style,
                  PlyMove favourite) {
  search->maze = maze;
  search->style = style;
  search->favourite = favourite;
  search->n_goals = search->n_nodes = search->n_taken = 0;
  search->frontier = (PlyHeap){0};
  search->found = PLY_NO_MOVE;
  arrange(search->ways, style->order);
  for (int cell = 0, n_cells = ply_grid_n_cells(maze); cell < n_cells; cell++) {
    search->added_g[cell] = search->taken_g[cell] = UNREACHED;
    if (ply_maze_is_goal(maze, cell)) {
      search->x[search->n_goals] = ply_grid_x(maze, cell);
      search->y[search->n_goals++] = ply_grid_y(maze, cell);
    }
  }
  add(search, (Node){ply_maze_walker(maze), 0, PLY_NO_MOVE});
}

static PlyMove run(const PlyGrid *maze, const PlyPlainSearch *style, PlyMove favourite,
                   guint32 *n_taken) {
  Search search;
  begin(&search, maze, style, favourite);
  for (PlyHeapItem item; search.found == PLY_NO_MOVE && take(&search, &item);)
    visit(&search, search.nodes[item.cell]);
  ply_heap_clear(&search.frontier);
  *n_taken = (guint32)search.n_taken;
  return search.found;
}

PlyMove ply_plain_search_play(const PlyGrid *maze, const PlyPlainSearch *style, guint32 *n_taken) {
  return run(maze, style, PLY_NO_MOVE, n_taken);
}

/* A move can win if it does so when every tie goes its way. */
PlyMoveSet ply_plain_search_moves(const PlyGrid *maze, const PlyPlainSearch *style) {
  PlyMoveSet moves = 0;
  guint32 n_taken;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    if (!ply_moves_have(moves, move) && ply_maze_is_open(maze, ply_grid_target(maze, 0, move)))
      moves |= PLY_MOVE_BIT(run(maze, style, move, &n_taken)) & PLY_DIRECTIONS;
  return moves;
}

/* It must take every cell with a lower key than its last, and may take any with the same. */
PlyNodeRange ply_plain_search_count(const PlyGrid *maze, const PlyPlainSearch *style) {
  Search search;
  begin(&search, maze, style, PLY_NO_MOVE);
  gint64 key = -1;
  int n_lower = 0;
  for (PlyHeapItem item; take(&search, &item);) {
    if (item.priority > key && search.found != PLY_NO_MOVE)
      break;
    if (item.priority > key)
      n_lower = search.n_taken;
    key = MAX(key, item.priority);
    visit(&search, search.nodes[item.cell]);
  }
  ply_heap_clear(&search.frontier);
  return (PlyNodeRange){(guint32)n_lower + 1,
                        has_room(&search) ? (guint32)search.n_taken : G_MAXINT32};
}

/* Visits `cell`, or any goal for PLY_NO_CELL, if it is among the best on the frontier. */
static gboolean visit_tied(Search *search, int cell, GArray *passed) {
  gboolean is_there = FALSE;
  PlyHeapItem item;
  g_array_set_size(passed, 0);
  while (!is_there && take(search, &item)) {
    if (passed->len > 0 && item.priority != g_array_index(passed, PlyHeapItem, 0).priority)
      return FALSE;
    int taken = search->nodes[item.cell].cell;
    is_there = cell == PLY_NO_CELL ? ply_maze_is_goal(search->maze, taken) : taken == cell;
    if (!is_there)
      g_array_append_val(passed, item);
  }
  for (guint i = 0; i < passed->len; i++)
    ply_heap_push(&search->frontier, g_array_index(passed, PlyHeapItem, i));
  if (is_there)
    visit(search, search->nodes[item.cell]);
  return is_there;
}

static gboolean follow(Search *search, const PlyPoint *cells, guint n_cells) {
  const PlyGrid *maze = search->maze;
  g_autoptr(GArray) passed = g_array_new(FALSE, FALSE, sizeof(PlyHeapItem));
  visit_tied(search, ply_maze_walker(maze), passed);
  for (guint i = 0; i < n_cells && has_room(search); i++) {
    if (!ply_grid_contains(maze, (int)cells[i].x, (int)cells[i].y))
      return FALSE;
    int cell = ply_grid_index(maze, (int)cells[i].x, (int)cells[i].y);
    if (search->found != PLY_NO_MOVE)
      return i + 1 == n_cells && ply_maze_is_goal(maze, cell);
    if ((i > 0 || cell != ply_maze_walker(maze)) && !visit_tied(search, cell, passed))
      return FALSE;
  }
  return search->found != PLY_NO_MOVE || !has_room(search) ||
         visit_tied(search, PLY_NO_CELL, passed);
}

gboolean ply_plain_search_allows(const PlyGrid *maze, const PlyPlainSearch *style,
                                 const PlyPoint *cells, guint n_cells) {
  Search search;
  begin(&search, maze, style, PLY_NO_MOVE);
  gboolean is_allowed = follow(&search, cells, n_cells);
  ply_heap_clear(&search.frontier);
  return is_allowed;
}
