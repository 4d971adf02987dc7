#include "render/tree/transform.h"

#define ROW_HEIGHT 29.0
#define VALUES_HEIGHT 13.0
#define COLUMN_WIDTH 104.0
#define PILL_WIDTH 62.0
#define PILL_HEIGHT 22.0
#define HEADER_HEIGHT 24.0
#define ROOT_X 20.0
#define FIRST_PILL_X 54.0

PlyTransform ply_transform_of(const PlyCamera *camera, const PlyDiagram *diagram) {
  double header = round(HEADER_HEIGHT * camera->scale);
  gboolean has_values = ((1U << diagram->tree->n_columns) - 1) & ~diagram->options.hidden_values;
  return (PlyTransform){camera->x,
                        camera->y,
                        camera->scale,
                        camera->scale * (ROW_HEIGHT + (has_values ? VALUES_HEIGHT : 0)),
                        {0, header, MAX(camera->width, 1), MAX(camera->height - header, 1)}};
}

PlyBox ply_transform_box(const PlyTransform *transform, guint level, double row) {
  double scale = transform->scale, y = ply_transform_y(transform, row),
         height = PILL_HEIGHT * scale;
  if (level == 0)
    return ply_box_around(transform->x + ROOT_X * scale, y, 0.85 * height, 0.85 * height);
  return (PlyBox){transform->x + (FIRST_PILL_X + (level - 1) * COLUMN_WIDTH) * scale,
                  y - height / 2, PILL_WIDTH * scale, height};
}

gboolean ply_transform_sees_level(const PlyTransform *transform, guint level) {
  double x = ply_transform_box(transform, level, 0).x, column = COLUMN_WIDTH * transform->scale;
  return x - column < transform->view.width && x + (PLY_MAX_NOTE_COLUMNS + 1) * column > 0;
}

/* The header stays in view, and needs its room above the first row. */
PlyBox ply_best_line_extent(const PlyDiagram *diagram, const PlyCamera *camera) {
  PlyTransform transform = ply_transform_of(camera, diagram);
  double top = ply_transform_y(&transform, diagram->top - 0.5) - transform.view.y;
  return (PlyBox){transform.x, top,
                  (FIRST_PILL_X + (diagram->n_columns - 1) * COLUMN_WIDTH) * transform.scale,
                  ply_transform_y(&transform, diagram->bottom + 0.8) - top};
}

gboolean ply_best_line_locate(const PlyDiagram *diagram, const PlyCamera *camera, guint32 slot,
                              PlyBox *box) {
  PlyTransform transform = ply_transform_of(camera, diagram);
  if (!ply_slot_has(diagram, slot, PLY_SLOT_SHOWN))
    return FALSE;
  *box = ply_transform_box(&transform, ply_slot_level(diagram, slot), diagram->slots[slot].row);
  return TRUE;
}

/* The shown slot of a level whose row is nearest to pixel row `y`, if it is near enough. */
static guint32 slot_near(const PlyDiagram *diagram, const PlyTransform *transform, guint level,
                         double y) {
  double reach = MAX(ply_transform_box(transform, level, 0).height / 2 + transform->scale, 3);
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

PlyTreeHit ply_best_line_hit(const PlyDiagram *diagram, const PlyCamera *camera, double x,
                             double y) {
  PlyTransform transform = ply_transform_of(camera, diagram);
  guint level = 0;
  while (level + 1 < diagram->n_shown_levels && x >= ply_transform_elbow(&transform, level + 1))
    level++;
  PlyBox box = ply_box_grow(ply_transform_box(&transform, level, 0), 1);
  guint32 slot = slot_near(diagram, &transform, level, y);
  if (slot == PLY_NO_SLOT || y < transform.view.y || x < box.x ||
      x > ply_transform_elbow(&transform, level + 1))
    return PLY_NO_HIT;
  if (x <= box.x + box.width)
    return (PlyTreeHit){diagram->slots[slot].node};
  if (ply_slot_is_open(diagram, slot) || !ply_slot_has_children(diagram, slot))
    return PLY_NO_HIT;
  return (PlyTreeHit){diagram->slots[slot].node, PLY_PART_FOLD};
}
