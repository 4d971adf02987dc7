/* One named value along a recording, with its events. It is worked out a slice at a time, and
 * thinned as the recording grows, so its size has a bound. */
#pragma once

#include "document/condition/condition.h"

#define PLY_MAX_PLOT_SAMPLES 2048

typedef struct {
  guint32 tick;
  double value; /* NAN where it is unknown */
  /* Those since the sample before. An event's tick is exact until the plot is thinned. */
  PlyEvents events;
} PlySample;

typedef struct {
  char *name;
  PlyNeeds needs;
  int seat;
  guint32 stride; /* ticks from one sample to the next; the last may come sooner */
  GArray *samples;
} PlyPlot;

PlyPlot *ply_plot_new(const PlyName *name, int seat);
PlyPlot *ply_plot_copy(const PlyPlot *plot);
void ply_plot_free(PlyPlot *plot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyPlot, ply_plot_free)

gboolean ply_plot_is_whole(const PlyPlot *plot, const PlyTimeline *timeline);

/* Goes on for a few hundredths of a second. It never calls a bot. */
void ply_plot_extend(PlyPlot *plot, const PlyTimeline *timeline, GCancellable *cancellable);
