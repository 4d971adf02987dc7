/* The tree as a textbook draws it: from the top down, with MAX as △ and MIN as ▽, the moves on the
 * edges, and the branches that were pruned crossed out. */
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

static gboolean minimises(const PlyDiagram *diagram, guint32 slot) {
  return ply_slot_node(diagram, diagram->slots[slot].first_child)->seat != diagram->tree->seat;
}

static void trace_outline(const Page *page, const PlyPlace *place, double margin) {
  cairo_t *cr = page->pen->cr;
  PlyBox box = ply_box_grow(place->box, margin);
  if (!ply_slot_is_triangle(page->diagram, place->slot)) {
    ply_path_rounded(cr, box, 6 * page->scale + margin);
    return;
  }
  gboolean points_down = minimises(page->diagram, place->slot);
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
  cairo_fill(pen->cr);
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

/* Against an opponent a collision still has a score, and that score may be the one to rise. */
static char *label_of(const PlyDiagram *diagram, guint32 slot) {
  char *score = ply_slot_score_text(diagram, slot);
  if (!(ply_slot_marks(diagram, slot) & PLY_NODE_FATAL) || (score && diagram->has_opponent))
    return score;
  g_free(score);
  return g_strdup("✕");
}

static void draw_label(const Page *page, const PlyPlace *place, PlyNodeStyle style) {
  g_autofree char *label = label_of(page->diagram, place->slot);
  double down = !ply_slot_is_triangle(page->diagram, place->slot) ? 0.5
                : minimises(page->diagram, place->slot)           ? 0.24
                                                                  : 0.76;
  if (!label)
    return;
  ply_pen_set_to_fit(page->pen, label, (PlyTextStyle){PLY_TEXTBOOK_TYPE * page->scale, TRUE},
                     place->box.width - 4 * page->scale);
  ply_colour_use(page->pen->cr, style.text);
  ply_pen_show(page->pen, middle_of(place->box), place->box.y + down * place->box.height, 0.5, 0.5);
}

/* Beside a node, or under a leaf. */
static void draw_values(const Page *page, const PlyPlace *place) {
  g_autofree char *values = ply_slot_values_text(page->diagram, place->slot, "\n");
  gboolean is_leaf = ply_slot_is_leaf(page->diagram, place->slot);
  gboolean stands_out = ply_slot_is_cut_off(page->diagram, place->slot);
  PlyBox box = place->box;
  if (!values)
    return;
  ply_pen_set(page->pen, values,
              (PlyTextStyle){PLY_TEXTBOOK_SMALL_TYPE * page->scale, stands_out, .max_lines = -1,
                             .alignment = is_leaf ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT});
  ply_pen_use_text(page->pen, stands_out ? PLY_ROLE_DANGER : PLY_ROLE_INK);
  if (is_leaf)
    ply_pen_show(page->pen, middle_of(box), box.y + box.height + 3 * page->scale, 0.5, 0);
  else
    ply_pen_show(page->pen, box.x + box.width + 3 * page->scale, box.y + box.height / 2, 0, 0.5);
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
  ply_node_paint(page->pen->cr, style, 1.2 * page->scale);
  if (marks & PLY_NODE_PRUNED)
    cross_out(page, place->box);
  else
    draw_label(page, place, style);
  if (marks & PLY_NODE_PRIZE)
    ply_node_draw_prize(page->pen, place->box, 4.6 * page->scale);
  if (place->is_folded && ply_slot_has_children(diagram, place->slot))
    draw_fold(page, place);
  draw_values(page, place);
  draw_ring(page, place, diagram->selected, PLY_ROLE_INK);
  draw_ring(page, place, diagram->current, PLY_ROLE_FOCUS);
}

/* Each level is named once, by its first triangle. */
static void draw_level_names(const Page *page) {
  guint next_level = 0;
  ply_pen_use_tone(page->pen, PLY_TONE_MUTED);
  for (guint i = 0; i < page->textbook->places->len; i++) {
    const PlyPlace *place = ply_textbook_place(page->textbook, i);
    if (place->level < next_level || !ply_slot_is_triangle(page->diagram, place->slot))
      continue;
    next_level = place->level + 1;
    ply_pen_set(page->pen, minimises(page->diagram, place->slot) ? "MIN" : "MAX",
                (PlyTextStyle){PLY_TEXTBOOK_SMALL_TYPE * page->scale, TRUE});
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
    if (place->is_folded && ply_box_holds(fold_box(place, camera->scale), x, y))
      return (PlyTreeHit){diagram->slots[place->slot].node, PLY_PART_FOLD};
  }
  return PLY_NO_HIT;
}

const PlyFormClass ply_textbook_form = {extent, locate, hit, draw};
