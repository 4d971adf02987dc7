/* The tree from left to right, where each node is a pill and the best line runs straight. Only what
 * is in view is drawn. */
#include "render/tree/style.h"
#include "render/tree/text.h"
#include "render/tree/transform.h"

#define SMALL_TYPE 11.5

typedef struct {
  PlyPen *pen;
  const PlyDiagram *diagram;
  PlyTransform transform;
  double weight; /* of lines: the scale */
} TreeCanvas;

static PlyBox box_of(const TreeCanvas *canvas, guint32 slot, guint level) {
  return ply_transform_box(&canvas->transform, level, canvas->diagram->slots[slot].row);
}

/* cairo's coordinates overflow long before a large tree's do. */
static double clipped_y(const TreeCanvas *canvas, guint32 slot) {
  PlyBox view = canvas->transform.view;
  double y = ply_transform_y(&canvas->transform, canvas->diagram->slots[slot].row);
  return CLAMP(y, view.y - 100, view.y + view.height + 100);
}

static void trace_edge(const TreeCanvas *canvas, guint32 parent, guint32 child, guint level) {
  cairo_t *cr = canvas->pen->cr;
  PlyBox from = box_of(canvas, parent, level - 1), to = box_of(canvas, child, level);
  double y1 = clipped_y(canvas, parent), y2 = clipped_y(canvas, child);
  double elbow = ply_transform_elbow(&canvas->transform, level), radius = to.x - elbow;
  double bend = copysign(MIN(radius, fabs(y2 - y1) / 2), y2 - y1);
  cairo_move_to(cr, from.x + from.width, y1);
  if (y1 != y2) {
    cairo_line_to(cr, elbow - radius, y1);
    cairo_curve_to(cr, elbow - 0.45 * radius, y1, elbow, y1 + 0.45 * bend, elbow, y1 + bend);
    cairo_line_to(cr, elbow, y2 - bend);
    cairo_curve_to(cr, elbow, y2 - 0.45 * bend, elbow + 0.45 * radius, y2, to.x, y2);
  }
  cairo_line_to(cr, to.x, y2);
}

static guint32 first_in_view(const TreeCanvas *canvas, guint level) {
  const PlyLevel *levels = canvas->diagram->levels;
  return ply_slot_below(canvas->diagram, levels[level].first, levels[level + 1].first,
                        ply_transform_row(&canvas->transform, canvas->transform.view.y) - 1);
}

static guint32 next_shown(const TreeCanvas *canvas, guint32 slot, guint level) {
  const PlyDiagram *diagram = canvas->diagram;
  return ply_slot_below(diagram, slot, diagram->levels[level + 1].first, diagram->slots[slot].row);
}

static gboolean is_past_view(const TreeCanvas *canvas, guint32 slot) {
  PlyBox view = canvas->transform.view;
  return canvas->diagram->slots[slot].row >
         ply_transform_row(&canvas->transform, view.y + view.height) + 1;
}

/* Edges never cross, so those that are in view come one after another. */
static void draw_edges(const TreeCanvas *canvas, guint level) {
  const PlyDiagram *diagram = canvas->diagram;
  guint32 slot = MIN(first_in_view(canvas, level),
                     diagram->slots[first_in_view(canvas, level - 1)].first_child);
  ply_pen_use_tone(canvas->pen, PLY_TONE_RULE);
  cairo_set_line_width(canvas->pen->cr, canvas->weight);
  for (; slot < diagram->levels[level + 1].first; slot = next_shown(canvas, slot, level)) {
    guint32 parent = ply_slot_parent(diagram, slot);
    if (!ply_slot_has(diagram, slot, PLY_SLOT_SHOWN))
      continue;
    if (is_past_view(canvas, slot) && is_past_view(canvas, parent))
      break;
    trace_edge(canvas, parent, slot, level);
    ply_ink_stroke(canvas->pen->cr);
  }
}

/* The shown child that has one of these flags, or that is on the best line if none is given. */
static guint32 next_on_line(const PlyDiagram *diagram, guint32 slot, PlySlotFlags line) {
  PLY_FOR_CHILDREN (child, diagram, slot) {
    gboolean is_on_line = line ? ply_slot_has(diagram, child, line)
                               : (ply_slot_marks(diagram, child) & PLY_NODE_BEST) != 0;
    if (is_on_line && ply_slot_has(diagram, child, PLY_SLOT_SHOWN))
      return child;
  }
  return PLY_NO_SLOT;
}

/* It runs under the pills, so that it is whole where there are none. */
static void draw_line(const TreeCanvas *canvas, PlySlotFlags line, PlyRole role, double width) {
  cairo_t *cr = canvas->pen->cr;
  guint32 parent = 0, child;
  for (guint level = 1; (child = next_on_line(canvas->diagram, parent, line)) != PLY_NO_SLOT;
       level++, parent = child) {
    if (!ply_transform_sees_level(&canvas->transform, level))
      continue;
    trace_edge(canvas, parent, child, level);
    cairo_rel_line_to(cr, box_of(canvas, child, level).width - width, 0);
  }
  double dashes[] = {1.2 * width, 2 * width};
  ply_pen_use_fill(canvas->pen, role);
  ply_path_stroke_dashed(cr, width, dashes, line == PLY_SLOT_COMPARED ? 2 : 0);
}

static void draw_lines(const TreeCanvas *canvas) {
  draw_line(canvas, PLY_SLOT_SELECTED, PLY_ROLE_INK, 3.8 * canvas->weight);
  if (ply_diagram_has_playouts(canvas->diagram))
    draw_line(canvas, PLY_SLOT_OPEN_FOR_STEP, PLY_ROLE_FOCUS, 2.4 * canvas->weight);
  draw_line(canvas, PLY_SLOT_COMPARED, PLY_RIVAL_ROLE, 2.4 * canvas->weight);
  draw_line(canvas, 0, PLY_ROLE_CHOSEN, 2.4 * canvas->weight);
}

/* The opponent's nodes are square. */
static double radius_of(const TreeCanvas *canvas, guint level, PlyBox box) {
  return box.height * (canvas->diagram->levels[level].is_opponents ? 0.16 : 0.5);
}

static gboolean shows_children(const PlyDiagram *diagram, guint32 slot) {
  PLY_FOR_CHILDREN (child, diagram, slot) {
    if (ply_slot_has(diagram, child, PLY_SLOT_SHOWN))
      return TRUE;
  }
  return FALSE;
}

/* To the right of a node that has no children in sight: how many it hides, then its note. */
static void draw_annotation(TreeCanvas *canvas, guint32 slot, guint level, PlyBox box) {
  const PlyDiagram *diagram = canvas->diagram;
  PlyPen *pen = canvas->pen;
  double scale = canvas->transform.scale;
  double x = box.x + box.width + 3 * scale, y = box.y + box.height / 2;
  if (ply_slot_has_children(diagram, slot)) {
    g_autofree char *count = ply_fold_label(diagram, slot);
    gboolean glows = ply_slot_has(diagram, slot, PLY_SLOT_FOUND_BELOW);
    PlyBox size =
        ply_pen_set_to_fit(pen, count, (PlyTextStyle){.size = SMALL_TYPE * scale},
                           ply_transform_elbow(&canvas->transform, level + 1) - x - scale);
    if (glows)
      ply_node_draw_glow(pen, (PlyBox){x, y - size.height / 2, size.width, size.height}, scale);
    ply_pen_use_text(pen, glows ? PLY_ROLE_INK : PLY_ROLE_NEUTRAL);
    ply_pen_show(pen, x, y, 0, 0.5);
    x += size.width;
  }
  const char *note = ply_slot_note(diagram, slot);
  if (!note)
    return;
  x += 6 * scale;
  double end =
      ply_transform_elbow(&canvas->transform, level + 1 + ply_slot_note_columns(diagram, slot));
  ply_pen_set_to_fit(pen, note, (PlyTextStyle){.size = SMALL_TYPE * scale}, end - x - 4);
  gboolean is_bad = (ply_slot_marks(diagram, slot) & (PLY_NODE_FATAL | PLY_NODE_DEAD_END)) != 0;
  ply_pen_use_text(pen, is_bad ? PLY_ROLE_DANGER : PLY_ROLE_NEUTRAL);
  ply_pen_show(pen, x, y, 0, 0.5);
}

static void draw_values(TreeCanvas *canvas, guint32 slot, PlyBox box) {
  g_autofree char *values = ply_slot_values_text(canvas->diagram, slot, "  ");
  if (!values)
    return;
  ply_pen_set_to_fit(canvas->pen, values, (PlyTextStyle){.size = SMALL_TYPE * canvas->weight},
                     1.45 * box.width);
  ply_pen_use_text(canvas->pen,
                   ply_slot_is_cut_off(canvas->diagram, slot) ? PLY_ROLE_DANGER : PLY_ROLE_NEUTRAL);
  ply_pen_show(canvas->pen, box.x, box.y + box.height + 3 * canvas->weight, 0, 0);
}

static void draw_alarm(const TreeCanvas *canvas, guint32 slot, PlyBox box) {
  ply_node_draw_alarm(canvas->pen, ply_slot_alarm(canvas->diagram, slot),
                      !shows_children(canvas->diagram, slot), box.x, box.y, 6.5 * canvas->weight);
}

static void draw_node(TreeCanvas *canvas, guint32 slot, guint level) {
  const PlyDiagram *diagram = canvas->diagram;
  PlyPen *pen = canvas->pen;
  PlyBox box = box_of(canvas, slot, level);
  PlyNodeStyle style = ply_node_style(diagram, slot, pen->theme);
  if (ply_slot_has(diagram, slot, PLY_SLOT_FOUND))
    ply_node_draw_glow(pen, box, 3.2 * canvas->weight);
  ply_path_rounded(pen->cr, box, radius_of(canvas, level, box));
  ply_node_paint(pen->cr, style, canvas->weight);
  g_autofree char *label = ply_slot_label(diagram, slot);
  ply_pen_set_to_fit(pen, label, (PlyTextStyle){12 * canvas->weight, style.is_bold},
                     0.94 * box.width);
  ply_colour_use(pen->cr, style.text);
  ply_pen_show(pen, box.x + box.width / 2, box.y + box.height / 2, 0.5, 0.5);
  draw_values(canvas, slot, box);
  if (!shows_children(diagram, slot))
    draw_annotation(canvas, slot, level, box);
  if (ply_slot_marks(diagram, slot) & PLY_NODE_PRIZE)
    ply_node_draw_prize(pen, box, 0.21 * box.height);
  draw_alarm(canvas, slot, box);
}

static void draw_levels(TreeCanvas *canvas) {
  const PlyDiagram *diagram = canvas->diagram;
  for (guint level = 1; level < diagram->n_shown_levels; level++)
    if (ply_transform_sees_level(&canvas->transform, level))
      draw_edges(canvas, level);
  draw_lines(canvas);
  for (guint level = 1; level < diagram->n_shown_levels; level++) {
    if (!ply_transform_sees_level(&canvas->transform, level))
      continue;
    for (guint32 slot = first_in_view(canvas, level);
         slot < diagram->levels[level + 1].first && !is_past_view(canvas, slot);
         slot = next_shown(canvas, slot, level))
      draw_node(canvas, slot, level);
  }
}

static void draw_root(TreeCanvas *canvas) {
  const PlyDiagram *diagram = canvas->diagram;
  PlyBox box = box_of(canvas, 0, 0);
  if (!ply_boxes_meet(box, canvas->transform.view))
    return;
  ply_path_rounded(canvas->pen->cr, box, box.height);
  ply_pen_use_fill(canvas->pen, ply_slot_role(diagram, 0));
  ply_ink_fill(canvas->pen->cr);
  if (!shows_children(diagram, 0))
    draw_annotation(canvas, 0, 0, box);
  draw_alarm(canvas, 0, box);
}

static void draw_ring(const TreeCanvas *canvas, guint32 node, PlyRole role) {
  guint32 slot = ply_slot_of(canvas->diagram, node);
  if (slot == PLY_NO_SLOT || !ply_slot_has(canvas->diagram, slot, PLY_SLOT_SHOWN))
    return;
  guint level = ply_slot_level(canvas->diagram, slot);
  PlyBox box = ply_box_grow(box_of(canvas, slot, level), 2.8 * canvas->weight);
  if (!ply_boxes_meet(box, canvas->transform.view))
    return;
  ply_path_rounded(canvas->pen->cr, box, radius_of(canvas, level, box));
  ply_pen_use_fill(canvas->pen, role);
  ply_path_stroke(canvas->pen->cr, 2.2 * canvas->weight);
  draw_alarm(canvas, slot, box_of(canvas, slot, level));
}

static void draw_header(TreeCanvas *canvas) {
  PlyPen *pen = canvas->pen;
  double free_x = 0;
  ply_pen_use_tone(pen, PLY_TONE_MUTED);
  for (guint level = 1; level < canvas->diagram->n_shown_levels; level++) {
    PlyBox box = ply_transform_box(&canvas->transform, level, 0);
    double x = box.x + box.width / 2;
    if (x < free_x || x > canvas->transform.view.width)
      continue;
    g_autofree char *label = ply_level_label(canvas->diagram, level);
    double half =
        ply_pen_set(pen, label, (PlyTextStyle){.size = SMALL_TYPE * canvas->weight}).width / 2;
    if (x - half < free_x || x + half > canvas->transform.view.width)
      continue;
    ply_pen_show(pen, x, canvas->transform.view.y / 2, 0.5, 0.5);
    free_x = x + half + 6;
  }
}

static void draw(PlyPen *pen, const PlyDiagram *diagram, const PlyCamera *camera) {
  TreeCanvas canvas = {pen, diagram, ply_transform_of(camera, diagram), camera->scale};
  draw_header(&canvas);
  ply_path_clip(pen->cr, canvas.transform.view);
  draw_levels(&canvas);
  draw_root(&canvas);
  draw_ring(&canvas, diagram->selected, PLY_ROLE_INK);
  draw_ring(&canvas, diagram->current, PLY_ROLE_FOCUS);
}

const PlyFormClass ply_best_line_form = {ply_best_line_extent, ply_best_line_locate,
                                         ply_best_line_hit, draw};
