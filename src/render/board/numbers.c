/* Numbers in cells. There may be thousands, so their glyphs are looked up once a frame and drawn
 * in one call for each colour; only text beyond ASCII is shaped by Pango. */
#include "render/board/labels.h"

#define LEAST_LEGIBLE_SIZE 5.5
#define N_ASCII 128
#define N_MEMOS 256

typedef struct {
  guint32 colour;
  GArray *glyphs; /* cairo_glyph_t */
} Batch;

typedef struct {
  PlyCanvas *canvas;
  const GArray *labels;
  PlyType type;
  PangoFont *font;
  struct {
    gulong index; /* 0 if the font lacks it */
    double advance;
  } glyphs[N_ASCII];
  double digit_height;
  GArray *batches;
  struct {
    guint32 key, colour;
  } memos[N_MEMOS];
} Setter;

static cairo_scaled_font_t *scaled_font(const Setter *setter) {
  return pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(setter->font));
}

static void load_font(Setter *setter, double size) {
  PlyPen *pen = &setter->canvas->pen;
  setter->type = (PlyType){.size = size};
  ply_pen_set(pen, "", setter->type);
  g_clear_object(&setter->font);
  memset(setter->glyphs, 0, sizeof setter->glyphs);
  setter->font = pango_context_load_font(pango_layout_get_context(pen->layout), pen->font);
  if (!setter->font || !scaled_font(setter))
    return;

  for (int c = ' '; c <= '~'; c++) {
    char letter = (char)c;
    cairo_glyph_t glyph, *glyphs = &glyph;
    int n = 1;
    if (cairo_scaled_font_text_to_glyphs(scaled_font(setter), 0, 0, &letter, 1, &glyphs, &n, NULL,
                                         NULL, NULL) != CAIRO_STATUS_SUCCESS)
      continue;
    cairo_text_extents_t extents;
    cairo_scaled_font_glyph_extents(scaled_font(setter), glyphs, 1, &extents);
    setter->glyphs[c].index = glyphs->index;
    /* Whole pixels on a screen, so that all numbers are spaced alike. */
    setter->glyphs[c].advance =
        ply_surface_is_vector(pen->cr) ? extents.x_advance : round(extents.x_advance);
    if (c == '1')
      setter->digit_height = -extents.y_bearing;
    if (glyphs != &glyph)
      cairo_glyph_free(glyphs);
  }
}

/* Negative for a text that the table of glyphs cannot set. */
static double quick_width(const Setter *setter, const char *text) {
  double width = 0;
  for (const guchar *c = (const guchar *)text; *c; c++) {
    if (*c >= N_ASCII || !setter->glyphs[*c].index)
      return -1;
    width += setter->glyphs[*c].advance;
  }
  return width;
}

/* The role's own colour where it can be read on the cell, or else black or white. */
static guint32 legible_colour(Setter *setter, PlyRole role, guint32 ground) {
  guint32 key = (guint32)(role + 1) << 24 | ground, slot = (key * 2654435761U) >> 24;
  if (setter->memos[slot].key != key) {
    PlyColour under = ply_colour_unpack(ground);
    PlyColour own = ply_palette_text(setter->canvas->pen.theme, role);
    setter->memos[slot].key = key;
    setter->memos[slot].colour =
        ply_colour_pack(ply_colour_contrast(own, under) >= 4.5 ? own : ply_colour_on(under));
  }
  return setter->memos[slot].colour;
}

static GArray *batch_of(Setter *setter, guint32 colour) {
  for (guint i = 0; i < setter->batches->len; i++)
    if (g_array_index(setter->batches, Batch, i).colour == colour)
      return g_array_index(setter->batches, Batch, i).glyphs;
  Batch batch = {colour, g_array_new(FALSE, FALSE, sizeof(cairo_glyph_t))};
  g_array_append_val(setter->batches, batch);
  return batch.glyphs;
}

static guint32 ground_under(const PlyCanvas *canvas, int cell, PlyMove side) {
  if (cell < 0)
    return ply_colour_pack(ply_palette_tone(canvas->pen.theme, PLY_TONE_BOARD));
  PlyCover cover = canvas->covers[cell];
  if (side <= PLY_STAY && ply_moves_have(cover.parts, side))
    return ply_colour_pack(ply_palette_fill(canvas->pen.theme, cover.role));
  return canvas->grounds[cell];
}

/* What a badge leaves showing of a number would read as another number. */
static gboolean is_under_label(const Setter *setter, PlyPoint centre, double width) {
  PlyBox box = ply_box_around(centre.x, centre.y, width, setter->digit_height);
  for (guint i = 0; i < setter->labels->len; i++)
    if (ply_boxes_meet(box, g_array_index(setter->labels, PlyLabel, i).box))
      return TRUE;
  return FALSE;
}

static PlyMove side_of(const PlyShape *shape) {
  return shape->style & PLY_STYLE_AIMED ? MIN(shape->direction, PLY_STAY) : PLY_STAY;
}

static void set_number(Setter *setter, const PlyShape *shape) {
  PlyCanvas *canvas = setter->canvas;
  int cell = ply_canvas_cell(canvas, shape->x, shape->y);
  PlyMove side = side_of(shape);
  PlyPoint centre = ply_canvas_point(canvas, floorf(shape->x) + 0.5F + 0.27F * ply_move_dx(side),
                                     floorf(shape->y) + 0.5F + 0.32F * ply_move_dy(side));
  if (cell < 0 && !ply_canvas_rim_centre(canvas, shape, &centre))
    return;
  double width = quick_width(setter, shape->text);
  if (is_under_label(setter, centre, MAX(width, 1)))
    return;
  guint32 ground = ground_under(canvas, cell, side);
  guint32 colour = legible_colour(setter, shape->role, ground);
  if (shape->style & PLY_STYLE_GHOST)
    colour = ply_colour_pack(ply_colour_mix(ply_colour_unpack(ground), ply_colour_unpack(colour),
                                            ply_shape_opacity(shape)));
  if (width < 0) {
    ply_pen_set(&canvas->pen, shape->text, setter->type);
    ply_colour_use(canvas->pen.cr, ply_colour_unpack(colour));
    ply_pen_show(&canvas->pen, centre.x, centre.y, 0.5, 0.5);
    return;
  }

  GArray *batch = batch_of(setter, colour);
  guint first = batch->len, length = (guint)strlen(shape->text);
  g_array_set_size(batch, first + length);
  double x = centre.x - width / 2 - 0.25, y = centre.y + setter->digit_height / 2 - 0.25;
  for (guint i = 0; i < length; i++) {
    int c = (guchar)shape->text[i];
    g_array_index(batch, cairo_glyph_t, first + i) = (cairo_glyph_t){setter->glyphs[c].index, x, y};
    x += setter->glyphs[c].advance;
  }
}

static void flush_batches(Setter *setter) {
  cairo_t *cr = setter->canvas->pen.cr;
  for (guint i = 0; i < setter->batches->len; i++) {
    Batch *batch = &g_array_index(setter->batches, Batch, i);
    cairo_set_scaled_font(cr, scaled_font(setter));
    ply_colour_use(cr, ply_colour_unpack(batch->colour));
    cairo_show_glyphs(cr, (cairo_glyph_t *)(gpointer)batch->glyphs->data, (int)batch->glyphs->len);
    g_array_unref(batch->glyphs);
  }
}

static gboolean is_among(const PlyShape *shape, gboolean by_edge) {
  return shape->text && ((shape->style & PLY_STYLE_AIMED) != 0) == by_edge;
}

/* All have one size: the largest at which the longest fits. Too small to read, they are left out.
 */
static void draw_group(PlyCanvas *canvas, const GArray *labels, gboolean by_edge) {
  const GPtrArray *shapes = canvas->shapes[PLY_SHAPE_NUMBER];
  glong longest = 0;
  gboolean shares_cells = FALSE;
  for (guint i = 0; i < shapes->len; i++) {
    const PlyShape *shape = shapes->pdata[i];
    if (is_among(shape, by_edge))
      longest = MAX(longest, g_utf8_strlen(shape->text, -1));
    shares_cells |= is_among(shape, TRUE);
  }
  if (longest == 0)
    return;

  const double digit_width = 0.64;
  double unit = canvas->viewport.unit;
  double fitting = MIN(unit * (by_edge ? 0.44 : 0.88) / (digit_width * (double)longest),
                       unit * (by_edge        ? 0.28
                               : shares_cells ? 0.38
                                              : 0.62));
  double size = MIN(fitting, MAX(canvas->type_size * (by_edge ? 0.8 : 0.95), unit * 0.2));
  if (size < (ply_surface_is_vector(canvas->pen.cr) ? 2 : LEAST_LEGIBLE_SIZE))
    return;

  g_autoptr(GArray) batches = g_array_new(FALSE, FALSE, sizeof(Batch));
  Setter setter = {.canvas = canvas, .labels = labels, .batches = batches};
  load_font(&setter, size);
  for (guint i = 0; i < shapes->len; i++)
    if (is_among(shapes->pdata[i], by_edge))
      set_number(&setter, shapes->pdata[i]);
  flush_batches(&setter);
  g_clear_object(&setter.font);
}

/* As a later tint covers an earlier one, so does a later number. */
static void drop_covered(PlyCanvas *canvas) {
  GPtrArray *shapes = canvas->shapes[PLY_SHAPE_NUMBER];
  int columns = canvas->columns + 2, rows = canvas->rows + 2; /* with the rim */
  g_autofree guint8 *taken = g_new0(guint8, columns * rows);  /* the sides, by cell */
  guint first = shapes->len;
  for (guint i = shapes->len; i-- > 0;) {
    const PlyShape *shape = shapes->pdata[i];
    int x = (int)floorf(shape->x) + 1, y = (int)floorf(shape->y) + 1;
    if (!shape->text || x < 0 || y < 0 || x >= columns || y >= rows ||
        ply_moves_have(taken[y * columns + x], side_of(shape)))
      continue;
    taken[y * columns + x] |= PLY_MOVE_BIT(side_of(shape));
    shapes->pdata[--first] = (gpointer)shape;
  }
  g_ptr_array_remove_range(shapes, 0, first);
}

void ply_canvas_draw_numbers(PlyCanvas *canvas, const GArray *labels) {
  if (canvas->shapes[PLY_SHAPE_NUMBER]->len == 0)
    return;
  drop_covered(canvas);
  draw_group(canvas, labels, FALSE);
  draw_group(canvas, labels, TRUE);
}
