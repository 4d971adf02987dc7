/* The values and arrows of a policy. As cells shrink, values lose a decimal, then leave the cell to
 * its arrow, and in the end only the tint is left. */
#include "render/board/canvas.h"

#define LEAST_ARROW_UNIT 9

/* In type sizes, with room for a sign whether or not there is one, so that the type keeps still. */
static double text_width(float largest, int decimals) {
  return 0.84 + 0.64 * (floor(log10(MAX(largest, 1))) + 1 + decimals) + 0.32;
}

/* The share of a cell's width that a value may take. */
static double room_for(gboolean is_quarter) {
  return is_quarter ? 0.37 : 0.9;
}

/* Four values crowd a cell, so they take a third decimal only at a good size. */
static PlyValueType choose_type(const PlyCanvas *canvas, gboolean is_quarter) {
  double unit = canvas->viewport.unit, least = canvas->viewport.least_number_size;
  for (int decimals = 3; decimals >= 2; decimals--) {
    double size =
        room_for(is_quarter) * unit / text_width(MAX(-canvas->lowest, canvas->highest), decimals);
    if (size >= (decimals == 3 ? (is_quarter ? 1.8 : 1.15) : 1) * least)
      return (PlyValueType){MIN(size, MAX(0.22 * unit, 1.2 * least)), decimals};
  }
  return (PlyValueType){0};
}

static void mark(PlyCanvas *canvas, const PlyShape *shape, guint bit, gboolean is_legible) {
  ply_canvas_mark_borne(canvas, shape, bit);
  if (!is_legible && ply_canvas_cell(canvas, shape->x, shape->y) >= 0)
    canvas->illegible |= PLY_LAYER_BIT(shape->layer);
}

void ply_canvas_sift_values(PlyCanvas *canvas) {
  const GPtrArray *values = canvas->shapes[PLY_SHAPE_VALUE];
  GPtrArray *arrows = canvas->shapes[PLY_SHAPE_ARROW];
  PlyValueType *types = canvas->value_types;
  gboolean has_arrows = canvas->viewport.unit >= LEAST_ARROW_UNIT;
  for (int is_quarter = FALSE; is_quarter <= TRUE; is_quarter++)
    types[is_quarter] = choose_type(canvas, is_quarter);
  for (guint i = 0; i < values->len; i++) {
    const PlyShape *value = values->pdata[i];
    mark(canvas, value, PLY_MOVE_BIT(value->direction),
         types[value->direction != PLY_STAY].size > 0);
  }
  for (guint i = 0; i < arrows->len; i++) {
    gboolean is_second = ply_canvas_bears(canvas, arrows->pdata[i]) & PLY_BEARS_ARROW;
    mark(canvas, arrows->pdata[i], is_second ? PLY_BEARS_SEVERAL_ARROWS : PLY_BEARS_ARROW,
         has_arrows);
  }
  if (!has_arrows)
    g_ptr_array_set_size(arrows, 0);
}

double ply_values_cell_side(const PlyScene *scene, double size) {
  float largest = 0;
  double room = INFINITY;
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);
    if (shape->kind == PLY_SHAPE_VALUE) {
      largest = MAX(largest, fabsf(shape->strength));
      room = MIN(room, room_for(shape->direction != PLY_STAY));
    }
  }
  return size * text_width(largest, 2) / room;
}

/* It points up, inside the circle of radius 1. Several share a cell as the spokes of a wheel. */
static void trace_arrow(cairo_t *cr, gboolean is_spoke) {
  static const PlyPoint halves[2][4] = {
      {{0, -1}, {0.62F, -0.1F}, {0.17F, -0.1F}, {0.17F, 1}},
      {{0, -1.1F}, {0.42F, -0.5F}, {0.12F, -0.5F}, {0.12F, 0.12F}}};
  for (int i = 0; i < 4; i++)
    cairo_line_to(cr, halves[is_spoke][i].x, halves[is_spoke][i].y);
  for (int i = 3; i > 0; i--)
    cairo_line_to(cr, -halves[is_spoke][i].x, halves[is_spoke][i].y);
}

/* It stands above a cell's own value, between the values of its quarters, or alone. */
void ply_canvas_draw_arrow(PlyCanvas *canvas, const PlyShape *shape) {
  cairo_t *cr = canvas->pen.cr;
  int cell = ply_canvas_cell(canvas, shape->x, shape->y);
  if (cell < 0)
    return;
  PlyOccupant under = canvas->occupants[cell];
  gboolean is_crowded = ply_canvas_is_written_on(canvas, shape);
  gboolean is_above = is_crowded && ply_moves_have(ply_canvas_bears(canvas, shape), PLY_STAY);
  double unit = canvas->viewport.unit;
  double radius = unit * (is_above ? 0.17 : is_crowded ? 0.09 : unit < 20 ? 0.36 : 0.26);
  PlyPoint at = ply_canvas_point(canvas, shape->x + 0.5F, shape->y + (is_above ? 0.35F : 0.5F));
  cairo_save(cr);
  cairo_translate(cr, at.x, at.y);
  cairo_rotate(cr, shape->direction * G_PI_2);
  cairo_scale(cr, radius, radius);
  trace_arrow(cr, (ply_canvas_bears(canvas, shape) & PLY_BEARS_SEVERAL_ARROWS) != 0);
  ply_canvas_use(canvas, shape,
                 under.parts ? ply_palette_on(canvas->pen.theme, under.role)
                             : ply_palette_fill(canvas->pen.theme, shape->role));
  ply_ink_fill(cr);
  cairo_restore(cr);
}
