#include "games/snake/agents/wave.h"

#include "games/grid/shapes.h"
#include "games/snake/agents/route.h"

static const PlyLayer closed_layer = {
    "closed", N_("Closed cells"), N_("Cells that the search has looked on from"), PLY_ROLE_REGION};
static const PlyLayer open_layer = {"open", N_("Open cells"),
                                    N_("Hatched: cells that are reached, and wait their turn"),
                                    PLY_ROLE_REGION + 1};
static const PlyLayer numbers_layer = {
    "numbers", N_("Numbers"),
    N_("What the search ranks cells by; for A*, that is f, with g above and h below"),
    PLY_ROLE_INK};

PlyWave *ply_wave_new(const PlyGrid *grid, PlyTrace *trace) {
  int n_cells = ply_grid_n_cells(grid);
  PlyWave *wave = g_new(PlyWave, 1);
  *wave = (PlyWave){
      .grid = grid,
      .trace = trace,
      .cost = g_new(int, n_cells),
      .steps = g_new(int, n_cells),
      .came_by = g_new(guint8, n_cells),
      .is_closed = g_new(guint8, n_cells),
      .marks = trace ? g_new0(PlyWaveMarks, n_cells) : NULL,
  };
  return wave;
}

void ply_wave_free(PlyWave *wave) {
  g_free(wave->cost);
  g_free(wave->steps);
  g_free(wave->came_by);
  g_free(wave->is_closed);
  g_free(wave->marks);
  g_free(wave);
}

static void erase(const PlyWave *wave, guint *drawn) {
  if (*drawn)
    ply_trace_erase(wave->trace, *drawn - 1);
  *drawn = 0;
}

static gboolean is_shown_open(const PlyWave *wave, int cell) {
  return wave->marks[cell].tint && !wave->is_closed[cell];
}

static void unmark(PlyWave *wave, int cell) {
  if (is_shown_open(wave, cell))
    ply_trace_dequeue(wave->trace, ply_grid_x(wave->grid, cell), ply_grid_y(wave->grid, cell));
  erase(wave, &wave->marks[cell].tint);
  for (int i = 0; i < 3; i++)
    erase(wave, &wave->marks[cell].numbers[i]);
}

static void show_open(PlyWave *wave, int cell) {
  PlyShape tint = ply_grid_shape(wave->grid, cell, PLY_SHAPE_CELL, open_layer.role);
  tint.style = PLY_STYLE_HATCHED;
  wave->marks[cell].tint = 1 + ply_trace_draw(wave->trace, &open_layer, &tint);
  ply_trace_enqueue(wave->trace, (int)tint.x, (int)tint.y);
  ply_trace_value(wave->trace, N_("open"), wave->n_open);
}

void ply_wave_declare(PlyTrace *trace) {
  ply_trace_declare(trace, &ply_route_path_layer);
  ply_trace_declare(trace, &closed_layer);
  ply_trace_declare(trace, &open_layer);
  ply_trace_declare(trace, &numbers_layer);
}

void ply_wave_hide(PlyWave *wave) {
  for (int cell = 0; wave->trace && cell < ply_grid_n_cells(wave->grid); cell++)
    unmark(wave, cell);
}

void ply_wave_start(PlyWave *wave, int cell, guint32 node) {
  int n_cells = ply_grid_n_cells(wave->grid);
  ply_wave_hide(wave);
  for (int i = 0; i < n_cells; i++)
    wave->cost[i] = PLY_UNREACHED;
  memset(wave->is_closed, FALSE, n_cells);
  wave->start = cell;
  wave->cost[cell] = wave->steps[cell] = 0;
  wave->n_open = 1;
  wave->n_closed = 0;
  if (!wave->trace)
    return;
  ply_wave_declare(wave->trace);
  wave->marks[cell].node = node;
  show_open(wave, cell);
}

void ply_wave_reach(PlyWave *wave, int from, PlyMove move, int cost, int shown) {
  int cell = ply_grid_next(wave->grid, from, move);
  gboolean is_new = wave->cost[cell] == PLY_UNREACHED;
  wave->n_open += is_new;
  wave->cost[cell] = cost;
  wave->steps[cell] = wave->steps[from] + 1;
  wave->came_by[cell] = move;
  if (!wave->trace)
    return;
  PlyWaveMarks *marks = &wave->marks[cell];
  if (!is_new)
    ply_trace_flag(wave->trace, marks->node, PLY_NODE_PRUNED);
  PlyNode node = ply_route_node(wave->grid, wave->marks[from].node, move, cell);
  node.own = (float)shown;
  node.flags |= cell == wave->grid->apple ? PLY_NODE_PRIZE : 0;
  marks->node = ply_trace_node(wave->trace, node);
  ply_route_focus(wave->trace, wave->grid, cell);
  unmark(wave, cell);
  show_open(wave, cell);
  marks->numbers[0] =
      1 + ply_route_number(wave->trace, &numbers_layer, wave->grid, cell, shown, PLY_NO_MOVE);
}

void ply_wave_annotate(PlyWave *wave, int cell, int above, int below) {
  if (!wave->trace)
    return;
  guint *numbers = wave->marks[cell].numbers;
  numbers[1] = 1 + ply_route_number(wave->trace, &numbers_layer, wave->grid, cell, above, PLY_UP);
  numbers[2] = 1 + ply_route_number(wave->trace, &numbers_layer, wave->grid, cell, below, PLY_DOWN);
}

void ply_wave_close(PlyWave *wave, int cell) {
  wave->is_closed[cell] = TRUE;
  wave->n_open--;
  wave->n_closed++;
  if (!wave->trace)
    return;
  guint *tint = &wave->marks[cell].tint;
  erase(wave, tint);
  *tint = 1 + ply_route_tint(wave->trace, &closed_layer, wave->grid, cell, closed_layer.role);
  ply_trace_dequeue(wave->trace, ply_grid_x(wave->grid, cell), ply_grid_y(wave->grid, cell));
  ply_route_focus(wave->trace, wave->grid, cell);
  ply_trace_value(wave->trace, "open", wave->n_open);
  ply_trace_value(wave->trace, N_("closed"), wave->n_closed);
}

GArray *ply_wave_way_to(const PlyWave *wave, int cell) {
  GArray *way = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(PlyMove)), wave->steps[cell]);
  while (cell != wave->start) {
    PlyMove move = wave->came_by[cell];
    g_array_index(way, PlyMove, wave->steps[cell] - 1) = move;
    cell = ply_grid_next(wave->grid, cell, ply_move_turn(move, 2));
  }
  return way;
}

void ply_wave_choose(const PlyWave *wave, guint32 node) {
  const PlyTree *tree = wave->trace ? ply_trace_get_tree(wave->trace) : NULL;
  if (!tree || node == PLY_NO_NODE)
    return;
  for (; node != 0; node = ply_tree_node(tree, node)->parent)
    ply_trace_flag(wave->trace, node, PLY_NODE_BEST);
  ply_trace_flag(wave->trace, 0, PLY_NODE_BEST);
}

/* A line would strike through the numbers. */
static void outline_way(const PlyWave *wave, const GArray *way) {
  int cell = wave->start;
  for (guint i = 0; i < way->len; i++) {
    cell = ply_grid_next(wave->grid, cell, g_array_index(way, PlyMove, i));
    PlyShape outline = ply_grid_shape(wave->grid, cell, PLY_SHAPE_CELL, PLY_ROLE_CHOSEN);
    outline.style = PLY_STYLE_OUTLINE;
    ply_trace_draw(wave->trace, &ply_route_path_layer, &outline);
  }
}

/* One search back from the apple gives the distance from every option. */
PlyMoveSet ply_wave_find_ties(const PlyState *state, PlyMove played) {
  const PlyGrid *grid = ply_grid_of(state);
  if (grid->apple == PLY_NO_CELL)
    return 0;
  g_autoptr(PlyWave) back = ply_wave_new(grid, NULL);
  g_autofree int *queue = g_new(int, ply_grid_n_cells(grid));
  int count = 1;
  queue[0] = grid->apple;
  ply_wave_start(back, grid->apple, PLY_NO_NODE);
  for (int i = 0; i < count; i++)
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
      int next = ply_grid_next(grid, queue[i], move);
      if (ply_grid_is_free(grid, next) && back->cost[next] == PLY_UNREACHED) {
        ply_wave_reach(back, queue[i], move, back->cost[queue[i]] + 1, 0);
        queue[count++] = next;
      }
    }
  int distance = back->cost[ply_grid_target(grid, 0, played)];
  PlyMoveSet options = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT && distance != PLY_UNREACHED; move++)
    if (back->cost[ply_grid_target(grid, 0, move)] == distance)
      options |= PLY_MOVE_BIT(move);
  return options;
}

static void explain_way(const PlyWave *wave, PlyMove move, int length) {
  g_autoptr(GString) reason = g_string_new(NULL);
  g_string_printf(reason,
                  ngettext("The apple is %d move away, as the body lies now.",
                           "The apple is %d moves away, as the body lies now.", length),
                  length);
  g_string_append_c(reason, ' ');
  g_string_append_printf(
      reason, ngettext("The search closed %d cell.", "The search closed %d cells.", wave->n_closed),
      wave->n_closed);
  PlyMoveSet tied = ply_wave_find_ties(&wave->grid->state, move) & ~PLY_MOVE_BIT(move);
  if (tied) {
    g_autofree char *others = ply_moves_phrase(tied);
    g_string_append_c(reason, ' ');
    g_string_append_printf(
        reason, _("It is a tie: going %s is as short, but this way was found first."), others);
  }
  ply_trace_reason(wave->trace, "%s", reason->str);
}

void ply_wave_head_for_apple(const PlyWave *wave, PlyDecision *decision, int line) {
  PlyTrace *trace = wave->trace;
  int apple = wave->grid->apple;
  decision->nodes = wave->n_closed;
  ply_trace_group(trace, PLY_NO_MOVE, -1);
  if (apple == PLY_NO_CELL || wave->cost[apple] == PLY_UNREACHED) {
    ply_trace_step(trace, line + 1);
    decision->turn.move = ply_decision_first_of(decision, ply_decision_top(decision));
    if (!ply_decision_explain_no_choice(decision, trace))
      ply_trace_reason(trace, _("No way leads to the apple as the body lies now, so it plays the "
                                "first safe move."));
    return;
  }
  g_autoptr(GArray) way = ply_wave_way_to(wave, apple);
  decision->turn.move = g_array_index(way, PlyMove, 0);
  if (!trace)
    return;
  ply_trace_step(trace, line);
  ply_wave_choose(wave, ply_wave_node(wave, apple));
  outline_way(wave, way);
  explain_way(wave, decision->turn.move, (int)way->len);
}
