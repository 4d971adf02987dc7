/* The data of a diagram: its nodes in breadth-first order, in slots of twelve bytes each.
 *
 * In that order a level is a run of slots, sorted from top to bottom, so a binary search finds the
 * part in view. The children of a run of slots are a run too, so counting the nodes under a fold
 * takes one step a level. A hidden slot repeats the row of the slot before it, so a search for the
 * next row never lands on one. */
#pragma once

#include "model/trace/moment.h"

#include <math.h>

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

typedef struct PlyDiagram {
  const PlyTree *tree;
  guint32 n_slots;
  PlySlot *slots; /* and one more, to end the last one's children */
  guint n_levels;
  PlyLevel *levels; /* and one more, to end the last */
  gboolean has_opponent;

  guint32 n_nodes;         /* that exist at the moment */
  const PlyMoment *moment; /* NULL once the tree is whole */
  guint32 current;         /* the node of that moment */
  guint32 selected;        /* a node */
  gboolean hides_dead_ends, has_highlight;

  guint32 n_shown;
  guint n_shown_levels, n_columns; /* notes may reach past the last level */
  float top, bottom;               /* rows */
} PlyDiagram;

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
  return ply_slot_node(diagram, slot)->flags & (diagram->moment ? ~verdicts : ~0U);
}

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

/* rows.c, which builds on those. */

/* Works out which slots are shown, and on what rows. */
void ply_rows_arrange(PlyDiagram *diagram);
/* How many columns to its right a note on this slot needs. */
guint ply_slot_note_columns(const PlyDiagram *diagram, guint32 slot);
