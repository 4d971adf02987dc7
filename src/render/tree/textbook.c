/* The tree as a textbook draws it: from the top down, with MAX as △, MIN as ▽ and chance as ○, the
 * moves on the edges, and the branches that were pruned crossed out. */
#include "base/text.h"
#include "render/tree/style.h"
#include "render/tree/text.h"
#include "render/tree/textbook-layout.h"

#define DISC_RADIUS 8.5
/* How far down an edge its move lies. */
#define DISC_SHARE 0.6

typedef struct {
  PlyPen *pen;
  const PlyDiagram *diagram;
  const PlyTextbook *textbook;
  double scale;
} Page;

static double middle_of(PlyBox box) {
  return box.x + box.width / 2;
}

static void trace_outline(const Page *page, const PlyPlace *place, double margin) {
  cairo_t *cr = page->pen->cr;
  PlyBox box = ply_box_grow(place->box, margin);
  PlyOutline outline = ply_slot_outline(page->diagram, place->slot);
  if (outline != PLY_OUTLINE_TRIANGLE) {
    ply_path_rounded(cr, box,
                     outline == PLY_OUTLINE_CIRCLE ? box.height / 2 : 6 * page->scale + margin);
    return;
  }
  gboolean points_down = ply_slot_side(page->diagram, place->slot) == PLY_SIDE_MIN;
  double base = points_down ? box.y : box.y + box.height;
  cairo_move_to(cr, box.x - margin, base);
  cairo_line_to(cr, box.x + box.width + margin, base);
  cairo_line_to(cr, middle_of(box), points_down ? box.y + box.height + margin : box.y - margin);
  cairo_close_path(cr);
}

static PlyPoint along_edge(const Page *page, const PlyPlace *place, double share) {
  PlyBox from = ply_textbook_place(page->textbook, place->parent)->box, to = place->box;
  double top = from.y + from.height;
  return (PlyPoint){(float)(middle_of(from) + share * (middle_of(to) - middle_of(from))),
                    (float)(top + share * (to.y - top))};
}

static void draw_edge(const Page *page, const PlyPlace *place) {
  const PlyDiagram *diagram = page->diagram;
  guint marks = ply_slot_marks(diagram, place->slot);
  PlyRole role = marks & PLY_NODE_BEST                                   ? PLY_ROLE_CHOSEN
                 : ply_slot_is_on_iteration(diagram, place->slot)        ? PLY_ROLE_FOCUS
                 : ply_slot_has(diagram, place->slot, PLY_SLOT_COMPARED) ? PLY_RIVAL_ROLE
                 : ply_slot_has(diagram, place->slot, PLY_SLOT_SELECTED) ? PLY_ROLE_INK
                                                                         : PLY_ROLE_NEUTRAL;
  PlyPoint from = along_edge(page, place, 0), to = along_edge(page, place, 1);
  ply_path_line(page->pen->cr, from.x, from.y, to.x, to.y);
  if (role == PLY_ROLE_NEUTRAL)
    ply_pen_use_tone(page->pen, PLY_TONE_RULE);
  else
    ply_pen_use_fill(page->pen, role);
  ply_path_stroke_dashed(page->pen->cr, (role == PLY_ROLE_NEUTRAL ? 1.3 : 3) * page->scale,
                         (double[]){4 * page->scale}, (marks & PLY_NODE_PRUNED) != 0);
}

static void draw_move(const Page *page, const PlyPlace *place) {
  PlyPen *pen = page->pen;
  PlyPoint at = along_edge(page, place, DISC_SHARE);
  PlyColour fill = ply_slot_marks(page->diagram, place->slot) & PLY_NODE_PRUNED
                       ? ply_palette_tone(pen->theme, PLY_TONE_RULE)
                       : ply_palette_fill(pen->theme, ply_slot_role(page->diagram, place->slot));
  ply_path_circle(pen->cr, at.x, at.y, DISC_RADIUS * page->scale);
  ply_colour_use(pen->cr, fill);
  ply_ink_fill(pen->cr);
  ply_pen_set(pen, ply_move_arrow(ply_slot_node(page->diagram, place->slot)->move),
              (PlyTextStyle){PLY_TEXTBOOK_TYPE * page->scale, TRUE});
  ply_colour_use(pen->cr, ply_colour_on(fill));
  ply_pen_show(pen, at.x, at.y, 0.5, 0.5);
}

static void cross_out(const Page *page, PlyBox box) {
  box = ply_box_grow(box, -3 * page->scale);
  ply_path_line(page->pen->cr, box.x, box.y, box.x + box.width, box.y + box.height);
  ply_path_line(page->pen->cr, box.x, box.y + box.height, box.x + box.width, box.y);
  ply_pen_use_tone(page->pen, PLY_TONE_MUTED);
  ply_path_stroke(page->pen->cr, 1.4 * page->scale);
}

static void draw_label(const Page *page, const PlyPlace *place, PlyNodeStyle style) {
  g_autofree char *label = ply_textbook_label(page->diagram, place->slot);
  PlyNodeSide side = ply_slot_side(page->diagram, place->slot);
  double down = side == PLY_SIDE_MIN ? 0.24 : side == PLY_SIDE_MAX ? 0.76 : 0.5;
  if (!label)
    return;
  ply_pen_set_to_fit(page->pen, label, (PlyTextStyle){PLY_TEXTBOOK_TYPE * page->scale, TRUE},
                     place->box.width - 4 * page->scale);
  ply_colour_use(page->pen->cr, style.text);
  ply_pen_show(page->pen, middle_of(place->box), place->box.y + down * place->box.height, 0.5, 0.5);
}

/* Wins over visits. */
static void draw_fraction(const Page *page, const PlyPlace *place, PlyNodeStyle style) {
  g_autofree char *label = ply_textbook_label(page->diagram, place->slot);
  double x = middle_of(place->box), y = place->box.y + place->box.height / 2;
  double width = ply_pen_set(page->pen, label,
                             (PlyTextStyle){12 * page->scale, TRUE, .max_lines = -1,
                                            .alignment = PANGO_ALIGN_CENTER})
                     .width;
  ply_colour_use(page->pen->cr, style.text);
  ply_pen_show(page->pen, x, y, 0.5, 0.5);
  ply_path_line(page->pen->cr, x - width / 2 - page->scale, y, x + width / 2 + page->scale, y);
  ply_path_stroke(page->pen->cr, page->scale);
}

/* A playout's result has reached the node, and none above it yet. */
static gboolean is_playing_out(const PlyDiagram *diagram, guint32 slot) {
  return ply_slot_is_on_iteration(diagram, slot) &&
         !isnan(ply_slot_named_value(diagram, slot, "reward")) &&
         isnan(ply_slot_named_value(diagram, 0, "reward"));
}

/* Returns its end. */
static PlyPoint draw_wave(const Page *page, PlyBox from) {
  double x = middle_of(from), y = from.y + from.height + 3 * page->scale, bend = 5 * page->scale;
  cairo_move_to(page->pen->cr, x, y);
  for (int i = 0; i < 4; i++) {
    double side = i % 2 ? -bend : bend;
    cairo_rel_curve_to(page->pen->cr, side, 0.3 * bend, side, 0.9 * bend, 0, 1.2 * bend);
  }
  ply_pen_use_fill(page->pen, PLY_ROLE_FOCUS);
  ply_path_stroke(page->pen->cr, 2 * page->scale);
  return (PlyPoint){(float)x, (float)(y + 6.4 * bend)};
}

/* What the playout gives the node's player: at the end of a wavy line, as in the books, and then
 * on the shoulder of each node that it is backed up to. */
static void draw_reward(const Page *page, const PlyPlace *place) {
  double reward = ply_slot_named_value(page->diagram, place->slot, "reward");
  if (!ply_slot_is_on_iteration(page->diagram, place->slot) || isnan(reward))
    return;
  gboolean is_played = is_playing_out(page->diagram, place->slot);
  g_autofree char *number = ply_text_score(reward);
  g_autofree char *text = g_strconcat(is_played ? "" : "+", number, NULL);
  PlyBox size =
      ply_pen_set(page->pen, text, (PlyTextStyle){PLY_TEXTBOOK_SMALL_TYPE * page->scale, TRUE});
  PlyPoint shoulder = {(float)(place->box.x + 2 * page->scale - size.width / 2),
                       (float)place->box.y};
  PlyPoint at = is_played ? draw_wave(page, place->box) : shoulder;
  PlyColour fill = ply_palette_fill(page->pen->theme, ply_slot_role(page->diagram, place->slot));
  ply_path_rounded(page->pen->cr,
                   ply_box_around(at.x, at.y, size.width + 9 * page->scale, 16 * page->scale),
                   5 * page->scale);
  ply_colour_use(page->pen->cr, fill);
  ply_ink_fill(page->pen->cr);
  ply_colour_use(page->pen->cr, ply_colour_on(fill));
  ply_pen_show(page->pen, at.x, at.y, 0.5, 0.5);
}

/* Beside a node, or under a leaf. */
static void draw_values(const Page *page, const PlyPlace *place) {
  g_autofree char *values = ply_slot_values_block(page->diagram, place->slot);
  gboolean is_leaf = ply_slot_is_leaf(page->diagram, place->slot) && !page->textbook->is_stacked;
  gboolean stands_out = ply_slot_is_cut_off(page->diagram, place->slot);
  PlyBox box = place->box;
  /* A triangle leaves room for its ring by itself. */
  double gap = ply_slot_outline(page->diagram, place->slot) == PLY_OUTLINE_CIRCLE ? 6 : 3;
  if (!values || is_playing_out(page->diagram, place->slot))
    return;
  ply_pen_set(page->pen, values,
              (PlyTextStyle){PLY_TEXTBOOK_SMALL_TYPE * page->scale, stands_out, .max_lines = -1,
                             .alignment = is_leaf ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT});
  ply_pen_use_text(page->pen, stands_out ? PLY_ROLE_DANGER : PLY_ROLE_INK);
  if (is_leaf)
    ply_pen_show(page->pen, middle_of(box), box.y + box.height + 3 * page->scale, 0.5, 0);
  else
    ply_pen_show(page->pen, box.x + box.width + gap * page->scale, box.y + box.height / 2, 0, 0.5);
}

static PlyBox fold_box(const PlyPlace *place, double scale) {
  return (PlyBox){place->box.x, place->box.y + place->box.height, place->box.width, 18 * scale};
}

static void draw_fold(const Page *page, const PlyPlace *place) {
  g_autofree char *count = ply_fold_label(page->diagram, place->slot);
  PlyBox box = fold_box(place, page->scale);
  if (ply_slot_has(page->diagram, place->slot, PLY_SLOT_FOUND_BELOW))
    ply_node_draw_glow(page->pen, ply_box_grow(box, -3 * page->scale), 2 * page->scale);
  ply_pen_set(page->pen, count, (PlyTextStyle){.size = PLY_TEXTBOOK_SMALL_TYPE * page->scale});
  ply_pen_use_text(page->pen, PLY_ROLE_NEUTRAL);
  ply_pen_show(page->pen, middle_of(box), box.y + box.height / 2, 0.5, 0.5);
}

static void draw_ring(const Page *page, const PlyPlace *place, guint32 node, PlyRole role) {
  if ((guint32)page->diagram->slots[place->slot].node != node)
    return;
  trace_outline(page, place, 3 * page->scale);
  ply_pen_use_fill(page->pen, role);
  ply_path_stroke(page->pen->cr, 2.2 * page->scale);
}

static void draw_node(const Page *page, const PlyPlace *place) {
  const PlyDiagram *diagram = page->diagram;
  guint marks = ply_slot_marks(diagram, place->slot);
  PlyNodeStyle style = ply_node_style(diagram, place->slot, page->pen->theme);
  if (ply_slot_has(diagram, place->slot, PLY_SLOT_FOUND))
    ply_node_draw_glow(page->pen, place->box, 3 * page->scale);
  trace_outline(page, place, 0);
  /* Whose wins these are. */
  if (ply_diagram_has_playouts(diagram))
    style.rim = ply_palette_fill(page->pen->theme, ply_slot_role(diagram, place->slot));
  ply_node_paint(page->pen->cr, style, (ply_diagram_has_playouts(diagram) ? 2 : 1.2) * page->scale);
  if (marks & PLY_NODE_PRUNED)
    cross_out(page, place->box);
  else if (ply_diagram_has_playouts(diagram))
    draw_fraction(page, place, style);
  else
    draw_label(page, place, style);
  if (marks & PLY_NODE_PRIZE)
    ply_node_draw_prize(page->pen, place->box, 4.6 * page->scale);
  if (place->is_folded && ply_slot_has_children(diagram, place->slot) &&
      !page->textbook->is_stacked)
    draw_fold(page, place);
  draw_values(page, place);
  draw_ring(page, place, diagram->selected, PLY_ROLE_INK);
  draw_ring(page, place, diagram->current, PLY_ROLE_FOCUS);
  ply_node_draw_alarm(page->pen, ply_slot_alarm(diagram, place->slot), place->is_folded,
                      place->box.x + page->scale, place->box.y + page->scale, 6.5 * page->scale);
}

/* Each level is named once, by its first node that has a side. */
static void draw_level_names(const Page *page) {
  guint next_level = 0;
  ply_pen_use_tone(page->pen, PLY_TONE_MUTED);
  for (guint i = 0; i < page->textbook->places->len; i++) {
    const PlyPlace *place = ply_textbook_place(page->textbook, i);
    const char *name = ply_side_name(ply_slot_side(page->diagram, place->slot));
    if (place->level < next_level || name == NULL)
      continue;
    next_level = place->level + 1;
    ply_pen_set(page->pen, name, (PlyTextStyle){PLY_TEXTBOOK_SMALL_TYPE * page->scale, TRUE});
    ply_pen_show(page->pen, MAX(page->textbook->extent.x, 0) + 6 * page->scale,
                 place->box.y + place->box.height / 2, 0, 0.5);
  }
}

static void draw_each(const Page *page, guint first, void (*draw)(const Page *, const PlyPlace *)) {
  for (guint i = first; i < page->textbook->places->len; i++)
    if (ply_slot_exists(page->diagram, ply_textbook_place(page->textbook, i)->slot))
      draw(page, ply_textbook_place(page->textbook, i));
}

static void draw(PlyPen *pen, const PlyDiagram *diagram, const PlyCamera *camera) {
  g_auto(PlyTextbook) textbook = ply_textbook_lay_out(diagram, camera);
  Page page = {pen, diagram, &textbook, camera->scale};
  draw_level_names(&page);
  draw_each(&page, 1, draw_edge);
  draw_each(&page, 1, draw_move);
  draw_each(&page, 0, draw_node);
  draw_each(&page, 0, draw_reward);
}

static PlyBox extent(const PlyDiagram *diagram, const PlyCamera *camera) {
  g_auto(PlyTextbook) textbook = ply_textbook_lay_out(diagram, camera);
  return textbook.extent;
}

static gboolean locate(const PlyDiagram *diagram, const PlyCamera *camera, guint32 slot,
                       PlyBox *box) {
  g_auto(PlyTextbook) textbook = ply_textbook_lay_out(diagram, camera);
  for (guint i = 0; i < textbook.places->len; i++)
    if (ply_textbook_place(&textbook, i)->slot == slot) {
      *box = ply_textbook_place(&textbook, i)->box;
      return TRUE;
    }
  return FALSE;
}

static PlyTreeHit hit(const PlyDiagram *diagram, const PlyCamera *camera, double x, double y) {
  g_auto(PlyTextbook) textbook = ply_textbook_lay_out(diagram, camera);
  for (guint i = 0; i < textbook.places->len; i++) {
    const PlyPlace *place = ply_textbook_place(&textbook, i);
    if (!ply_slot_exists(diagram, place->slot))
      continue;
    if (ply_box_holds(ply_box_grow(place->box, 2), x, y))
      return (PlyTreeHit){diagram->slots[place->slot].node};
    if (place->is_folded && !textbook.is_stacked &&
        ply_box_holds(fold_box(place, camera->scale), x, y))
      return (PlyTreeHit){diagram->slots[place->slot].node, PLY_PART_FOLD};
  }
  return PLY_NO_HIT;
}

const PlyFormClass ply_textbook_form = {extent, locate, hit, draw};
