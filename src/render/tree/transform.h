/* From the best line's rows and levels to pixels. */
#pragma once

#include "render/tree/camera.h"
#include "render/tree/slots.h"

typedef struct {
  double x, y;       /* the pixels of the diagram's left edge, and of row 0 */
  double scale;      /* pixels to a unit */
  double row_height; /* in pixels */
  PlyBox view;       /* the picture, less the header */
} PlyTransform;

PlyTransform ply_transform_of(const PlyCamera *camera, const PlyDiagram *diagram);

/* The pill that a node has on that level and row. */
PlyBox ply_transform_box(const PlyTransform *transform, guint level, double row);

static inline double ply_transform_y(const PlyTransform *transform, double row) {
  return transform->y + row * transform->row_height;
}

static inline double ply_transform_row(const PlyTransform *transform, double y) {
  return (y - transform->y) / transform->row_height;
}

/* Where the edges into a level turn. */
static inline double ply_transform_elbow(const PlyTransform *transform, guint level) {
  return ply_transform_box(transform, level, 0).x - 9 * transform->scale;
}

/* Whether any of a level, from the edges into it to the notes after it, is in view. */
gboolean ply_transform_sees_level(const PlyTransform *transform, guint level);

/* As in a PlyFormClass. */
PlyBox ply_best_line_extent(const PlyDiagram *diagram, const PlyCamera *camera);
gboolean ply_best_line_locate(const PlyDiagram *diagram, const PlyCamera *camera, guint32 slot,
                              PlyBox *box);
PlyTreeHit ply_best_line_hit(const PlyDiagram *diagram, const PlyCamera *camera, double x,
                             double y);
