#include "render/board/board.h"

#include "render/board/labels.h"
#include "render/board/map.h"
#include "render/board/roster.h"

/* They lie along the board's edges, or along those of the view where the board goes further. */
static void draw_coordinate(PlyCanvas *canvas, const GArray *labels, PlyTextStyle type, int number,
                            PlyMove side) {
  char text[12];
  g_snprintf(text, sizeof text, "%d",
             side == PLY_UP ? number : ply_scene_row(canvas->scene, number));
  PlyBox box = ply_pen_set(&canvas->pen, text, type);
  PlyBox shown = ply_box_within(canvas->board, ply_viewport_bounds(&canvas->viewport));
  PlyPoint at = ply_canvas_point(canvas, (float)number + 0.5F, (float)number + 0.5F);
  box.x = side == PLY_UP ? at.x - box.width / 2 : shown.x - box.width - 0.5 * type.size;
  box.y = side == PLY_UP ? shown.y - box.height - 0.25 * type.size : at.y - box.height / 2;
  gboolean is_whole = side == PLY_UP
                          ? at.x >= shown.x && box.x + box.width <= canvas->viewport.width
                          : at.y >= shown.y && at.y + type.size / 2 <= canvas->viewport.height;
  if (is_whole && !ply_labels_meet(labels, box))
    ply_pen_show(&canvas->pen, box.x, box.y, 0, 0);
}

static void draw_coordinates(PlyCanvas *canvas, const GArray *labels) {
  PlyTextStyle type = {.size = 0.8 * canvas->type_size};
  float longest = MAX(canvas->scene->width, canvas->scene->height);
  double room = type.size * (longest > 100 ? 2.8 : longest > 10 ? 1.8 : 1.3);
  int step = (int)ply_round_step(MAX(room / canvas->viewport.unit, 1));
  ply_pen_use_tone(&canvas->pen, PLY_TONE_MUTED);
  for (int x = canvas->left / step * step; x < canvas->left + canvas->columns; x += step)
    draw_coordinate(canvas, labels, type, x, PLY_UP);
  for (int y = canvas->top; y < canvas->top + canvas->rows; y++)
    if (ply_scene_row(canvas->scene, y) % step == 0)
      draw_coordinate(canvas, labels, type, y, PLY_LEFT);
}

static void draw_kind(PlyCanvas *canvas, PlyShapeKind kind, const GArray *labels) {
  static void (*const draw_funcs[PLY_N_SHAPE_KINDS])(PlyCanvas *, const PlyShape *) = {
      [PLY_SHAPE_ZONE] = ply_canvas_draw_zone,   [PLY_SHAPE_BODY] = ply_canvas_draw_body,
      [PLY_SHAPE_BLOCK] = ply_canvas_draw_block, [PLY_SHAPE_PRIZE] = ply_canvas_draw_prize,
      [PLY_SHAPE_PATH] = ply_canvas_draw_path,   [PLY_SHAPE_HEAD] = ply_canvas_draw_head,
      [PLY_SHAPE_CROSS] = ply_canvas_draw_cross, [PLY_SHAPE_ARROW] = ply_canvas_draw_arrow,
  };
  if (kind == PLY_SHAPE_CELL)
    ply_canvas_draw_cells(canvas);
  if (kind == PLY_SHAPE_NUMBER)
    ply_canvas_draw_numbers(canvas, labels);
  for (guint i = 0; draw_funcs[kind] && i < canvas->shapes[kind]->len; i++)
    draw_funcs[kind](canvas, canvas->shapes[kind]->pdata[i]);
  /* A handle is the edge of a zone: only its grip lies on top of all. */
  for (guint i = 0; kind == PLY_SHAPE_ZONE && i < canvas->shapes[PLY_SHAPE_HANDLE]->len; i++)
    ply_canvas_draw_handle_line(canvas, canvas->shapes[PLY_SHAPE_HANDLE]->pdata[i]);
  /* A leader goes under the heads and the numbers. */
  for (guint i = 0; kind == PLY_SHAPE_PATH && i < labels->len; i++)
    if (g_array_index(labels, PlyLabel, i).shape->kind == PLY_SHAPE_BADGE)
      ply_label_draw_leader(canvas, &g_array_index(labels, PlyLabel, i));
  for (guint i = 0; i < labels->len; i++)
    if (g_array_index(labels, PlyLabel, i).shape->kind == kind)
      ply_label_draw(canvas, &g_array_index(labels, PlyLabel, i));
}

PlyLayerSet ply_board_draw(cairo_t *cr, const PlyScene *scene, const PlyLook *look,
                           const PlyViewport *viewport, const PlyLayerToggles *toggles) {
  g_auto(PlyCanvas) canvas = ply_canvas_new(cr, scene, look, viewport, toggles);
  ply_canvas_sift_numbers(&canvas);
  ply_canvas_sift_values(&canvas);
  g_autoptr(GArray) labels = ply_labels_place(&canvas);
  ply_drawing_begin(cr, viewport->width, viewport->height);
  draw_coordinates(&canvas, labels);
  ply_roster_draw(&canvas);
  ply_path_clip(cr, ply_viewport_bounds(viewport));
  for (int kind = 0; kind < PLY_N_SHAPE_KINDS; kind++)
    draw_kind(&canvas, (PlyShapeKind)kind, labels);
  if (viewport->is_zoomed)
    ply_map_draw(&canvas);
  cairo_restore(cr);
  return canvas.illegible;
}

PlyLayerSet ply_board_find_illegible(const PlyScene *scene, const PlyLook *look,
                                     const PlyViewport *viewport, const PlyLayerToggles *toggles) {
  g_auto(PlyCanvas) canvas = ply_canvas_new(NULL, scene, look, viewport, toggles);
  ply_canvas_sift_numbers(&canvas);
  ply_canvas_sift_values(&canvas);
  g_array_unref(ply_labels_place(&canvas));
  return canvas.illegible;
}

double ply_board_legible_unit(const PlyScene *scene, const PlyLook *look) {
  double size = 11.5 * ply_look_scale(look);
  double side = fmax(ply_numbers_cell_side(scene, size), ply_values_cell_side(scene, size));
  return ceil(MAX(side, 2.2 * size));
}

/* The shape that best stands for a layer: the lowest in painting order, and among those one in
 * the layer's own colour, or else one that stands out. NULL if it has none. */
static const PlyShape *find_example(const PlyScene *scene, const PlyLayer *layer) {
  const PlyShape *example = NULL;
  int best = -1;
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);
    const PlyLayer *own = ply_scene_layer_of(scene, shape);
    gboolean is_chosen = shape->kind == PLY_SHAPE_BADGE && (shape->style & PLY_STYLE_STRONG);
    int merit =
        4 * (PLY_N_SHAPE_KINDS - shape->kind) + 2 * (shape->role == layer->role) + is_chosen;
    if (own && merit > best && g_str_equal(own->id, layer->id)) {
      example = shape;
      best = merit;
    }
  }
  return example;
}

/* That shape, shrunk to one cell. */
static PlyShape sample_of(const PlyScene *scene, const PlyLayer *layer) {
  static const PlyPoint across[] = {{0.12F, 0.5F}, {0.88F, 0.5F}};
  const PlyShape *example = find_example(scene, layer);
  PlyShape sample = {.kind = example ? example->kind : PLY_SHAPE_CELL,
                     .role = example ? example->role : layer->role,
                     .style = example ? example->style & ~(PLY_STYLE_AIMED | PLY_STYLE_ARROW) : 0};
  /* Badges come in many colours, and the first may be a fatal option's. */
  gboolean is_typical = sample.kind != PLY_SHAPE_BADGE || (sample.style & PLY_STYLE_STRONG);
  switch (sample.kind) {
  case PLY_SHAPE_CELL:
    break;
  case PLY_SHAPE_ZONE:
    sample.width = sample.height = 1;
    break;
  case PLY_SHAPE_BODY:
  case PLY_SHAPE_PATH:
    sample.points = across;
    sample.n_points = G_N_ELEMENTS(across);
    sample.width = sample.style & PLY_STYLE_DASHED ? 0.11F : 0.22F;
    break;
  case PLY_SHAPE_NUMBER:
    sample.text = "1";
    if (sample.style & PLY_STYLE_ROUGH)
      sample = (PlyShape){PLY_SHAPE_CELL, sample.role, .style = PLY_STYLE_ROUGH, .strength = 1};
    break;
  case PLY_SHAPE_VALUE:
    sample = (PlyShape){.kind = PLY_SHAPE_CELL, .role = layer->role, .strength = 1};
    break;
  case PLY_SHAPE_ARROW:
    sample.direction = PLY_RIGHT;
    break;
  case PLY_SHAPE_PRIZE:
  case PLY_SHAPE_HEAD:
  case PLY_SHAPE_CROSS:
    sample.x = sample.y = 0.5F;
    break;
  default:
    sample = (PlyShape){.kind = PLY_SHAPE_BLOCK,
                        .role = is_typical ? sample.role : layer->role,
                        .y = 0.2F,
                        1,
                        0.6F};
  }
  return sample;
}

void ply_board_draw_swatch(cairo_t *cr, const PlyScene *scene, const PlyLayer *layer,
                           const PlyLook *look, double size) {
  PlyShape sample = sample_of(scene, layer);
  g_autoptr(PlyScene) swatch = ply_scene_new(1, 1, TRUE);
  ply_scene_add(swatch, NULL, &sample);
  PlyViewport viewport = {
      .unit = size, .width = size, .height = size, .type_size = 0.7 * size, .least_number_size = 1};
  g_auto(PlyCanvas) canvas = ply_canvas_new(cr, swatch, look, &viewport, NULL);
  g_autoptr(GArray) no_labels = g_array_new(FALSE, FALSE, sizeof(PlyLabel));
  ply_canvas_sift_numbers(&canvas);
  ply_canvas_sift_values(&canvas);
  ply_drawing_begin(cr, size, size);
  if (sample.kind == PLY_SHAPE_NUMBER || sample.kind == PLY_SHAPE_ARROW)
    draw_kind(&canvas, PLY_SHAPE_CELL, no_labels);
  draw_kind(&canvas, sample.kind, no_labels);
  cairo_restore(cr);
}

const PlyShape *ply_board_handle_at(const PlyScene *scene, const PlyLook *look,
                                    const PlyViewport *viewport, const PlyLayerToggles *toggles,
                                    double x, double y) {
  g_auto(PlyCanvas) canvas = ply_canvas_new(NULL, scene, look, viewport, toggles);
  if (canvas.shapes[PLY_SHAPE_HANDLE]->len == 0)
    return NULL;
  g_autoptr(GArray) labels = ply_labels_place(&canvas);
  for (guint i = 0; i < labels->len; i++) {
    const PlyLabel *label = &g_array_index(labels, PlyLabel, i);
    PlyBox line = {label->anchor.x, canvas.board.y, 0, canvas.board.height};
    if (label->shape->kind == PLY_SHAPE_HANDLE &&
        (ply_box_holds(label->box, x, y) ||
         ply_box_holds(ply_box_grow(line, 0.6 * canvas.type_size), x, y)))
      return label->shape;
  }
  return NULL;
}

double ply_board_handle_value(const PlyShape *handle, const PlyViewport *viewport, double x) {
  if (handle->width == 0)
    return 0;
  double value = ((x - viewport->x) / viewport->unit - handle->y) / handle->width;
  return CLAMP(value, 0, 1);
}
