/* Every mark of a picture is made here, so that a picture can also be had as a list of its marks.
 * Until a context is diverted, each function is the one of cairo that it is named after. */
#pragma once

#include <pango/pangocairo.h>

/* The mark is the context's path, with its source and its clip, and its line if it is a stroke. */
typedef void (*PlyMarkFunc)(cairo_t *cr, gboolean is_stroke, gpointer data);

/* From now on nothing is painted, and `take` gets each mark. A letter is a mark of its own. */
void ply_ink_divert(cairo_t *cr, PlyMarkFunc take, gpointer data);
gboolean ply_ink_is_diverted(cairo_t *cr);

void ply_ink_fill(cairo_t *cr);
void ply_ink_fill_preserve(cairo_t *cr);
void ply_ink_stroke(cairo_t *cr);
void ply_ink_stroke_preserve(cairo_t *cr);
void ply_ink_glyphs(cairo_t *cr, const cairo_glyph_t *glyphs, int n_glyphs);
void ply_ink_layout(cairo_t *cr, PangoLayout *layout);
