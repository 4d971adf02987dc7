#include "games/grid/tracing.h"

#include "games/grid/shapes.h"

#include <math.h>

G_STATIC_ASSERT(PLY_GRID_MAX_SIDE <= PLY_MAX_NODE_SIDE);

static gboolean is_on_board(const PlyGrid *grid, int cell) {
  return ply_grid_contains(grid, ply_grid_x(grid, cell), ply_grid_y(grid, cell));
}

PlyNode ply_grid_node(const PlyGrid *grid, guint32 parent, PlyMove move, int cell) {
  PlyNode node = {.parent = parent, .own = NAN, .move = move};
  if (is_on_board(grid, cell)) {
    node.x = ply_grid_x(grid, cell);
    node.y = ply_grid_y(grid, cell);
    node.flags = PLY_NODE_PLACED;
  }
  return node;
}

void ply_grid_trace_focus(PlyTrace *trace, const PlyGrid *grid, int cell) {
  if (trace && is_on_board(grid, cell))
    ply_trace_focus(trace, ply_grid_x(grid, cell), ply_grid_y(grid, cell));
}

guint ply_grid_trace_tint(PlyTrace *trace, const PlyLayer *layer, const PlyGrid *grid, int cell,
                          PlyRole role) {
  if (!trace)
    return 0;
  PlyShape tint = ply_grid_shape(grid, cell, PLY_SHAPE_CELL, role);
  return ply_trace_draw(trace, layer, &tint);
}

guint ply_grid_trace_number(PlyTrace *trace, const PlyLayer *layer, const PlyGrid *grid, int cell,
                            int number, PlyMove edge) {
  if (!trace)
    return 0;
  char text[12];
  g_snprintf(text, sizeof text, "%d", number);
  PlyShape shape = ply_grid_shape(grid, cell, PLY_SHAPE_NUMBER, PLY_ROLE_INK);
  shape.text = text;
  if (edge != PLY_NO_MOVE) {
    shape.role = PLY_ROLE_NEUTRAL;
    shape.style = PLY_STYLE_AIMED;
    shape.direction = edge;
  }
  return ply_trace_draw(trace, layer, &shape);
}

guint ply_grid_trace_path(PlyTrace *trace, const PlyLayer *layer, const PlyGrid *grid, int seat,
                          const guint8 *moves, int count, PlyRole role) {
  if (!trace)
    return 0;
  g_autofree PlyPoint *points = g_new(PlyPoint, count + 1);
  int cell = grid->bodies[seat].head;
  points[0] = ply_grid_centre(grid, cell);
  for (int i = 0; i < count; i++) {
    cell = ply_grid_next(grid, cell, moves[i]);
    points[i + 1] = ply_grid_centre(grid, cell);
  }
  PlyShape path = ply_shape_path(role, PLY_STYLE_DASHED | PLY_STYLE_ARROW, 0, points, count + 1);
  return ply_trace_draw(trace, layer, &path);
}
