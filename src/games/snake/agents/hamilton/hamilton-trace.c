/* Shows the cycle and the steps of `hamilton`, and puts its move into words. */
#include "games/grid/tracing.h"
#include "games/snake/agents/hamilton/hamilton.h"

static const PlyLayer cycle_layer = {"cycle", N_("Cycle"), N_("One loop through every cell"),
                                     PLY_ROLE_NEUTRAL};
static const PlyLayer skipped_layer = {
    "skipped", N_("Shortcut"), N_("The cells of the cycle that this move skips"), PLY_ROLE_REGION};
static const PlyLayer order_layer = {"cycle-order", N_("Cycle order"),
                                     N_("How far along the cycle each cell is from the head"),
                                     PLY_ROLE_INK, .hidden = TRUE};

/* The cells in the cycle's order from the head, and the head again. */
static int *list_cycle(const PlyGrid *grid) {
  int head = ply_snake_body(grid)->head;
  int *cells = g_new(int, ply_snake_area(grid) + 1);
  cells[0] = head;
  for (int i = 0; i < ply_snake_area(grid); i++) {
    int cell = ply_grid_index(grid, i % grid->state.width, i / grid->state.width);
    cells[ply_hamilton_distance(grid, head, cell)] = cell;
  }
  return cells;
}

static void draw_cycle(const PlyGrid *grid, PlyTrace *trace) {
  g_autofree int *cycle = list_cycle(grid);
  g_autofree PlyPoint *points = g_new(PlyPoint, ply_snake_area(grid) + 1);
  for (int i = 0; i <= ply_snake_area(grid); i++)
    points[i] = ply_grid_centre(grid, cycle[i]);
  PlyShape path = ply_shape_path(PLY_ROLE_NEUTRAL, 0, 0.04F, points, ply_snake_area(grid) + 1);
  ply_trace_draw(trace, &cycle_layer, &path);
  ply_trace_declare(trace, &skipped_layer);
  for (int i = 1; i < ply_snake_area(grid); i++)
    ply_grid_trace_number(trace, &order_layer, grid, cycle[i], i, PLY_NO_MOVE);
}

static int moves_to_tail(const PlyGrid *grid) {
  return ply_hamilton_distance(grid, ply_snake_body(grid)->head, ply_snake_body(grid)->tail);
}

void ply_hamilton_trace_next(const PlyRequest *request, PlyMove aim) {
  PlyTrace *trace = request->trace;
  if (!trace)
    return;
  const PlyGrid *grid = ply_grid_of(request->state);
  draw_cycle(grid, trace);
  ply_trace_step(trace, PLY_HAMILTON_NEXT);
  ply_trace_value(trace, "to_apple", ply_hamilton_to_apple(grid));
  ply_trace_value(trace, "to_tail", moves_to_tail(grid));
  if (aim != PLY_NO_MOVE)
    ply_grid_trace_focus(trace, grid, ply_grid_target(grid, 0, aim));
}

void ply_hamilton_trace_option(const PlyRequest *request, PlyHamiltonLine line, PlyMove move,
                               PlyMove aim) {
  PlyTrace *trace = request->trace;
  if (!trace)
    return;
  const PlyGrid *grid = ply_grid_of(request->state);
  int jump = ply_hamilton_jump(grid, move);
  ply_trace_step_about(trace, line, move, -1);
  if (line == PLY_HAMILTON_OPTION) {
    ply_trace_value(trace, "jump", jump);
    ply_grid_trace_focus(trace, grid, ply_grid_target(grid, 0, move));
  } else if (line == PLY_HAMILTON_APPLE) {
    ply_trace_remark(trace, "%d > %d", jump, ply_hamilton_to_apple(grid));
  } else if (line == PLY_HAMILTON_TAIL) {
    ply_trace_remark(trace, "%d − %d ≤ %d + %d", moves_to_tail(grid), jump,
                     ply_snake_body(grid)->length, PLY_HAMILTON_SPARE_CELLS);
  } else {
    ply_trace_remark(trace, "%d > %d", jump, aim != PLY_NO_MOVE ? ply_hamilton_jump(grid, aim) : 0);
  }
}

static void explain(const PlyGrid *grid, PlyMove move, PlyTrace *trace) {
  g_autofree int *cycle = list_cycle(grid);
  int skipped = ply_hamilton_jump(grid, move) - 1;
  int to_apple = ply_hamilton_to_apple(grid);
  for (int i = 1; i <= skipped; i++)
    ply_grid_trace_tint(trace, &skipped_layer, grid, cycle[i], PLY_ROLE_REGION);
  if (skipped > 0)
    ply_trace_reason(
        trace,
        ngettext("It skips %d cell of the cycle, passing neither the apple nor its own tail.",
                 "It skips %d cells of the cycle, passing neither the apple nor its own tail.",
                 skipped),
        skipped);
  else if (!ply_hamilton_is_in_order(grid))
    ply_trace_reason(trace, _("It follows the cycle, which is not safe yet: its body does not lie "
                              "in the cycle’s order."));
  else
    ply_trace_reason(trace,
                     ngettext("It follows the cycle, on which the apple is %d move ahead.",
                              "It follows the cycle, on which the apple is %d moves ahead.",
                              to_apple),
                     to_apple);
}

void ply_hamilton_trace_play(const PlyRequest *request, const PlyDecision *decision, PlyMove aim) {
  PlyTrace *trace = request->trace;
  if (!trace)
    return;
  if (aim == PLY_NO_MOVE)
    ply_trace_step_about(trace, PLY_HAMILTON_BLOCKED, PLY_NO_MOVE, -1);
  ply_trace_step_about(trace, PLY_HAMILTON_PLAY, PLY_NO_MOVE, -1);
  if (aim != PLY_NO_MOVE)
    explain(ply_grid_of(request->state), aim, trace);
  else if (!ply_decision_explain_no_choice(decision, trace))
    ply_trace_reason(trace, _("Its body blocks the cycle’s next cell, and no other move has more "
                              "room than this one."));
}
