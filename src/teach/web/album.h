/* The pictures of a web page, which share all that they have in common.
 *
 * The renderer draws each one, and every mark that it makes is taken apart: a paint, an outline and
 * a place. All cells then share one outline, and so do all sevens. The marks are cut into runs at
 * places that depend on the marks alone, so a change to one cell makes one new run and leaves the
 * others as they were. A picture is a list of runs. Each of these is stored once, in its pool. */
#pragma once

#include "render/palette.h"
#include "teach/web/pool.h"

/* In the order in which the script expects them. Lengths are in sixteenths of a pixel. */
typedef enum {
  PLY_POOL_PAINTS,   /* SVG, with “@” in place of a path's data */
  PLY_POOL_OUTLINES, /* a cairo_path_data_type_t and its points, from the last point; and so on */
  PLY_POOL_RUNS,     /* a paint, an outline, and its x and y from those of the last; and so on */
  PLY_POOL_PICTURES, /* the width and height in pixels, and runs; for a second theme, −1 and runs */
  PLY_POOL_RECORDS, /* ticks and replays, which name pictures */
  PLY_N_POOLS,
} PlyWebPoolKind;

typedef struct {
  PlyWebPool *pools[PLY_N_POOLS];
  PlyTheme themes[2];
  int n_themes;
} PlyAlbum;

/* With no theme, each picture is drawn both light and dark. */
void ply_album_init(PlyAlbum *album, const PlyTheme *theme);
void ply_album_clear(PlyAlbum *album);

typedef void (*PlyAlbumDrawFunc)(cairo_t *cr, PlyTheme theme, gpointer data);

/* Returns the picture's index. */
guint ply_album_add(PlyAlbum *album, int width, int height, PlyAlbumDrawFunc draw, gpointer data);

/* What its pools take in a page so far. */
gsize ply_album_size(const PlyAlbum *album);
