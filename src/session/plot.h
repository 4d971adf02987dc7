/* One named value along a recording, for some of its players, with their events. It is worked out
 * a slice at a time, and thinned as the recording grows, so its size has a bound. */
#pragma once

#include "document/condition/condition.h"
#include "lab/blame/forecast.h"
#include "session/plot-range.h"

#define PLY_MAX_PLOT_SAMPLES 2048

/* The milliseconds that a move takes: a bot's as recorded, an agent's as it decides again,
 * unwatched. It differs from run to run, so no condition may name it. */
#define PLY_MOVE_TIME "move time"

/* What a review has found. Its values come from ply_plot_read_forecast(). */
#define PLY_EXPECTED_POINTS "expected points"

typedef struct {
  guint32 tick;
  double values[PLY_MAX_PLAYERS]; /* NAN where it is unknown */
  /* Those since the sample before. An event's tick is exact until the plot is thinned. */
  PlyEvents events[PLY_MAX_PLAYERS];
} PlySample;

typedef struct {
  char *name;
  PlyNeeds needs;
  guint seats;    /* as bits */
  guint32 stride; /* ticks from one sample to the next; the last may come sooner */
  GArray *samples;
  PlyPlotRange range; /* a win's score, or a rare slow move, lies outside it */
} PlyPlot;

PlyPlot *ply_plot_new(const PlyName *name, guint seats);
PlyPlot *ply_plot_copy(const PlyPlot *plot);
void ply_plot_free(PlyPlot *plot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyPlot, ply_plot_free)

static inline gboolean ply_plot_has_seat(const PlyPlot *plot, int seat) {
  return (plot->seats >> seat & 1) != 0;
}

static inline gboolean ply_plot_is_of_points(const PlyPlot *plot) {
  return g_str_equal(plot->name, PLY_EXPECTED_POINTS);
}

/* No estimate reaches either end of the scale. */
static inline gboolean ply_points_are_proven(double points) {
  return points == 0 || points == 1;
}

/* "≈ 62%" for an estimate, and "0%" for what is proven. */
char *ply_points_describe(double points);

gboolean ply_plot_is_whole(const PlyPlot *plot, const PlyTimeline *timeline);

/* Goes on for a few hundredths of a second. It never calls a bot. */
void ply_plot_extend(PlyPlot *plot, const PlyTimeline *timeline, GCancellable *cancellable);

/* Gives the samples so far their expected points. It is quick enough for the main thread. */
void ply_plot_read_forecast(PlyPlot *plot, PlyForecast *forecast);

/* The last sample at or before `tick`. NULL if the plot does not reach that far. */
const PlySample *ply_plot_find(const PlyPlot *plot, guint32 tick);

/* What a bot took over a turn, in milliseconds; NAN if its output does not say. */
double ply_turn_time(const PlyTurn *turn);

/* A value for people, with its unit; and the same in a few characters, for the scale. */
char *ply_plot_format(const PlyPlot *plot, double value);
char *ply_plot_format_short(const PlyPlot *plot, double value);
