/* Numbers in cells. There may be thousands, so their glyphs are looked up once a frame and drawn
 * in one call for each colour; only text beyond ASCII is shaped by Pango. */
#include "render/board/labels.h"
#include "render/board/map.h"

#define DIGIT_WIDTH 0.64        /* in type sizes */
#define LEAST_STACKED_SIDE 2.85 /* of a cell with three rows of numbers, in type sizes */
#define N_ASCII 128
#define N_CACHED_COLOURS 256

typedef struct {
  guint32 colour;
  GArray *glyphs; /* cairo_glyph_t */
} GlyphBatch;

typedef struct {
  PlyCanvas *canvas;
  const GArray *labels;
  PlyBox map;
  PlyTextStyle type;
  PangoFont *font;
  struct {
    gulong index; /* 0 if the font lacks it */
    double advance;
  } glyphs[N_ASCII];
  double digit_height;
  GArray *batches;
  struct {
    guint32 key, colour;
  } colours[N_CACHED_COLOURS];
} GlyphCache;

static cairo_scaled_font_t *scaled_font(const GlyphCache *cache) {
  return pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(cache->font));
}

/* `minus` is what stands for a hyphen. */
static void load_font(GlyphCache *cache, double size, const char *minus) {
  PlyPen *pen = &cache->canvas->pen;
  cache->type = (PlyTextStyle){.size = size};
  ply_pen_set(pen, "", cache->type);
  cache->font = pango_context_load_font(pango_layout_get_context(pen->layout), pen->font);
  if (!cache->font || !scaled_font(cache))
    return;

  for (int c = ' '; c <= '~'; c++) {
    const char *letter = c == '-' ? minus : (char[]){(char)c, 0};
    cairo_glyph_t glyph, *glyphs = &glyph;
    int n = 1;
    if (cairo_scaled_font_text_to_glyphs(scaled_font(cache), 0, 0, letter, -1, &glyphs, &n, NULL,
                                         NULL, NULL) != CAIRO_STATUS_SUCCESS)
      continue;
    cairo_text_extents_t extents;
    cairo_scaled_font_glyph_extents(scaled_font(cache), glyphs, 1, &extents);
    cache->glyphs[c].index = glyphs->index;
    /* Whole pixels on a screen, so that all numbers are spaced alike. */
    cache->glyphs[c].advance =
        ply_surface_is_vector(pen->cr) ? extents.x_advance : round(extents.x_advance);
    if (c == '1')
      cache->digit_height = -extents.y_bearing;
    if (glyphs != &glyph)
      cairo_glyph_free(glyphs);
  }
}

/* Negative for a text that has a character with no glyph in the cache. */
static double quick_width(const GlyphCache *cache, const char *text) {
  double width = 0;
  for (const guchar *c = (const guchar *)text; *c; c++) {
    if (*c >= N_ASCII || !cache->glyphs[*c].index)
      return -1;
    width += cache->glyphs[*c].advance;
  }
  return width;
}

/* The role's own colour where it can be read on the cell, or else black or white. */
static guint32 legible_colour(GlyphCache *cache, PlyRole role, guint32 background) {
  G_STATIC_ASSERT(PLY_N_ROLES < 1 << 8 && N_CACHED_COLOURS == 1 << 8);
  guint32 key = (guint32)(role + 1) << 24 | background, slot = (key * 2654435761U) >> 24;
  if (cache->colours[slot].key != key) {
    PlyColour under = ply_colour_unpack(background);
    PlyColour own = ply_palette_text(cache->canvas->pen.theme, role);
    cache->colours[slot].key = key;
    cache->colours[slot].colour =
        ply_colour_pack(ply_colour_contrast(own, under) >= 4.5 ? own : ply_colour_on(under));
  }
  return cache->colours[slot].colour;
}

static GArray *batch_of(GlyphCache *cache, guint32 colour) {
  for (guint i = 0; i < cache->batches->len; i++)
    if (g_array_index(cache->batches, GlyphBatch, i).colour == colour)
      return g_array_index(cache->batches, GlyphBatch, i).glyphs;
  GlyphBatch batch = {colour, g_array_new(FALSE, FALSE, sizeof(cairo_glyph_t))};
  g_array_append_val(cache->batches, batch);
  return batch.glyphs;
}

static guint32 background_under(const PlyCanvas *canvas, int cell, PlyMove side) {
  if (cell < 0)
    return ply_colour_pack(ply_palette_tone(canvas->pen.theme, PLY_TONE_BOARD));
  PlyOccupant occupant = canvas->occupants[cell];
  if (side <= PLY_STAY && ply_moves_have(occupant.parts, side))
    return ply_colour_pack(ply_palette_fill(canvas->pen.theme, occupant.role));
  return canvas->backgrounds[cell];
}

static PlyMove side_of(const PlyShape *shape) {
  return shape->style & PLY_STYLE_AIMED || shape->kind == PLY_SHAPE_VALUE
             ? MIN(shape->direction, PLY_STAY)
             : PLY_STAY;
}

static gboolean is_cut(const GlyphCache *cache, PlyBox box) {
  const PlyViewport *viewport = &cache->canvas->viewport;
  if (ply_labels_meet(cache->labels, box))
    return TRUE;
  return viewport->is_zoomed &&
         (box.x < viewport->window.x || box.x + box.width > viewport->width ||
          ply_boxes_meet(box, cache->map));
}

/* A cell's value leaves room for an arrow above it. */
static PlyPoint place_number(const PlyCanvas *canvas, const PlyShape *shape) {
  PlyMove side = side_of(shape);
  PlyPoint shift = {0.27F * (float)ply_move_dx(side), 0.32F * (float)ply_move_dy(side)};
  if (shape->kind == PLY_SHAPE_VALUE && side == PLY_STAY)
    shift.y = shape->style & PLY_STYLE_STRONG || canvas->shapes[PLY_SHAPE_ARROW]->len == 0 ? 0.04F
                                                                                           : 0.24F;
  else if (shape->kind == PLY_SHAPE_VALUE)
    shift.x = 0.29F * (float)ply_move_dx(side);
  else if (shape->style & PLY_STYLE_ROUGH)
    shift = (PlyPoint){0.335F, -0.315F};
  return ply_canvas_point(canvas, floorf(shape->x) + 0.5F + shift.x,
                          floorf(shape->y) + 0.5F + shift.y);
}

static void add_number(GlyphCache *cache, const PlyShape *shape, const char *text) {
  PlyCanvas *canvas = cache->canvas;
  int cell = ply_canvas_cell(canvas, shape->x, shape->y);
  PlyMove side = side_of(shape);
  PlyPoint centre = place_number(canvas, shape);
  PlyBox rim;
  if (cell < 0 && ply_canvas_rim_box(canvas, shape, &rim))
    centre = (PlyPoint){(float)(rim.x + rim.width / 2), (float)(rim.y + rim.height / 2)};
  else if (cell < 0)
    return;
  double width = quick_width(cache, text);
  if (cell < 0) { /* the margin may be narrower than the number */
    centre.x = (float)CLAMP(centre.x, width / 2, canvas->viewport.width - width / 2);
    centre.y = (float)MIN(centre.y, canvas->viewport.height - cache->digit_height / 2 - 1);
  }
  /* What a badge or an edge leaves showing of a number would read as another number. */
  PlyBox box = ply_box_around(centre.x, centre.y, MAX(width, 1), cache->digit_height);
  if (is_cut(cache, box))
    return;
  guint32 background = shape->style & PLY_STYLE_ROUGH
                           ? ply_colour_pack(ply_palette_fill(canvas->pen.theme, shape->role))
                           : background_under(canvas, cell, side);
  guint32 colour = legible_colour(cache, shape->role, background);
  if (shape->style & PLY_STYLE_GHOST)
    colour = ply_colour_pack(ply_colour_mix(ply_colour_unpack(background),
                                            ply_colour_unpack(colour), ply_shape_opacity(shape)));
  if (width < 0) {
    ply_pen_set(&canvas->pen, text, cache->type);
    ply_colour_use(canvas->pen.cr, ply_colour_unpack(colour));
    ply_pen_show(&canvas->pen, centre.x, centre.y, 0.5, 0.5);
    return;
  }

  GArray *batch = batch_of(cache, colour);
  guint first = batch->len, length = (guint)strlen(text);
  g_array_set_size(batch, first + length);
  double x = centre.x - width / 2 - 0.25, y = centre.y + cache->digit_height / 2 - 0.25;
  for (guint i = 0; i < length; i++) {
    int c = (guchar)text[i];
    g_array_index(batch, cairo_glyph_t, first + i) = (cairo_glyph_t){cache->glyphs[c].index, x, y};
    x += cache->glyphs[c].advance;
  }
}

static void flush_batches(GlyphCache *cache) {
  cairo_t *cr = cache->canvas->pen.cr;
  for (guint i = 0; i < cache->batches->len; i++) {
    GlyphBatch *batch = &g_array_index(cache->batches, GlyphBatch, i);
    cairo_set_scaled_font(cr, scaled_font(cache));
    ply_colour_use(cr, ply_colour_unpack(batch->colour));
    ply_ink_glyphs(cr, (cairo_glyph_t *)(gpointer)batch->glyphs->data, (int)batch->glyphs->len);
    g_array_unref(batch->glyphs);
  }
}

static gboolean is_by_edge(const PlyShape *shape) {
  return shape->kind == PLY_SHAPE_VALUE ? shape->direction != PLY_STAY
                                        : (shape->style & PLY_STYLE_AIMED) != 0;
}

static void add_value(GlyphCache *cache, const PlyShape *shape) {
  char text[32];
  if (shape->style & PLY_STYLE_STRONG)
    g_snprintf(text, sizeof text, "%+g", shape->strength);
  else
    g_snprintf(text, sizeof text, "%.*f", cache->canvas->value_types[is_by_edge(shape)].decimals,
               shape->strength);
  add_number(cache, shape, text + (text[0] == '-' && !strpbrk(text, "123456789")));
}

static void draw_group(PlyCanvas *canvas, const GArray *labels, PlyShapeKind kind,
                       gboolean by_edge) {
  const GPtrArray *shapes = canvas->shapes[kind];
  gboolean are_values = kind == PLY_SHAPE_VALUE;
  double size = are_values ? canvas->value_types[by_edge].size : canvas->number_sizes[by_edge];
  if (size == 0 || shapes->len == 0)
    return;
  g_autoptr(GArray) batches = g_array_new(FALSE, FALSE, sizeof(GlyphBatch));
  GlyphCache cache = {.canvas = canvas, .labels = labels, .batches = batches};
  cache.map = ply_box_grow(ply_map_box(canvas->scene, &canvas->viewport), 3);
  load_font(&cache, size, are_values ? "−" : "-");
  for (guint i = 0; i < shapes->len; i++) {
    const PlyShape *shape = shapes->pdata[i];
    if (is_by_edge(shape) == by_edge && are_values)
      add_value(&cache, shape);
    else if (is_by_edge(shape) == by_edge)
      add_number(&cache, shape, shape->text);
  }
  flush_batches(&cache);
  g_clear_object(&cache.font);
}

void ply_canvas_draw_numbers(PlyCanvas *canvas, const GArray *labels) {
  for (int by_edge = FALSE; by_edge <= TRUE; by_edge++) {
    draw_group(canvas, labels, PLY_SHAPE_NUMBER, by_edge);
    draw_group(canvas, labels, PLY_SHAPE_VALUE, by_edge);
  }
}

/* The least side of a cell that holds this number, in type sizes. */
static double side_needed(const PlyShape *shape) {
  int length = 0;
  for (const char *c = shape->text; *c; c++)
    length += (*c & 0xc0) != 0x80;
  PlyMove side = side_of(shape);
  double across = DIGIT_WIDTH * length / (side == PLY_LEFT || side == PLY_RIGHT ? 0.44 : 0.9);
  return MAX(across, is_by_edge(shape) ? LEAST_STACKED_SIDE : 1.2);
}

double ply_numbers_cell_side(const PlyScene *scene, double size) {
  double side = 0;
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);
    if (shape->kind == PLY_SHAPE_NUMBER && shape->text)
      side = MAX(side, side_needed(shape));
  }
  return side * size;
}

/* As a later tint covers an earlier one, so does a later number. */
static void drop_covered(PlyCanvas *canvas) {
  GPtrArray *shapes = canvas->shapes[PLY_SHAPE_NUMBER];
  int columns = canvas->columns + 2, rows = canvas->rows + 2; /* with the rim */
  g_autofree guint8 *taken = g_new0(guint8, columns * rows);  /* the sides, by cell */
  guint first = shapes->len;
  for (guint i = shapes->len; i-- > 0;) {
    const PlyShape *shape = shapes->pdata[i];
    int x = (int)floorf(shape->x) - canvas->left + 1, y = (int)floorf(shape->y) - canvas->top + 1;
    if (!shape->text || x < 0 || y < 0 || x >= columns || y >= rows ||
        ply_moves_have(taken[y * columns + x], side_of(shape)))
      continue;
    taken[y * columns + x] |= PLY_MOVE_BIT(side_of(shape));
    shapes->pdata[--first] = (gpointer)shape;
  }
  g_ptr_array_remove_range(shapes, 0, first);
}

/* The numbers of a group all get the largest size at which the longest fits. */
static double size_for(const PlyCanvas *canvas, double side, double share, double usual) {
  double unit = canvas->viewport.unit;
  if (side == 0)
    return 0;
  double size = MIN(unit * MIN(1 / side, share), MAX(usual * canvas->type_size, 0.2 * unit));
  return MAX(size, canvas->viewport.least_number_size);
}

void ply_canvas_sift_numbers(PlyCanvas *canvas) {
  GPtrArray *shapes = canvas->shapes[PLY_SHAPE_NUMBER];
  if (shapes->len == 0)
    return;
  drop_covered(canvas);
  double room = canvas->viewport.unit / canvas->viewport.least_number_size, sides[2] = {0};
  guint kept = 0;
  for (guint i = 0; i < shapes->len; i++) {
    const PlyShape *shape = shapes->pdata[i];
    double side = side_needed(shape);
    if (side > room) {
      canvas->illegible |= PLY_LAYER_BIT(shape->layer);
      continue;
    }
    sides[is_by_edge(shape)] = MAX(sides[is_by_edge(shape)], side);
    shapes->pdata[kept++] = (gpointer)shape;
    if (!is_by_edge(shape))
      ply_canvas_mark_borne(canvas, shape, PLY_BEARS_NUMBER);
  }
  g_ptr_array_set_size(shapes, (int)kept);
  canvas->number_sizes[FALSE] = size_for(canvas, sides[FALSE], sides[TRUE] > 0 ? 0.38 : 0.62, 0.95);
  canvas->number_sizes[TRUE] = size_for(canvas, sides[TRUE], 0.28, 0.8);
}
