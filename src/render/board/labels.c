#include "render/board/labels.h"

#include "render/board/map.h"
#include "render/board/roster.h"

#define MAX_LABELS 400
#define MAX_OBSTACLES 64
#define REACH 36 /* how far a label may stray, in steps of a quarter of the type size */
#define CLEARANCE 1.5
#define MAX_FAR_BADGES 16    /* those that may look for room all over the picture */
#define MOST_BADGE_CELLS 1.8 /* the width of one that may stay next to a head */
#define LEAST_ROOMY_UNIT 2.6 /* in type sizes: a smaller cell cannot hold its badge */

typedef struct {
  PlyCanvas *canvas;
  GArray *labels;    /* PlyLabel */
  GArray *obstacles; /* PlyBox */
  int *trails;       /* for each corner of a cell in view, the trail cells above and left of it */
} LabelLayout;

static gboolean is_strong(const PlyShape *shape) {
  return (shape->style & PLY_STYLE_STRONG) != 0;
}

static PlyMove aim_of(const PlyShape *shape) {
  return shape->style & PLY_STYLE_AIMED ? shape->direction : PLY_STAY;
}

static PlyBox keep_inside(PlyBox box, PlyBox bounds) {
  box.x = MAX(bounds.x, MIN(box.x, bounds.x + bounds.width - box.width));
  box.y = MAX(bounds.y, MIN(box.y, bounds.y + bounds.height - box.height));
  return box;
}

static PlyBox picture_of(const PlyCanvas *canvas) {
  return ply_box_grow(ply_roster_leave_out(canvas, ply_viewport_bounds(&canvas->viewport)), -2);
}

/* It goes by the length of a text, not its width, so that it holds from one tick to the next. */
static gboolean are_cells_small(const PlyCanvas *canvas) {
  const GPtrArray *badges = canvas->shapes[PLY_SHAPE_BADGE],
                  *heads = canvas->shapes[PLY_SHAPE_HEAD];
  double least = LEAST_ROOMY_UNIT;
  for (guint i = 0; i < MIN(badges->len, MAX_LABELS); i++)
    for (guint h = 0; h < MIN(heads->len, MAX_OBSTACLES); h++) {
      const PlyShape *badge = badges->pdata[i], *head = heads->pdata[h];
      if (badge->text && hypotf(badge->x - head->x, badge->y - head->y) < 1.1F)
        least = MAX(least, (0.62 * (double)g_utf8_strlen(badge->text, -1) + 1) / MOST_BADGE_CELLS);
    }
  return canvas->scene->is_grid && canvas->viewport.unit < least * canvas->type_size;
}

static gboolean has_numbers(const PlyCanvas *canvas) {
  return canvas->number_sizes[FALSE] > 0;
}

/* On small cells, badges leave the cells around a head in view too: more of them if they bear
 * numbers. */
static PlyBox room_for_head(const PlyCanvas *canvas, const PlyShape *head) {
  PlyBox box = ply_canvas_piece_box(canvas, head);
  if (!canvas->has_small_cells)
    return box;
  double side = (has_numbers(canvas) ? 5 : 3) * canvas->viewport.unit + 4;
  return ply_box_grow(box, MAX((side - box.width) / 2, 0.6 * canvas->type_size));
}

static PlyBox beside(PlyPoint at, PlyBox size, PlyMove side, double gap) {
  return ply_box_around(at.x + ply_move_dx(side) * (size.width / 2 + gap),
                        at.y + ply_move_dy(side) * (size.height / 2 + gap), size.width,
                        size.height);
}

/* Each measure_ function gives a label at its preferred place. */

static PlyBox measure_pill(PlyCanvas *canvas, const char *text, PlyTextStyle *type) {
  double padding = 0.5 * type->size;
  type->bold = TRUE;
  type->room = MAX(picture_of(canvas).width - 2 * padding, 1);
  double height = round(1.7 * type->size);
  return (PlyBox){0, 0, MAX(ply_pen_set(&canvas->pen, text, *type).width + 2 * padding, height),
                  height};
}

/* A badge that is wider than its cell slides away from the head next to it. */
static PlyBox clear_of_heads(const PlyCanvas *canvas, PlyBox box, PlyPoint anchor) {
  const GPtrArray *heads = canvas->shapes[PLY_SHAPE_HEAD];
  for (guint i = 0; i < MIN(heads->len, MAX_OBSTACLES); i++) {
    PlyBox head = ply_box_grow(room_for_head(canvas, heads->pdata[i]), CLEARANCE);
    double dx = anchor.x - (head.x + head.width / 2), dy = anchor.y - (head.y + head.height / 2);
    if (!ply_boxes_meet(box, head) || hypot(dx, dy) > 1.1 * canvas->viewport.unit)
      continue;
    if (fabs(dx) > fabs(dy))
      box.x = dx > 0 ? head.x + head.width : head.x - box.width;
    else
      box.y = dy > 0 ? head.y + head.height : head.y - box.height;
  }
  return box;
}

static PlyLabel measure_badge(PlyCanvas *canvas, const PlyShape *shape) {
  PlyLabel label = {shape, {.size = canvas->type_size * (is_strong(shape) ? 1.08 : 0.94)}};
  PlyBox size = measure_pill(canvas, shape->text, &label.type);
  /* A cell off the board may be larger than the margin. */
  PlyPoint at = ply_canvas_point(canvas, shape->x, shape->y);
  PlyBox near = keep_inside((PlyBox){at.x, at.y}, ply_box_grow(canvas->board, canvas->type_size));
  label.anchor = (PlyPoint){(float)near.x, (float)near.y};
  label.box = beside(label.anchor, size, aim_of(shape), 0.4 * canvas->type_size);
  if (at.x < canvas->board.x)
    label.box.x = MIN(label.box.x, canvas->board.x - size.width - 2);
  if (at.x > canvas->board.x + canvas->board.width)
    label.box.x = MAX(label.box.x, canvas->board.x + canvas->board.width + 2);
  if (canvas->scene->is_grid)
    label.box = clear_of_heads(canvas, label.box, at);
  return label;
}

static char *grip_text(const PlyShape *shape) {
  return g_strdup_printf("◂ %s ▸", shape->text ? shape->text : "");
}

static PlyLabel measure_grip(PlyCanvas *canvas, const PlyShape *shape) {
  PlyLabel label = {shape, {.size = 0.94 * canvas->type_size}};
  g_autofree char *text = grip_text(shape);
  label.anchor = ply_canvas_point(canvas, shape->x, 0);
  label.box = beside(label.anchor, measure_pill(canvas, text, &label.type), PLY_UP,
                     -0.3 * canvas->type_size);
  return label;
}

/* Wraps between words, and shrinks a little for a long word before it breaks one. */
static PlyBox measure_words(PlyCanvas *canvas, const char *text, PlyTextStyle *type,
                            double widest) {
  type->max_lines = -1;
  type->keeps_words = TRUE;
  PlyBox size = ply_pen_set(&canvas->pen, text, *type);
  if (size.width > type->room) {
    type->size *= MAX(type->room / size.width, 0.8);
    size = ply_pen_set(&canvas->pen, text, *type);
  }
  if (size.width > widest) {
    type->keeps_words = FALSE;
    type->room = MAX(widest, 1);
    size = ply_pen_set(&canvas->pen, text, *type);
  }
  return size;
}

static PlyLabel measure_text(PlyCanvas *canvas, const PlyShape *shape) {
  PlyBox picture = picture_of(canvas);
  PlyMove aim = aim_of(shape);
  PlyPoint at = ply_canvas_point(canvas, shape->x, shape->y);
  double gap = 0.6 * canvas->type_size, least = 0.94 * canvas->type_size;
  double room = aim == PLY_RIGHT  ? picture.x + picture.width - at.x - gap
                : aim == PLY_LEFT ? at.x - gap - picture.x
                                  : picture.width;
  PlyTextStyle type = {
      .size = MAX(shape->height * canvas->viewport.unit, least),
      .bold = is_strong(shape),
      .room = MAX(room, 3 * least),
      .alignment = aim == PLY_RIGHT  ? PANGO_ALIGN_LEFT
                   : aim == PLY_LEFT ? PANGO_ALIGN_RIGHT
                                     : PANGO_ALIGN_CENTER,
  };
  PlyBox size = measure_words(canvas, shape->text, &type, picture.width);
  return (PlyLabel){shape, type, beside(at, size, aim, gap), at};
}

static PlyLabel measure_caption(PlyCanvas *canvas, const PlyShape *shape) {
  PlyBox zone = ply_canvas_piece_box(canvas, shape);
  double padding = 0.45 * canvas->type_size;
  PlyTextStyle type = {.size = MIN(0.9 * canvas->type_size, MAX(zone.width / 8, 9.5)),
                       .bold = TRUE,
                       .room = MAX(zone.width - 3 * padding, 48),
                       .alignment = PANGO_ALIGN_CENTER};
  PlyBox size = measure_words(canvas, shape->text, &type, picture_of(canvas).width - 2 * padding);
  PlyPoint foot = {(float)(zone.x + zone.width / 2), (float)(zone.y + zone.height)};
  PlyBox box = beside(foot, ply_box_grow(size, padding), PLY_UP, 2 * padding);
  return (PlyLabel){shape, type, keep_inside(box, ply_box_grow(canvas->board, -1)), foot};
}

gboolean ply_labels_meet(const GArray *labels, PlyBox box) {
  for (guint i = labels->len; i-- > 0;)
    if (ply_boxes_meet(box, g_array_index(labels, PlyLabel, i).box))
      return TRUE;
  return FALSE;
}

static void count_trails(LabelLayout *layout) {
  const PlyCanvas *canvas = layout->canvas;
  const GPtrArray *bodies = canvas->shapes[PLY_SHAPE_BODY];
  int stride = canvas->columns + 1;
  int *sums = layout->trails = g_new0(int, stride *(canvas->rows + 1));
  for (guint i = 0; i < bodies->len; i++) {
    const PlyShape *body = bodies->pdata[i];
    for (guint p = 0; p < body->n_points; p++) {
      int cell = ply_canvas_cell(canvas, body->points[p].x, body->points[p].y);
      if (cell >= 0)
        sums[cell + cell / canvas->columns + stride + 1] = 1;
    }
  }
  for (int y = 1; y <= canvas->rows; y++)
    for (int at = y * stride + 1; at < (y + 1) * stride; at++)
      sums[at] += sums[at - 1] + sums[at - stride] - sums[at - stride - 1];
}

/* The share of a box that lies on cells with a trail. */
static double share_on_trails(const LabelLayout *layout, PlyBox box) {
  const PlyCanvas *canvas = layout->canvas;
  double unit = canvas->viewport.unit;
  double x = (box.x - canvas->board.x) / unit - canvas->left;
  double y = (box.y - canvas->board.y) / unit - canvas->top;
  int stride = canvas->columns + 1;
  int left = (int)CLAMP(x, 0, canvas->columns), top = (int)CLAMP(y, 0, canvas->rows);
  int right = (int)CLAMP(x + box.width / unit + 1, 0, canvas->columns);
  int bottom = (int)CLAMP(y + box.height / unit + 1, 0, canvas->rows);
  const int *sums = layout->trails;
  int count = sums[bottom * stride + right] - sums[bottom * stride + left] -
              sums[top * stride + right] + sums[top * stride + left];
  return count > 0 ? (double)count / ((right - left) * (bottom - top)) : 0;
}

typedef struct {
  PlyBox preferred, best;
  double cost; /* of the best: how far it strays, and more than any distance if it hides a piece */
  gboolean avoids_pieces;
} LabelSearch;

static double cost_of_hiding(const PlyCanvas *canvas) {
  return canvas->viewport.width + canvas->viewport.height;
}

/* A trail is the least loss, since the eye can follow it under a badge. */
static double count_hidden(const LabelLayout *layout, PlyBox box) {
  double share = layout->trails ? share_on_trails(layout, box) : 0;
  double hidden = share > 0 ? 1 + share / 4 : 0;
  for (guint i = 0; i < layout->obstacles->len; i++)
    hidden += 3 * ply_boxes_meet(box, g_array_index(layout->obstacles, PlyBox, i));
  return hidden;
}

static void try_place(const LabelLayout *layout, LabelSearch *search, double x, double y) {
  PlyBox preferred = search->preferred;
  PlyBox box =
      keep_inside((PlyBox){x, y, preferred.width, preferred.height}, picture_of(layout->canvas));
  double cost = hypot(box.x - preferred.x, box.y - preferred.y);
  if (search->avoids_pieces && cost < search->cost)
    cost += cost_of_hiding(layout->canvas) * count_hidden(layout, box);
  if (cost < search->cost && !ply_labels_meet(layout->labels, ply_box_grow(box, CLEARANCE))) {
    search->cost = cost;
    search->best = box;
  }
}

/* Tries square rings of places around the preferred one, until no further ring can do better. */
static void search_nearby(const LabelLayout *layout, LabelSearch *search) {
  double step = layout->canvas->type_size / 4;
  for (int ring = 0; ring <= REACH && ring * step < search->cost; ring++)
    for (int dy = ring; dy >= -ring; dy--)
      for (int dx = -ring; dx <= ring; dx += ABS(dy) == ring ? 1 : 2 * ring)
        try_place(layout, search, search->preferred.x + dx * step, search->preferred.y + dy * step);
}

/* On a crowded board, this finds the margins. */
static void search_everywhere(const LabelLayout *layout, LabelSearch *search) {
  PlyBox picture = picture_of(layout->canvas);
  double step = layout->canvas->type_size;
  for (int row = 0; row * step < picture.height; row++)
    for (int column = 0; column * step < picture.width; column++)
      try_place(layout, search, picture.x + column * step, picture.y + row * step);
}

static gboolean place(LabelLayout *layout, PlyLabel label) {
  PlyBox picture = picture_of(layout->canvas);
  LabelSearch search = {keep_inside(label.box, picture), .cost = INFINITY,
                        .avoids_pieces = label.shape->kind == PLY_SHAPE_BADGE};
  if (label.box.width > picture.width + 0.5 || label.box.height > picture.height)
    return FALSE;
  search_nearby(layout, &search);
  if (layout->trails && search.cost >= cost_of_hiding(layout->canvas) &&
      layout->labels->len < MAX_FAR_BADGES)
    search_everywhere(layout, &search);
  label.box = search.best;
  if (isfinite(search.cost))
    g_array_append_val(layout->labels, label);
  return isfinite(search.cost);
}

static void add_obstacles(LabelLayout *layout, PlyShapeKind kind, double share) {
  const GPtrArray *shapes = layout->canvas->shapes[kind];
  for (guint i = 0; i < shapes->len && layout->obstacles->len < MAX_OBSTACLES; i++) {
    PlyBox box = ply_canvas_piece_box(layout->canvas, shapes->pdata[i]);
    box = ply_box_grow(box, (share - 1) * MIN(box.width, box.height) / 2);
    if (kind == PLY_SHAPE_HEAD && layout->canvas->has_small_cells)
      g_array_append_vals(layout->obstacles,
                          (PlyBox[]){room_for_head(layout->canvas, shapes->pdata[i])}, 1);
    if (kind == PLY_SHAPE_PRIZE) /* keep its leaf visible too */
      box = (PlyBox){box.x, box.y - 0.8 * box.height, box.width, 1.8 * box.height};
    g_array_append_val(layout->obstacles, box);
  }
}

static void add_arrowheads(LabelLayout *layout) {
  const PlyCanvas *canvas = layout->canvas;
  const GPtrArray *paths = canvas->shapes[PLY_SHAPE_PATH];
  for (guint i = 0; i < paths->len && layout->obstacles->len < MAX_OBSTACLES; i++) {
    const PlyShape *path = paths->pdata[i];
    if (!(path->style & PLY_STYLE_ARROW) || path->n_points < 3)
      continue;
    PlyPoint tip = path->points[path->n_points - 1], from = path->points[path->n_points - 2];
    PlyPoint at = ply_canvas_point(canvas, tip.x + CLAMP(from.x - tip.x, -0.4F, 0.4F),
                                   tip.y + CLAMP(from.y - tip.y, -0.4F, 0.4F));
    PlyBox box = ply_box_around(at.x, at.y, canvas->line_width, canvas->line_width);
    g_array_append_val(layout->obstacles, box);
  }
}

/* A label about something out of view would be drawn into the picture, and mislead. */
static gboolean is_in_view(const PlyCanvas *canvas, const PlyShape *shape) {
  PlyBox view = canvas->in_view;
  if (!canvas->viewport.is_zoomed)
    return TRUE;
  if (shape->kind == PLY_SHAPE_ZONE)
    return ply_boxes_meet(view, (PlyBox){shape->x, shape->y, shape->width, shape->height});
  return ply_box_holds(ply_box_grow(view, 0.01), CLAMP(shape->x, 0, canvas->scene->width),
                       shape->kind == PLY_SHAPE_HANDLE ? view.y
                                                       : CLAMP(shape->y, 0, canvas->scene->height));
}

static void place_kind(LabelLayout *layout, PlyShapeKind kind,
                       PlyLabel (*measure)(PlyCanvas *, const PlyShape *)) {
  const GPtrArray *shapes = layout->canvas->shapes[kind];
  for (int strong = TRUE; strong >= FALSE; strong--)
    for (guint i = 0, tried = 0; i < shapes->len; i++) {
      const PlyShape *shape = shapes->pdata[i];
      gboolean has_words = kind == PLY_SHAPE_HANDLE || (shape->text && *shape->text);
      gboolean is_void = kind == PLY_SHAPE_ZONE && (shape->width <= 0 || shape->height <= 0);
      if (is_strong(shape) != strong || !has_words || is_void || !is_in_view(layout->canvas, shape))
        continue;
      if (tried++ >= MAX_LABELS || !place(layout, measure(layout->canvas, shape)))
        layout->canvas->illegible |= PLY_LAYER_BIT(shape->layer);
    }
}

GArray *ply_labels_place(PlyCanvas *canvas) {
  g_autoptr(GArray) obstacles = g_array_new(FALSE, FALSE, sizeof(PlyBox));
  LabelLayout layout = {canvas, g_array_new(FALSE, FALSE, sizeof(PlyLabel)), obstacles};
  canvas->has_small_cells = are_cells_small(canvas);
  add_obstacles(&layout, PLY_SHAPE_HEAD, 1);
  add_obstacles(&layout, PLY_SHAPE_PRIZE, canvas->has_small_cells ? 1.2 : 1);
  add_obstacles(&layout, PLY_SHAPE_BLOCK, 1.4);
  add_obstacles(&layout, PLY_SHAPE_CROSS, 1);
  add_arrowheads(&layout);
  if (canvas->viewport.is_zoomed)
    g_array_append_vals(obstacles, (PlyBox[]){ply_map_box(canvas->scene, &canvas->viewport)}, 1);
  if (canvas->has_small_cells && canvas->shapes[PLY_SHAPE_BADGE]->len > 0)
    count_trails(&layout);

  /* Labels that should keep still from tick to tick are placed first. */
  place_kind(&layout, PLY_SHAPE_HANDLE, measure_grip);
  place_kind(&layout, PLY_SHAPE_ZONE, measure_caption);
  place_kind(&layout, PLY_SHAPE_TEXT, measure_text);
  place_kind(&layout, PLY_SHAPE_BADGE, measure_badge);
  g_free(layout.trails);
  return layout.labels;
}

static void draw_words(PlyCanvas *canvas, const PlyLabel *label, const char *text) {
  ply_pen_set(&canvas->pen, text, label->type);
  ply_pen_show(&canvas->pen, label->box.x + label->box.width / 2,
               label->box.y + label->box.height / 2, 0.5, 0.5);
}

static gboolean is_on_head(const PlyCanvas *canvas, PlyPoint point) {
  const GPtrArray *heads = canvas->shapes[PLY_SHAPE_HEAD];
  for (guint i = 0; i < MIN(heads->len, MAX_OBSTACLES); i++)
    if (ply_box_holds(ply_canvas_piece_box(canvas, heads->pdata[i]), point.x, point.y))
      return TRUE;
  return FALSE;
}

void ply_label_draw_leader(const PlyCanvas *canvas, const PlyLabel *label) {
  cairo_t *cr = canvas->pen.cr;
  PlyPoint anchor = label->anchor;
  double unit = canvas->scene->is_grid ? canvas->viewport.unit : 0;
  double slack = canvas->has_small_cells ? unit / 4 : MAX(unit / 2, canvas->type_size);
  if (ply_box_holds(ply_box_grow(label->box, slack), anchor.x, anchor.y) ||
      (!canvas->has_small_cells && is_on_head(canvas, anchor)))
    return;
  PlyBox end =
      keep_inside((PlyBox){anchor.x, anchor.y}, ply_box_grow(label->box, -label->box.height / 2));
  PlyColour colour = ply_palette_fill(canvas->pen.theme, label->shape->role);
  if (has_numbers(canvas)) {
    /* It stops at the edge of its cell, and is faint, so as to strike no number out. */
    double share = unit / 2 / MAX(fabs(end.x - anchor.x), fabs(end.y - anchor.y));
    anchor.x += (float)((end.x - anchor.x) * share);
    anchor.y += (float)((end.y - anchor.y) * share);
  }
  ply_colour_use_faint(cr, colour, has_numbers(canvas) ? 0.35 : 1);
  ply_path_line(cr, anchor.x, anchor.y, end.x, end.y);
  ply_path_stroke(cr, canvas->line_width);
  ply_colour_use(cr, colour);
  ply_path_circle(cr, anchor.x, anchor.y, 1.5 * canvas->line_width);
  ply_ink_fill(cr);
}

/* A thin border in the background colour sets it off from what is below, and a strong one has a
 * ring too. In print, only a strong one is filled. */
static void draw_pill(PlyCanvas *canvas, const PlyLabel *label, const char *text) {
  PlyPen *pen = &canvas->pen;
  const PlyShape *shape = label->shape;
  gboolean is_hollow = (shape->style & (PLY_STYLE_OUTLINE | PLY_STYLE_GHOST)) ||
                       (pen->theme == PLY_THEME_PRINT && !is_strong(shape));
  double line = canvas->line_width, round = label->box.height;
  ply_path_rounded(pen->cr, ply_box_grow(label->box, 0.75), round);
  ply_pen_use_tone(pen, PLY_TONE_PAPER);
  ply_ink_fill(pen->cr);

  ply_canvas_use_fill(canvas, shape);
  cairo_set_line_width(pen->cr, line);
  if (is_hollow || is_strong(shape)) {
    ply_path_rounded(pen->cr, ply_box_grow(label->box, -line / 2), round);
    ply_ink_stroke(pen->cr);
  }
  if (!is_hollow) {
    ply_path_rounded(pen->cr, ply_box_grow(label->box, is_strong(shape) ? -1.7 * line : 0), round);
    ply_ink_fill(pen->cr);
  }
  ply_colour_use(pen->cr, (is_hollow ? ply_palette_text : ply_palette_on)(pen->theme, shape->role));
  draw_words(canvas, label, text);
}

void ply_label_draw(PlyCanvas *canvas, const PlyLabel *label) {
  PlyPen *pen = &canvas->pen;
  const PlyShape *shape = label->shape;
  if (shape->kind == PLY_SHAPE_HANDLE) {
    g_autofree char *text = grip_text(shape);
    draw_pill(canvas, label, text);
  } else if (shape->kind == PLY_SHAPE_BADGE) {
    draw_pill(canvas, label, shape->text);
  } else if (shape->kind == PLY_SHAPE_ZONE) {
    ply_path_rounded(pen->cr, label->box, 0.45 * canvas->type_size);
    ply_pen_use_tone(pen, PLY_TONE_PAPER);
    ply_ink_fill(pen->cr);
    ply_pen_use_text(pen, shape->role);
    draw_words(canvas, label, shape->text);
  } else {
    ply_canvas_use(canvas, shape, ply_palette_text(pen->theme, shape->role));
    draw_words(canvas, label, shape->text);
  }
}
