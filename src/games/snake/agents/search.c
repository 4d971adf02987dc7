#include "games/snake/agents/search.h"

#include "games/grid/longest-path.h"
#include "games/grid/shapes.h"
#include "games/grid/tracing.h"

#include <math.h>

/* On a larger board, the letters g, f and h would leave a cell no room for their numbers. */
#define MAX_SIDE_WITH_LETTERS 16

const PlyLayer ply_snake_path_layer = {"path", N_("Path"), N_("The way that it means to go"),
                                       PLY_ROLE_CHOSEN};
static const PlyLayer closed_layer = {"closed", N_("Expanded"),
                                      N_("Cells that the search has taken from the frontier"),
                                      PLY_ROLE_REGION};
static const PlyLayer open_layer = {"open", N_("Frontier"),
                                    N_("Hatched: cells that are reached, and wait their turn"),
                                    PLY_ROLE_REGION + 1};
static const PlyLayer cost_layer = {"numbers", N_("Path cost"),
                                    N_("The cost of the way from the head"), PLY_ROLE_INK};

PlySnakeSearch *ply_snake_search_new(const PlyGrid *grid, PlyTrace *trace) {
  int n_cells = ply_grid_n_cells(grid);
  PlySnakeSearch *search = g_new(PlySnakeSearch, 1);
  *search = (PlySnakeSearch){
      .grid = grid,
      .trace = trace,
      .numbers_layer = &cost_layer,
      .cost = g_new(int, n_cells),
      .steps = g_new(int, n_cells),
      .came_by = g_new(guint8, n_cells),
      .is_closed = g_new(guint8, n_cells),
      .marks = trace ? g_new0(PlySnakeSearchMarks, n_cells) : NULL,
  };
  return search;
}

void ply_snake_search_free(PlySnakeSearch *search) {
  g_free(search->cost);
  g_free(search->steps);
  g_free(search->came_by);
  g_free(search->is_closed);
  g_free(search->marks);
  g_free(search);
}

static void erase(const PlySnakeSearch *search, guint *drawn) {
  if (*drawn)
    ply_trace_erase(search->trace, *drawn - 1);
  *drawn = 0;
}

static gboolean is_shown_open(const PlySnakeSearch *search, int cell) {
  return search->marks[cell].tint && !search->is_closed[cell];
}

static void unmark(PlySnakeSearch *search, int cell) {
  if (is_shown_open(search, cell))
    ply_trace_dequeue(search->trace, ply_grid_x(search->grid, cell),
                      ply_grid_y(search->grid, cell));
  erase(search, &search->marks[cell].tint);
  for (int i = 0; i < 3; i++)
    erase(search, &search->marks[cell].numbers[i]);
}

static void show_open(PlySnakeSearch *search, int cell, int key) {
  PlyShape tint = ply_grid_shape(search->grid, cell, PLY_SHAPE_CELL, open_layer.role);
  tint.style = PLY_STYLE_HATCHED;
  search->marks[cell].tint = 1 + ply_trace_draw(search->trace, &open_layer, &tint);
  ply_trace_enqueue_keyed(search->trace, (int)tint.x, (int)tint.y, (float)key, NAN);
  ply_trace_value(search->trace, N_("open"), search->n_open);
}

static void declare(PlyTrace *trace, const PlyLayer *numbers_layer) {
  ply_trace_declare(trace, &ply_snake_path_layer);
  ply_trace_declare(trace, &closed_layer);
  ply_trace_declare(trace, &open_layer);
  ply_trace_declare(trace, numbers_layer);
}

void ply_snake_search_declare(PlyTrace *trace) {
  declare(trace, &cost_layer);
}

void ply_snake_search_hide(PlySnakeSearch *search) {
  for (int cell = 0; search->trace && cell < ply_grid_n_cells(search->grid); cell++)
    unmark(search, cell);
}

void ply_snake_search_start(PlySnakeSearch *search, int cell, guint32 node) {
  int n_cells = ply_grid_n_cells(search->grid);
  ply_snake_search_hide(search);
  for (int i = 0; i < n_cells; i++)
    search->cost[i] = PLY_UNREACHED;
  memset(search->is_closed, FALSE, n_cells);
  search->start = cell;
  search->cost[cell] = search->steps[cell] = 0;
  search->n_open = 1;
  search->n_closed = 0;
  if (!search->trace)
    return;
  declare(search->trace, search->numbers_layer);
  ply_trace_tree_is_map(search->trace);
  search->marks[cell].node = node;
  show_open(search, cell, 0);
}

void ply_snake_search_reach(PlySnakeSearch *search, int from, PlyMove move, int cost, int shown) {
  int cell = ply_grid_next(search->grid, from, move);
  gboolean is_new = search->cost[cell] == PLY_UNREACHED;
  search->n_open += is_new;
  search->cost[cell] = cost;
  search->steps[cell] = search->steps[from] + 1;
  search->came_by[cell] = move;
  if (!search->trace)
    return;
  PlySnakeSearchMarks *marks = &search->marks[cell];
  if (!is_new)
    ply_trace_flag(search->trace, marks->node, PLY_NODE_PRUNED);
  PlyNode node = ply_grid_node(search->grid, search->marks[from].node, move, cell);
  node.own = (float)shown;
  node.flags |= cell == search->grid->apple ? PLY_NODE_PRIZE : 0;
  marks->node = ply_trace_node(search->trace, node);
  ply_grid_trace_focus(search->trace, search->grid, cell);
  unmark(search, cell);
  show_open(search, cell, shown);
  marks->numbers[0] = 1 + ply_grid_trace_number(search->trace, search->numbers_layer, search->grid,
                                                cell, shown, PLY_NO_MOVE);
}

static guint draw_term(const PlySnakeSearch *search, int cell, char letter, int number,
                       PlyMove edge) {
  const PlyGrid *grid = search->grid;
  if (MAX(grid->state.width, grid->state.height) > MAX_SIDE_WITH_LETTERS)
    return ply_grid_trace_number(search->trace, search->numbers_layer, grid, cell, number, edge);
  g_autofree char *text = g_strdup_printf("%c %d", letter, number);
  PlyShape shape = ply_grid_shape(grid, cell, PLY_SHAPE_NUMBER, PLY_ROLE_INK);
  shape.text = text;
  shape.direction = edge;
  shape.style = edge != PLY_NO_MOVE ? PLY_STYLE_AIMED : 0;
  return ply_trace_draw(search->trace, search->numbers_layer, &shape);
}

void ply_snake_search_annotate(PlySnakeSearch *search, int cell, int g, int h) {
  if (!search->trace)
    return;
  guint *numbers = search->marks[cell].numbers;
  if (cell != search->grid->apple) { /* the apple has room for f alone */
    erase(search, &numbers[0]);
    numbers[0] = 1 + draw_term(search, cell, 'f', g + h, PLY_NO_MOVE);
    numbers[1] = 1 + draw_term(search, cell, 'g', g, PLY_UP);
    numbers[2] = 1 + draw_term(search, cell, 'h', h, PLY_DOWN);
  }
  ply_trace_enqueue_keyed(search->trace, ply_grid_x(search->grid, cell),
                          ply_grid_y(search->grid, cell), (float)(g + h), (float)h);
  ply_trace_node_value(search->trace, search->marks[cell].node, "g", g);
  ply_trace_node_value(search->trace, search->marks[cell].node, "h", h);
}

void ply_snake_search_close(PlySnakeSearch *search, int cell) {
  search->is_closed[cell] = TRUE;
  search->n_open--;
  search->n_closed++;
  if (!search->trace)
    return;
  guint *tint = &search->marks[cell].tint;
  erase(search, tint);
  *tint =
      1 + ply_grid_trace_tint(search->trace, &closed_layer, search->grid, cell, closed_layer.role);
  ply_trace_dequeue(search->trace, ply_grid_x(search->grid, cell), ply_grid_y(search->grid, cell));
  ply_grid_trace_focus(search->trace, search->grid, cell);
  ply_trace_value(search->trace, "open", search->n_open);
  ply_trace_visit(search->trace, search->marks[cell].node);
  ply_trace_value(search->trace, N_("closed"), search->n_closed);
}

void ply_snake_search_forget(PlySnakeSearch *search, int cell) {
  if (search->trace)
    unmark(search, cell);
  search->cost[cell] = PLY_UNREACHED;
  search->is_closed[cell] = FALSE;
}

guint16 ply_snake_search_rank(const PlySnakeSearch *search, int cell) {
  const PlyPoint *wish = NULL;
  for (guint16 rank = 0; (wish = ply_trace_get_guide(search->trace, rank)); rank++)
    if (ply_grid_index(search->grid, (int)wish->x, (int)wish->y) == cell)
      return rank;
  return G_MAXUINT16;
}

void ply_snake_search_follow_guide(const PlySnakeSearch *search, int *queue, int count) {
  if (!ply_trace_get_guide(search->trace, search->n_closed))
    return;
  for (int i = 1; i < count && search->cost[queue[i]] == search->cost[queue[0]]; i++)
    if (ply_snake_search_rank(search, queue[i]) == search->n_closed) {
      int first = queue[0];
      queue[0] = queue[i];
      queue[i] = first;
    }
}

GArray *ply_snake_search_path_to(const PlySnakeSearch *search, int cell) {
  GArray *path = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(PlyMove)), search->steps[cell]);
  while (cell != search->start) {
    PlyMove move = search->came_by[cell];
    g_array_index(path, PlyMove, search->steps[cell] - 1) = move;
    cell = ply_grid_next(search->grid, cell, ply_move_turn(move, 2));
  }
  return path;
}

char *ply_snake_search_explain_node(const PlyNodeQuery *query, PlyTrace *trace) {
  g_autoptr(GArray) path = ply_tree_path(query->tree, query->node);
  int h = ply_tree_find_column(query->tree, "h"), moves = (int)path->len;
  if (h < 0)
    return g_strdup_printf(ngettext("%d move from the head", "%d moves from the head", moves),
                           moves);
  return g_strdup_printf("f = g + h = %d + %d = %d", moves,
                         (int)ply_tree_value(query->tree, query->node, h), (int)query->score);
}

/* A line would strike through the numbers. */
static void outline_path(const PlySnakeSearch *search, const GArray *path) {
  int cell = search->start;
  for (guint i = 0; i < path->len; i++) {
    cell = ply_grid_next(search->grid, cell, g_array_index(path, PlyMove, i));
    PlyShape outline = ply_grid_shape(search->grid, cell, PLY_SHAPE_CELL, PLY_ROLE_CHOSEN);
    outline.style = PLY_STYLE_OUTLINE;
    ply_trace_draw(search->trace, &ply_snake_path_layer, &outline);
  }
}

/* One search back from the apple gives the distance from every option. */
PlyMoveSet ply_snake_find_ties(const PlyState *state, PlyMove played) {
  const PlyGrid *grid = ply_grid_of(state);
  if (grid->apple == PLY_NO_CELL)
    return 0;
  PlyEffort effort = {0};
  g_autoptr(PlyLongestPath) paths = ply_longest_path_new(grid, &effort);
  g_autofree int *distances = g_new(int, paths->n_cells);
  ply_longest_path_spread(paths, &grid->apple, 1, distances);
  int distance = distances[ply_grid_target(grid, 0, played)];
  PlyMoveSet options = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT && distance != PLY_LONGEST_PATH_FAR; move++)
    if (distances[ply_grid_target(grid, 0, move)] == distance)
      options |= PLY_MOVE_BIT(move);
  return options;
}

static void explain_path(const PlySnakeSearch *search, PlyMove move, int length) {
  g_autoptr(GString) reason = g_string_new(NULL);
  g_string_printf(reason,
                  ngettext("The apple is %d move away, as the body lies now.",
                           "The apple is %d moves away, as the body lies now.", length),
                  length);
  g_string_append_c(reason, ' ');
  g_string_append_printf(reason,
                         ngettext("The search took %d cell from the frontier.",
                                  "The search took %d cells from the frontier.", search->n_closed),
                         search->n_closed);
  PlyMoveSet tied = ply_snake_find_ties(&search->grid->state, move) & ~PLY_MOVE_BIT(move);
  if (tied) {
    g_autofree char *others = ply_moves_phrase(tied);
    g_string_append_c(reason, ' ');
    g_string_append_printf(
        reason, _("It is a tie: going %s is as short, but this way was found first."), others);
  }
  ply_trace_reason(search->trace, "%s", reason->str);
}

void ply_snake_search_play(const PlySnakeSearch *search, PlyDecision *decision, int line) {
  PlyTrace *trace = search->trace;
  int apple = search->grid->apple;
  decision->nodes = search->n_closed;
  if (apple == PLY_NO_CELL || search->cost[apple] == PLY_UNREACHED) {
    ply_trace_step_about(trace, line + 1, PLY_NO_MOVE, -1);
    decision->turn.move = ply_decision_first_of(decision, ply_decision_top(decision));
    if (!ply_decision_explain_no_choice(decision, trace))
      ply_trace_reason(trace, _("No way leads to the apple as the body lies now, so it plays the "
                                "first safe move."));
    return;
  }
  g_autoptr(GArray) path = ply_snake_search_path_to(search, apple);
  decision->turn.move = g_array_index(path, PlyMove, 0);
  if (!trace)
    return;
  ply_trace_step_about(trace, line, PLY_NO_MOVE, -1);
  ply_trace_flag(trace, 0, PLY_NODE_BEST);
  ply_trace_flag_line(trace, ply_snake_search_node(search, apple));
  outline_path(search, path);
  explain_path(search, decision->turn.move, (int)path->len);
}
