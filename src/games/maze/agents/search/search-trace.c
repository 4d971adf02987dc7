/* A search's steps, drawings, tree and sentence. */
#include "base/text.h"
#include "games/grid/shapes.h"
#include "games/grid/tracing.h"
#include "games/maze/agents/search/search.h"

#include <math.h>

/* So many cells get hatching and numbers, which leaves room to tint every cell of any maze. */
#define MAX_DETAILED 40000
G_STATIC_ASSERT(3 * MAX_DETAILED + PLY_MAZE_MAX_SIDE * PLY_MAZE_MAX_SIDE < PLY_MAX_TRACE_SHAPES);

static const PlyLayer path_layer = {"path", N_("Path"), N_("The way that it means to go"),
                                    PLY_ROLE_CHOSEN};
static const PlyLayer taken_layer = {"expanded", N_("Expanded"),
                                     N_("Cells that the search has taken from the frontier"),
                                     PLY_ROLE_REGION};
static const PlyLayer frontier_layer = {"frontier", N_("Frontier"),
                                        N_("Hatched: cells that are reached, and wait their turn"),
                                        PLY_ROLE_REGION + 1};
static const PlyLayer sums_layer = {
    "sums", N_("g + h"), N_("Below f: the cost so far, plus the cost that is guessed to remain"),
    PLY_ROLE_NEUTRAL};

/* The layer of the numbers in the cells is named after what they are. */
typedef struct {
  const PlyFrontierKind *kind;
  PlyLayer layer;
  const char *rule; /* of the tree */
} KeyWords;

static const KeyWords key_words[] = {
    {&ply_uniform_cost,
     {"keys", N_("Cost so far, g"), N_("What the path to each cell costs"), PLY_ROLE_INK},
     N_("A node shows g, the cost of its path.")},
    {&ply_greedy,
     {"keys", N_("Guess, h"), N_("The cost that is guessed to remain from each cell"),
      PLY_ROLE_INK},
     N_("A node shows h, the cost that is guessed to remain.")},
    {&ply_a_star,
     {"keys", N_("Total, f"),
      N_("The cost so far, plus the weight times the cost that is guessed to remain"),
      PLY_ROLE_INK},
     N_("A node shows f: the cost of its path, plus the weight times the guess.")},
    {NULL,
     {"keys", N_("Depth"), N_("The moves in the path to each cell"), PLY_ROLE_INK},
     N_("A node shows its depth, the moves in its path.")},
};

struct PlySearchMarks {
  guint32 node;
  guint hatching, key, sum; /* 1 + what ply_trace_erase() takes, or 0 */
};

static const KeyWords *words_of(const PlySearch *search) {
  const KeyWords *words = key_words;
  while (words->kind != NULL && words->kind != search->strategy.kind)
    words++;
  return words;
}

static gboolean is_a_star(const PlySearch *search) {
  return search->strategy.kind == &ply_a_star;
}

void ply_search_trace_start(PlySearch *search) {
  PlyTrace *trace = search->trace;
  if (trace == NULL)
    return;
  search->marks = g_new0(struct PlySearchMarks, ply_grid_n_cells(search->maze));
  PlyFrontierOrder order = search->strategy.kind->order;
  order.tie = search->strategy.prefers_least_h ? "h" : NULL;
  ply_trace_order_frontier(trace, order);
  ply_trace_tree_is_map(trace);
  ply_trace_tree_rule(trace, _(words_of(search)->rule));
  ply_trace_declare(trace, &path_layer);
  ply_trace_declare(trace, &taken_layer);
  ply_trace_declare(trace, &frontier_layer);
  ply_trace_declare(trace, &words_of(search)->layer);
  if (is_a_star(search))
    ply_trace_declare(trace, &sums_layer);
}

static void give_values(const PlySearch *search, int cell) {
  const PlyFrontierKind *kind = search->strategy.kind;
  ply_trace_value(search->trace, "taken", search->n_taken);
  ply_trace_value(search->trace, "frontier", search->n_reached - search->n_taken);
  ply_trace_value(search->trace, kind->order.key, ply_tree_widen(ply_search_key(search, cell)));
  if (is_a_star(search)) {
    ply_trace_value(search->trace, "g", ply_search_node(search, cell)->g);
    ply_trace_value(search->trace, "h", ply_tree_widen(ply_search_node(search, cell)->h));
  }
  ply_grid_trace_focus(search->trace, search->maze, cell);
}

/* "4 + 7", or "4 + 2 × 7". */
static char *format_sum(double g, double weight, double h) {
  g_autofree char *cost = ply_text_score(g), *times = ply_text_score(weight);
  g_autofree char *guess = ply_text_score(h);
  return weight == 1 ? g_strdup_printf("%s + %s", cost, guess)
                     : g_strdup_printf("%s + %s × %s", cost, times, guess);
}

static void remark(const PlySearch *search, int cell, const char *format) {
  const PlySearchNode *node = ply_search_node(search, cell);
  g_autofree char *key = ply_text_score(ply_search_key(search, cell));
  g_autofree char *sum =
      is_a_star(search) ? format_sum(node->g, search->strategy.weight, node->h) : NULL;
  g_autofree char *value = g_strdup_printf("%s = %s%s%s", _(search->strategy.kind->order.key),
                                           sum ? sum : "", sum ? " = " : "", key);
  ply_trace_remark(search->trace, format, ply_grid_x(search->maze, cell),
                   ply_grid_y(search->maze, cell), value);
}

static void erase(PlyTrace *trace, guint *drawn) {
  ply_trace_erase(trace, *drawn - 1);
  *drawn = 0;
}

static void draw_reached(const PlySearch *search, int cell) {
  struct PlySearchMarks *marks = &search->marks[cell];
  PlyShape shape = ply_grid_shape(search->maze, cell, PLY_SHAPE_CELL, frontier_layer.role);
  shape.style = PLY_STYLE_HATCHED;
  marks->hatching = 1 + ply_trace_draw(search->trace, &frontier_layer, &shape);
  if (cell == ply_maze_walker(search->maze))
    return;
  g_autofree char *key = ply_text_score(round(10 * ply_search_key(search, cell)) / 10);
  shape = ply_grid_shape(search->maze, cell, PLY_SHAPE_NUMBER, PLY_ROLE_INK);
  shape.text = key;
  marks->key = 1 + ply_trace_draw(search->trace, &words_of(search)->layer, &shape);
  if (!is_a_star(search))
    return;
  g_autofree char *guess =
      ply_text_score(round(10 * search->strategy.weight * ply_search_node(search, cell)->h) / 10);
  g_autofree char *sum = g_strdup_printf("%d+%s", ply_search_node(search, cell)->g, guess);
  shape = ply_shape_label(PLY_SHAPE_NUMBER, PLY_ROLE_NEUTRAL, PLY_STYLE_AIMED, PLY_DOWN,
                          (PlyPoint){shape.x, shape.y}, sum);
  marks->sum = 1 + ply_trace_draw(search->trace, &sums_layer, &shape);
}

static void add_node(const PlySearch *search, int cell) {
  const PlySearchNode *reached = ply_search_node(search, cell);
  guint32 *id = &search->marks[cell].node;
  if (cell == search->start) {
    ply_trace_rescore(search->trace, *id, ply_search_key(search, cell));
  } else {
    guint32 parent = search->marks[ply_search_parent(search, cell)].node;
    PlyNode node = ply_grid_node(search->maze, parent, reached->move, cell);
    node.own = ply_search_key(search, cell);
    *id = ply_trace_node(search->trace, node);
  }
  if (is_a_star(search)) {
    ply_trace_node_value(search->trace, *id, "g", reached->g);
    ply_trace_node_value(search->trace, *id, "h", reached->h);
  }
  if (ply_maze_is_goal(search->maze, cell))
    ply_trace_note(search->trace, *id, "%s", _("goal"));
}

void ply_search_trace_add(PlySearch *search, int cell, gboolean is_new) {
  PlyTrace *trace = search->trace;
  if (trace == NULL)
    return;
  struct PlySearchMarks *marks = &search->marks[cell];
  if (cell == search->start)
    ply_trace_step_about(trace, PLY_LINE_START, PLY_NO_MOVE, -1);
  else
    ply_trace_step(trace, PLY_LINE_ADD);
  /* TRANSLATORS: a cell and its key, as in “3,1: g = 4”. */
  remark(search, cell, is_new ? _("%d,%d: %s") : _("%d,%d is cheaper this way: %s"));
  if (!is_new) {
    ply_trace_flag(trace, marks->node, PLY_NODE_PRUNED);
    erase(trace, &marks->hatching);
    erase(trace, &marks->key);
    erase(trace, &marks->sum);
  }
  add_node(search, cell);
  give_values(search, cell);
  ply_trace_enqueue_keyed(trace, ply_grid_x(search->maze, cell), ply_grid_y(search->maze, cell),
                          ply_search_key(search, cell), ply_search_tie(search, cell));
  if (search->n_added <= MAX_DETAILED)
    draw_reached(search, cell);
  else
    ply_trace_cut_short(trace);
}

void ply_search_trace_take(PlySearch *search, int cell) {
  PlyTrace *trace = search->trace;
  if (trace == NULL)
    return;
  ply_trace_step_about(trace, PLY_LINE_TAKE, PLY_NO_MOVE, (int)ply_search_key(search, cell));
  remark(search, cell, _("%d,%d: %s"));
  give_values(search, cell);
  ply_trace_dequeue(trace, ply_grid_x(search->maze, cell), ply_grid_y(search->maze, cell));
  ply_trace_node_value(trace, search->marks[cell].node, "taken", search->n_taken);
  erase(trace, &search->marks[cell].hatching);
  ply_grid_trace_tint(trace, &taken_layer, search->maze, cell, taken_layer.role);
}

char *ply_search_explain_node(const PlyNodeQuery *query, PlyTrace *trace) {
  int g_column = ply_tree_find_column(query->tree, "g");
  if (g_column < 0)
    return NULL;
  double g = ply_tree_value(query->tree, query->node, g_column);
  double h = ply_tree_value(query->tree, query->node, ply_tree_find_column(query->tree, "h"));
  double weight = h > 0 ? round(1000 * (query->score - g) / h) / 1000 : 1;
  g_autofree char *sum = format_sum(g, weight, h), *f = ply_text_score(query->score);
  return g_strdup_printf("f = %s = %s", sum, f);
}

/* Wide and pale, so that the numbers on it can be read. */
static void draw_path(const PlySearch *search) {
  int count = ply_search_node(search, search->goal)->depth + 1;
  g_autofree PlyPoint *points = g_new(PlyPoint, count);
  for (int i = count, cell = search->goal; i-- > 0; cell = ply_search_parent(search, cell))
    points[i] = ply_grid_centre(search->maze, cell);
  PlyShape path = ply_shape_path(PLY_ROLE_CHOSEN, PLY_STYLE_GHOST, 0.42F, points, (guint)count);
  path.strength = 0.8F;
  ply_trace_draw(search->trace, &path_layer, &path);
}

static void explain_path(const PlySearch *search) {
  const PlyGrid *maze = search->maze;
  const PlySearchNode *goal = ply_search_node(search, search->goal);
  g_autoptr(PlySearch) best =
      ply_search_run(maze, search->start, (PlyStrategy){&ply_uniform_cost}, NULL);
  g_autoptr(GString) reason = g_string_new(NULL);
  if (search->start != ply_maze_walker(maze))
    ply_append_sentence(reason, _("It keeps to the path that it found from %d,%d."),
                        ply_grid_x(maze, search->start), ply_grid_y(maze, search->start));
  ply_append_sentence(reason,
                      ngettext("The search took %d cell from the frontier.",
                               "The search took %d cells from the frontier.", search->n_taken),
                      search->n_taken);
  if (goal->g == ply_search_node(best, best->goal)->g)
    ply_append_sentence(reason,
                        ngettext("Its path of %d move costs %d, and none is cheaper.",
                                 "Its path of %d moves costs %d, and none is cheaper.",
                                 goal->depth),
                        goal->depth, goal->g);
  else
    ply_append_sentence(reason,
                        ngettext("Its path of %d move costs %d, where the cheapest costs %d.",
                                 "Its path of %d moves costs %d, where the cheapest costs %d.",
                                 goal->depth),
                        goal->depth, goal->g, ply_search_node(best, best->goal)->g);
  if (ply_maze_slip(maze) > 0)
    ply_append_sentence(reason, "%s", _("It plans as if no move could slip."));
  ply_trace_reason(search->trace, "%s", reason->str);
}

void ply_search_trace_end(const PlySearch *search) {
  PlyTrace *trace = search->trace;
  if (trace == NULL)
    return;
  gboolean is_found = search->goal != PLY_NO_CELL;
  ply_trace_step_about(trace, is_found ? PLY_LINE_GOAL : PLY_LINE_NO_WAY, PLY_NO_MOVE, -1);
  if (!is_found) {
    ply_trace_reason(trace,
                     ngettext("No way leads to a goal: the frontier ran out after %d cell.",
                              "No way leads to a goal: the frontier ran out after %d cells.",
                              search->n_taken),
                     search->n_taken);
    return;
  }
  ply_trace_value(trace, "path_cost", ply_search_node(search, search->goal)->g);
  ply_trace_value(trace, "path_moves", ply_search_node(search, search->goal)->depth);
  ply_trace_flag(trace, 0, PLY_NODE_BEST);
  ply_trace_flag_line(trace, search->marks[search->goal].node);
  draw_path(search);
  explain_path(search);
}
