/* From rows and levels to pixels, and back. */
#include "render/tree/slots.h"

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
  double header = round(PLY_HEADER_HEIGHT * ply_look_scale(&camera->look));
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
PlyLens ply_lens_of(const PlyCamera *camera, const PlyDiagram *diagram) {
  double scale = ply_look_scale(&camera->look), zoom = camera->zoom > 0 ? camera->zoom : 1;
  return (PlyLens){camera->x, camera->y, scale * MAX(zoom, fitting_width(camera, diagram)),
                   scale * zoom, view_of(camera)};
}

PlyLens ply_lens_of_overview(const PlyDiagram *diagram, double width, double height) {
  const double padding = 4;
  PlyLens lens = {.sx = MAX(width, 1) / diagram_width(diagram),
                  .sy = MAX(height - 2 * padding, 1) / diagram_height(diagram),
                  .view = {0, 0, width, height}};
  lens.y = padding - ply_lens_y(&lens, diagram->top - 0.5);
  return lens;
}

PlyBox ply_lens_box(const PlyLens *lens, guint level, double row) {
  double y = ply_lens_y(lens, row), height = PLY_PILL_HEIGHT * lens->sy;
  if (level == 0) {
    double side = 0.85 * PLY_PILL_HEIGHT * MAX(lens->sy, lens->sx / 2);
    return ply_box_around(lens->x + ROOT_X * lens->sx, y, side, side);
  }
  return (PlyBox){lens->x + (FIRST_PILL_X + (level - 1) * PLY_COLUMN_WIDTH) * lens->sx,
                  y - height / 2, PLY_PILL_WIDTH * lens->sx, height};
}

PlyBox ply_lens_frame(const PlyLens *overview, const PlyLens *lens) {
  double across = overview->sx / lens->sx;
  return (PlyBox){overview->x - lens->x * across,
                  ply_lens_y(overview, ply_lens_row(lens, lens->view.y)), lens->view.width * across,
                  lens->view.height * overview->sy / lens->sy};
}

static PlyBox extent_of(const PlyLens *lens, const PlyDiagram *diagram) {
  return (PlyBox){lens->x, ply_lens_y(lens, diagram->top - 0.5), diagram_width(diagram) * lens->sx,
                  diagram_height(diagram) * lens->sy};
}

void ply_diagram_natural_size(const PlyDiagram *diagram, const PlyLook *look, double *width,
                              double *height) {
  double scale = ply_look_scale(look);
  *width = ceil(diagram_width(diagram) * scale);
  *height = ceil(diagram_height(diagram) * scale + round(PLY_HEADER_HEIGHT * scale) + 2 * PADDING);
}

/* In the middle if it fits, or else with the root as near the middle as leaves no blank. */
static void frame_root(PlyCamera *camera, const PlyDiagram *diagram, double zoom) {
  camera->zoom = zoom;
  camera->x = camera->y = 0;
  PlyLens lens = ply_lens_of(camera, diagram);
  PlyBox extent = extent_of(&lens, diagram), view = ply_box_grow(lens.view, -PADDING);
  double top = view.y - extent.y, slack = view.height - extent.height;
  double centred = view.y + view.height / 2 - ply_lens_y(&lens, diagram->slots[0].row);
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
  PlyLens lens = ply_lens_of(camera, diagram);
  PlyBox extent = extent_of(&lens, diagram), view = lens.view;
  camera->x += shift_into(extent.x, extent.width, view.x, view.x + view.width);
  camera->y += shift_into(extent.y, extent.height, view.y, view.y + view.height);
}

void ply_camera_zoom(PlyCamera *camera, const PlyDiagram *diagram, double factor, double x,
                     double y) {
  PlyLens before = ply_lens_of(camera, diagram);
  double zoom = before.sy / ply_look_scale(&camera->look);
  camera->zoom = CLAMP(zoom * factor, MIN(fitting_zoom(camera, diagram), MIN(zoom, 0.5)), MAX_ZOOM);
  PlyLens after = ply_lens_of(camera, diagram);
  ply_camera_pan(camera, diagram, (x - before.x) * (1 - after.sx / before.sx),
                 (y - before.y) * (1 - after.sy / before.sy));
}

gboolean ply_diagram_node_rectangle(const PlyDiagram *diagram, const PlyCamera *camera,
                                    guint32 node, cairo_rectangle_t *rectangle) {
  guint32 slot = ply_slot_of(diagram, node);
  if (slot == PLY_NO_SLOT || !ply_slot_has(diagram, slot, PLY_SLOT_SHOWN))
    return FALSE;
  PlyLens lens = ply_lens_of(camera, diagram);
  *rectangle = ply_lens_box(&lens, ply_slot_level(diagram, slot), diagram->slots[slot].row);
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
static guint32 slot_near(const PlyDiagram *diagram, const PlyLens *lens, guint level, double y) {
  double reach = MAX(ply_lens_box(lens, level, 0).height / 2 + lens->sy, 3);
  guint32 end = diagram->levels[level + 1].first, nearest = PLY_NO_SLOT;
  guint32 slot =
      ply_slot_below(diagram, diagram->levels[level].first, end, ply_lens_row(lens, y - reach));
  for (; slot < end; slot = ply_slot_below(diagram, slot, end, diagram->slots[slot].row)) {
    double distance = fabs(ply_lens_y(lens, diagram->slots[slot].row) - y);
    if (distance > reach)
      break;
    reach = distance;
    nearest = slot;
  }
  return nearest;
}

guint32 ply_diagram_node_at(const PlyDiagram *diagram, const PlyCamera *camera, double x, double y,
                            gboolean *on_count) {
  PlyLens lens = ply_lens_of(camera, diagram);
  if (on_count)
    *on_count = FALSE;
  guint level = 0;
  while (level + 1 < diagram->n_shown_levels && x >= ply_lens_elbow(&lens, level + 1))
    level++;
  PlyBox box = ply_box_grow(ply_lens_box(&lens, level, 0), 1);
  guint32 slot = slot_near(diagram, &lens, level, y);
  if (slot == PLY_NO_SLOT || y < lens.view.y || x < box.x || x > ply_lens_elbow(&lens, level + 1))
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
  PlyLens overview = ply_lens_of_overview(diagram, width, height);
  PlyLens lens = ply_lens_of(camera, diagram);
  PlyBox frame = ply_lens_frame(&overview, &lens);
  ply_camera_pan(camera, diagram, (frame.x + frame.width / 2 - x) * lens.sx / overview.sx,
                 (frame.y + frame.height / 2 - y) * lens.sy / overview.sy);
}

gboolean ply_camera_sees_all(const PlyCamera *camera, const PlyDiagram *diagram) {
  PlyLens lens = ply_lens_of(camera, diagram);
  PlyBox extent = extent_of(&lens, diagram), view = ply_box_grow(lens.view, 4);
  return ply_box_holds(view, extent.x, extent.y) &&
         ply_box_holds(view, extent.x + extent.width, extent.y + extent.height);
}
