/* The values that a plot's height stands for. */
#pragma once

#include "base/base.h"

/* Both are NAN while it holds nothing. */
typedef struct {
  double least, most;
} PlyPlotRange;

/* Widens it to hold every finite one of `values`. */
void ply_plot_range_add(PlyPlotRange *range, const double *values, guint count);

/* The same for one player's values, in the order of play, without those that dwarf the rest. */
void ply_plot_range_add_usual(PlyPlotRange *range, const double *values, guint count);

/* Outwards, to numbers that are short to write. */
PlyPlotRange ply_plot_range_round(PlyPlotRange range);
