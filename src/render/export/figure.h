/* A board, a tree or a chart with its title and caption: one page of a PDF, or a frame of a GIF. */
#pragma once

#include "render/board/board.h"
#include "render/chart.h"
#include "render/tree/picture.h"

#define PLY_MIN_FIGURE_SIDE 64
#define PLY_MAX_FIGURE_SIDE 8192

/* It borrows all that it points to. Set one of `scene`, `diagram` and `chart`. */
typedef struct {
  PlyLook look;
  const char *title, *caption; /* plain text; either may be NULL */
  int width, height;           /* in pixels or points; 0 for whatever suits */

  const PlyScene *scene;
  const PlyLayerToggles *toggles;
  PlyBoardCamera camera;
  gboolean no_legend;

  const PlyDiagram *diagram; /* as it is folded */
  const PlyChart *chart;
} PlyFigure;

void ply_figure_size(const PlyFigure *figure, int *width, int *height);

/* Paints the background too. */
void ply_figure_draw(cairo_t *cr, const PlyFigure *figure, double width, double height);

/* Says what a figure leaves out, or NULL if nothing. The figure says so too. */
char *ply_figure_notice(const PlyFigure *figure);

/* The heights of the words above and below the picture. A series of pages is drawn with the
 * largest of each, so that the picture keeps still. */
typedef struct {
  double heading, footer;
} PlyFigureInsets;

PlyFigureInsets ply_figure_insets(const PlyFigure *figure, double width);
void ply_figure_draw_inset(cairo_t *cr, const PlyFigure *figure, double width, double height,
                           PlyFigureInsets insets);
