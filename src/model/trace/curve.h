/* A learning curve: one number for each layer of a trace. */
#pragma once

#include "base/base.h"

typedef struct {
  double value;
  guint step; /* the first at which it is known */
} PlyCurvePoint;

typedef struct {
  const char *layer_name, *name; /* translated: "Sweep", "Largest change" */
  GArray *points;                /* PlyCurvePoint, from layer 1 on */
} PlyCurve;

static inline PlyCurvePoint ply_curve_point(const PlyCurve *curve, guint index) {
  return g_array_index(curve->points, PlyCurvePoint, index);
}

/* How many of its points are known at `step`. */
static inline guint ply_curve_count_at(const PlyCurve *curve, guint step) {
  guint count = curve->points->len;
  while (count > 0 && ply_curve_point(curve, count - 1).step > step)
    count--;
  return count;
}
