/* An animated GIF, made of cairo's images. */
#pragma once

#include "base/base.h"

#include <cairo.h>

typedef struct PlyFilm PlyFilm;

/* It is appended to `out`. NULL if the encoder cannot start. */
PlyFilm *ply_film_new(int width, int height, gboolean is_animated, GByteArray *out);
gboolean ply_film_add(PlyFilm *film, cairo_surface_t *image, guint delay_ms);
/* Ends the file and frees the film. */
gboolean ply_film_finish(PlyFilm *film);
