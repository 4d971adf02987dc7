/* The tree from near, where each node is a pill, and the marked lines at any distance. */
#include "render/tree/slots.h"

#define LEAST_PILL_SCALE 0.42

typedef struct {
  PlyPen pen;
  const PlyDiagram *diagram;
  PlyLens lens;
  double weight; /* of lines */
} Painter;

static PlyBox box_of(const Painter *painter, guint32 slot, guint level) {
  return ply_lens_box(&painter->lens, level, painter->diagram->slots[slot].row);
}

/* cairo's coordinates overflow long before a large tree's do. */
static double clipped_y(const Painter *painter, guint32 slot) {
  PlyBox view = painter->lens.view;
  double y = ply_lens_y(&painter->lens, painter->diagram->slots[slot].row);
  return CLAMP(y, view.y - 100, view.y + view.height + 100);
}

static void trace_edge(const Painter *painter, guint32 parent, guint32 child, guint level) {
  cairo_t *cr = painter->pen.cr;
  PlyBox from = box_of(painter, parent, level - 1), to = box_of(painter, child, level);
  double y1 = clipped_y(painter, parent), y2 = clipped_y(painter, child);
  double elbow = ply_lens_elbow(&painter->lens, level), radius = to.x - elbow;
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

static guint32 first_in_view(const Painter *painter, guint level) {
  const PlyLevel *levels = painter->diagram->levels;
  return ply_slot_below(painter->diagram, levels[level].first, levels[level + 1].first,
                        ply_lens_row(&painter->lens, painter->lens.view.y) - 1);
}

static guint32 next_shown(const Painter *painter, guint32 slot, guint level) {
  const PlyDiagram *diagram = painter->diagram;
  return ply_slot_below(diagram, slot, diagram->levels[level + 1].first, diagram->slots[slot].row);
}

static gboolean is_past_view(const Painter *painter, guint32 slot) {
  PlyBox view = painter->lens.view;
  return painter->diagram->slots[slot].row > ply_lens_row(&painter->lens, view.y + view.height) + 1;
}

/* Edges never cross, so those that are in view come one after another. */
static void draw_edges(const Painter *painter, guint level) {
  const PlyDiagram *diagram = painter->diagram;
  guint32 slot = MIN(first_in_view(painter, level),
                     diagram->slots[first_in_view(painter, level - 1)].first_child);
  ply_pen_use_tone(&painter->pen, PLY_TONE_RULE);
  cairo_set_line_width(painter->pen.cr, painter->weight);
  for (; slot < diagram->levels[level + 1].first;
       slot = ply_slot_below(diagram, slot, diagram->levels[level + 1].first,
                             diagram->slots[slot].row)) {
    guint32 parent = ply_slot_parent(diagram, slot);
    if (!ply_slot_has(diagram, slot, PLY_SLOT_SHOWN))
      continue;
    if (is_past_view(painter, slot) && is_past_view(painter, parent))
      break;
    trace_edge(painter, parent, slot, level);
    cairo_stroke(painter->pen.cr);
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
static void draw_line(const Painter *painter, PlySlotFlags line, PlyRole role, double width) {
  cairo_t *cr = painter->pen.cr;
  guint32 parent = 0, child;
  for (guint level = 1; (child = next_on_line(painter->diagram, parent, line)) != PLY_NO_SLOT;
       level++, parent = child) {
    if (!ply_lens_sees_level(&painter->lens, level))
      continue;
    trace_edge(painter, parent, child, level);
    cairo_rel_line_to(cr, box_of(painter, child, level).width - width, 0);
  }
  double dashes[] = {1.2 * width, 2 * width};
  cairo_set_dash(cr, dashes, line == PLY_SLOT_COMPARED ? 2 : 0, 0);
  ply_pen_use_fill(&painter->pen, role);
  cairo_set_line_width(cr, width);
  cairo_stroke(cr);
  cairo_set_dash(cr, NULL, 0, 0);
}

static void draw_lines(const Painter *painter) {
  draw_line(painter, PLY_SLOT_SELECTED, PLY_ROLE_INK, 3.8 * painter->weight);
  draw_line(painter, PLY_SLOT_COMPARED, PLY_RIVAL_ROLE, 2.4 * painter->weight);
  draw_line(painter, 0, PLY_ROLE_CHOSEN, 2.4 * painter->weight);
}

typedef struct {
  PlyColour fill, rim, text;
  gboolean is_bold, is_dashed;
} Dress;

static Dress dress_of(const Painter *painter, guint32 slot) {
  const PlyDiagram *diagram = painter->diagram;
  PlyTheme theme = painter->pen.theme;
  guint marks = ply_slot_marks(diagram, slot);
  if ((marks & PLY_NODE_BEST) || ply_slot_has(diagram, slot, PLY_SLOT_COMPARED)) {
    PlyRole role = marks & PLY_NODE_BEST ? PLY_ROLE_CHOSEN : PLY_RIVAL_ROLE;
    PlyColour fill = ply_palette_fill(theme, role);
    return (Dress){fill, fill, ply_palette_on(theme, role), .is_bold = TRUE};
  }
  Dress dress = {ply_palette_tone(theme, PLY_TONE_PAPER), ply_palette_tone(theme, PLY_TONE_RULE),
                 ply_palette_text(theme, PLY_ROLE_INK)};
  if (marks & PLY_NODE_PRUNED) {
    dress.text = dress.rim = ply_palette_tone(theme, PLY_TONE_MUTED);
    dress.is_dashed = TRUE;
  } else if (marks & (PLY_NODE_FATAL | PLY_NODE_DEAD_END)) {
    dress.text = dress.rim = ply_palette_text(theme, PLY_ROLE_DANGER);
    dress.is_dashed = !(marks & PLY_NODE_FATAL);
  }
  if (ply_slot_has(diagram, slot, PLY_SLOT_SELECTED))
    dress.rim = ply_palette_fill(theme, PLY_ROLE_INK);
  return dress;
}

/* The opponent's nodes are square. */
static double radius_of(const Painter *painter, guint level, PlyBox box) {
  return box.height * (painter->diagram->levels[level].minimises ? 0.16 : 0.5);
}

static void draw_glow(const Painter *painter, PlyBox box, double radius) {
  double margin = 3.2 * painter->lens.sy;
  ply_path_rounded(painter->pen.cr, ply_box_grow(box, margin), radius + margin);
  ply_colour_use(painter->pen.cr, ply_palette_tint(painter->pen.theme, PLY_HIGHLIGHT_ROLE, 1));
  cairo_fill(painter->pen.cr);
}

static void draw_apple(const Painter *painter, PlyBox box) {
  cairo_t *cr = painter->pen.cr;
  double radius = 0.21 * box.height, x = box.x + box.width - radius, y = box.y + 0.5 * radius;
  ply_path_circle(cr, x, y, radius);
  ply_pen_use_tone(&painter->pen, PLY_TONE_PAPER);
  cairo_set_line_width(cr, 2 * painter->weight);
  cairo_stroke_preserve(cr);
  ply_pen_use_fill(&painter->pen, PLY_ROLE_PRIZE);
  cairo_fill(cr);
  ply_path_line(cr, x + 0.1 * radius, y - 0.8 * radius, x + 0.5 * radius, y - 1.35 * radius);
  ply_pen_use_fill(&painter->pen, PLY_ROLE_SAFE);
  cairo_set_line_width(cr, 0.4 * radius);
  cairo_stroke(cr);
}

/* Sets a text, smaller if that is what it takes to fit. */
static PlyBox set_to_fit(PlyPen *pen, const char *text, PlyType type, double room) {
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
static void draw_aside(Painter *painter, guint32 slot, guint level, PlyBox box) {
  const PlyDiagram *diagram = painter->diagram;
  PlyPen *pen = &painter->pen;
  double scale = painter->lens.sy, x = box.x + box.width + 3 * scale, y = box.y + box.height / 2;
  if (ply_slot_has_children(diagram, slot)) {
    g_autofree char *count = count_text(ply_slot_count_below(diagram, slot));
    gboolean glows = ply_slot_has(diagram, slot, PLY_SLOT_REACHES_BELOW);
    PlyBox size = set_to_fit(pen, count, (PlyType){.size = 10 * scale},
                             ply_lens_elbow(&painter->lens, level + 1) - x - scale);
    if (glows)
      draw_glow(painter, (PlyBox){x + 2, y - size.height / 2, size.width - 2, size.height}, 0);
    ply_pen_use_text(pen, glows ? PLY_ROLE_INK : PLY_ROLE_NEUTRAL);
    ply_pen_show(pen, x, y, 0, 0.5);
    x += size.width;
  }
  const char *note = ply_slot_note(diagram, slot);
  if (!note)
    return;
  x += 6 * scale;
  double end = ply_lens_elbow(&painter->lens, level + 1 + ply_slot_note_columns(diagram, slot));
  set_to_fit(pen, note, (PlyType){.size = 11.5 * scale}, end - x - 4);
  gboolean is_bad = (ply_slot_marks(diagram, slot) & (PLY_NODE_FATAL | PLY_NODE_DEAD_END)) != 0;
  ply_pen_use_text(pen, is_bad ? PLY_ROLE_DANGER : PLY_ROLE_NEUTRAL);
  ply_pen_show(pen, x, y, 0, 0.5);
}

static void draw_node(Painter *painter, guint32 slot, guint level) {
  const PlyDiagram *diagram = painter->diagram;
  cairo_t *cr = painter->pen.cr;
  PlyBox box = box_of(painter, slot, level);
  Dress dress = dress_of(painter, slot);
  if (ply_slot_has(diagram, slot, PLY_SLOT_REACHES))
    draw_glow(painter, box, radius_of(painter, level, box));
  ply_path_rounded(cr, box, radius_of(painter, level, box));
  ply_colour_use(cr, dress.fill);
  cairo_fill_preserve(cr);
  double dash = 3 * painter->weight;
  cairo_set_dash(cr, &dash, dress.is_dashed ? 1 : 0, 0);
  ply_colour_use(cr, dress.rim);
  cairo_set_line_width(cr, 1.1 * painter->weight);
  cairo_stroke(cr);
  cairo_set_dash(cr, NULL, 0, 0);

  if (painter->lens.sy >= PLY_LEAST_LEGIBLE_SCALE) {
    g_autofree char *label = ply_slot_label(diagram, slot);
    PlyType type = {.size = 12 * painter->lens.sy, .bold = dress.is_bold};
    set_to_fit(&painter->pen, label, type, 0.9 * box.width);
    ply_colour_use(cr, dress.text);
    ply_pen_show(&painter->pen, box.x + box.width / 2, box.y + box.height / 2, 0.5, 0.5);
    if (!shows_children(diagram, slot))
      draw_aside(painter, slot, level, box);
  }
  if (ply_slot_marks(diagram, slot) & PLY_NODE_PRIZE)
    draw_apple(painter, box);
}

static void draw_near(Painter *painter) {
  const PlyDiagram *diagram = painter->diagram;
  for (guint level = 1; level < diagram->n_shown_levels; level++)
    if (ply_lens_sees_level(&painter->lens, level))
      draw_edges(painter, level);
  draw_lines(painter);
  for (guint level = 1; level < diagram->n_shown_levels; level++) {
    if (!ply_lens_sees_level(&painter->lens, level))
      continue;
    for (guint32 slot = first_in_view(painter, level);
         slot < diagram->levels[level + 1].first && !is_past_view(painter, slot);
         slot = next_shown(painter, slot, level))
      draw_node(painter, slot, level);
  }
}

static void draw_root(Painter *painter) {
  const PlyDiagram *diagram = painter->diagram;
  PlyBox box = box_of(painter, 0, 0);
  if (!ply_boxes_meet(box, painter->lens.view))
    return;
  ply_path_rounded(painter->pen.cr, box, box.height);
  ply_pen_use_fill(&painter->pen,
                   diagram->has_opponent ? ply_role_player(diagram->tree->seat) : PLY_ROLE_SOLO);
  cairo_fill(painter->pen.cr);
  if (!shows_children(diagram, 0) && painter->lens.sy >= PLY_LEAST_LEGIBLE_SCALE)
    draw_aside(painter, 0, 0, box);
}

static void draw_ring(const Painter *painter, guint32 node, PlyRole role) {
  guint32 slot = ply_slot_of(painter->diagram, node);
  if (slot == PLY_NO_SLOT || !ply_slot_has(painter->diagram, slot, PLY_SLOT_SHOWN))
    return;
  guint level = ply_slot_level(painter->diagram, slot);
  PlyBox box = ply_box_grow(box_of(painter, slot, level), 2.8 * painter->weight);
  if (!ply_boxes_meet(box, painter->lens.view))
    return;
  ply_path_rounded(painter->pen.cr, box, radius_of(painter, level, box));
  ply_pen_use_fill(&painter->pen, role);
  cairo_set_line_width(painter->pen.cr, 2.2 * painter->weight);
  cairo_stroke(painter->pen.cr);
}

static void draw_header(Painter *painter) {
  PlyPen *pen = &painter->pen;
  double free_x = 0;
  ply_pen_use_tone(pen, PLY_TONE_MUTED);
  for (guint level = 1; level < painter->diagram->n_shown_levels; level++) {
    PlyBox box = ply_lens_box(&painter->lens, level, 0);
    double x = box.x + box.width / 2;
    if (x < free_x || x > painter->lens.view.width)
      continue;
    g_autofree char *label = ply_level_label(painter->diagram, level);
    double half = ply_pen_set(pen, label, (PlyType){.size = 11 * pen->scale}).width / 2;
    if (x - half < free_x || x + half > painter->lens.view.width)
      continue;
    ply_pen_show(pen, x, painter->lens.view.y / 2, 0.5, 0.5);
    free_x = x + half + 6;
  }
}

void ply_diagram_draw(cairo_t *cr, const PlyDiagram *diagram, const PlyCamera *camera) {
  Painter painter = {ply_pen_new(cr, &camera->look), diagram, ply_lens_of(camera, diagram)};
  PlyBox view = painter.lens.view;
  painter.weight = MAX(painter.lens.sy, 0.85 * painter.pen.scale);
  ply_drawing_begin(cr, camera->width, camera->height);
  draw_header(&painter);
  cairo_rectangle(cr, view.x, view.y, view.width, view.height);
  cairo_clip(cr);
  if (painter.lens.sy >= LEAST_PILL_SCALE) {
    draw_near(&painter);
  } else {
    ply_diagram_draw_far(&painter.pen, diagram, &painter.lens);
    draw_lines(&painter);
  }
  draw_root(&painter);
  draw_ring(&painter, diagram->selected, PLY_ROLE_INK);
  draw_ring(&painter, diagram->current, PLY_ROLE_FOCUS);
  cairo_restore(cr);
  ply_pen_clear(&painter.pen);
}

void ply_diagram_draw_overview(cairo_t *cr, const PlyDiagram *diagram, const PlyCamera *camera,
                               double width, double height) {
  Painter painter = {ply_pen_new(cr, &camera->look), diagram,
                     ply_lens_of_overview(diagram, width, height), 0.7};
  ply_drawing_begin(cr, width, height);
  ply_diagram_draw_far(&painter.pen, diagram, &painter.lens);
  draw_lines(&painter);

  PlyLens lens = ply_lens_of(camera, diagram);
  PlyBox frame = ply_box_grow(ply_lens_frame(&painter.lens, &lens), 1);
  double left = MAX(frame.x, 1), top = MAX(frame.y, 1);
  cairo_rectangle(cr, left, top, MIN(frame.x + frame.width, width - 1) - left,
                  MIN(frame.y + frame.height, height - 1) - top);
  PlyColour colour = ply_palette_fill(painter.pen.theme, PLY_ROLE_FOCUS);
  cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, 0.15);
  cairo_fill_preserve(cr);
  ply_colour_use(cr, colour);
  cairo_set_line_width(cr, 1.5);
  cairo_stroke(cr);
  cairo_restore(cr);
  ply_pen_clear(&painter.pen);
}
