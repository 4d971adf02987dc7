/* Follows one cycle through every cell. A body that lies in the cycle's order, tail first, has only
 * free cells between its head and its tail, so the head may skip any of those. */
#include "games/snake/agents/show.h"
#include "games/snake/make-unmake.h"

/* A shortcut leaves this many free cells before the tail, and a body length more, to grow into. */
#define SPARE_CELLS 3

enum { SHORTCUTS };

enum { LINE_NEXT, LINE_OPTION, LINE_APPLE, LINE_TAIL, LINE_CUT, LINE_BLOCKED, LINE_PLAY };
static const char *const code[] = {
    N_("aim for the cycle’s next cell"),
    N_("with shortcuts, for each option"),
    N_("  if it skips the apple: no"),
    N_("  if it nears the tail: no"),
    N_("  if it skips the most: aim for it"),
    N_("if that is fatal: seek room"),
    N_("play it"),
    NULL,
};
static const char *const variables[] = {N_("to_apple"), N_("to_tail"), N_("jump"), NULL};

static const PlyLayer cycle_layer = {"cycle", N_("Cycle"), N_("One loop through every cell"),
                                     PLY_ROLE_NEUTRAL};
static const PlyLayer skipped_layer = {
    "skipped", N_("Shortcut"), N_("The cells of the cycle that this move skips"), PLY_ROLE_REGION};
static const PlyLayer order_layer = {"cycle-order", N_("Cycle order"),
                                     N_("How far along the cycle each cell is from the head"),
                                     PLY_ROLE_INK, .hidden = TRUE};

static int area(const PlyGrid *grid) {
  return grid->state.width * grid->state.height;
}

/* The cycle runs right along the top row, then zigzags back by rows or by columns, whichever are
 * even in number. */
static int place_of(const PlyGrid *grid, int cell) {
  int width = grid->state.width, height = grid->state.height;
  int x = ply_grid_x(grid, cell), y = ply_grid_y(grid, cell);
  if (y == 0)
    return x;
  if (height % 2 == 1)
    return width + (width - 1 - x) * (height - 1) + (x % 2 ? y - 1 : height - 1 - y);
  if (x == 0)
    return area(grid) - y;
  return width + (y - 1) * (width - 1) + (y % 2 ? width - 1 - x : x - 1);
}

/* The moves along the cycle from one cell to another: all of it from a cell to itself. */
static int along(const PlyGrid *grid, int from, int to) {
  int moves = place_of(grid, to) - place_of(grid, from);
  return moves > 0 ? moves : moves + area(grid);
}

static gboolean is_in_order(const PlyGrid *grid) {
  const PlyBody *body = ply_snake_body(grid);
  int span = 0;
  for (int piece = body->tail; piece != body->head; piece = ply_grid_follow(grid, piece))
    span += along(grid, piece, ply_grid_follow(grid, piece));
  return span < area(grid);
}

static gboolean check_board(const PlyGrid *grid, GError **error) {
  int width = grid->state.width, height = grid->state.height;
  if (MIN(width, height) < 2)
    g_set_error(error, PLY_ERROR, PLY_ERROR_AGENT,
                _("No cycle fits a board that is one cell across. Make both sides 2 or more."));
  else if (ply_snake_has_walls(grid))
    g_set_error(error, PLY_ERROR, PLY_ERROR_AGENT,
                _("The cycle passes through every cell, so walls are in its way. Erase them, or "
                  "choose another agent."));
  else if (area(grid) % 2 == 1)
    g_set_error(error, PLY_ERROR, PLY_ERROR_AGENT,
                _("No cycle passes through every cell of a %d×%d board: a cycle alternates the "
                  "colours of a checkerboard, so it needs an even number of cells. Make one side "
                  "even."),
                width, height);
  else
    return TRUE;
  return FALSE;
}

static int jump_of(const PlyGrid *grid, PlyMove move) {
  return along(grid, ply_snake_body(grid)->head, ply_grid_target(grid, 0, move));
}

static int moves_to_apple(const PlyGrid *grid) {
  return grid->apple == PLY_NO_CELL ? 0 : along(grid, ply_snake_body(grid)->head, grid->apple);
}

/* The safe move that goes furthest along the cycle, or PLY_NO_MOVE. */
static PlyMove furthest_move(const PlyRequest *request, const PlyDecision *decision) {
  const PlyGrid *grid = ply_grid_of(request->state);
  const PlyBody *body = ply_snake_body(grid);
  PlyTrace *trace = request->trace;
  int to_apple = moves_to_apple(grid);
  int to_tail = along(grid, body->head, body->tail);
  ply_trace_step(trace, LINE_NEXT);
  ply_trace_value(trace, "to_apple", to_apple);
  ply_trace_value(trace, "to_tail", to_tail);
  PlyMove best = PLY_NO_MOVE;
  for (int i = 0; i < decision->n_options; i++)
    if (!decision->options[i].fatal && jump_of(grid, decision->options[i].move) == 1)
      best = decision->options[i].move;
  if (best != PLY_NO_MOVE)
    ply_snake_show_focus(trace, grid, ply_grid_target(grid, 0, best));

  for (int i = 0; ply_request_param(request, SHORTCUTS) && i < decision->n_options; i++) {
    PlyMove move = decision->options[i].move;
    int jump = decision->options[i].fatal ? 0 : jump_of(grid, move);
    if (jump <= 1)
      continue;
    ply_trace_group(trace, move, -1);
    ply_trace_step(trace, LINE_OPTION);
    ply_trace_value(trace, "jump", jump);
    ply_snake_show_focus(trace, grid, ply_grid_target(grid, 0, move));
    if (jump > to_apple) {
      ply_trace_step(trace, LINE_APPLE);
      ply_trace_remark(trace, "%d > %d", jump, to_apple);
    } else if (to_tail - jump <= body->length + SPARE_CELLS) {
      ply_trace_step(trace, LINE_TAIL);
      ply_trace_remark(trace, "%d − %d ≤ %d + %d", to_tail, jump, body->length, SPARE_CELLS);
    } else if ((best == PLY_NO_MOVE || jump > jump_of(grid, best)) && is_in_order(grid)) {
      ply_trace_step(trace, LINE_CUT);
      ply_trace_remark(trace, "%d > %d", jump, best != PLY_NO_MOVE ? jump_of(grid, best) : 0);
      best = move;
    }
  }
  return best;
}

static PlyMove roomiest_move(const PlyGrid *grid, const PlyDecision *decision) {
  g_autoptr(PlySnake) snake = ply_snake_new(grid);
  PlyMove best = decision->options[0].move;
  for (int i = 1; i < decision->n_options; i++)
    if (ply_snake_count_room(snake, decision->options[i].move) > ply_snake_count_room(snake, best))
      best = decision->options[i].move;
  return best;
}

/* The cells in the cycle's order from the head, and the head again. */
static int *list_cycle(const PlyGrid *grid) {
  int head = ply_snake_body(grid)->head;
  int *cells = g_new(int, area(grid) + 1);
  cells[0] = head;
  for (int i = 0; i < area(grid); i++) {
    int cell = ply_grid_index(grid, i % grid->state.width, i / grid->state.width);
    cells[along(grid, head, cell)] = cell;
  }
  return cells;
}

static void draw_cycle(const PlyGrid *grid, const int *cycle, PlyTrace *trace) {
  g_autofree PlyPoint *points = g_new(PlyPoint, area(grid) + 1);
  for (int i = 0; i <= area(grid); i++)
    points[i] = ply_grid_centre(grid, cycle[i]);
  ply_trace_draw(trace, &cycle_layer,
                 &(PlyShape){.kind = PLY_SHAPE_PATH,
                             .role = PLY_ROLE_NEUTRAL,
                             .width = 0.04F,
                             .points = points,
                             .n_points = area(grid) + 1});
  ply_trace_declare(trace, &skipped_layer);
  for (int i = 1; i < area(grid); i++)
    ply_snake_show_number(trace, &order_layer, grid, cycle[i], i, PLY_NO_MOVE);
}

static void explain(const PlyGrid *grid, const int *cycle, PlyMove move, PlyTrace *trace) {
  int skipped = jump_of(grid, move) - 1;
  int to_apple = moves_to_apple(grid);
  for (int i = 1; i <= skipped; i++)
    ply_snake_show_tint(trace, &skipped_layer, grid, cycle[i], PLY_ROLE_REGION);
  if (skipped > 0)
    ply_trace_reason(
        trace,
        ngettext("It skips %d cell of the cycle, passing neither the apple nor its own tail.",
                 "It skips %d cells of the cycle, passing neither the apple nor its own tail.",
                 skipped),
        skipped);
  else if (!is_in_order(grid))
    ply_trace_reason(trace, _("It follows the cycle, which is not safe yet: its body does not lie "
                              "in the cycle’s order."));
  else
    ply_trace_reason(trace,
                     ngettext("It follows the cycle, on which the apple is %d move ahead.",
                              "It follows the cycle, on which the apple is %d moves ahead.",
                              to_apple),
                     to_apple);
}

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  const PlyGrid *grid = ply_grid_of(request->state);
  PlyTrace *trace = request->trace;
  if (!check_board(grid, error))
    return FALSE;
  g_autofree int *cycle = trace ? list_cycle(grid) : NULL;
  if (trace)
    draw_cycle(grid, cycle, trace);

  PlyMove move = furthest_move(request, decision);
  ply_trace_group(trace, PLY_NO_MOVE, -1);
  if (move == PLY_NO_MOVE)
    ply_trace_step(trace, LINE_BLOCKED);
  decision->turn.move = move != PLY_NO_MOVE ? move : roomiest_move(grid, decision);
  decision->nodes = decision->n_options;
  ply_trace_step(trace, LINE_PLAY);
  if (trace && move != PLY_NO_MOVE)
    explain(grid, cycle, move, trace);
  else if (trace && !ply_decision_explain_no_choice(decision, trace))
    ply_trace_reason(trace, _("Its body blocks the cycle’s next cell, and no other move has more "
                              "room than this one."));
  return TRUE;
}

static const PlyParamSpec params[] = {
    [SHORTCUTS] = {"shortcuts", N_("Shortcuts"),
                   N_("Skips parts of the cycle, as long as it passes neither apple nor tail"),
                   PLY_PARAM_CHOICE, "off", .choices = ply_choices_off_on},
    {0},
};

const PlyAgent ply_hamilton_agent = {
    .name = "hamilton",
    .label = N_("Hamiltonian cycle"),
    .summary = N_("Follows one loop through every cell: slow, but sure to fill the board"),
    .params = params,
    .code = code,
    .variables = variables,
    .decide = decide,
};
