/* The textbook form of a search over a board. Such a tree is mostly long, thin branches, so each
 * node holds only its key, and a branch may tuck in under a shorter one. */
#include "render/tree/camera.h"
#include "render/tree/style.h"
#include "render/tree/text.h"

/* In units. */
#define NODE_HEIGHT 17.0
#define LEAST_LEVEL_HEIGHT 23.0
#define MOST_LEVEL_HEIGHT 46.0
#define LETTER_WIDTH 6.8
#define TYPE_SIZE 11.5
#define GAP 3.0
#define MARGIN 8.0

typedef struct {
  const PlyDiagram *diagram;
  const PlyCamera *camera;
  double columns[PLY_MAX_TEXTBOOK_NODES]; /* by slot */
  double n_columns, node_width, level_height;
} Layout;

static void shift(Layout *layout, guint32 slot, guint level, double by, double *next_free) {
  layout->columns[slot] += by;
  next_free[level] = MAX(next_free[level], layout->columns[slot] + 1);
  PLY_FOR_ALL_CHILDREN (child, layout->diagram, slot)
    shift(layout, child, level + 1, by, next_free);
}

/* Over the middle of its children, and they move right if that is taken. `next_free` is the first
 * free column of each level. */
static void place(Layout *layout, guint32 slot, guint level, double *next_free) {
  const PlyDiagram *diagram = layout->diagram;
  guint32 first = diagram->slots[slot].first_child, end = diagram->slots[slot + 1].first_child;
  for (guint32 child = first; child < end; child++)
    place(layout, child, level + 1, next_free);
  layout->columns[slot] = first < end ? (layout->columns[first] + layout->columns[end - 1]) / 2 : 0;
  double lack = next_free[level] - layout->columns[slot];
  if (lack > 0)
    shift(layout, slot, level, lack, next_free);
  next_free[level] = layout->columns[slot] + 1;
}

static double widest_key(const PlyDiagram *diagram) {
  PlyDiagram whole = *diagram;
  whole.moment = NULL;
  whole.n_nodes = whole.n_slots;
  glong letters = 2;
  for (guint32 slot = 0; slot < whole.n_slots; slot++) {
    g_autofree char *key = ply_slot_score_text(&whole, slot);
    letters = MAX(letters, key != NULL ? g_utf8_strlen(key, -1) : 0);
  }
  return LETTER_WIDTH * (double)letters;
}

static Layout lay_out(const PlyDiagram *diagram, const PlyCamera *camera) {
  Layout layout = {diagram, camera, .node_width = widest_key(diagram) + 8};
  double next_free[PLY_MAX_TEXTBOOK_NODES] = {0};
  place(&layout, 0, 0, next_free);
  for (guint level = 0; level < diagram->n_levels; level++)
    layout.n_columns = MAX(layout.n_columns, next_free[level]);
  double room = camera->height / camera->scale - 2 * MARGIN - NODE_HEIGHT;
  layout.level_height =
      CLAMP(room / MAX(diagram->n_levels - 1, 1), LEAST_LEVEL_HEIGHT, MOST_LEVEL_HEIGHT);
  return layout;
}

static PlyBox box_of(const Layout *layout, guint32 slot) {
  double scale = layout->camera->scale, level = ply_slot_level(layout->diagram, slot);
  return (PlyBox){layout->camera->x +
                      (MARGIN + layout->columns[slot] * (layout->node_width + GAP)) * scale,
                  layout->camera->y + (MARGIN + level * layout->level_height) * scale,
                  layout->node_width * scale, NODE_HEIGHT * scale};
}

static void draw_edge(const PlyPen *pen, const Layout *layout, guint32 parent, guint32 slot) {
  PlyBox from = box_of(layout, parent), to = box_of(layout, slot);
  gboolean is_chosen = (ply_slot_marks(layout->diagram, slot) & PLY_NODE_BEST) != 0;
  gboolean is_selected = ply_slot_has(layout->diagram, slot, PLY_SLOT_SELECTED);
  ply_path_line(pen->cr, from.x + from.width / 2, from.y + 0.8 * from.height, to.x + to.width / 2,
                to.y + 0.2 * to.height);
  ply_pen_use_fill(pen, is_chosen     ? PLY_ROLE_CHOSEN
                        : is_selected ? PLY_ROLE_INK
                                      : PLY_ROLE_NEUTRAL);
  ply_path_stroke(pen->cr, (is_chosen || is_selected ? 2.6 : 1) * layout->camera->scale);
}

/* A search that does not say when it took a node shows it by the node's children. */
static gboolean is_expanded(const PlyDiagram *diagram, guint32 slot) {
  return !isnan(ply_slot_named_value(diagram, slot, "taken")) ||
         ply_slot_has_children(diagram, slot);
}

/* In the colours of its cell on the board. A node on the frontier has a rim, too. */
static PlyNodeStyle style_of(const PlyDiagram *diagram, guint32 slot, PlyTheme theme) {
  PlyNodeStyle style = ply_node_style(diagram, slot, theme);
  if (style.is_bold || style.is_dashed)
    return style;
  PlyRole role = ply_role_region(!is_expanded(diagram, slot));
  style.fill = ply_palette_tint(theme, role, 0);
  style.rim = is_expanded(diagram, slot) ? style.fill : ply_palette_fill(theme, role);
  return style;
}

static void draw_node(PlyPen *pen, const Layout *layout, guint32 slot) {
  const PlyDiagram *diagram = layout->diagram;
  guint32 node = diagram->slots[slot].node;
  double scale = layout->camera->scale;
  PlyBox box = box_of(layout, slot);
  PlyNodeStyle style = style_of(diagram, slot, pen->theme);
  if (ply_slot_has(diagram, slot, PLY_SLOT_FOUND))
    ply_node_draw_glow(pen, box, 3 * scale);
  ply_path_rounded(pen->cr, box, box.height / 2);
  ply_node_paint(pen->cr, style, 1.2 * scale);
  g_autofree char *key = ply_slot_score_text(diagram, slot);
  ply_pen_set(pen, key != NULL ? key : "", (PlyTextStyle){TYPE_SIZE * scale, style.is_bold});
  ply_colour_use(pen->cr, style.text);
  ply_pen_show(pen, box.x + box.width / 2, box.y + box.height / 2, 0.5, 0.5);
  if (ply_slot_marks(diagram, slot) & PLY_NODE_PRIZE)
    ply_node_draw_prize(pen, box, 4 * scale);
  if (node != diagram->selected && node != diagram->current)
    return;
  ply_path_rounded(pen->cr, ply_box_grow(box, 2 * scale), box.height / 2 + 2 * scale);
  ply_pen_use_fill(pen, node == diagram->current ? PLY_ROLE_FOCUS : PLY_ROLE_INK);
  ply_path_stroke(pen->cr, 2.2 * scale);
}

static void draw(PlyPen *pen, const PlyDiagram *diagram, const PlyCamera *camera) {
  Layout layout = lay_out(diagram, camera);
  for (guint32 slot = 0; slot < diagram->n_slots; slot++)
    PLY_FOR_CHILDREN (child, diagram, slot) {
      draw_edge(pen, &layout, slot, child);
    }
  for (guint32 slot = 0; slot < diagram->n_slots; slot++)
    if (ply_slot_exists(diagram, slot))
      draw_node(pen, &layout, slot);
}

static PlyBox extent(const PlyDiagram *diagram, const PlyCamera *camera) {
  Layout layout = lay_out(diagram, camera);
  double width = layout.n_columns * (layout.node_width + GAP) - GAP;
  double height = (diagram->n_levels - 1) * layout.level_height + NODE_HEIGHT;
  return (PlyBox){camera->x, camera->y, (width + 2 * MARGIN) * camera->scale,
                  (height + 2 * MARGIN) * camera->scale};
}

static gboolean locate(const PlyDiagram *diagram, const PlyCamera *camera, guint32 slot,
                       PlyBox *box) {
  Layout layout = lay_out(diagram, camera);
  *box = box_of(&layout, slot);
  return TRUE;
}

static PlyTreeHit hit(const PlyDiagram *diagram, const PlyCamera *camera, double x, double y) {
  Layout layout = lay_out(diagram, camera);
  for (guint32 slot = 0; slot < diagram->n_slots; slot++)
    if (ply_slot_exists(diagram, slot) &&
        ply_box_holds(ply_box_grow(box_of(&layout, slot), 1), x, y))
      return (PlyTreeHit){diagram->slots[slot].node};
  return PLY_NO_HIT;
}

const PlyFormClass ply_graph_search_form = {extent, locate, hit, draw};
