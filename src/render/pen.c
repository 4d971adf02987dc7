#include "render/pen.h"

PlyPen ply_pen_new(cairo_t *cr, const PlyLook *look) {
  PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());

  /* Unhinted widths, so that a text measured once fits at any resolution. */
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(context, FALSE);

  PlyPen pen = {cr, look->theme, ply_look_scale(look), pango_layout_new(context),
                pango_font_description_new()};
  pango_font_description_set_family(pen.font, look->font ? look->font : "Sans");
  g_object_unref(context);
  return pen;
}

void ply_pen_clear(PlyPen *pen) {
  g_clear_object(&pen->layout);
  g_clear_pointer(&pen->font, pango_font_description_free);
}

static PlyBox text_box(const PlyPen *pen) {
  PangoRectangle extents;
  pango_layout_get_extents(pen->layout, NULL, &extents);
  return (PlyBox){pango_units_to_double(extents.x), pango_units_to_double(extents.y),
                  pango_units_to_double(extents.width), pango_units_to_double(extents.height)};
}

PlyBox ply_pen_set(PlyPen *pen, const char *text, PlyTextStyle type) {
  /* Half-pixel steps keep a window that is being resized from loading a font at every frame. */
  double size = CLAMP(floor(type.size * 2) / 2, 1, 1000);
  pango_font_description_set_absolute_size(pen->font, size * PANGO_SCALE);
  pango_font_description_set_weight(pen->font, type.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);

  PangoLayout *layout = pen->layout;
  gboolean has_room = type.room > 0;
  pango_layout_set_font_description(layout, pen->font);
  pango_layout_set_width(layout, has_room ? pango_units_from_double(type.room) : -1);
  pango_layout_set_height(layout, -MAX(type.max_lines, 1));
  pango_layout_set_ellipsize(layout, has_room && type.max_lines >= 0 ? PANGO_ELLIPSIZE_END
                                                                     : PANGO_ELLIPSIZE_NONE);
  pango_layout_set_wrap(layout, type.keeps_words ? PANGO_WRAP_WORD : PANGO_WRAP_WORD_CHAR);
  pango_layout_set_single_paragraph_mode(layout, type.max_lines == 0);
  pango_layout_set_alignment(layout, type.alignment);

  g_autofree char *valid = g_utf8_make_valid(text, -1);
  pango_layout_set_text(layout, valid, -1);
  PlyBox box = text_box(pen);
  return (PlyBox){0, 0, box.width, box.height};
}

void ply_pen_show(PlyPen *pen, double x, double y, double x_share, double y_share) {
  PlyBox box = text_box(pen);
  cairo_move_to(pen->cr, x - box.x - box.width * x_share, y - box.y - box.height * y_share);
  ply_ink_layout(pen->cr, pen->layout);
  cairo_new_path(pen->cr);
}

void ply_pen_use_tone(const PlyPen *pen, PlyTone tone) {
  ply_colour_use(pen->cr, ply_palette_tone(pen->theme, tone));
}

void ply_pen_use_fill(const PlyPen *pen, PlyRole role) {
  ply_colour_use(pen->cr, ply_palette_fill(pen->theme, role));
}

void ply_pen_use_text(const PlyPen *pen, PlyRole role) {
  ply_colour_use(pen->cr, ply_palette_text(pen->theme, role));
}

void ply_drawing_begin(cairo_t *cr, double width, double height) {
  cairo_save(cr);
  cairo_new_path(cr);
  ply_path_clip(cr, (PlyBox){0, 0, width, height});
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
}

gboolean ply_surface_is_vector(cairo_t *cr) {
  cairo_surface_type_t type = cairo_surface_get_type(cairo_get_target(cr));
  return type == CAIRO_SURFACE_TYPE_PDF || type == CAIRO_SURFACE_TYPE_SVG ||
         type == CAIRO_SURFACE_TYPE_PS || ply_ink_is_diverted(cr);
}

void ply_path_stroke(cairo_t *cr, double width) {
  cairo_set_line_width(cr, width);
  ply_ink_stroke(cr);
}

void ply_path_stroke_dashed(cairo_t *cr, double width, const double *dashes, int n_dashes) {
  cairo_set_dash(cr, dashes, n_dashes, 0);
  ply_path_stroke(cr, width);
  cairo_set_dash(cr, NULL, 0, 0);
}

void ply_path_rounded(cairo_t *cr, PlyBox box, double radius) {
  double r = MAX(0, MIN(radius, MIN(box.width, box.height) / 2));
  double left = box.x + r, right = box.x + box.width - r;
  double top = box.y + r, bottom = box.y + box.height - r;
  cairo_new_sub_path(cr);
  cairo_arc(cr, right, top, r, -G_PI_2, 0);
  cairo_arc(cr, right, bottom, r, 0, G_PI_2);
  cairo_arc(cr, left, bottom, r, G_PI_2, G_PI);
  cairo_arc(cr, left, top, r, G_PI, 3 * G_PI_2);
  cairo_close_path(cr);
}

void ply_path_circle(cairo_t *cr, double x, double y, double radius) {
  cairo_new_sub_path(cr);
  cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
  cairo_close_path(cr);
}

void ply_path_line(cairo_t *cr, double x1, double y1, double x2, double y2) {
  cairo_move_to(cr, x1, y1);
  cairo_line_to(cr, x2, y2);
}

double ply_round_step(double least) {
  double power = pow(10, floor(log10(least))), digit = least / power;
  return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}
