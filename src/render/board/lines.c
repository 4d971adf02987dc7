/* Bodies and paths: lines through points. */
#include "render/board/canvas.h"

static double distance(PlyPoint a, PlyPoint b) {
  return hypot(b.x - a.x, b.y - a.y);
}

static PlyPoint toward(PlyPoint from, PlyPoint to, double length) {
  float share = (float)(length / distance(from, to));
  return (PlyPoint){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static gboolean goes_straight_on(PlyPoint a, PlyPoint b, PlyPoint c) {
  float ux = b.x - a.x, uy = b.y - a.y, vx = c.x - b.x, vy = c.y - b.y;
  return ux * vy == uy * vx && ux * vx + uy * vy > 0;
}

/* The ends and the corners, in pixels. No two in a row are the same. */
static GArray *corners_of(const PlyCanvas *canvas, const PlyShape *shape) {
  GArray *corners = g_array_new(FALSE, FALSE, sizeof(PlyPoint));
  for (guint i = 0; i < shape->n_points; i++) {
    PlyPoint point = ply_viewport_to_pixels(&canvas->viewport, shape->points[i]);
    PlyPoint *kept = (PlyPoint *)(gpointer)corners->data;
    guint n = corners->len;
    if (n >= 1 && distance(kept[n - 1], point) < 0.01)
      continue;
    if (n >= 2 && goes_straight_on(kept[n - 2], kept[n - 1], point))
      kept[n - 1] = point;
    else
      g_array_append_val(corners, point);
  }
  return corners;
}

static void trace_line(cairo_t *cr, const PlyPoint *points, guint n, double radius) {
  cairo_move_to(cr, points[0].x, points[0].y);
  for (guint i = 1; i + 1 < n; i++) {
    PlyPoint before = points[i - 1], corner = points[i], after = points[i + 1];
    double r = MIN(radius,
                   MIN(distance(before, corner) / (i > 1 ? 2 : 1.01), distance(corner, after) / 2));
    if (r < 2) {
      cairo_line_to(cr, corner.x, corner.y);
      continue;
    }
    /* Control points at 0.45 of the radius from the corner make a quarter circle. */
    PlyPoint in = toward(corner, before, r), out = toward(corner, after, r);
    PlyPoint first = toward(corner, before, 0.45 * r), second = toward(corner, after, 0.45 * r);
    cairo_line_to(cr, in.x, in.y);
    cairo_curve_to(cr, first.x, first.y, second.x, second.y, out.x, out.y);
  }
  cairo_line_to(cr, points[n - 1].x, points[n - 1].y);
}

/* A tapering tail is drawn as the outline of a row of these. */
typedef struct {
  PlyPoint middle;
  double heading, radius;
} CrossSection;

static void fill_sections(cairo_t *cr, const CrossSection *sections, int n) {
  cairo_arc(cr, sections->middle.x, sections->middle.y, sections->radius,
            sections->heading + G_PI_2, sections->heading + 3 * G_PI_2);
  for (int i = 0; i < 2 * n; i++) {
    const CrossSection *section = &sections[i < n ? i : 2 * n - 1 - i];
    double reach = i < n ? section->radius : -section->radius;
    cairo_line_to(cr, section->middle.x + reach * sin(section->heading),
                  section->middle.y - reach * cos(section->heading));
  }
  ply_ink_fill(cr);
}

static PlyPoint path_point(const cairo_path_t *path, int index) {
  return (PlyPoint){(float)path->data[index + 1].point.x, (float)path->data[index + 1].point.y};
}

/* Fills the start of the current path as a tail that thickens, and leaves the rest as the path. */
static void fill_tail(cairo_t *cr, double width, double length) {
  cairo_path_t *path = cairo_copy_path_flat(cr);
  g_autoptr(GArray) sections = g_array_new(FALSE, FALSE, sizeof(CrossSection));
  PlyPoint at = path->num_data > 0 ? path_point(path, 0) : (PlyPoint){0};
  int index = 0;
  for (double done = 0; index < path->num_data;) {
    PlyPoint next = path_point(path, index);
    double step = MIN(distance(at, next), length / 16);
    if (distance(at, next) < 0.05) {
      index += path->data[index].header.length;
      continue;
    }
    CrossSection section = {at, atan2((double)next.y - at.y, (double)next.x - at.x), 0.17 * width};
    if (sections->len == 0)
      g_array_append_val(sections, section);
    if (done >= length) {
      /* The last one is square to what follows, or a faint body would show the joint. */
      g_array_index(sections, CrossSection, sections->len - 1).heading = section.heading;
      break;
    }
    done += step;
    section.middle = at = toward(at, next, step);
    section.radius = width * (0.5 - 0.33 * pow(MAX(1 - done / length, 0), 2));
    g_array_append_val(sections, section);
  }
  cairo_new_path(cr);
  if (sections->len > 0)
    fill_sections(cr, (const CrossSection *)(gconstpointer)sections->data, (int)sections->len);
  cairo_move_to(cr, at.x, at.y);
  for (; index < path->num_data; index += path->data[index].header.length)
    cairo_line_to(cr, path_point(path, index).x, path_point(path, index).y);
  cairo_path_destroy(path);
}

/* In greys, a stripe down the middle tells each player's trail from the next one's. */
static void stroke_stripe(const PlyCanvas *canvas, const PlyShape *shape, double width) {
  int seat = shape->role - PLY_ROLE_PLAYER;
  if (!ply_theme_has_patterns(canvas->pen.theme) || seat < 1 || seat >= PLY_MAX_PLAYERS)
    return;
  /* Dotted, dashed, solid, and then ever longer dashes. */
  double dashes[] = {seat == 1 ? 0 : seat == 2 ? width : width * (seat - 2), width};
  ply_canvas_use(canvas, shape, ply_palette_on(canvas->pen.theme, shape->role));
  ply_path_stroke_dashed(canvas->pen.cr, width / 4, dashes, seat == 3 ? 0 : 2);
}

static PlyMove side_of(PlyPoint from, PlyPoint to) {
  if (to.x != from.x)
    return to.x > from.x ? PLY_RIGHT : PLY_LEFT;
  return to.y > from.y ? PLY_DOWN : to.y < from.y ? PLY_UP : PLY_STAY;
}

/* Numbers that are written on a body must stand out from it, not from the cell under it. */
static void occupy_cells(PlyCanvas *canvas, const PlyShape *shape) {
  const PlyPoint *points = shape->points;
  for (guint i = 0; i < shape->n_points; i++) {
    int cell = ply_canvas_cell(canvas, points[i].x, points[i].y);
    PlyMove back = side_of(points[i], points[i - (i > 0)]);
    PlyMove on = side_of(points[i], points[i + (i + 1 < shape->n_points)]);
    if (cell >= 0)
      canvas->occupants[cell] = (PlyOccupant){
          shape->role, PLY_MOVE_BIT(PLY_STAY) | PLY_MOVE_BIT(back) | PLY_MOVE_BIT(on)};
  }
}

static void draw_body(PlyCanvas *canvas, const PlyShape *shape) {
  cairo_t *cr = canvas->pen.cr;
  g_autoptr(GArray) corners = corners_of(canvas, shape);
  if (corners->len == 0)
    return;
  PlyPoint *points = (PlyPoint *)(gpointer)corners->data;
  double unit = canvas->viewport.unit;
  double width = MAX((shape->width > 0 ? shape->width : 0.5) * unit, MIN(unit, 2));
  double corner = MIN(0.62 * width, 0.5 * unit);
  gboolean is_faint = ply_shape_opacity(shape) < 1;
  gboolean is_tapered = (shape->style & PLY_STYLE_TAPERED) && corners->len > 1 && unit >= 6;
  if (!is_faint)
    occupy_cells(canvas, shape);

  cairo_save(cr);
  ply_canvas_use_fill(canvas, shape);
  if (is_tapered)
    points[0] = toward(points[0], points[1], -0.35 * width);
  trace_line(cr, points, corners->len, corner);
  if (is_tapered)
    fill_tail(cr, width, MIN(shape->n_points - 1, 2.2) * unit);
  /* A round end would show through a faint tail. */
  cairo_set_line_cap(cr, is_tapered && is_faint ? CAIRO_LINE_CAP_BUTT : CAIRO_LINE_CAP_ROUND);
  cairo_set_line_width(cr, width);
  ply_ink_stroke_preserve(cr);
  stroke_stripe(canvas, shape, width);
  cairo_new_path(cr);
  cairo_restore(cr);
}

/* Returns the middle of its base, where the line should stop. */
static PlyPoint fill_arrowhead(cairo_t *cr, PlyPoint from, PlyPoint tip, double size) {
  double length = MIN(size, 0.9 * distance(from, tip));
  PlyPoint base = toward(tip, from, length);
  double across_x = (tip.y - base.y) * 0.55, across_y = (base.x - tip.x) * 0.55;
  cairo_move_to(cr, tip.x, tip.y);
  cairo_line_to(cr, base.x + across_x, base.y + across_y);
  cairo_line_to(cr, base.x - across_x, base.y - across_y);
  ply_ink_fill(cr);
  return base;
}

/* An arrow that leads to an apple points at it, rather than lie on it. */
static PlyPoint short_of_apple(const PlyCanvas *canvas, PlyPoint from, PlyPoint tip) {
  const GPtrArray *apples = canvas->shapes[PLY_SHAPE_PRIZE];
  if (apples->len == 0)
    return tip;
  PlyBox apple = ply_canvas_piece_box(canvas, apples->pdata[0]);
  if (!ply_box_holds(apple, tip.x, tip.y))
    return tip;
  return toward(tip, from, MIN(0.55 * apple.width, 0.5 * distance(from, tip)));
}

#define LEAST_PALE_UNIT 12

static void draw_path(PlyCanvas *canvas, const PlyShape *shape) {
  cairo_t *cr = canvas->pen.cr;
  g_autoptr(GArray) corners = corners_of(canvas, shape);
  guint n = corners->len;
  if (n < 2)
    return;
  PlyPoint *points = (PlyPoint *)(gpointer)corners->data;
  double unit = canvas->viewport.unit, thin = canvas->line_width;
  if (canvas->scene->is_grid)
    thin = CLAMP(unit / 8, 1, 2 * thin);
  double width = shape->width > 0 ? MAX(shape->width * unit, 1) : thin;

  ply_canvas_use_fill(canvas, shape);
  /* A pale band across small cells would be lost, and there are no numbers left to spare. */
  if ((shape->style & PLY_STYLE_GHOST) && shape->width > 0 && unit < LEAST_PALE_UNIT) {
    width = MAX(width, canvas->line_width);
    ply_pen_use_fill(&canvas->pen, shape->role);
  }
  if (shape->style & PLY_STYLE_ARROW) {
    PlyPoint tip = short_of_apple(canvas, points[n - 2], points[n - 1]);
    points[n - 1] = fill_arrowhead(cr, points[n - 2], tip, 2.6 * width + 4);
  }
  double dashes[] = {0.8 * width + 1.5, 1.8 * width + 1.5};
  trace_line(cr, points, n, canvas->scene->is_grid ? 0.2 * unit : 0);
  ply_path_stroke_dashed(cr, width, dashes, shape->style & PLY_STYLE_DASHED ? 2 : 0);
}

static gboolean is_near(PlyBox view, PlyPoint from, PlyPoint to) {
  return MAX(from.x, to.x) >= view.x && MIN(from.x, to.x) <= view.x + view.width &&
         MAX(from.y, to.y) >= view.y && MIN(from.y, to.y) <= view.y + view.height;
}

/* A line may visit every cell of the board, so only its stretches near the view are drawn. */
static void draw_in_view(PlyCanvas *canvas, const PlyShape *shape,
                         void (*draw)(PlyCanvas *, const PlyShape *)) {
  if (!canvas->viewport.is_zoomed || shape->n_points < 2) {
    draw(canvas, shape);
    return;
  }
  PlyBox view = ply_box_grow(canvas->in_view, 3 + shape->width);
  for (guint first = 0, last = 0; first + 1 < shape->n_points; first = ++last) {
    while (last + 1 < shape->n_points &&
           is_near(view, shape->points[last], shape->points[last + 1]))
      last++;
    if (last == first)
      continue;
    PlyShape stretch = *shape;
    stretch.points += first;
    stretch.n_points = last - first + 1;
    stretch.style &=
        ~((first > 0 ? PLY_STYLE_TAPERED : 0) | (last + 1 < shape->n_points ? PLY_STYLE_ARROW : 0));
    draw(canvas, &stretch);
  }
}

void ply_canvas_draw_body(PlyCanvas *canvas, const PlyShape *shape) {
  draw_in_view(canvas, shape, draw_body);
}

/* Where opposite edges join, a step from one to the other goes round. This is half of that step, or
 * 0,0 for any other. */
static PlyPoint half_step_round(const PlyScene *scene, PlyPoint from, PlyPoint to) {
  float dx = to.x - from.x, dy = to.y - from.y;
  if (dy == 0 && fabsf(dx) == scene->width - 1)
    return (PlyPoint){copysignf(0.5F, -dx), 0};
  return (PlyPoint){0, dx == 0 && fabsf(dy) == scene->height - 1 ? copysignf(0.5F, -dy) : 0};
}

static void draw_stretch(PlyCanvas *canvas, PlyShape shape, GArray *points, gboolean is_last) {
  shape.points = (const PlyPoint *)(gpointer)points->data;
  shape.n_points = points->len;
  shape.style &= is_last ? ~0 : ~PLY_STYLE_ARROW;
  draw_in_view(canvas, &shape, draw_path);
  g_array_set_size(points, 0);
}

static void draw_wrapped_path(PlyCanvas *canvas, const PlyShape *shape) {
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(PlyPoint));
  for (guint i = 0; i < shape->n_points; i++) {
    PlyPoint from = shape->points[i > 0 ? i - 1 : 0], to = shape->points[i];
    PlyPoint half = half_step_round(canvas->scene, from, to);
    if (half.x != 0 || half.y != 0) {
      g_array_append_vals(points, &(PlyPoint){from.x + half.x, from.y + half.y}, 1);
      draw_stretch(canvas, *shape, points, FALSE);
      g_array_append_vals(points, &(PlyPoint){to.x - half.x, to.y - half.y}, 1);
    }
    g_array_append_val(points, to);
  }
  draw_stretch(canvas, *shape, points, TRUE);
}

void ply_canvas_draw_path(PlyCanvas *canvas, const PlyShape *shape) {
  if (canvas->scene->surround.wraps)
    draw_wrapped_path(canvas, shape);
  else
    draw_in_view(canvas, shape, draw_path);
}
