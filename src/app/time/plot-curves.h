/* Draws a plot: its scale, and for each player a curve that bears its events. */
#pragma once

#include "render/pen.h"
#include "session/plot.h"

typedef struct {
  PlyBox box; /* the plot's range fills its height, and the scale is written to its left */
  guint32 first_tick, n_ticks;
} PlyPlotFrame;

static inline double ply_plot_frame_x(const PlyPlotFrame *frame, guint32 tick) {
  return frame->box.x + frame->box.width * (tick - frame->first_tick) / frame->n_ticks;
}

/* The curve of the `watched` seat is the boldest. */
void ply_plot_draw(PlyPen *pen, const PlyPlot *plot, const PlyPlotFrame *frame, const PlyGame *game,
                   int watched);
