/* The transform from a diagram's rows and levels to pixels. */
#pragma once

#include "render/pen.h"
#include "render/tree/diagram.h"
#include "render/tree/slots.h"

/* At a zoom of 1. */
#define PLY_ROW_HEIGHT 29.0
#define PLY_COLUMN_WIDTH 102.0

typedef struct {
  double x, y;   /* the pixels of the diagram's left edge, and of row 0 */
  double sx, sy; /* pixels to a unit */
  PlyBox view;   /* the picture, less the header */
} PlyTransform;

PlyTransform ply_transform_of(const PlyCamera *camera, const PlyDiagram *diagram);
PlyTransform ply_transform_of_overview(const PlyDiagram *diagram, double width, double height);
/* The pill that a node has on that level and row. */
PlyBox ply_transform_box(const PlyTransform *transform, guint level, double row);
/* The part of an overview that the camera sees. */
PlyBox ply_transform_frame(const PlyTransform *overview, const PlyTransform *transform);

static inline double ply_transform_y(const PlyTransform *transform, double row) {
  return transform->y + row * PLY_ROW_HEIGHT * transform->sy;
}

static inline double ply_transform_row(const PlyTransform *transform, double y) {
  return (y - transform->y) / (PLY_ROW_HEIGHT * transform->sy);
}

/* Where the edges into a level turn. */
static inline double ply_transform_elbow(const PlyTransform *transform, guint level) {
  return ply_transform_box(transform, level, 0).x - 9 * transform->sx;
}

/* Whether any of a level, from the edges into it to the notes after it, is in view. */
static inline gboolean ply_transform_sees_level(const PlyTransform *transform, guint level) {
  double x = ply_transform_box(transform, level, 0).x, column = PLY_COLUMN_WIDTH * transform->sx;
  return x - column < transform->view.width && x + (PLY_MAX_NOTE_COLUMNS + 1) * column > 0;
}
