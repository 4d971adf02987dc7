/* Draws what the search of `hug` adds to `cell-tree`, and says what it gained. */
#include "games/grid/tracing.h"
#include "games/snake/agents/cell-tree/hug.h"

static const PlyLayer first_layer = {"first-plan", N_("First plan"),
                                     N_("The way that “cell-tree” would go"), PLY_ROLE_NEUTRAL};
static const PlyLayer sides_layer = {
    "open-sides", N_("Open sides"),
    N_("The sides of the way that have a free cell beside them after the meal"),
    PLY_ROLE_REGION + 1, .hidden = TRUE};
static const PlyLayer count_layer = {
    "numbers", N_("Side count"), N_("The open sides of the best way to each cell"), PLY_ROLE_INK};

void ply_hug_trace_declare(PlyTrace *trace) {
  ply_trace_declare(trace, &first_layer);
  ply_trace_declare(trace, &sides_layer);
  ply_trace_declare(trace, &count_layer);
}

void ply_hug_trace_start(PlySnakeSearch *search, const GByteArray *first) {
  search->numbers_layer = &count_layer;
  ply_trace_step_about(search->trace, PLY_HUG_DEADLINE, PLY_NO_MOVE, -1);
  ply_trace_value(search->trace, "deadline", first->len);
  ply_grid_trace_path(search->trace, &first_layer, search->grid, 0, first->data, (int)first->len,
                      first_layer.role);
}

void ply_hug_trace_end(PlySnakeSearch *search, int deadline, int ticks) {
  PlyTrace *trace = search->trace;
  if (!trace)
    return;
  ply_trace_tree_rule(
      trace,
      _("A node counts the open sides of its way, which will touch neither the body nor a wall."));
  ply_trace_step_about(trace, ticks ? PLY_HUG_ADOPT : PLY_HUG_FALL_BACK, PLY_NO_MOVE, -1);
  ply_snake_search_hide(search);
  if (!ticks) {
    ply_trace_reason(trace, _("It finds no better way than its first plan."));
    return;
  }
  ply_trace_flag(trace, 0, PLY_NODE_BEST);
  ply_trace_flag_line(trace, ply_snake_search_node(search, search->grid->apple));
  ply_trace_value(trace, "soonest", ticks);
  ply_trace_value(trace, "open_sides", search->cost[search->grid->apple]);
  if (ticks < deadline)
    ply_trace_reason(trace,
                     ngettext("It finds a way %d tick shorter than its first plan.",
                              "It finds a way %d ticks shorter than its first plan.",
                              deadline - ticks),
                     deadline - ticks);
  else
    ply_trace_reason(trace, _("Of the quickest ways that it finds, this one keeps closest to its "
                              "body and the walls."));
}

void ply_hug_trace_side(const PlySnakeSearch *search, int cell, PlyMove side) {
  float dx = (float)ply_move_dx(side) / 2, dy = (float)ply_move_dy(side) / 2;
  float x = (float)ply_grid_x(search->grid, cell) + 0.5F + dx;
  float y = (float)ply_grid_y(search->grid, cell) + 0.5F + dy;
  const PlyPoint ends[] = {{x - dy * 0.7F, y - dx * 0.7F}, {x + dy * 0.7F, y + dx * 0.7F}};
  PlyShape line = ply_shape_path(sides_layer.role, 0, 0.08F, ends, 2);
  ply_trace_draw(search->trace, &sides_layer, &line);
}
