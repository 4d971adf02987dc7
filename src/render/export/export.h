/* Figures as files. A file is replaced whole, or not at all. */
#pragma once

#include "render/export/figure.h"

typedef enum {
  PLY_EXPORT_PNG,
  PLY_EXPORT_SVG,
  PLY_EXPORT_PDF,
  PLY_EXPORT_GIF,
  PLY_EXPORT_DOT, /* Graphviz, for a tree */
} PlyExportFormat;

#define PLY_MAX_EXPORT_PAGES 2000

/* By the extension of `path`, in any letter case. */
gboolean ply_export_format_of(const char *path, PlyExportFormat *format, GError **error);

/* A PNG whose size was left to us has two pixels to each of the figure's, to stay sharp. */
GBytes *ply_export_bytes(const PlyFigure *figure, PlyExportFormat format, GError **error);
gboolean ply_export_file(const PlyFigure *figure, const char *path, GError **error);

/* Fills in `figure`, which starts zeroed. What it points to must last until the next call, or
 * until the export returns. The pages are asked for in order, twice: to measure, then to draw. */
typedef gboolean (*PlyPageFunc)(guint page, PlyFigure *figure, gpointer data, GError **error);

/* All pages have the size of the largest, and the board keeps still across them. */
typedef struct {
  guint n_pages;
  PlyPageFunc get_page;
  gpointer data;
  guint delay_ms; /* between the frames of a GIF; 0 for the usual */
} PlyPages;

/* A PDF of several pages, or an animated GIF. */
GBytes *ply_export_pages_bytes(const PlyPages *pages, PlyExportFormat format,
                               GCancellable *cancellable, GError **error);
gboolean ply_export_pages_file(const PlyPages *pages, const char *path, GCancellable *cancellable,
                               GError **error);
