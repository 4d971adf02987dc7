#include "render/tree/camera.h"

#define PILL_WIDTH 62.0
#define PILL_HEIGHT 22.0
#define HEADER_HEIGHT 24.0
#define ROOT_X 20.0
#define FIRST_PILL_X 54.0
#define PADDING 8.0
#define MAX_ZOOM 3.0

static double diagram_width(const PlyDiagram *diagram) {
  return FIRST_PILL_X + (diagram->n_columns - 1) * PLY_COLUMN_WIDTH;
}

static double diagram_height(const PlyDiagram *diagram) {
  return (diagram->bottom - diagram->top + 1) * PLY_ROW_HEIGHT;
}

static PlyBox view_of(const PlyCamera *camera) {
  double header = round(HEADER_HEIGHT * ply_look_scale(&camera->look));
  return (PlyBox){0, header, MAX(camera->width, 1), MAX(camera->height - header, 1)};
}

static double fitting_width(const PlyCamera *camera, const PlyDiagram *diagram) {
  return MIN(view_of(camera).width / (diagram_width(diagram) * ply_look_scale(&camera->look)), 1);
}

static double fitting_zoom(const PlyCamera *camera, const PlyDiagram *diagram) {
  double room = MAX(view_of(camera).height - 2 * PADDING, 1);
  return MIN(fitting_width(camera, diagram),
             room / (diagram_height(diagram) * ply_look_scale(&camera->look)));
}

/* Columns shrink with the rows only until they all fit. */
PlyTransform ply_transform_of(const PlyCamera *camera, const PlyDiagram *diagram) {
  double scale = ply_look_scale(&camera->look), zoom = camera->zoom > 0 ? camera->zoom : 1;
  return (PlyTransform){camera->x, camera->y, scale * MAX(zoom, fitting_width(camera, diagram)),
                        scale * zoom, view_of(camera)};
}

PlyTransform ply_transform_of_overview(const PlyDiagram *diagram, double width, double height) {
  const double padding = 4;
  PlyTransform transform = {.sx = MAX(width, 1) / diagram_width(diagram),
                            .sy = MAX(height - 2 * padding, 1) / diagram_height(diagram),
                            .view = {0, 0, width, height}};
  transform.y = padding - ply_transform_y(&transform, diagram->top - 0.5);
  return transform;
}

PlyBox ply_transform_box(const PlyTransform *transform, guint level, double row) {
  double y = ply_transform_y(transform, row), height = PILL_HEIGHT * transform->sy;
  if (level == 0) {
    double side = 0.85 * PILL_HEIGHT * MAX(transform->sy, transform->sx / 2);
    return ply_box_around(transform->x + ROOT_X * transform->sx, y, side, side);
  }
  return (PlyBox){transform->x + (FIRST_PILL_X + (level - 1) * PLY_COLUMN_WIDTH) * transform->sx,
                  y - height / 2, PILL_WIDTH * transform->sx, height};
}

PlyBox ply_transform_frame(const PlyTransform *overview, const PlyTransform *transform) {
  double across = overview->sx / transform->sx;
  return (PlyBox){overview->x - transform->x * across,
                  ply_transform_y(overview, ply_transform_row(transform, transform->view.y)),
                  transform->view.width * across,
                  transform->view.height * overview->sy / transform->sy};
}

static PlyBox extent_of(const PlyTransform *transform, const PlyDiagram *diagram) {
  return (PlyBox){transform->x, ply_transform_y(transform, diagram->top - 0.5),
                  diagram_width(diagram) * transform->sx, diagram_height(diagram) * transform->sy};
}

void ply_diagram_natural_size(const PlyDiagram *diagram, const PlyLook *look, double *width,
                              double *height) {
  double scale = ply_look_scale(look);
  *width = ceil(diagram_width(diagram) * scale);
  *height = ceil(diagram_height(diagram) * scale + round(HEADER_HEIGHT * scale) + 2 * PADDING);
}

/* In the middle if it fits, or else with the root as near the middle as leaves no blank. */
static void frame_root(PlyCamera *camera, const PlyDiagram *diagram, double zoom) {
  camera->zoom = zoom;
  camera->x = camera->y = 0;
  PlyTransform transform = ply_transform_of(camera, diagram);
  PlyBox extent = extent_of(&transform, diagram), view = ply_box_grow(transform.view, -PADDING);
  double top = view.y - extent.y, slack = view.height - extent.height;
  double centred = view.y + view.height / 2 - ply_transform_y(&transform, diagram->slots[0].row);
  camera->y = slack >= 0 ? top + slack / 2 : CLAMP(centred, top + slack, top);
}

void ply_camera_fit(PlyCamera *camera, const PlyDiagram *diagram) {
  frame_root(camera, diagram, fitting_zoom(camera, diagram));
}

void ply_camera_home(PlyCamera *camera, const PlyDiagram *diagram) {
  double zoom = fitting_zoom(camera, diagram);
  frame_root(camera, diagram, zoom >= 0.75 ? zoom : 0.9);
}

/* How far to move a stretch for some of it to lie between `low` and `high`. */
static double shift_into(double start, double length, double low, double high) {
  double kept = MIN(length, (high - low) / 3);
  return MAX(low + kept - (start + length), 0) + MIN(high - kept - start, 0);
}

void ply_camera_pan(PlyCamera *camera, const PlyDiagram *diagram, double dx, double dy) {
  camera->x += dx;
  camera->y += dy;
  PlyTransform transform = ply_transform_of(camera, diagram);
  PlyBox extent = extent_of(&transform, diagram), view = transform.view;
  camera->x += shift_into(extent.x, extent.width, view.x, view.x + view.width);
  camera->y += shift_into(extent.y, extent.height, view.y, view.y + view.height);
}

void ply_camera_zoom(PlyCamera *camera, const PlyDiagram *diagram, double factor, double x,
                     double y) {
  PlyTransform before = ply_transform_of(camera, diagram);
  double zoom = before.sy / ply_look_scale(&camera->look);
  camera->zoom = CLAMP(zoom * factor, MIN(fitting_zoom(camera, diagram), MIN(zoom, 0.5)), MAX_ZOOM);
  PlyTransform after = ply_transform_of(camera, diagram);
  ply_camera_pan(camera, diagram, (x - before.x) * (1 - after.sx / before.sx),
                 (y - before.y) * (1 - after.sy / before.sy));
}

gboolean ply_diagram_node_rectangle(const PlyDiagram *diagram, const PlyCamera *camera,
                                    guint32 node, cairo_rectangle_t *rectangle) {
  guint32 slot = ply_slot_of(diagram, node);
  if (slot == PLY_NO_SLOT || !ply_slot_has(diagram, slot, PLY_SLOT_SHOWN))
    return FALSE;
  PlyTransform transform = ply_transform_of(camera, diagram);
  *rectangle =
      ply_transform_box(&transform, ply_slot_level(diagram, slot), diagram->slots[slot].row);
  return TRUE;
}

void ply_camera_show(PlyCamera *camera, const PlyDiagram *diagram, guint32 node) {
  PlyBox box, view = view_of(camera);
  if (!ply_diagram_node_rectangle(diagram, camera, node, &box))
    return;
  box = ply_box_grow(box, PADDING);
  box.width += 0.5 * box.width; /* for its "+N" */
  camera->x += MAX(view.x - box.x, MIN(view.x + view.width - box.x - box.width, 0));
  camera->y += MAX(view.y - box.y, MIN(view.y + view.height - box.y - box.height, 0));
}

void ply_camera_pin(PlyCamera *camera, const PlyDiagram *diagram, guint32 node,
                    const cairo_rectangle_t *place) {
  PlyBox box;
  if (!ply_diagram_node_rectangle(diagram, camera, node, &box))
    return;
  camera->x += place->x - box.x;
  camera->y += place->y - box.y;
}

/* The shown slot of a level whose row is nearest to pixel row `y`, if it is near enough. */
static guint32 slot_near(const PlyDiagram *diagram, const PlyTransform *transform, guint level,
                         double y) {
  double reach = MAX(ply_transform_box(transform, level, 0).height / 2 + transform->sy, 3);
  guint32 end = diagram->levels[level + 1].first, nearest = PLY_NO_SLOT;
  guint32 slot = ply_slot_below(diagram, diagram->levels[level].first, end,
                                ply_transform_row(transform, y - reach));
  for (; slot < end; slot = ply_slot_below(diagram, slot, end, diagram->slots[slot].row)) {
    double distance = fabs(ply_transform_y(transform, diagram->slots[slot].row) - y);
    if (distance > reach)
      break;
    reach = distance;
    nearest = slot;
  }
  return nearest;
}

guint32 ply_diagram_node_at(const PlyDiagram *diagram, const PlyCamera *camera, double x, double y,
                            gboolean *on_count) {
  PlyTransform transform = ply_transform_of(camera, diagram);
  if (on_count)
    *on_count = FALSE;
  guint level = 0;
  while (level + 1 < diagram->n_shown_levels && x >= ply_transform_elbow(&transform, level + 1))
    level++;
  PlyBox box = ply_box_grow(ply_transform_box(&transform, level, 0), 1);
  guint32 slot = slot_near(diagram, &transform, level, y);
  if (slot == PLY_NO_SLOT || y < transform.view.y || x < box.x ||
      x > ply_transform_elbow(&transform, level + 1))
    return PLY_NO_NODE;
  if (x > box.x + box.width) {
    if (ply_slot_is_open(diagram, slot) || !ply_slot_has_children(diagram, slot))
      return PLY_NO_NODE;
    if (on_count)
      *on_count = TRUE;
  }
  return diagram->slots[slot].node;
}

void ply_camera_look_at_overview(PlyCamera *camera, const PlyDiagram *diagram, double width,
                                 double height, double x, double y) {
  PlyTransform overview = ply_transform_of_overview(diagram, width, height);
  PlyTransform transform = ply_transform_of(camera, diagram);
  PlyBox frame = ply_transform_frame(&overview, &transform);
  ply_camera_pan(camera, diagram, (frame.x + frame.width / 2 - x) * transform.sx / overview.sx,
                 (frame.y + frame.height / 2 - y) * transform.sy / overview.sy);
}

gboolean ply_camera_sees_all(const PlyCamera *camera, const PlyDiagram *diagram) {
  PlyTransform transform = ply_transform_of(camera, diagram);
  PlyBox extent = extent_of(&transform, diagram), view = ply_box_grow(transform.view, 4);
  return ply_box_holds(view, extent.x, extent.y) &&
         ply_box_holds(view, extent.x + extent.width, extent.y + extent.height);
}
