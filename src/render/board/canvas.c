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

static void sort_shapes(PlyCanvas *canvas, const PlyLayerToggles *toggles) {
  const PlyScene *scene = canvas->scene;
  gboolean is_shown[G_MAXUINT8 + 1] = {TRUE};
  for (guint i = 0; i < scene->layers->len; i++)
    is_shown[i + 1] = ply_layer_is_shown(&g_array_index(scene->layers, PlyLayer, i), toggles);

  for (int kind = 0; kind < PLY_N_SHAPE_KINDS; kind++)
    canvas->shapes[kind] = g_ptr_array_new();
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);
    if (is_shown[shape->layer] && shape->kind < PLY_N_SHAPE_KINDS && is_near_board(scene, shape))
      g_ptr_array_add(canvas->shapes[shape->kind], (gpointer)shape);
  }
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
      .line_width = viewport->type_size / 8,
  };
  if (scene->is_grid) {
    canvas.columns = (int)scene->width;
    canvas.rows = (int)scene->height;
    canvas.backgrounds = g_new0(guint32, canvas.columns * canvas.rows);
    canvas.occupants = g_new0(PlyOccupant, canvas.columns * canvas.rows);
  }
  sort_shapes(&canvas, toggles);
  return canvas;
}

void ply_canvas_clear(PlyCanvas *canvas) {
  ply_pen_clear(&canvas->pen);
  for (int kind = 0; kind < PLY_N_SHAPE_KINDS; kind++)
    g_clear_pointer(&canvas->shapes[kind], g_ptr_array_unref);
  g_clear_pointer(&canvas->backgrounds, g_free);
  g_clear_pointer(&canvas->occupants, g_free);
}

/* However small the cells, a piece stays large enough to find. */
double ply_canvas_piece_radius(const PlyCanvas *canvas, const PlyShape *shape) {
  double unit = canvas->scene->is_grid ? canvas->viewport.unit : 1.7 * canvas->type_size;
  double least = canvas->type_size / 3;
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
  return ply_box_around(at.x, at.y, side, side);
}

gboolean ply_canvas_rim_box(const PlyCanvas *canvas, const PlyShape *shape, PlyBox *box) {
  if (!canvas->scene->is_grid || ply_canvas_cell(canvas, shape->x, shape->y) >= 0 ||
      shape->x < -1 || shape->y < -1 || shape->x > (float)canvas->columns ||
      shape->y > (float)canvas->rows)
    return FALSE;
  double unit = canvas->viewport.unit;
  PlyBox rim = ply_box_grow(canvas->board, RIM_DEPTH * canvas->type_size);
  PlyPoint corner = ply_canvas_point(canvas, shape->x, shape->y);
  double left = MAX(corner.x, rim.x), top = MAX(corner.y, rim.y);
  *box = (PlyBox){left, top, MIN(corner.x + unit, rim.x + rim.width) - left,
                  MIN(corner.y + unit, rim.y + rim.height) - top};
  *box = ply_box_grow(*box, unit >= 12 ? -1.5 : 0);
  return TRUE;
}

double ply_shape_opacity(const PlyShape *shape) {
  double opacity = shape->strength > 0 ? MIN(shape->strength, 1) : 1;
  return shape->style & PLY_STYLE_GHOST ? opacity * GHOST_OPACITY : opacity;
}

void ply_canvas_use(const PlyCanvas *canvas, const PlyShape *shape, PlyColour colour) {
  ply_colour_use_faint(canvas->pen.cr, colour, ply_shape_opacity(shape));
}

void ply_canvas_use_fill(const PlyCanvas *canvas, const PlyShape *shape) {
  ply_canvas_use(canvas, shape, ply_palette_fill(canvas->pen.theme, shape->role));
}
