#include "render/board/canvas.h"

#define GHOST_OPACITY 0.42

/* Bots describe shapes too, and cairo labours over a dashed line that runs for miles. */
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
    canvas.grounds = g_new0(guint32, canvas.columns * canvas.rows);
    canvas.covers = g_new0(PlyCover, canvas.columns * canvas.rows);
  }
  sort_shapes(&canvas, toggles);
  return canvas;
}

void ply_canvas_clear(PlyCanvas *canvas) {
  ply_pen_clear(&canvas->pen);
  for (int kind = 0; kind < PLY_N_SHAPE_KINDS; kind++)
    g_clear_pointer(&canvas->shapes[kind], g_ptr_array_unref);
  g_clear_pointer(&canvas->grounds, g_free);
  g_clear_pointer(&canvas->covers, g_free);
}

double ply_shape_opacity(const PlyShape *shape) {
  double opacity = shape->strength > 0 ? MIN(shape->strength, 1) : 1;
  return shape->style & PLY_STYLE_GHOST ? opacity * GHOST_OPACITY : opacity;
}

void ply_canvas_use(const PlyCanvas *canvas, const PlyShape *shape, PlyColour colour) {
  double opacity = ply_shape_opacity(shape);
  cairo_set_source_rgba(canvas->pen.cr, colour.red, colour.green, colour.blue, opacity);
}
