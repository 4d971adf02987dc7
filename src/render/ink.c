#include "render/ink.h"

typedef struct {
  PlyMarkFunc take;
  gpointer data;
} Diversion;

static const cairo_user_data_key_t diversion_key;

void ply_ink_divert(cairo_t *cr, PlyMarkFunc take, gpointer data) {
  Diversion diversion = {take, data};
  cairo_set_user_data(cr, &diversion_key, g_memdup2(&diversion, sizeof diversion), g_free);
}

gboolean ply_ink_is_diverted(cairo_t *cr) {
  return cairo_get_user_data(cr, &diversion_key) != NULL;
}

static void mark(cairo_t *cr, gboolean is_stroke) {
  const Diversion *diversion = cairo_get_user_data(cr, &diversion_key);
  if (diversion)
    diversion->take(cr, is_stroke, diversion->data);
  else if (is_stroke)
    cairo_stroke_preserve(cr);
  else
    cairo_fill_preserve(cr);
}

void ply_ink_fill(cairo_t *cr) {
  mark(cr, FALSE);
  cairo_new_path(cr);
}

void ply_ink_fill_preserve(cairo_t *cr) {
  mark(cr, FALSE);
}

void ply_ink_stroke(cairo_t *cr) {
  mark(cr, TRUE);
  cairo_new_path(cr);
}

void ply_ink_stroke_preserve(cairo_t *cr) {
  mark(cr, TRUE);
}

void ply_ink_glyphs(cairo_t *cr, const cairo_glyph_t *glyphs, int n_glyphs) {
  if (!ply_ink_is_diverted(cr)) {
    cairo_show_glyphs(cr, glyphs, n_glyphs);
    return;
  }
  for (int i = 0; i < n_glyphs; i++) {
    cairo_new_path(cr);
    cairo_glyph_path(cr, &glyphs[i], 1);
    ply_ink_fill(cr);
  }
}

/* cairo_set_scaled_font() would keep the font's own transformation, and ignore a rotation. */
static void use_font(cairo_t *cr, cairo_scaled_font_t *font) {
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_matrix_t matrix;
  cairo_scaled_font_get_font_options(font, options);
  cairo_scaled_font_get_font_matrix(font, &matrix);
  cairo_set_font_face(cr, cairo_scaled_font_get_font_face(font));
  cairo_set_font_matrix(cr, &matrix);
  cairo_set_font_options(cr, options);
  cairo_font_options_destroy(options);
}

static void mark_run(cairo_t *cr, const PangoGlyphItem *run, double x, double y) {
  cairo_scaled_font_t *font =
      pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(run->item->analysis.font));
  if (!font)
    return;
  use_font(cr, font);
  for (int i = 0; i < run->glyphs->num_glyphs; i++) {
    const PangoGlyphInfo *info = &run->glyphs->glyphs[i];
    cairo_glyph_t glyph = {info->glyph, x + pango_units_to_double(info->geometry.x_offset),
                           y + pango_units_to_double(info->geometry.y_offset)};
    if (info->glyph != PANGO_GLYPH_EMPTY && !(info->glyph & PANGO_GLYPH_UNKNOWN_FLAG))
      ply_ink_glyphs(cr, &glyph, 1);
    x += pango_units_to_double(info->geometry.width);
  }
}

void ply_ink_layout(cairo_t *cr, PangoLayout *layout) {
  if (!ply_ink_is_diverted(cr)) {
    pango_cairo_show_layout(cr, layout);
    return;
  }
  double x, y;
  cairo_get_current_point(cr, &x, &y);
  PangoLayoutIter *iter = pango_layout_get_iter(layout);
  do {
    const PangoGlyphItem *run = pango_layout_iter_get_run_readonly(iter);
    PangoRectangle box;
    pango_layout_iter_get_run_extents(iter, NULL, &box);
    if (run)
      mark_run(cr, run, x + pango_units_to_double(box.x),
               y + pango_units_to_double(pango_layout_iter_get_baseline(iter)));
  } while (pango_layout_iter_next_run(iter));
  pango_layout_iter_free(iter);
}
