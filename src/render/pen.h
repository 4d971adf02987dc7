/* The text and the small outlines that boards, trees, charts and figures share. */
#pragma once

#include "render/ink.h"
#include "render/palette.h"

#include <math.h>

typedef cairo_rectangle_t PlyBox;

typedef struct {
  cairo_t *cr; /* NULL in a pen that only measures */
  PlyTheme theme;
  double scale;
  PangoLayout *layout;
  PangoFontDescription *font;
} PlyPen;

PlyPen ply_pen_new(cairo_t *cr, const PlyLook *look);
void ply_pen_clear(PlyPen *pen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyPen, ply_pen_clear)

typedef struct {
  double size; /* in pixels */
  gboolean bold;
  double room;          /* the width past which it wraps; 0 for no limit */
  int max_lines;        /* past which it ends in an ellipsis; 0 for one line, -1 for no limit */
  gboolean keeps_words; /* a word that is wider than `room` sticks out rather than break */
  PangoAlignment alignment;
} PlyTextStyle;

/* Lays a text out, and gives its size, which is the same on every surface. */
PlyBox ply_pen_set(PlyPen *pen, const char *text, PlyTextStyle type);
/* Draws that text in the current source. The shares say which point of it lies on x,y: 0 is its
 * left or top, and 1 its right or bottom. */
void ply_pen_show(PlyPen *pen, double x, double y, double x_share, double y_share);

void ply_pen_use_tone(const PlyPen *pen, PlyTone tone);
void ply_pen_use_fill(const PlyPen *pen, PlyRole role);
void ply_pen_use_text(const PlyPen *pen, PlyRole role);

/* Saves the state, clips to the picture and rounds line ends. End with cairo_restore(). */
void ply_drawing_begin(cairo_t *cr, double width, double height);

gboolean ply_surface_is_vector(cairo_t *cr);

/* These stroke the current path. `dashes` are as in cairo_set_dash(); with none, it is solid. */
void ply_path_stroke(cairo_t *cr, double width);
void ply_path_stroke_dashed(cairo_t *cr, double width, const double *dashes, int n_dashes);

void ply_path_rounded(cairo_t *cr, PlyBox box, double radius);
void ply_path_circle(cairo_t *cr, double x, double y, double radius);
void ply_path_line(cairo_t *cr, double x1, double y1, double x2, double y2);

static inline void ply_path_clip(cairo_t *cr, PlyBox box) {
  cairo_rectangle(cr, box.x, box.y, box.width, box.height);
  cairo_clip(cr);
}

static inline PlyBox ply_box_around(double x, double y, double width, double height) {
  return (PlyBox){x - width / 2, y - height / 2, width, height};
}

static inline PlyBox ply_box_grow(PlyBox box, double margin) {
  return (PlyBox){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

static inline gboolean ply_box_holds(PlyBox box, double x, double y) {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

static inline gboolean ply_boxes_meet(PlyBox a, PlyBox b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/* The least of 1, 2, 5, 10, 20… (or 0.1, 0.2…) that is `least` or more. */
double ply_round_step(double least);
