/* The tree from near, where each node is a pill, and the marked lines at any distance. */
#include "render/tree/far.h"
#include "render/tree/text.h"

#define LEAST_PILL_SCALE 0.42

typedef struct {
  PlyPen pen;
  const PlyDiagram *diagram;
  PlyTransform transform;
  double weight; /* of lines */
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
  cairo_t *cr = canvas->pen.cr;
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
  ply_pen_use_tone(&canvas->pen, PLY_TONE_RULE);
  cairo_set_line_width(canvas->pen.cr, canvas->weight);
  for (; slot < diagram->levels[level + 1].first; slot = next_shown(canvas, slot, level)) {
    guint32 parent = ply_slot_parent(diagram, slot);
    if (!ply_slot_has(diagram, slot, PLY_SLOT_SHOWN))
      continue;
    if (is_past_view(canvas, slot) && is_past_view(canvas, parent))
      break;
    trace_edge(canvas, parent, slot, level);
    cairo_stroke(canvas->pen.cr);
  }
}

/* The shown child that has one of these flags, or that is on the best line if none is given. */
static guint32 next_on_line(const PlyDiagram *diagram, guint32 slot, PlySlotFlags line) {
  PLY_FOR_CHILDREN(child, diagram, slot) {
    gboolean is_on_line = line ? ply_slot_has(diagram, child, line)
                               : (ply_slot_marks(diagram, child) & PLY_NODE_BEST) != 0;
    if (is_on_line && ply_slot_has(diagram, child, PLY_SLOT_SHOWN))
      return child;
  }
  return PLY_NO_SLOT;
}

/* It runs under the pills, so that it is whole where there are none. */
static void draw_line(const TreeCanvas *canvas, PlySlotFlags line, PlyRole role, double width) {
  cairo_t *cr = canvas->pen.cr;
  guint32 parent = 0, child;
  for (guint level = 1; (child = next_on_line(canvas->diagram, parent, line)) != PLY_NO_SLOT;
       level++, parent = child) {
    if (!ply_transform_sees_level(&canvas->transform, level))
      continue;
    trace_edge(canvas, parent, child, level);
    cairo_rel_line_to(cr, box_of(canvas, child, level).width - width, 0);
  }
  double dashes[] = {1.2 * width, 2 * width};
  ply_pen_use_fill(&canvas->pen, role);
  ply_path_stroke_dashed(cr, width, dashes, line == PLY_SLOT_COMPARED ? 2 : 0);
}

static void draw_lines(const TreeCanvas *canvas) {
  draw_line(canvas, PLY_SLOT_SELECTED, PLY_ROLE_INK, 3.8 * canvas->weight);
  draw_line(canvas, PLY_SLOT_COMPARED, PLY_RIVAL_ROLE, 2.4 * canvas->weight);
  draw_line(canvas, 0, PLY_ROLE_CHOSEN, 2.4 * canvas->weight);
}

typedef struct {
  PlyColour fill, rim, text;
  gboolean is_bold, is_dashed;
} NodeStyle;

static NodeStyle style_of(const TreeCanvas *canvas, guint32 slot) {
  const PlyDiagram *diagram = canvas->diagram;
  PlyTheme theme = canvas->pen.theme;
  guint marks = ply_slot_marks(diagram, slot);
  if ((marks & PLY_NODE_BEST) || ply_slot_has(diagram, slot, PLY_SLOT_COMPARED)) {
    PlyRole role = marks & PLY_NODE_BEST ? PLY_ROLE_CHOSEN : PLY_RIVAL_ROLE;
    PlyColour fill = ply_palette_fill(theme, role);
    return (NodeStyle){fill, fill, ply_palette_on(theme, role), .is_bold = TRUE};
  }
  NodeStyle style = {ply_palette_tone(theme, PLY_TONE_PAPER),
                     ply_palette_tone(theme, PLY_TONE_RULE), ply_palette_text(theme, PLY_ROLE_INK)};
  if (marks & PLY_NODE_PRUNED) {
    style.text = style.rim = ply_palette_tone(theme, PLY_TONE_MUTED);
    style.is_dashed = TRUE;
  } else if (marks & (PLY_NODE_FATAL | PLY_NODE_DEAD_END)) {
    style.text = style.rim = ply_palette_text(theme, PLY_ROLE_DANGER);
    style.is_dashed = !(marks & PLY_NODE_FATAL);
  }
  if (ply_slot_has(diagram, slot, PLY_SLOT_SELECTED))
    style.rim = ply_palette_fill(theme, PLY_ROLE_INK);
  return style;
}

/* The opponent's nodes are square. */
static double radius_of(const TreeCanvas *canvas, guint level, PlyBox box) {
  return box.height * (canvas->diagram->levels[level].minimises ? 0.16 : 0.5);
}

static void draw_glow(const TreeCanvas *canvas, PlyBox box, double radius) {
  double margin = 3.2 * canvas->transform.sy;
  ply_path_rounded(canvas->pen.cr, ply_box_grow(box, margin), radius + margin);
  ply_colour_use(canvas->pen.cr, ply_palette_tint(canvas->pen.theme, PLY_HIGHLIGHT_ROLE, 1));
  cairo_fill(canvas->pen.cr);
}

static void draw_apple(const TreeCanvas *canvas, PlyBox box) {
  cairo_t *cr = canvas->pen.cr;
  double radius = 0.21 * box.height, x = box.x + box.width - radius, y = box.y + 0.5 * radius;
  ply_path_circle(cr, x, y, radius);
  ply_pen_use_tone(&canvas->pen, PLY_TONE_PAPER);
  cairo_set_line_width(cr, 2 * canvas->weight);
  cairo_stroke_preserve(cr);
  ply_pen_use_fill(&canvas->pen, PLY_ROLE_PRIZE);
  cairo_fill(cr);
  ply_path_line(cr, x + 0.1 * radius, y - 0.8 * radius, x + 0.5 * radius, y - 1.35 * radius);
  ply_pen_use_fill(&canvas->pen, PLY_ROLE_SAFE);
  ply_path_stroke(cr, 0.4 * radius);
}

/* Sets a text, smaller if that is what it takes to fit. */
static PlyBox set_to_fit(PlyPen *pen, const char *text, PlyTextStyle type, double room) {
  PlyBox size = ply_pen_set(pen, text, type);
  if (size.width <= room)
    return size;
  type.size *= MAX(room / size.width, 0.65);
  type.room = room + 1;
  return ply_pen_set(pen, text, type);
}

static char *count_text(guint32 count) {
  if (count < 1000)
    return g_strdup_printf("+%u", count);
  /* Translators: how many nodes a fold hides, in thousands or millions. Keep it very short. */
  return count < 999500 ? g_strdup_printf(_("+%uk"), (count + 500) / 1000)
                        : g_strdup_printf(_("+%uM"), (count + 500000) / 1000000);
}

static gboolean shows_children(const PlyDiagram *diagram, guint32 slot) {
  PLY_FOR_CHILDREN(child, diagram, slot) {
    if (ply_slot_has(diagram, child, PLY_SLOT_SHOWN))
      return TRUE;
  }
  return FALSE;
}

/* To the right of a node that has no children in sight: how many it hides, then its note. */
static void draw_annotation(TreeCanvas *canvas, guint32 slot, guint level, PlyBox box) {
  const PlyDiagram *diagram = canvas->diagram;
  PlyPen *pen = &canvas->pen;
  double scale = canvas->transform.sy;
  double x = box.x + box.width + 3 * scale, y = box.y + box.height / 2;
  if (ply_slot_has_children(diagram, slot)) {
    g_autofree char *count = count_text(ply_slot_count_below(diagram, slot));
    gboolean glows = ply_slot_has(diagram, slot, PLY_SLOT_REACHES_BELOW);
    PlyBox size = set_to_fit(pen, count, (PlyTextStyle){.size = 10 * scale},
                             ply_transform_elbow(&canvas->transform, level + 1) - x - scale);
    if (glows)
      draw_glow(canvas, (PlyBox){x + 2, y - size.height / 2, size.width - 2, size.height}, 0);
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
  set_to_fit(pen, note, (PlyTextStyle){.size = 11.5 * scale}, end - x - 4);
  gboolean is_bad = (ply_slot_marks(diagram, slot) & (PLY_NODE_FATAL | PLY_NODE_DEAD_END)) != 0;
  ply_pen_use_text(pen, is_bad ? PLY_ROLE_DANGER : PLY_ROLE_NEUTRAL);
  ply_pen_show(pen, x, y, 0, 0.5);
}

static void draw_node(TreeCanvas *canvas, guint32 slot, guint level) {
  const PlyDiagram *diagram = canvas->diagram;
  cairo_t *cr = canvas->pen.cr;
  PlyBox box = box_of(canvas, slot, level);
  NodeStyle style = style_of(canvas, slot);
  if (ply_slot_has(diagram, slot, PLY_SLOT_REACHES))
    draw_glow(canvas, box, radius_of(canvas, level, box));
  ply_path_rounded(cr, box, radius_of(canvas, level, box));
  ply_colour_use(cr, style.fill);
  cairo_fill_preserve(cr);
  ply_colour_use(cr, style.rim);
  ply_path_stroke_dashed(cr, 1.1 * canvas->weight, (double[]){3 * canvas->weight}, style.is_dashed);

  if (canvas->transform.sy >= PLY_LEAST_LEGIBLE_SCALE) {
    g_autofree char *label = ply_slot_label(diagram, slot);
    PlyTextStyle type = {.size = 12 * canvas->transform.sy, .bold = style.is_bold};
    set_to_fit(&canvas->pen, label, type, 0.9 * box.width);
    ply_colour_use(cr, style.text);
    ply_pen_show(&canvas->pen, box.x + box.width / 2, box.y + box.height / 2, 0.5, 0.5);
    if (!shows_children(diagram, slot))
      draw_annotation(canvas, slot, level, box);
  }
  if (ply_slot_marks(diagram, slot) & PLY_NODE_PRIZE)
    draw_apple(canvas, box);
}

static void draw_near(TreeCanvas *canvas) {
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
  ply_path_rounded(canvas->pen.cr, box, box.height);
  ply_pen_use_fill(&canvas->pen,
                   diagram->has_opponent ? ply_role_player(diagram->tree->seat) : PLY_ROLE_SOLO);
  cairo_fill(canvas->pen.cr);
  if (!shows_children(diagram, 0) && canvas->transform.sy >= PLY_LEAST_LEGIBLE_SCALE)
    draw_annotation(canvas, 0, 0, box);
}

static void draw_ring(const TreeCanvas *canvas, guint32 node, PlyRole role) {
  guint32 slot = ply_slot_of(canvas->diagram, node);
  if (slot == PLY_NO_SLOT || !ply_slot_has(canvas->diagram, slot, PLY_SLOT_SHOWN))
    return;
  guint level = ply_slot_level(canvas->diagram, slot);
  PlyBox box = ply_box_grow(box_of(canvas, slot, level), 2.8 * canvas->weight);
  if (!ply_boxes_meet(box, canvas->transform.view))
    return;
  ply_path_rounded(canvas->pen.cr, box, radius_of(canvas, level, box));
  ply_pen_use_fill(&canvas->pen, role);
  ply_path_stroke(canvas->pen.cr, 2.2 * canvas->weight);
}

static void draw_header(TreeCanvas *canvas) {
  PlyPen *pen = &canvas->pen;
  double free_x = 0;
  ply_pen_use_tone(pen, PLY_TONE_MUTED);
  for (guint level = 1; level < canvas->diagram->n_shown_levels; level++) {
    PlyBox box = ply_transform_box(&canvas->transform, level, 0);
    double x = box.x + box.width / 2;
    if (x < free_x || x > canvas->transform.view.width)
      continue;
    g_autofree char *label = ply_level_label(canvas->diagram, level);
    double half = ply_pen_set(pen, label, (PlyTextStyle){.size = 11 * pen->scale}).width / 2;
    if (x - half < free_x || x + half > canvas->transform.view.width)
      continue;
    ply_pen_show(pen, x, canvas->transform.view.y / 2, 0.5, 0.5);
    free_x = x + half + 6;
  }
}

void ply_diagram_draw(cairo_t *cr, const PlyDiagram *diagram, const PlyCamera *camera) {
  TreeCanvas canvas = {ply_pen_new(cr, &camera->look), diagram, ply_transform_of(camera, diagram)};
  PlyBox view = canvas.transform.view;
  canvas.weight = MAX(canvas.transform.sy, 0.85 * canvas.pen.scale);
  ply_drawing_begin(cr, camera->width, camera->height);
  draw_header(&canvas);
  cairo_rectangle(cr, view.x, view.y, view.width, view.height);
  cairo_clip(cr);
  if (canvas.transform.sy >= LEAST_PILL_SCALE) {
    draw_near(&canvas);
  } else {
    ply_diagram_draw_far(&canvas.pen, diagram, &canvas.transform);
    draw_lines(&canvas);
  }
  draw_root(&canvas);
  draw_ring(&canvas, diagram->selected, PLY_ROLE_INK);
  draw_ring(&canvas, diagram->current, PLY_ROLE_FOCUS);
  cairo_restore(cr);
  ply_pen_clear(&canvas.pen);
}

void ply_diagram_draw_overview(cairo_t *cr, const PlyDiagram *diagram, const PlyCamera *camera,
                               double width, double height) {
  TreeCanvas canvas = {ply_pen_new(cr, &camera->look), diagram,
                       ply_transform_of_overview(diagram, width, height), 0.7};
  ply_drawing_begin(cr, width, height);
  ply_diagram_draw_far(&canvas.pen, diagram, &canvas.transform);
  draw_lines(&canvas);

  PlyTransform transform = ply_transform_of(camera, diagram);
  PlyBox frame = ply_box_grow(ply_transform_frame(&canvas.transform, &transform), 1);
  double left = MAX(frame.x, 1), top = MAX(frame.y, 1);
  cairo_rectangle(cr, left, top, MIN(frame.x + frame.width, width - 1) - left,
                  MIN(frame.y + frame.height, height - 1) - top);
  PlyColour colour = ply_palette_fill(canvas.pen.theme, PLY_ROLE_FOCUS);
  ply_colour_use_faint(cr, colour, 0.15);
  cairo_fill_preserve(cr);
  ply_colour_use(cr, colour);
  ply_path_stroke(cr, 1.5);
  cairo_restore(cr);
  ply_pen_clear(&canvas.pen);
}
