/* The board itself. Cells are first mixed into one colour each, then painted in the cheapest way
 * that their size allows. */
#include "render/board/canvas.h"

#define LEAST_ROUNDED_UNIT 20
#define LEAST_RULED_UNIT 6
#define LEAST_QUARTERED_UNIT 32

static double roughness(const PlyShape *shape) {
  return 0.08 + 0.24 * shape->strength;
}

static guint32 shade(const PlyCanvas *canvas, const PlyShape *shape, guint32 background) {
  PlyTheme theme = canvas->pen.theme;
  if (shape->style & PLY_STYLE_ROUGH)
    return ply_colour_pack(ply_colour_mix(ply_colour_unpack(background),
                                          ply_palette_fill(theme, shape->role), roughness(shape)));
  PlyColour colour = shape->style & PLY_STYLE_SOLID
                         ? ply_palette_fill(theme, shape->role)
                         : ply_palette_tint(theme, shape->role, shape->strength);
  if (shape->style & PLY_STYLE_GHOST)
    colour = ply_colour_mix(ply_colour_unpack(background), colour, 0.45);
  return ply_colour_pack(colour);
}

/* A cell with several takes the tint of the best. */
static void tint_by_values(PlyCanvas *canvas) {
  const GPtrArray *shapes = canvas->shapes[PLY_SHAPE_VALUE];
  if (shapes->len == 0)
    return;
  g_autofree const PlyShape **best = g_new0(const PlyShape *, canvas->columns * canvas->rows);
  for (guint i = 0; i < shapes->len; i++) {
    const PlyShape *shape = shapes->pdata[i];
    int cell = ply_canvas_cell(canvas, shape->x, shape->y);
    if (cell < 0 || (best[cell] && best[cell]->strength >= shape->strength))
      continue;
    best[cell] = shape;
    canvas->backgrounds[cell] = ply_colour_pack(ply_canvas_value_tint(canvas, shape->strength));
  }
}

static void mix_backgrounds(PlyCanvas *canvas) {
  guint32 empty = ply_colour_pack(ply_palette_tone(canvas->pen.theme, PLY_TONE_BOARD));
  for (int cell = 0; cell < canvas->columns * canvas->rows; cell++)
    canvas->backgrounds[cell] = empty;
  tint_by_values(canvas);

  const GPtrArray *shapes = canvas->shapes[PLY_SHAPE_CELL];
  for (guint i = 0; i < shapes->len; i++) {
    const PlyShape *shape = shapes->pdata[i];
    int cell = ply_canvas_cell(canvas, shape->x, shape->y);
    if (cell >= 0 && !(shape->style & PLY_STYLE_OUTLINE))
      canvas->backgrounds[cell] = shade(canvas, shape, canvas->backgrounds[cell]);
  }
}

static double gap_width(const PlyCanvas *canvas) {
  double unit = canvas->viewport.unit;
  return unit < LEAST_RULED_UNIT ? 0 : unit < 30 ? 1 : unit < 90 ? 2 : 4;
}

static PlyBox cell_box(const PlyCanvas *canvas, int x, int y) {
  double unit = canvas->viewport.unit, gap = gap_width(canvas);
  return (PlyBox){canvas->board.x + x * unit + floor(gap / 2),
                  canvas->board.y + y * unit + floor(gap / 2), unit - gap, unit - gap};
}

static double corner_radius(const PlyCanvas *canvas) {
  return MIN(canvas->viewport.unit * 0.11, 7);
}

/* Round corners cost far more than all else in a cell, and a zoomed board is dragged about. */
static gboolean has_round_cells(const PlyCanvas *canvas) {
  return canvas->viewport.unit >= LEAST_ROUNDED_UNIT && !canvas->viewport.is_zoomed;
}

static double cell_radius(const PlyCanvas *canvas) {
  return has_round_cells(canvas) ? corner_radius(canvas) : 0;
}

/* The pixels of the cells in view. */
static PlyBox cells_box(const PlyCanvas *canvas) {
  double unit = canvas->viewport.unit;
  return (PlyBox){canvas->board.x + canvas->left * unit, canvas->board.y + canvas->top * unit,
                  canvas->columns * unit, canvas->rows * unit};
}

static void paint_rounded(const PlyCanvas *canvas) {
  cairo_t *cr = canvas->pen.cr;
  for (int y = 0; y < canvas->rows; y++)
    for (int x = 0; x < canvas->columns; x++) {
      ply_colour_use(cr, ply_colour_unpack(canvas->backgrounds[y * canvas->columns + x]));
      ply_path_rounded(cr, cell_box(canvas, x, y), corner_radius(canvas));
      ply_ink_fill(cr);
    }
}

/* A rectangle for each run of one colour. Each reaches under the next, or viewers show seams. */
static void paint_runs(const PlyCanvas *canvas) {
  cairo_t *cr = canvas->pen.cr;
  double unit = canvas->viewport.unit;
  PlyBox cells = cells_box(canvas);
  for (int y = 0; y < canvas->rows; y++) {
    const guint32 *row = &canvas->backgrounds[y * canvas->columns];
    for (int x = 0, end = 0; x < canvas->columns; x = end) {
      while (end < canvas->columns && row[end] == row[x])
        end++;
      ply_colour_use(cr, ply_colour_unpack(row[x]));
      cairo_rectangle(cr, cells.x + x * unit, cells.y + y * unit,
                      (MIN(end + 0.5, canvas->columns) - x) * unit,
                      (MIN(y + 1.5, canvas->rows) - y) * unit);
      ply_ink_fill(cr);
    }
  }
}

/* One pixel a cell, scaled up. The image owns its pixels, since a recording may keep it. */
static void paint_image(const PlyCanvas *canvas) {
  cairo_t *cr = canvas->pen.cr;
  cairo_surface_t *image =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, canvas->columns, canvas->rows);
  guchar *pixels = cairo_image_surface_get_data(image);
  for (int y = 0; pixels && y < canvas->rows; y++)
    memcpy(pixels + y * cairo_image_surface_get_stride(image),
           &canvas->backgrounds[y * canvas->columns], canvas->columns * sizeof(guint32));
  cairo_surface_mark_dirty(image);

  cairo_save(cr);
  cairo_translate(cr, cells_box(canvas).x, cells_box(canvas).y);
  cairo_scale(cr, canvas->viewport.unit, canvas->viewport.unit);
  cairo_set_source_surface(cr, image, 0, 0);
  cairo_pattern_set_filter(cairo_get_source(cr),
                           canvas->viewport.unit < 1 ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
  cairo_rectangle(cr, 0, 0, canvas->columns, canvas->rows);
  ply_ink_fill(cr);
  cairo_restore(cr);
  cairo_surface_destroy(image);
}

/* Two fills, because lines that cross in one path are cut into thousands of pieces. */
static void paint_gaps(const PlyCanvas *canvas) {
  cairo_t *cr = canvas->pen.cr;
  PlyBox board = cells_box(canvas);
  double unit = canvas->viewport.unit, gap = gap_width(canvas), before = ceil(gap / 2);
  ply_pen_use_tone(&canvas->pen, PLY_TONE_PAPER);
  for (int x = 0; x <= canvas->columns; x++)
    cairo_rectangle(cr, board.x + x * unit - before, board.y, gap, board.height);
  ply_ink_fill(cr);
  for (int y = 0; y <= canvas->rows; y++)
    cairo_rectangle(cr, board.x, board.y + y * unit - before, board.width, gap);
  ply_ink_fill(cr);
}

static void paint_quarter(const PlyCanvas *canvas, const PlyShape *shape) {
  cairo_t *cr = canvas->pen.cr;
  PlyBox box = cell_box(canvas, (int)shape->x, (int)shape->y);
  double half = box.width / 2, radius = cell_radius(canvas);
  cairo_save(cr);
  cairo_translate(cr, box.x + half, box.y + half);
  cairo_rotate(cr, shape->direction * G_PI_2);
  cairo_move_to(cr, 0, 0);
  cairo_arc(cr, radius - half, radius - half, radius, -3 * G_PI_4, -G_PI_2);
  cairo_arc(cr, half - radius, radius - half, radius, -G_PI_2, -G_PI_4);
  cairo_close_path(cr);
  ply_colour_use(cr, ply_canvas_value_tint(canvas, shape->strength));
  ply_ink_fill_preserve(cr);
  ply_colour_use_faint(cr, ply_palette_tone(canvas->pen.theme, PLY_TONE_PAPER), 0.45);
  ply_path_stroke(cr, 1);
  cairo_restore(cr);
}

/* They cover the shade of rough ground, which is therefore laid on again. */
static void paint_quarters(const PlyCanvas *canvas) {
  const GPtrArray *values = canvas->shapes[PLY_SHAPE_VALUE],
                  *cells = canvas->shapes[PLY_SHAPE_CELL];
  for (guint i = 0; i < values->len; i++) {
    const PlyShape *shape = values->pdata[i];
    if (shape->direction != PLY_STAY && ply_canvas_bears(canvas, shape))
      paint_quarter(canvas, shape);
  }
  for (guint i = 0; i < cells->len; i++) {
    const PlyShape *shape = cells->pdata[i];
    if (!(shape->style & PLY_STYLE_ROUGH) || !(ply_canvas_bears(canvas, shape) & PLY_DIRECTIONS))
      continue;
    ply_path_rounded(canvas->pen.cr, cell_box(canvas, (int)shape->x, (int)shape->y),
                     cell_radius(canvas));
    ply_colour_use_faint(canvas->pen.cr, ply_palette_fill(canvas->pen.theme, shape->role),
                         roughness(shape));
    ply_ink_fill(canvas->pen.cr);
  }
}

typedef struct {
  float x1, y1, x2, y2;
} PatternLine;

/* Lines across a unit square, up to the first that is all zeros. */
typedef PatternLine Pattern[4];

static const Pattern hatching = {{0, 0.5F, 0.5F, 0}, {0, 1, 1, 0}, {0.5F, 1, 1, 0.5F}};

/* In print and high contrast, the cells of each player and region have a pattern of their own. */
static const Pattern patterns[PLY_N_ROLES] = {
    [PLY_ROLE_DANGER] = {{0, 0, 1, 1}, {0, 1, 1, 0}},
    [PLY_ROLE_PLAYER] = {{0, 0.25F, 1, 0.25F}, {0, 0.75F, 1, 0.75F}},
    [PLY_ROLE_PLAYER + 1] = {{0.25F, 0, 0.25F, 1}, {0.75F, 0, 0.75F, 1}},
    [PLY_ROLE_PLAYER + 2] = {{0, 0, 1, 1}},
    [PLY_ROLE_PLAYER + 3] = {{0, 1, 1, 0}},
    [PLY_ROLE_PLAYER + 4] = {{0, 0, 1, 1}, {0, 1, 1, 0}},
    [PLY_ROLE_PLAYER + 5] = {{0, 0.5F, 1, 0.5F}, {0.5F, 0, 0.5F, 1}},
    [PLY_ROLE_PLAYER + 6] = {{0, 0.75F, 0.5F, 0.25F}, {0.5F, 0.25F, 1, 0.75F}},
    [PLY_ROLE_PLAYER + 7] = {{0.25F, 0, 0.75F, 0.5F}, {0.75F, 0.5F, 0.25F, 1}},
    [PLY_ROLE_REGION + 1] = {{0, 0.5F, 0.5F, 1}, {0, 0, 1, 1}, {0.5F, 0, 1, 0.5F}},
    [PLY_ROLE_REGION + 2] = {{0, 0.5F, 1, 0.5F}},
    [PLY_ROLE_REGION + 3] = {{0.5F, 0, 0.5F, 1}},
};
G_STATIC_ASSERT(PLY_MAX_PLAYERS == 8 && PLY_N_REGIONS == 4);

static void stroke_pattern(const PlyCanvas *canvas, const PlyShape *shape,
                           const PatternLine *line) {
  cairo_t *cr = canvas->pen.cr;
  PlyBox box = ply_box_grow(cell_box(canvas, (int)shape->x, (int)shape->y), -1);
  for (; line->x1 + line->y1 + line->x2 + line->y2 > 0; line++)
    ply_path_line(cr, box.x + line->x1 * box.width, box.y + line->y1 * box.height,
                  box.x + line->x2 * box.width, box.y + line->y2 * box.height);
  ply_colour_use_faint(cr, ply_palette_fill(canvas->pen.theme, shape->role), 0.5);
  ply_path_stroke(cr, MIN(canvas->pen.scale, box.width / 8));
}

static void stroke_outline(const PlyCanvas *canvas, const PlyShape *shape) {
  cairo_t *cr = canvas->pen.cr;
  double width = CLAMP(canvas->viewport.unit / 9, 1, 1.6 * canvas->line_width);
  if (canvas->number_sizes[TRUE] > 0 || canvas->bears) /* numbers lie by the edges */
    width = CLAMP(canvas->viewport.unit / 26, 1, width);
  if (shape->style & PLY_STYLE_STRONG)
    width *= 1.5;
  PlyBox box = cell_box(canvas, (int)shape->x, (int)shape->y);
  ply_path_rounded(cr, ply_box_grow(box, box.width > 4 ? -width / 2 : 0), corner_radius(canvas));
  ply_canvas_use_fill(canvas, shape);
  ply_path_stroke(cr, width);
}

/* A shade alone would be lost under a search's tints. The cell's cost is written on this. */
static void tag_corner(const PlyCanvas *canvas, const PlyShape *shape) {
  PlyBox box = cell_box(canvas, (int)shape->x, (int)shape->y);
  double width = 0.3 * canvas->viewport.unit, height = 0.34 * canvas->viewport.unit;
  ply_path_rounded(canvas->pen.cr, (PlyBox){box.x + box.width - width, box.y, width, height},
                   cell_radius(canvas));
  ply_colour_use(canvas->pen.cr, ply_palette_fill(canvas->pen.theme, shape->role));
  ply_ink_fill(canvas->pen.cr);
}

static void mark_cells(const PlyCanvas *canvas) {
  const GPtrArray *shapes = canvas->shapes[PLY_SHAPE_CELL];
  gboolean has_patterns = ply_theme_has_patterns(canvas->pen.theme);
  for (guint i = 0; i < shapes->len; i++) {
    const PlyShape *shape = shapes->pdata[i];
    if (ply_canvas_cell(canvas, shape->x, shape->y) < 0)
      continue;
    if (shape->style & PLY_STYLE_OUTLINE)
      stroke_outline(canvas, shape);
    if (canvas->viewport.unit < LEAST_RULED_UNIT)
      continue;
    if (shape->style & PLY_STYLE_ROUGH)
      tag_corner(canvas, shape);
    else if (shape->style & PLY_STYLE_HATCHED)
      stroke_pattern(canvas, shape, hatching);
    else if (has_patterns && shape->role < PLY_N_ROLES &&
             !ply_canvas_is_written_on(canvas, shape) &&
             !(shape->style & (PLY_STYLE_SOLID | PLY_STYLE_OUTLINE)))
      stroke_pattern(canvas, shape, patterns[shape->role]);
  }
}

static void paint_grid(PlyCanvas *canvas) {
  mix_backgrounds(canvas);
  if (has_round_cells(canvas)) {
    paint_rounded(canvas);
  } else {
    (ply_surface_is_vector(canvas->pen.cr) ? paint_runs : paint_image)(canvas);
    if (gap_width(canvas) > 0)
      paint_gaps(canvas);
  }
  if (canvas->bears && canvas->viewport.unit >= LEAST_QUARTERED_UNIT)
    paint_quarters(canvas);
  mark_cells(canvas);
}

/* It covers any coordinate there, and its dashed edge shows that it is not part of the board. */
static void draw_rim_cell(const PlyCanvas *canvas, const PlyShape *shape) {
  cairo_t *cr = canvas->pen.cr;
  PlyBox box;
  if (!ply_canvas_rim_box(canvas, shape, &box))
    return;
  ply_path_rounded(cr, box, MIN(canvas->viewport.unit * 0.11, 5));
  ply_colour_use(cr, shape->style & PLY_STYLE_OUTLINE
                         ? ply_palette_tone(canvas->pen.theme, PLY_TONE_PAPER)
                         : ply_palette_tint(canvas->pen.theme, shape->role, shape->strength));
  ply_ink_fill_preserve(cr);
  ply_canvas_use_fill(canvas, shape);
  ply_path_stroke_dashed(cr, MIN(canvas->line_width, canvas->viewport.unit / 8),
                         (double[]){2.5 * canvas->line_width}, 1);
}

void ply_canvas_draw_cells(PlyCanvas *canvas) {
  cairo_t *cr = canvas->pen.cr;
  PlyBox board = canvas->board;
  if (canvas->scene->is_grid) {
    paint_grid(canvas);
  } else {
    ply_pen_use_tone(&canvas->pen, PLY_TONE_BOARD);
    cairo_rectangle(cr, board.x, board.y, board.width, board.height);
    ply_ink_fill(cr);
  }
  if (ply_theme_has_patterns(canvas->pen.theme)) {
    ply_pen_use_tone(&canvas->pen, PLY_TONE_RULE);
    ply_path_rounded(cr, ply_box_grow(board, 1.5), 3);
    ply_path_stroke(cr, 1);
  }
  for (guint i = 0; i < canvas->shapes[PLY_SHAPE_CELL]->len; i++)
    draw_rim_cell(canvas, canvas->shapes[PLY_SHAPE_CELL]->pdata[i]);
}
