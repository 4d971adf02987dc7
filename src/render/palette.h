/* What roles look like. The players and the regions stay apart under colour blindness. */
#pragma once

#include "model/scene.h"

#include <cairo.h>

typedef enum {
  PLY_THEME_LIGHT,
  PLY_THEME_DARK,
  PLY_THEME_CONTRAST_LIGHT,
  PLY_THEME_CONTRAST_DARK,
  PLY_THEME_PRINT, /* greys and patterns */
  PLY_N_THEMES,
} PlyTheme;

#define PLY_PRESENTATION_SCALE 1.6

/* All zeros is the light theme at the usual size. */
typedef struct {
  PlyTheme theme;
  const char *font; /* a family, borrowed; NULL for the default */
  double scale;     /* of type and lines; 0 means 1 */
} PlyLook;

typedef struct {
  double red, green, blue;
} PlyColour;

/* The colours that belong to no role. */
typedef enum {
  PLY_TONE_PAPER, /* behind everything */
  PLY_TONE_BOARD, /* a free cell, a court */
  PLY_TONE_RULE,  /* edges and axes */
  PLY_TONE_MUTED, /* secondary text */
  PLY_N_TONES,
} PlyTone;

static inline double ply_look_scale(const PlyLook *look) {
  return look->scale > 0 ? look->scale : 1;
}

PlyTheme ply_theme_for(gboolean dark, gboolean high_contrast);

/* Whether patterns back up the colours of players and regions. */
static inline gboolean ply_theme_has_patterns(PlyTheme theme) {
  return theme != PLY_THEME_LIGHT && theme != PLY_THEME_DARK;
}

/* Reads "light", "dark", "contrast-light", "contrast-dark" or "print". */
gboolean ply_theme_parse(const char *name, PlyTheme *theme, GError **error);

PlyColour ply_palette_fill(PlyTheme theme, PlyRole role);
/* For text in the role's colour, on paper or on the board. */
PlyColour ply_palette_text(PlyTheme theme, PlyRole role);
/* For text on the role's fill. */
PlyColour ply_palette_on(PlyTheme theme, PlyRole role);
/* A cell shaded with the role. `strength` is as in a PlyShape. */
PlyColour ply_palette_tint(PlyTheme theme, PlyRole role, double strength);
/* A cell shaded on a scale from −1, through the empty board at 0, to 1. */
PlyColour ply_palette_diverge(PlyTheme theme, double share);
PlyColour ply_palette_tone(PlyTheme theme, PlyTone tone);

PlyColour ply_colour_mix(PlyColour from, PlyColour to, double share);
/* The WCAG ratio, from 1 to 21. */
double ply_colour_contrast(PlyColour first, PlyColour second);
/* 0xRRGGBB. */
guint32 ply_colour_pack(PlyColour colour);
PlyColour ply_colour_unpack(guint32 rgb);
/* White where it can be read on `ground`, or else black. */
PlyColour ply_colour_on(PlyColour ground);

static inline void ply_colour_use(cairo_t *cr, PlyColour colour) {
  cairo_set_source_rgb(cr, colour.red, colour.green, colour.blue);
}

static inline void ply_colour_use_faint(cairo_t *cr, PlyColour colour, double opacity) {
  cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, opacity);
}
