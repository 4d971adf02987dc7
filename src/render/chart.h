/* A line chart with intervals. Series differ in marker and dash as well as in colour. */
#pragma once

#include "model/trace/curve.h"
#include "render/palette.h"

typedef struct {
  double x, y;      /* a point whose `y` is NAN leaves a gap */
  double low, high; /* its interval; there is none unless low < high */
} PlyChartPoint;

typedef struct PlyChart PlyChart;

/* Either title may be NULL. All text is copied, and is never markup. */
PlyChart *ply_chart_new(const char *x_title, const char *y_title);
void ply_chart_free(PlyChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyChart, ply_chart_free)

/* Shows values from 0 to 1 as 0% to 100%. Otherwise the axis fits the values. */
void ply_chart_set_percent(PlyChart *chart, gboolean percent);

/* Gives the `x` that stands for this name, which is added if it is new. A chart with no
 * categories has a numeric axis. */
double ply_chart_category(PlyChart *chart, const char *name);

/* Returns its index. One whose name is NULL stays out of the legend. */
guint ply_chart_add_series(PlyChart *chart, const char *name);
/* In place of the colour that its index gives it. */
void ply_chart_set_role(PlyChart *chart, guint series, PlyRole role);
/* Points are joined from left to right, in whatever order they were added. */
void ply_chart_add_point(PlyChart *chart, guint series, PlyChartPoint point);

/* Makes it a contest of player 1, above zero, against player 2, below. Intervals become one band in
 * their colours. The axis fits the later points, and the others run off it, as infinite ones do. */
void ply_chart_set_contest(PlyChart *chart, const char *above, const char *below);

/* Adds a part to a bar above the plot. */
void ply_chart_add_share(PlyChart *chart, const char *label, double amount, PlyRole role);

/* A trace's curve as far as `step`, with a ring on the newest point while more are to come. The
 * axes are those of the whole curve, so they keep still from step to step. A long one has a
 * logarithmic axis of layers. */
PlyChart *ply_chart_of_curve(const PlyCurve *curve, guint step);

typedef struct {
  guint series, index; /* `index` counts the series' points in the order they were added */
  PlyChartPoint point;
} PlyChartHit;

/* Does not paint the background. `marked` may be NULL. */
void ply_chart_draw(cairo_t *cr, const PlyChart *chart, const PlyLook *look, double width,
                    double height, const PlyChartHit *marked);

/* Finds the point at or near a pixel; if `y` is NAN, the nearest across, at any height. */
gboolean ply_chart_point_at(const PlyChart *chart, const PlyLook *look, double width, double height,
                            double x, double y, PlyChartHit *hit);

/* Counts the points of the first series, then of the next. FALSE past the last. */
gboolean ply_chart_nth_point(const PlyChart *chart, guint number, PlyChartHit *hit);
