#include "render/tree/textbook-layout.h"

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

typedef struct {
  const PlyDiagram *diagram;
  gboolean is_whole;
  PlyTextbook textbook;
  /* The widest of each, so that like nodes look alike. */
  double box_width, triangle_width, values_width;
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

static void measure_values(Layout *layout, const PlyDiagram *whole, guint32 slot) {
  g_autofree char *values = ply_slot_values_text(whole, slot, "\n");
  g_auto(GStrv) lines = g_strsplit(values ? values : "", "\n", -1);
  for (char **line = lines; *line; line++) {
    double width = SMALL_LETTER_WIDTH * (double)g_utf8_strlen(*line, -1);
    double *widest = ply_slot_is_leaf(whole, slot) ? &layout->box_width : &layout->values_width;
    *widest = MAX(*widest, width);
  }
  if (ply_slot_is_leaf(whole, slot))
    layout->n_lines = MAX(layout->n_lines, g_strv_length(lines));
}

/* By what the nodes hold in the end, so that they keep their size. */
static void measure(Layout *layout) {
  PlyDiagram whole = *layout->diagram;
  whole.moment = NULL;
  whole.n_nodes = whole.n_slots;
  layout->box_width = 30;
  layout->triangle_width = 50;
  for (guint i = 0; i < layout->textbook.places->len; i++) {
    guint32 slot = ply_textbook_place(&layout->textbook, i)->slot;
    g_autofree char *score = ply_slot_score_text(&whole, slot);
    double width = LETTER_WIDTH * (double)(score ? g_utf8_strlen(score, -1) : 0);
    if (ply_slot_is_triangle(&whole, slot))
      layout->triangle_width = MAX(layout->triangle_width, 1.3 * width + 18);
    else
      layout->box_width = MAX(layout->box_width, width + 11);
    measure_values(layout, &whole, slot);
  }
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
  gboolean is_triangle = ply_slot_is_triangle(layout->diagram, place->slot);
  double start = *left, width = is_triangle ? layout->triangle_width : layout->box_width;
  double first = NAN, last = NAN;
  guint next = index + 1;
  while (next < textbook->places->len && ply_textbook_place(textbook, next)->parent == (int)index) {
    const PlyBox *child = &ply_textbook_place(textbook, next)->box;
    next = spread(layout, next, left);
    last = child->x + child->width / 2;
    first = isnan(first) ? last : first;
  }
  double x = isnan(first) ? start : (first + last - width) / 2, overhang = MAX(start - x, 0);
  place->box = (PlyBox){x, 0, width, is_triangle ? TRIANGLE_HEIGHT : BOX_HEIGHT};
  shift_from(layout, index, next, overhang);
  double values = ply_slot_is_leaf(layout->diagram, place->slot) ? 0 : layout->values_width + 2;
  *left = MAX(*left + overhang + (isnan(first) ? 0 : GAP / 2), place->box.x + width + values + GAP);
  return next;
}

/* The levels spread out to fill the picture's height. */
static void to_pixels(Layout *layout, const PlyCamera *camera, double width) {
  double node = layout->diagram->has_opponent ? TRIANGLE_HEIGHT : BOX_HEIGHT, scale = camera->scale;
  double rest = 2 * MARGIN + node + LINE_HEIGHT * MAX(layout->n_lines, !layout->is_whole);
  guint n_gaps = MAX(layout->n_levels, 2) - 1;
  double level =
      CLAMP((camera->height / scale - rest) / n_gaps, node + EDGE_HEIGHT, MOST_LEVEL_HEIGHT);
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
  double left = MARGIN + (diagram->has_opponent ? 30 : 0); /* for MAX and MIN */
  add_places(&layout, 0, 0, -1);
  measure(&layout);
  spread(&layout, 0, &left);
  to_pixels(&layout, camera, left);
  return layout.textbook;
}

void ply_textbook_clear(PlyTextbook *textbook) {
  g_clear_pointer(&textbook->places, g_array_unref);
}
