/* Inside a diagram: the nodes in breadth-first order, twelve bytes each.
 *
 * That one order does all the work. A level is a run of slots, sorted from top to bottom, so the
 * part in view is a binary search away. The children of a run of slots are a run too, so a fold's
 * size takes one step a level. A hidden slot repeats the row of the slot before it, so a search
 * for the next row never lands on one. */
#pragma once

#include "render/pen.h"
#include "render/tree/diagram.h"

#define PLY_NO_SLOT G_MAXUINT32
/* Levels past this stay folded. */
#define PLY_MAX_LEVELS 1000
/* How many columns a note may cover. */
#define PLY_MAX_NOTE_COLUMNS 5

typedef enum {
  PLY_SLOT_OPEN = 1 << 0,
  PLY_SLOT_OPEN_FOR_STEP = 1 << 1, /* until the moment changes */
  PLY_SLOT_SHOWN = 1 << 2,
  PLY_SLOT_NOTED = 1 << 3,
  PLY_SLOT_SELECTED = 1 << 4, /* it lies on the path to the selection */
  PLY_SLOT_COMPARED = 1 << 5,
  PLY_SLOT_REACHES = 1 << 6,       /* the highlighted cell */
  PLY_SLOT_REACHES_BELOW = 1 << 7, /* one of its descendants does */
} PlySlotFlags;

typedef struct {
  guint32 node : 24;
  guint32 flags : 8;
  guint32 first_child; /* its children run up to the next slot's first */
  union {
    float row;
    guint32 sibling; /* only while the order is being built, and by node rather than by slot */
  };
} PlySlot;

typedef struct {
  guint32 first; /* slot */
  guint tick;
  gboolean minimises;
} PlyLevel;

struct PlyDiagram {
  const PlyTree *tree;
  guint32 n_slots;
  PlySlot *slots; /* and one more, to end the last one's children */
  guint n_levels;
  PlyLevel *levels; /* and one more, to end the last */
  gboolean has_opponent;

  guint32 n_nodes;         /* that exist at the moment */
  const PlyMoment *midway; /* NULL once the tree is whole */
  guint32 current;         /* the node of that moment */
  guint32 selected;        /* a node */
  gboolean hides_dead_ends, has_highlight;

  guint32 n_shown;
  guint n_shown_levels, n_columns; /* notes may reach past the last level */
  float top, bottom;               /* rows */
};

/* Slots are passed by index. */

static inline const PlyNode *ply_slot_node(const PlyDiagram *diagram, guint32 slot) {
  return ply_tree_node(diagram->tree, diagram->slots[slot].node);
}

static inline gboolean ply_slot_has(const PlyDiagram *diagram, guint32 slot, PlySlotFlags flags) {
  return (diagram->slots[slot].flags & flags) != 0;
}

static inline gboolean ply_slot_is_open(const PlyDiagram *diagram, guint32 slot) {
  return ply_slot_has(diagram, slot, PLY_SLOT_OPEN | PLY_SLOT_OPEN_FOR_STEP) &&
         slot < diagram->levels[diagram->n_levels - 1].first;
}

static inline gboolean ply_slot_exists(const PlyDiagram *diagram, guint32 slot) {
  return diagram->slots[slot].node < diagram->n_nodes;
}

/* Siblings are in the order of their making, so the first exists if any does. */
static inline gboolean ply_slot_has_children(const PlyDiagram *diagram, guint32 slot) {
  guint32 first = diagram->slots[slot].first_child;
  return first < diagram->slots[slot + 1].first_child && ply_slot_exists(diagram, first);
}

#define PLY_FOR_CHILDREN(child, diagram, slot)                                                     \
  for (guint32 child = (diagram)->slots[slot].first_child;                                         \
       (child) < (diagram)->slots[(slot) + 1].first_child && ply_slot_exists(diagram, child);      \
       (child)++)

/* Its PlyNodeFlags, less the verdicts that the search has yet to reach. */
static inline guint ply_slot_marks(const PlyDiagram *diagram, guint32 slot) {
  guint verdicts = PLY_NODE_BEST | PLY_NODE_DEAD_END | PLY_NODE_UPPER | PLY_NODE_LOWER;
  return ply_slot_node(diagram, slot)->flags & (diagram->midway ? ~verdicts : ~0U);
}

/* slots.c */

void ply_slots_build(PlyDiagram *diagram);
/* PLY_NO_SLOT for a node that does not exist. */
guint32 ply_slot_of(const PlyDiagram *diagram, guint32 node);
/* PLY_NO_SLOT for the root. */
guint32 ply_slot_parent(const PlyDiagram *diagram, guint32 slot);
guint ply_slot_level(const PlyDiagram *diagram, guint32 slot);
guint32 ply_slot_count_below(const PlyDiagram *diagram, guint32 slot);
double ply_slot_score(const PlyDiagram *diagram, guint32 slot);
const char *ply_slot_note(const PlyDiagram *diagram, guint32 slot);
guint32 ply_slot_best_child(const PlyDiagram *diagram, guint32 slot);
/* The first shown slot of one level's `from` to `end` that lies below `row`, or else `end`. */
guint32 ply_slot_below(const PlyDiagram *diagram, guint32 from, guint32 end, double row);

/* rows.c */

/* Works out which slots are shown, and on what rows. */
void ply_rows_arrange(PlyDiagram *diagram);
/* How many columns to its right a note on this slot needs. */
guint ply_slot_note_columns(const PlyDiagram *diagram, guint32 slot);

/* diagram-text.c */

/* "↓ ≥ 33.3". */
char *ply_slot_label(const PlyDiagram *diagram, guint32 slot);
/* "tick 3", or "tick 3 · min". */
char *ply_level_label(const PlyDiagram *diagram, guint level);

/* camera.c: sizes at a zoom of 1, and how a camera turns rows and levels into pixels. */

#define PLY_ROW_HEIGHT 29.0
#define PLY_PILL_HEIGHT 22.0
#define PLY_PILL_WIDTH 62.0
#define PLY_COLUMN_WIDTH 102.0
#define PLY_HEADER_HEIGHT 24.0
#define PLY_LEAST_LEGIBLE_SCALE 0.6

typedef struct {
  double x, y;   /* the pixels of the diagram's left edge, and of row 0 */
  double sx, sy; /* pixels to a unit */
  PlyBox view;   /* the picture, less the header */
} PlyLens;

PlyLens ply_lens_of(const PlyCamera *camera, const PlyDiagram *diagram);
PlyLens ply_lens_of_overview(const PlyDiagram *diagram, double width, double height);
/* The pill that a node has on that level and row. */
PlyBox ply_lens_box(const PlyLens *lens, guint level, double row);
/* The part of an overview that the camera sees. */
PlyBox ply_lens_frame(const PlyLens *overview, const PlyLens *lens);

static inline double ply_lens_y(const PlyLens *lens, double row) {
  return lens->y + row * PLY_ROW_HEIGHT * lens->sy;
}

static inline double ply_lens_row(const PlyLens *lens, double y) {
  return (y - lens->y) / (PLY_ROW_HEIGHT * lens->sy);
}

/* Where the edges into a level turn. */
static inline double ply_lens_elbow(const PlyLens *lens, guint level) {
  return ply_lens_box(lens, level, 0).x - 9 * lens->sx;
}

/* Whether any of a level, from the edges into it to the notes after it, is in view. */
static inline gboolean ply_lens_sees_level(const PlyLens *lens, guint level) {
  double x = ply_lens_box(lens, level, 0).x, column = PLY_COLUMN_WIDTH * lens->sx;
  return x - column < lens->view.width && x + (PLY_MAX_NOTE_COLUMNS + 1) * column > 0;
}

/* Amber, like a highlighter. */
#define PLY_HIGHLIGHT_ROLE PLY_ROLE_PLAYER

/* diagram-far.c: the tree from afar, where nodes that share a line of pixels merge. */
void ply_diagram_draw_far(const PlyPen *pen, const PlyDiagram *diagram, const PlyLens *lens);
