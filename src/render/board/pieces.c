/* Zones, blocks, prizes, heads and crosses. */
#include "render/board/canvas.h"

/* The lines are aligned with the board, so they keep still while the zone's edge is dragged. */
static void hatch(const PlyCanvas *canvas, PlyBox box) {
  cairo_t *cr = canvas->pen.cr;
  box = ply_box_within(box, ply_viewport_bounds(&canvas->viewport));
  double step = 0.85 * canvas->type_size, bottom = box.y + box.height;
  cairo_save(cr);
  ply_path_clip(cr, box);
  for (int i = (int)floor((box.x + box.y) / step); i * step < box.x + box.width + bottom; i++)
    ply_path_line(cr, i * step - box.y, box.y, i * step - bottom, bottom);
  ply_path_stroke(cr, 0.6 * canvas->line_width);
  cairo_restore(cr);
}

void ply_canvas_draw_zone(PlyCanvas *canvas, const PlyShape *shape) {
  cairo_t *cr = canvas->pen.cr;
  PlyBox box = ply_canvas_piece_box(canvas, shape);
  if (box.width <= 0 || box.height <= 0)
    return;
  PlyColour colour = ply_palette_fill(canvas->pen.theme, shape->role);
  double opacity = ply_shape_opacity(shape);
  cairo_rectangle(cr, box.x, box.y, box.width, box.height);
  if (shape->style & PLY_STYLE_OUTLINE) {
    ply_canvas_use_fill(canvas, shape);
    ply_path_stroke(cr, canvas->line_width);
  } else {
    ply_colour_use_faint(cr, colour, opacity * (shape->style & PLY_STYLE_SOLID ? 1 : 0.13));
    ply_ink_fill(cr);
  }
  if (shape->style & PLY_STYLE_HATCHED) {
    ply_colour_use_faint(cr, colour, opacity * 0.28);
    hatch(canvas, box);
  }
}

void ply_canvas_draw_handle_line(PlyCanvas *canvas, const PlyShape *shape) {
  cairo_t *cr = canvas->pen.cr;
  double x = ply_canvas_point(canvas, shape->x, 0).x;
  ply_path_line(cr, x, canvas->board.y, x, canvas->board.y + canvas->board.height);
  ply_canvas_use_fill(canvas, shape);
  ply_path_stroke(cr, 1.25 * canvas->line_width);
}

void ply_canvas_draw_block(PlyCanvas *canvas, const PlyShape *shape) {
  cairo_t *cr = canvas->pen.cr;
  PlyBox box = ply_canvas_piece_box(canvas, shape);
  ply_path_rounded(cr, box, 0.3 * MIN(box.width, box.height));
  ply_canvas_use_fill(canvas, shape);
  cairo_set_line_width(cr, canvas->line_width);
  (shape->style & PLY_STYLE_OUTLINE ? ply_ink_stroke : ply_ink_fill)(cr);
}

static PlyPoint centre_of(const PlyCanvas *canvas, const PlyShape *shape) {
  PlyBox box = ply_canvas_piece_box(canvas, shape);
  return (PlyPoint){(float)(box.x + box.width / 2), (float)(box.y + box.height / 2)};
}

/* Until cairo_restore(), the piece is the circle of radius 1 at the origin. */
static void enter_piece(const PlyCanvas *canvas, const PlyShape *shape) {
  PlyPoint at = centre_of(canvas, shape);
  double radius = ply_canvas_piece_radius(canvas, shape);
  cairo_save(canvas->pen.cr);
  cairo_translate(canvas->pen.cr, at.x, at.y);
  cairo_scale(canvas->pen.cr, radius, radius);
}

static void draw_apple(PlyCanvas *canvas, const PlyShape *shape) {
  cairo_t *cr = canvas->pen.cr;
  int cell = ply_canvas_cell(canvas, shape->x, shape->y);
  if (cell >= 0 && ply_shape_opacity(shape) == 1)
    canvas->occupants[cell] = (PlyOccupant){shape->role, PLY_MOVE_BIT(PLY_STAY)};
  enter_piece(canvas, shape);
  cairo_move_to(cr, 0, -0.68);
  cairo_curve_to(cr, 0.5, -1.08, 1.06, -0.7, 1.02, -0.02);
  cairo_curve_to(cr, 0.98, 0.62, 0.5, 1.16, 0, 0.94);
  cairo_curve_to(cr, -0.5, 1.16, -0.98, 0.62, -1.02, -0.02);
  cairo_curve_to(cr, -1.06, -0.7, -0.5, -1.08, 0, -0.68);
  ply_canvas_use_fill(canvas, shape);
  ply_ink_fill(cr);

  cairo_move_to(cr, 0, -0.74);
  cairo_curve_to(cr, 0, -1.2, 0.3, -1.42, 0.7, -1.38);
  cairo_curve_to(cr, 0.66, -1.02, 0.4, -0.82, 0, -0.74);
  ply_canvas_use(canvas, shape, ply_palette_fill(canvas->pen.theme, PLY_ROLE_SAFE));
  ply_ink_fill(cr);

  cairo_arc(cr, -0.12, -0.02, 0.58, 1.02 * G_PI, 1.26 * G_PI);
  cairo_set_source_rgba(cr, 1, 1, 1, 0.55 * ply_shape_opacity(shape));
  ply_path_stroke(cr, 0.16);
  cairo_restore(cr);
}

static void draw_flag(const PlyCanvas *canvas, const PlyShape *shape) {
  cairo_t *cr = canvas->pen.cr;
  enter_piece(canvas, shape);
  cairo_move_to(cr, -0.6, -1.1);
  cairo_line_to(cr, 1.05, -0.45);
  cairo_line_to(cr, -0.6, 0.2);
  ply_canvas_use_fill(canvas, shape);
  ply_ink_fill(cr);
  ply_path_line(cr, -0.62, -1.08, -0.62, 1.08);
  ply_canvas_use(canvas, shape, ply_palette_fill(canvas->pen.theme, PLY_ROLE_INK));
  ply_path_stroke(cr, 0.2);
  cairo_restore(cr);
}

void ply_canvas_draw_prize(PlyCanvas *canvas, const PlyShape *shape) {
  if (shape->style & PLY_STYLE_FLAG)
    draw_flag(canvas, shape);
  else
    draw_apple(canvas, shape);
}

/* A head with no heading looks out of the picture. */
static void draw_eyes(const PlyCanvas *canvas, const PlyShape *shape) {
  cairo_t *cr = canvas->pen.cr;
  gboolean has_heading = shape->direction <= PLY_LEFT;
  enter_piece(canvas, shape);
  cairo_rotate(cr, has_heading ? shape->direction * G_PI_2 : 0);
  for (int side = -1; side <= 1; side += 2) {
    ply_path_circle(cr, side * 0.4, -0.3, 0.28);
    ply_canvas_use(canvas, shape, (PlyColour){1, 1, 1});
    ply_ink_fill(cr);
    ply_path_circle(cr, side * 0.4, has_heading ? -0.39 : -0.3, 0.15);
    ply_canvas_use(canvas, shape, (PlyColour){0.1, 0.1, 0.1});
    ply_ink_fill(cr);
  }
  cairo_restore(cr);
}

void ply_canvas_draw_head(PlyCanvas *canvas, const PlyShape *shape) {
  PlyPen *pen = &canvas->pen;
  PlyPoint at = centre_of(canvas, shape);
  double radius = ply_canvas_piece_radius(canvas, shape);
  ply_path_circle(pen->cr, at.x, at.y, radius);
  /* A faint head is pale rather than transparent, to hide the end of its body. */
  ply_colour_use(pen->cr, ply_colour_mix(ply_palette_tone(pen->theme, PLY_TONE_BOARD),
                                         ply_palette_fill(pen->theme, shape->role),
                                         sqrt(ply_shape_opacity(shape))));
  ply_ink_fill(pen->cr);
  /* A head that stands under an arrow wears it in place of eyes. */
  if ((ply_canvas_bears(canvas, shape) & PLY_BEARS_ARROW) &&
      canvas->shapes[PLY_SHAPE_ARROW]->len > 0 && !ply_canvas_is_written_on(canvas, shape)) {
    canvas->occupants[ply_canvas_cell(canvas, shape->x, shape->y)] =
        (PlyOccupant){shape->role, PLY_MOVE_BIT(PLY_STAY)};
    return;
  }
  if (!shape->text) {
    draw_eyes(canvas, shape);
    return;
  }
  double size = MIN(1.4 * radius, MAX(canvas->type_size, 0.95 * radius));
  ply_pen_set(pen, shape->text, (PlyTextStyle){.size = size, .bold = TRUE, .room = 2 * radius});
  ply_colour_use(pen->cr, shape->style & PLY_STYLE_GHOST
                              ? ply_palette_text(pen->theme, PLY_ROLE_INK)
                              : ply_palette_on(pen->theme, shape->role));
  ply_pen_show(pen, at.x, at.y, 0.5, 0.5);
}

/* Its rim keeps it visible on whatever was hit. */
void ply_canvas_draw_cross(PlyCanvas *canvas, const PlyShape *shape) {
  cairo_t *cr = canvas->pen.cr;
  enter_piece(canvas, shape);
  ply_path_line(cr, -0.85, -0.85, 0.85, 0.85);
  ply_path_line(cr, -0.85, 0.85, 0.85, -0.85);
  ply_canvas_use(canvas, shape, ply_palette_tone(canvas->pen.theme, PLY_TONE_PAPER));
  cairo_set_line_width(cr, 0.85);
  ply_ink_stroke_preserve(cr);
  ply_canvas_use_fill(canvas, shape);
  ply_path_stroke(cr, 0.45);
  cairo_restore(cr);
}
