#include "render/board/map.h"

#define INSET 7
#define LEAST_SIDE 12

PlyBox ply_map_box(const PlyScene *scene, const PlyViewport *viewport) {
  double side = CLAMP(0.16 * MIN(viewport->width, viewport->height), 40, 9 * viewport->type_size);
  double unit = side / MAX(scene->width, scene->height);
  double width = round(MAX(scene->width * unit, LEAST_SIDE));
  double height = round(MAX(scene->height * unit, LEAST_SIDE));
  return (PlyBox){floor(viewport->width) - INSET - width, floor(viewport->height) - INSET - height,
                  width, height};
}

gboolean ply_map_is_at(const PlyScene *scene, const PlyViewport *viewport, double x, double y) {
  return viewport->is_zoomed && ply_box_holds(ply_box_grow(ply_map_box(scene, viewport), 3), x, y);
}

PlyPoint ply_map_to_board(const PlyScene *scene, const PlyViewport *viewport, double x, double y) {
  PlyBox map = ply_map_box(scene, viewport);
  return (PlyPoint){(float)((x - map.x) / map.width * scene->width),
                    (float)((y - map.y) / map.height * scene->height)};
}

typedef struct {
  const PlyCanvas *canvas;
  PlyBox box;
  double sx, sy; /* pixels to a board unit */
} BoardMap;

static PlyBox shrink(const BoardMap *map, PlyBox box) {
  return (PlyBox){map->box.x + box.x * map->sx, map->box.y + box.y * map->sy, box.width * map->sx,
                  box.height * map->sy};
}

/* Walls may fill the board, so they go in a mask of one byte a cell. */
static void cover(cairo_surface_t *mask, PlyPoint cell) {
  if (cell.x >= 0 && cell.y >= 0 && cell.x < (float)cairo_image_surface_get_width(mask) &&
      cell.y < (float)cairo_image_surface_get_height(mask))
    cairo_image_surface_get_data(
        mask)[(int)cell.y * cairo_image_surface_get_stride(mask) + (int)cell.x] = 0xff;
}

static void draw_walls_one_by_one(const BoardMap *map) {
  const PlyCanvas *canvas = map->canvas;
  for (guint i = 0; i < canvas->walls->len; i++) {
    PlyPoint wall = g_array_index(canvas->walls, PlyPoint, i);
    PlyBox box = shrink(map, (PlyBox){wall.x, wall.y, 1, 1});
    cairo_rectangle(canvas->pen.cr, box.x, box.y, box.width, box.height);
  }
  ply_pen_use_fill(&canvas->pen, PLY_ROLE_WALL);
  ply_ink_fill(canvas->pen.cr);
}

static void draw_walls(const BoardMap *map) {
  const PlyCanvas *canvas = map->canvas;
  cairo_t *cr = canvas->pen.cr;
  if (canvas->walls->len == 0)
    return;
  cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, (int)canvas->scene->width,
                                                     (int)canvas->scene->height);
  for (guint i = 0; i < canvas->walls->len; i++)
    cover(mask, g_array_index(canvas->walls, PlyPoint, i));
  cairo_surface_mark_dirty(mask);
  cairo_save(cr);
  cairo_translate(cr, map->box.x, map->box.y);
  cairo_scale(cr, map->sx, map->sy);
  cairo_pattern_t *pattern = cairo_pattern_create_for_surface(mask);
  cairo_pattern_set_filter(pattern, map->sx < 1 ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
  ply_pen_use_fill(&canvas->pen, PLY_ROLE_WALL);
  cairo_mask(cr, pattern);
  cairo_restore(cr);
  cairo_pattern_destroy(pattern);
  cairo_surface_destroy(mask);
}

/* Points that lie within a pixel of the last are passed over. */
static void draw_body(const BoardMap *map, const PlyShape *shape) {
  cairo_t *cr = map->canvas->pen.cr;
  PlyBox last = {-1, -1};
  for (guint i = 0; i < shape->n_points; i++) {
    PlyBox at = shrink(map, (PlyBox){shape->points[i].x, shape->points[i].y});
    if (fabs(at.x - last.x) + fabs(at.y - last.y) < 1.5)
      continue;
    cairo_line_to(cr, at.x, at.y);
    last = at;
  }
  ply_canvas_use_fill(map->canvas, shape);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
  ply_path_stroke(cr, MAX(0.5 * map->sx, 1));
}

static void draw_piece(const BoardMap *map, const PlyShape *shape) {
  cairo_t *cr = map->canvas->pen.cr;
  PlyBox box = shrink(map, (PlyBox){shape->x, shape->y, shape->width, shape->height});
  if (shape->kind == PLY_SHAPE_BLOCK)
    cairo_rectangle(cr, box.x, box.y, MAX(box.width, 2), MAX(box.height, 2));
  else
    ply_path_circle(cr, box.x, box.y, MAX(0.45 * map->sx, 2.2));
  ply_canvas_use_fill(map->canvas, shape);
  ply_ink_fill(cr);
}

static void draw_kind(const BoardMap *map, PlyShapeKind kind) {
  const GPtrArray *shapes = map->canvas->shapes[kind];
  for (guint i = 0; i < shapes->len; i++)
    (kind == PLY_SHAPE_BODY ? draw_body : draw_piece)(map, shapes->pdata[i]);
}

static void draw_frame(const BoardMap *map) {
  const PlyCanvas *canvas = map->canvas;
  PlyBox frame = ply_box_within(shrink(map, canvas->in_view), map->box);
  cairo_rectangle(canvas->pen.cr, round(frame.x) + 0.5, round(frame.y) + 0.5,
                  MAX(round(frame.width) - 1, 3), MAX(round(frame.height) - 1, 3));
  PlyColour colour = ply_palette_fill(canvas->pen.theme, PLY_ROLE_CHOSEN);
  ply_colour_use_faint(canvas->pen.cr, colour, 0.2);
  ply_ink_fill_preserve(canvas->pen.cr);
  ply_colour_use(canvas->pen.cr, colour);
  ply_path_stroke(canvas->pen.cr, 1);
}

void ply_map_draw(const PlyCanvas *canvas) {
  cairo_t *cr = canvas->pen.cr;
  PlyBox box = ply_map_box(canvas->scene, &canvas->viewport);
  BoardMap map = {canvas, box, box.width / canvas->scene->width,
                  box.height / canvas->scene->height};
  cairo_save(cr);
  ply_path_rounded(cr, ply_box_grow(box, 2.5), 4);
  ply_pen_use_tone(&canvas->pen, PLY_TONE_BOARD);
  ply_ink_fill_preserve(cr);
  ply_pen_use_tone(&canvas->pen, PLY_TONE_RULE);
  ply_path_stroke(cr, 1);
  ply_path_clip(cr, ply_box_grow(box, 2));
  (ply_ink_is_diverted(cr) ? draw_walls_one_by_one : draw_walls)(&map);
  draw_kind(&map, PLY_SHAPE_BODY);
  draw_frame(&map);
  draw_kind(&map, PLY_SHAPE_BLOCK);
  draw_kind(&map, PLY_SHAPE_PRIZE);
  draw_kind(&map, PLY_SHAPE_HEAD);
  cairo_restore(cr);
}
