/* Draws what `cell-tree` sees, and puts its move into words. */
#include "games/grid/shapes.h"
#include "games/grid/tracing.h"
#include "games/snake/agents/cell-tree/cell-tree.h"
#include "games/snake/agents/search.h"

static const PlyLayer blocks_layer = {"blocks", N_("Blocks"), N_("The board, cut into 2×2 blocks"),
                                      PLY_ROLE_NEUTRAL};
static const PlyLayer tree_layer = {"block-tree", N_("Tree of blocks"),
                                    N_("Joins the blocks that the body passes between"),
                                    PLY_ROLE_FOCUS};
static const PlyLayer lanes_layer = {"lanes", N_("Lanes"), N_("The two ways out of each cell"),
                                     PLY_ROLE_NEUTRAL, .hidden = TRUE};

static void draw_line(PlyTrace *trace, const PlyLayer *layer, PlyPoint from, PlyPoint to,
                      float width) {
  const PlyPoint points[] = {from, to};
  PlyShape path = ply_shape_path(layer->role, 0, width, points, 2);
  ply_trace_draw(trace, layer, &path);
}

static PlyPoint block_centre(const PlyGrid *grid, int cell) {
  return (PlyPoint){(float)(ply_grid_x(grid, cell) | 1), (float)(ply_grid_y(grid, cell) | 1)};
}

static void draw_lanes(const PlyGrid *grid, int x, int y, PlyTrace *trace) {
  for (PlyCellTreeExit exit = PLY_LANES_OUT; exit < PLY_LANES_N_EXITS; exit++) {
    PlyMove move = ply_lanes_move(x, y, exit);
    if (!ply_grid_contains(grid, x + ply_move_dx(move), y + ply_move_dy(move)))
      continue;
    PlyShape arrow =
        ply_grid_shape(grid, ply_grid_index(grid, x, y), PLY_SHAPE_NUMBER, PLY_ROLE_NEUTRAL);
    arrow.style = PLY_STYLE_AIMED;
    arrow.direction = move;
    arrow.text = ply_move_arrow(move);
    ply_trace_draw(trace, &lanes_layer, &arrow);
  }
}

/* The blocks, their lanes, and the tree that the body makes of them. */
void ply_cell_tree_trace_start(const PlyRequest *request) {
  PlyTrace *trace = request->trace;
  if (!trace)
    return;
  const PlyGrid *grid = ply_grid_of(request->state);
  int width = grid->state.width, height = grid->state.height;
  ply_snake_search_declare(trace);
  ply_trace_declare(trace, &blocks_layer);
  ply_trace_declare(trace, &tree_layer);
  for (int x = 2; x < width; x += 2)
    draw_line(trace, &blocks_layer, (PlyPoint){x, 0}, (PlyPoint){x, height}, 0.03F);
  for (int y = 2; y < height; y += 2)
    draw_line(trace, &blocks_layer, (PlyPoint){0, y}, (PlyPoint){width, y}, 0.03F);
  const PlyBody *body = ply_snake_body(grid);
  for (int piece = body->tail; piece != body->head; piece = ply_grid_follow(grid, piece)) {
    PlyPoint from = block_centre(grid, piece);
    PlyPoint to = block_centre(grid, ply_grid_follow(grid, piece));
    if (from.x != to.x || from.y != to.y)
      draw_line(trace, &tree_layer, from, to, 0.12F);
  }
  for (int i = 0; i < width * height; i++)
    draw_lanes(grid, i % width, i / width, trace);
  ply_trace_step(trace, PLY_CELL_TREE_KEEP);
}

static char *describe_plan(const PlySnake *end) {
  int ticks = end->tick;
  if (ply_snake_is_full(end))
    return g_strdup_printf(
        ngettext("It fills the board in %d tick.", "It fills the board in %d ticks.", ticks),
        ticks);
  if (ply_snake_just_ate(end))
    return g_strdup_printf(
        ngettext("It eats in %d tick, and every block can then still be reached.",
                 "It eats in %d ticks, and every block can then still be reached.", ticks),
        ticks);
  return g_strdup_printf(ngettext("The apple is far: it will plan again in %d tick.",
                                  "The apple is far: it will plan again in %d ticks.", ticks),
                         ticks);
}

void ply_cell_tree_trace_play(const PlyRequest *request, const PlyDecision *decision,
                              const PlyCellTreePlan *plan, gboolean is_new) {
  PlyTrace *trace = request->trace;
  if (!trace)
    return;
  const PlyGrid *grid = ply_grid_of(request->state);
  if (!plan) {
    ply_trace_step_about(trace, PLY_CELL_TREE_LOST, PLY_NO_MOVE, -1);
    ply_trace_step_about(trace, PLY_CELL_TREE_PLAY, PLY_NO_MOVE, -1);
    if (!ply_decision_explain_no_choice(decision, trace))
      ply_trace_reason(trace, _("Its body does not lie as the lanes need, and it found no safe "
                                "plan. It seeks room first, then a lane."));
    return;
  }
  ply_trace_step_about(trace, PLY_CELL_TREE_PLAY, PLY_NO_MOVE, -1);
  g_autoptr(PlyCellTreeLanes) lanes = ply_lanes_new(grid);
  g_autoptr(GByteArray) moves = ply_cell_tree_plan_unfold(*plan, lanes);
  ply_grid_trace_path(trace, &ply_snake_path_layer, grid, 0, moves->data, (int)moves->len,
                      PLY_ROLE_CHOSEN);
  ply_trace_value(trace, "planned", moves->len);
  g_autofree char *outcome = describe_plan(lanes->snake);
  ply_trace_reason(trace, "%s %s",
                   is_new ? ply_trace_get_reason(trace)
                          : _("It keeps to the plan that it made earlier."),
                   outcome);
}
