#include "render/board/canvas.h"

#define GHOST_OPACITY 0.42
#define RIM_DEPTH 1.7 /* in type sizes */

/* Bots describe shapes too, and cairo is very slow to draw an extremely long dashed line. */
static gboolean is_near_board(const PlyScene *scene, const PlyShape *shape) {
  float limit = 4 * MAX(scene->width, scene->height) + 4;
  for (guint i = 0; i < shape->n_points; i++)
    if (!(fabsf(shape->points[i].x) <= limit && fabsf(shape->points[i].y) <= limit))
      return FALSE;
  return fabsf(shape->x) <= limit && fabsf(shape->y) <= limit && fabsf(shape->width) <= limit &&
         fabsf(shape->height) <= limit;
}

/* A large board has a cell and a number for each of its cells, and this is all that those out of
 * view cost. The ring around the view is kept, for what lies just off the board. */
static void sort_shapes(PlyCanvas *canvas, const PlyLayerToggles *toggles) {
  const PlyScene *scene = canvas->scene;
  gboolean is_shown[G_MAXUINT8 + 1] = {TRUE};
  for (guint i = 0; i < scene->layers->len; i++)
    is_shown[i + 1] = ply_layer_is_shown(&g_array_index(scene->layers, PlyLayer, i), toggles);
  for (int kind = 0; kind < PLY_N_SHAPE_KINDS; kind++)
    canvas->shapes[kind] = g_ptr_array_new();

  float left = (float)canvas->left - 1, right = left + (float)canvas->columns + 2;
  float top = (float)canvas->top - 1, bottom = top + (float)canvas->rows + 2;
  const PlyShape *shape = (const PlyShape *)(gconstpointer)scene->shapes->data;
  for (guint n = scene->shapes->len; n > 0; n--, shape++) {
    gboolean is_in_cell = shape->kind == PLY_SHAPE_CELL || shape->kind == PLY_SHAPE_NUMBER ||
                          shape->kind == PLY_SHAPE_VALUE || shape->kind == PLY_SHAPE_ARROW;
    if (shape->kind == PLY_SHAPE_VALUE) {
      canvas->lowest = MIN(canvas->lowest, shape->strength);
      canvas->highest = MAX(canvas->highest, shape->strength);
    }
    if (shape->role == PLY_ROLE_WALL && is_in_cell && shape->layer == 0 && canvas->walls)
      g_array_append_vals(canvas->walls, &(PlyPoint){shape->x, shape->y}, 1);
    gboolean is_kept =
        is_in_cell ? shape->y >= top && shape->y < bottom && shape->x >= left && shape->x < right
                   : shape->kind < PLY_N_SHAPE_KINDS && is_near_board(scene, shape);
    if (is_kept && is_shown[shape->layer])
      g_ptr_array_add(canvas->shapes[shape->kind], (gpointer)shape);
  }
}

static void find_view(PlyCanvas *canvas) {
  const PlyViewport *viewport = &canvas->viewport;
  PlyBox whole = {0, 0, canvas->scene->width, canvas->scene->height}, window = viewport->window;
  double unit = viewport->unit;
  PlyBox seen = {(window.x - viewport->x) / unit, (window.y - viewport->y) / unit,
                 window.width / unit, window.height / unit};
  PlyBox part = canvas->in_view = viewport->is_zoomed ? ply_box_within(seen, whole) : whole;
  if (!canvas->scene->is_grid)
    return;
  canvas->left = (int)part.x;
  canvas->top = (int)part.y;
  canvas->columns = (int)ceil(part.x + part.width - 1e-6) - canvas->left;
  canvas->rows = (int)ceil(part.y + part.height - 1e-6) - canvas->top;
  canvas->backgrounds = g_new0(guint32, canvas->columns * canvas->rows);
  canvas->occupants = g_new0(PlyOccupant, canvas->columns * canvas->rows);
}

PlyCanvas ply_canvas_new(cairo_t *cr, const PlyScene *scene, const PlyLook *look,
                         const PlyViewport *viewport, const PlyLayerToggles *toggles) {
  PlyCanvas canvas = {
      .pen = ply_pen_new(cr, look),
      .scene = scene,
      .viewport = *viewport,
      .board = {viewport->x, viewport->y, scene->width * viewport->unit,
                scene->height * viewport->unit},
      .type_size = viewport->type_size,
      .lowest = -1,
      .highest = 1,
      .line_width = viewport->type_size / 8,
      .walls = viewport->is_zoomed ? g_array_new(FALSE, FALSE, sizeof(PlyPoint)) : NULL,
  };
  find_view(&canvas);
  sort_shapes(&canvas, toggles);
  return canvas;
}

void ply_canvas_clear(PlyCanvas *canvas) {
  ply_pen_clear(&canvas->pen);
  for (int kind = 0; kind < PLY_N_SHAPE_KINDS; kind++)
    g_clear_pointer(&canvas->shapes[kind], g_ptr_array_unref);
  g_clear_pointer(&canvas->walls, g_array_unref);
  g_clear_pointer(&canvas->backgrounds, g_free);
  g_clear_pointer(&canvas->occupants, g_free);
  g_clear_pointer(&canvas->bears, g_free);
}

void ply_canvas_mark_borne(PlyCanvas *canvas, const PlyShape *shape, guint bit) {
  int cell = ply_canvas_cell(canvas, shape->x, shape->y);
  if (cell < 0)
    return;
  if (!canvas->bears)
    canvas->bears = g_new0(guint8, canvas->columns * canvas->rows);
  canvas->bears[cell] |= bit;
}

/* However small the cells, a piece stays large enough to find. */
double ply_canvas_piece_radius(const PlyCanvas *canvas, const PlyShape *shape) {
  double unit = canvas->scene->is_grid ? canvas->viewport.unit : 1.7 * canvas->type_size;
  double least = canvas->type_size / 3;
  if (ply_canvas_is_written_on(canvas, shape))
    return MAX((shape->kind == PLY_SHAPE_HEAD ? 0.125 : 0.11) * unit, 1.2 * least);
  switch (shape->kind) {
  case PLY_SHAPE_HEAD:
    return shape->text ? MAX(0.41 * unit, 1.7 * least) : MAX(0.4 * unit, least);
  case PLY_SHAPE_PRIZE:
    return MAX(0.29 * unit, least);
  default:
    return MAX(0.22 * unit, least);
  }
}

PlyBox ply_canvas_piece_box(const PlyCanvas *canvas, const PlyShape *shape) {
  PlyPoint at = ply_canvas_point(canvas, shape->x, shape->y);
  double width = shape->width * canvas->viewport.unit;
  double height = shape->height * canvas->viewport.unit;
  if (shape->kind == PLY_SHAPE_ZONE)
    return (PlyBox){at.x, at.y, width, height};
  if (shape->kind == PLY_SHAPE_BLOCK) {
    double least = canvas->type_size / 3;
    return ply_box_around(at.x + width / 2, at.y + height / 2, MAX(width, least),
                          MAX(height, least));
  }
  double side = 2 * ply_canvas_piece_radius(canvas, shape);
  if (ply_canvas_is_written_on(canvas, shape))
    at = ply_canvas_point(canvas, floorf(shape->x) + 0.17F, floorf(shape->y) + 0.18F);
  return ply_box_around(at.x, at.y, side, side);
}

gboolean ply_canvas_rim_box(const PlyCanvas *canvas, const PlyShape *shape, PlyBox *box) {
  const PlyScene *scene = canvas->scene;
  gboolean is_on_board =
      shape->x >= 0 && shape->y >= 0 && shape->x < scene->width && shape->y < scene->height;
  if (!scene->is_grid || is_on_board || shape->x < -1 || shape->y < -1 || shape->x > scene->width ||
      shape->y > scene->height)
    return FALSE;
  double unit = canvas->viewport.unit;
  PlyBox rim = ply_box_within(ply_box_grow(canvas->board, RIM_DEPTH * canvas->type_size),
                              ply_viewport_bounds(&canvas->viewport));
  PlyPoint corner = ply_canvas_point(canvas, shape->x, shape->y);
  *box = ply_box_within((PlyBox){corner.x, corner.y, unit, unit}, rim);
  if (box->width == 0 || box->height == 0)
    return FALSE;
  *box = ply_box_grow(*box, unit >= 12 ? -1.5 : 0);
  return TRUE;
}

double ply_shape_opacity(const PlyShape *shape) {
  double opacity =
      shape->strength > 0 && shape->kind != PLY_SHAPE_VALUE ? MIN(shape->strength, 1) : 1;
  return shape->style & PLY_STYLE_GHOST ? opacity * GHOST_OPACITY : opacity;
}

void ply_canvas_use(const PlyCanvas *canvas, const PlyShape *shape, PlyColour colour) {
  ply_colour_use_faint(canvas->pen.cr, colour, ply_shape_opacity(shape));
}

void ply_canvas_use_fill(const PlyCanvas *canvas, const PlyShape *shape) {
  ply_canvas_use(canvas, shape, ply_palette_fill(canvas->pen.theme, shape->role));
}
