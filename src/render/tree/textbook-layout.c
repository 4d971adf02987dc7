#include "render/tree/textbook-layout.h"

#include "base/text.h"
#include "render/tree/text.h"

/* In units. Texts are measured by their letters, which is near enough and needs no font. */
#define LETTER_WIDTH 7.6
#define SMALL_LETTER_WIDTH 6.4
#define LINE_HEIGHT 14.0
#define BOX_HEIGHT 26.0
#define TRIANGLE_HEIGHT 40.0
#define GAP 5.0
#define MARGIN 10.0
#define EDGE_HEIGHT 32.0
#define MOST_LEVEL_HEIGHT 112.0
/* The room for a playout: under its leaf, and beside the nodes that it is backed up to. */
#define REWARD_ROOM 24.0
#define PLAYOUT_LINES 3
/* For one node's UCB, and the reward of the next. */
#define STACKED_GAP 58.0

typedef struct {
  const PlyDiagram *diagram;
  gboolean is_whole;
  PlyTextbook textbook;
  /* The widest of each, so that like nodes look alike. */
  double widths[PLY_N_OUTLINES], leaf_values_width, values_width;
  guint n_levels, n_lines; /* of a leaf's values */
} Layout;

static gboolean is_open(const Layout *layout, guint32 slot) {
  const PlyDiagram *diagram = layout->diagram;
  if (layout->is_whole)
    return TRUE;
  return ply_slot_is_open(diagram, slot) &&
         (!diagram->moment || ply_slot_has(diagram, slot, PLY_SLOT_OPEN_FOR_STEP) ||
          ply_slot_has(diagram, slot, PLY_SLOT_SELECTED));
}

static void add_places(Layout *layout, guint32 slot, guint level, int parent) {
  const PlyDiagram *diagram = layout->diagram;
  GArray *places = layout->textbook.places;
  int index = (int)places->len;
  if (index == PLY_MAX_TEXTBOOK_NODES)
    return;
  PlyPlace place = {slot, level, parent,
                    !is_open(layout, slot) && !ply_slot_is_leaf(diagram, slot)};
  g_array_append_val(places, place);
  layout->n_levels = MAX(layout->n_levels, level + 1);
  PLY_FOR_ALL_CHILDREN (child, diagram, slot) {
    if (!place.is_folded &&
        (layout->is_whole || diagram->moment || ply_slot_has(diagram, child, PLY_SLOT_SHOWN)))
      add_places(layout, child, level + 1, index);
  }
}

char *ply_textbook_label(const PlyDiagram *diagram, guint32 slot) {
  if (ply_diagram_has_playouts(diagram)) {
    g_autofree char *wins = ply_text_score(ply_slot_named_value(diagram, slot, "wins"));
    return g_strdup_printf("%s\n%.0f", wins, ply_slot_named_value(diagram, slot, "visits"));
  }
  /* Against an opponent a collision still has a score, and that score may be the one to rise. */
  char *score = ply_slot_score_text(diagram, slot);
  if (!(ply_slot_marks(diagram, slot) & PLY_NODE_FATAL) || (score && diagram->has_opponent))
    return score;
  g_free(score);
  return g_strdup("✕");
}

typedef struct {
  double letters; /* of the longest line */
  guint lines;
} TextSize;

/* Takes the text, which may be NULL. A thin space is half a letter. */
static TextSize size_of(char *text) {
  g_autofree char *taken = text;
  TextSize size = {0, text != NULL};
  double letters = 0;
  for (const char *at = text; at && *at; at = g_utf8_next_char(at)) {
    letters = *at == '\n' ? 0 : letters + (g_utf8_get_char(at) == 0x2009 ? 0.5 : 1);
    size.letters = MAX(size.letters, letters);
    size.lines += *at == '\n';
  }
  return size;
}

static void measure_node(Layout *layout, const PlyDiagram *whole, guint32 slot) {
  PlyOutline outline = ply_slot_outline(whole, slot);
  double label = LETTER_WIDTH * size_of(ply_textbook_label(whole, slot)).letters;
  layout->widths[outline] =
      MAX(layout->widths[outline], outline == PLY_OUTLINE_TRIANGLE ? 1.5 * label + 18 : label + 11);
  TextSize values = size_of(ply_slot_values_block(whole, slot));
  double *widest =
      ply_slot_is_leaf(whole, slot) ? &layout->leaf_values_width : &layout->values_width;
  *widest = MAX(*widest, SMALL_LETTER_WIDTH * values.letters);
  if (ply_slot_is_leaf(whole, slot))
    layout->n_lines = MAX(layout->n_lines, values.lines);
}

/* By what the nodes hold in the end, so that they keep their size. */
static void measure(Layout *layout) {
  PlyDiagram whole = *layout->diagram;
  whole.moment = NULL;
  whole.n_nodes = whole.n_slots;
  layout->widths[PLY_OUTLINE_BOX] = 30;
  layout->widths[PLY_OUTLINE_TRIANGLE] = 50;
  layout->widths[PLY_OUTLINE_CIRCLE] = TRIANGLE_HEIGHT;
  for (guint i = 0; i < layout->textbook.places->len; i++)
    measure_node(layout, &whole, ply_textbook_place(&layout->textbook, i)->slot);
  layout->widths[PLY_OUTLINE_BOX] = MAX(layout->widths[PLY_OUTLINE_BOX], layout->leaf_values_width);
}

static double height_of(const Layout *layout, PlyOutline outline) {
  return outline == PLY_OUTLINE_CIRCLE     ? layout->widths[outline]
         : outline == PLY_OUTLINE_TRIANGLE ? TRIANGLE_HEIGHT
                                           : BOX_HEIGHT;
}

static void shift_from(Layout *layout, guint first, guint end, double dx) {
  for (guint i = first; i < end; i++)
    ply_textbook_place(&layout->textbook, i)->box.x += dx;
}

/* Spreads the subtree of a place from `*left` on, and moves that past it. Returns the next place.
 */
static guint spread(Layout *layout, guint index, double *left) {
  const PlyTextbook *textbook = &layout->textbook;
  PlyPlace *place = ply_textbook_place(textbook, index);
  PlyOutline outline = ply_slot_outline(layout->diagram, place->slot);
  double start = *left, width = layout->widths[outline];
  double first = NAN, last = NAN;
  guint next = index + 1;
  while (next < textbook->places->len && ply_textbook_place(textbook, next)->parent == (int)index) {
    const PlyBox *child = &ply_textbook_place(textbook, next)->box;
    next = spread(layout, next, left);
    last = child->x + child->width / 2;
    first = isnan(first) ? last : first;
  }
  double x = isnan(first) ? start : (first + last - width) / 2, overhang = MAX(start - x, 0);
  place->box = (PlyBox){x, 0, width, height_of(layout, outline)};
  shift_from(layout, index, next, overhang);
  double values = ply_slot_is_leaf(layout->diagram, place->slot) ? 0 : layout->values_width + 2;
  *left = MAX(*left + overhang + (isnan(first) ? 0 : GAP / 2), place->box.x + width + values + GAP);
  return next;
}

/* Each iteration goes down another line. So that all of it is in view, and the picture keeps still,
 * the levels are centred rows in place of subtrees. Moves `*left` past them. */
static void stack(Layout *layout, double *left) {
  const PlyTextbook *textbook = &layout->textbook;
  g_autofree guint *counts = g_new0(guint, layout->n_levels);
  g_autofree guint *placed = g_new0(guint, layout->n_levels);
  guint widest = 0;
  for (guint i = 0; i < textbook->places->len; i++) {
    guint count = ++counts[ply_textbook_place(textbook, i)->level];
    widest = MAX(widest, count);
  }
  double side = layout->widths[PLY_OUTLINE_CIRCLE], pitch = side + STACKED_GAP;
  for (guint i = 0; i < textbook->places->len; i++) {
    PlyPlace *place = ply_textbook_place(textbook, i);
    double column = (widest - counts[place->level]) / 2.0 + placed[place->level]++;
    place->box = (PlyBox){*left + column * pitch, 0, side, side};
  }
  *left += widest * pitch - REWARD_ROOM;
}

/* The levels spread out to fill the picture's height. */
static void to_pixels(Layout *layout, const PlyCamera *camera, double width) {
  double node = 0, scale = camera->scale;
  for (guint i = 0; i < layout->textbook.places->len; i++)
    node = MAX(node, ply_textbook_place(&layout->textbook, i)->box.height);
  guint n_lines = ply_diagram_has_playouts(layout->diagram)
                      ? PLAYOUT_LINES
                      : MAX(layout->n_lines, !layout->is_whole);
  double rest = 2 * MARGIN + node + LINE_HEIGHT * n_lines;
  guint n_gaps = MAX(layout->n_levels, 2) - 1;
  double level = CLAMP((camera->height / scale - rest) / n_gaps, node + EDGE_HEIGHT,
                       MAX(MOST_LEVEL_HEIGHT, node + EDGE_HEIGHT));
  for (guint i = 0; i < layout->textbook.places->len; i++) {
    PlyPlace *place = ply_textbook_place(&layout->textbook, i);
    PlyBox box = place->box;
    place->box =
        (PlyBox){camera->x + box.x * scale, camera->y + (MARGIN + place->level * level) * scale,
                 box.width * scale, box.height * scale};
  }
  layout->textbook.extent =
      (PlyBox){camera->x, camera->y, width * scale, (n_gaps * level + rest) * scale};
}

PlyTextbook ply_textbook_lay_out(const PlyDiagram *diagram, const PlyCamera *camera) {
  Layout layout = {diagram, camera->is_whole, {g_array_new(FALSE, FALSE, sizeof(PlyPlace))}};
  double left = MARGIN + (ply_diagram_has_playouts(diagram) ? REWARD_ROOM : ply_side_room(diagram));
  add_places(&layout, 0, 0, -1);
  measure(&layout);
  layout.textbook.is_stacked =
      ply_diagram_has_playouts(diagram) && diagram->moment && !camera->is_whole;
  if (layout.textbook.is_stacked)
    stack(&layout, &left);
  else
    spread(&layout, 0, &left);
  to_pixels(&layout, camera, left + GAP);
  return layout.textbook;
}

void ply_textbook_clear(PlyTextbook *textbook) {
  g_clear_pointer(&textbook->places, g_array_unref);
}
