#include "render/tree/style.h"

#include "render/tree/diagram.h"

#define LEAST_TYPE_SIZE 9.0

PlyNodeStyle ply_node_style(const PlyDiagram *diagram, guint32 slot, PlyTheme theme) {
  guint marks = ply_slot_marks(diagram, slot);
  if (slot == 0 && !diagram->moment)
    marks |= PLY_NODE_BEST;
  if ((marks & PLY_NODE_BEST) || (slot != 0 && ply_slot_has(diagram, slot, PLY_SLOT_COMPARED))) {
    PlyRole role = marks & PLY_NODE_BEST ? PLY_ROLE_CHOSEN : PLY_RIVAL_ROLE;
    PlyColour fill = ply_palette_fill(theme, role);
    return (PlyNodeStyle){fill, fill, ply_palette_on(theme, role), .is_bold = TRUE};
  }
  PlyNodeStyle style = {ply_palette_tone(theme, PLY_TONE_PAPER),
                        ply_palette_tone(theme, PLY_TONE_RULE),
                        ply_palette_text(theme, PLY_ROLE_INK)};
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

void ply_node_paint(cairo_t *cr, PlyNodeStyle style, double weight) {
  ply_colour_use(cr, style.fill);
  ply_ink_fill_preserve(cr);
  ply_colour_use(cr, style.rim);
  ply_path_stroke_dashed(cr, 1.1 * weight, (double[]){3 * weight}, style.is_dashed);
}

PlyRole ply_slot_role(const PlyDiagram *diagram, guint32 slot) {
  return diagram->has_opponent ? ply_role_player(ply_slot_node(diagram, slot)->seat)
                               : PLY_ROLE_SOLO;
}

void ply_node_draw_glow(const PlyPen *pen, PlyBox box, double margin) {
  ply_path_rounded(pen->cr, ply_box_grow(box, margin), 3 * margin);
  ply_colour_use(pen->cr, ply_palette_tint(pen->theme, PLY_ROLE_PLAYER, 1));
  ply_ink_fill(pen->cr);
}

void ply_node_draw_prize(const PlyPen *pen, PlyBox box, double radius) {
  cairo_t *cr = pen->cr;
  double x = box.x + box.width - radius, y = box.y + 0.5 * radius;
  ply_path_circle(cr, x, y, radius);
  ply_pen_use_tone(pen, PLY_TONE_PAPER);
  cairo_set_line_width(cr, 0.45 * radius);
  ply_ink_stroke_preserve(cr);
  ply_pen_use_fill(pen, PLY_ROLE_PRIZE);
  ply_ink_fill(cr);
  ply_path_line(cr, x + 0.1 * radius, y - 0.8 * radius, x + 0.5 * radius, y - 1.35 * radius);
  ply_pen_use_fill(pen, PLY_ROLE_SAFE);
  ply_path_stroke(cr, 0.4 * radius);
}

void ply_node_draw_alarm(const PlyPen *pen, PlyAlarm alarm, gboolean is_folded, double x, double y,
                         double radius) {
  if (alarm < (is_folded ? PLY_ALARM_BELOW : PLY_ALARM_HERE))
    return;
  cairo_t *cr = pen->cr;
  PlyColour red = ply_palette_fill(pen->theme, PLY_ROLE_DANGER);
  PlyColour paper = ply_palette_tone(pen->theme, PLY_TONE_PAPER);
  ply_path_circle(cr, x, y, 1.25 * radius);
  ply_colour_use(cr, paper);
  ply_ink_fill(cr);
  ply_path_circle(cr, x, y, 0.92 * radius);
  ply_node_paint(cr, (PlyNodeStyle){alarm == PLY_ALARM_HERE ? red : paper, red}, 0.17 * radius);
  ply_colour_use(cr, alarm == PLY_ALARM_HERE ? ply_palette_on(pen->theme, PLY_ROLE_DANGER)
                                             : ply_palette_text(pen->theme, PLY_ROLE_DANGER));
  ply_path_line(cr, x, y - 0.48 * radius, x, y + 0.05 * radius);
  ply_path_stroke(cr, 0.3 * radius);
  ply_path_circle(cr, x, y + 0.5 * radius, 0.17 * radius);
  ply_ink_fill(cr);
}

PlyBox ply_pen_set_to_fit(PlyPen *pen, const char *text, PlyTextStyle type, double room) {
  PlyBox size = ply_pen_set(pen, text, type);
  if (size.width <= room)
    return size;
  type.size = MAX(type.size * room / size.width, MIN(type.size, LEAST_TYPE_SIZE));
  type.room = room + 1;
  return ply_pen_set(pen, text, type);
}
