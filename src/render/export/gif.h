/* An animated GIF, made of cairo's images. */
#pragma once

#include "base/base.h"

#include <cairo.h>

typedef struct PlyGif PlyGif;

/* It is appended to `out`. NULL if the encoder cannot start. */
PlyGif *ply_gif_new(int width, int height, gboolean is_animated, GByteArray *out);
gboolean ply_gif_add(PlyGif *gif, cairo_surface_t *image, guint delay_ms);
/* Ends the file and frees the writer. */
gboolean ply_gif_finish(PlyGif *gif);
