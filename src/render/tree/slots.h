/* The data of a diagram: its nodes in breadth-first order, in slots of 14 bytes each.
 *
 * In that order a level is a run of slots, sorted from top to bottom, so a binary search finds the
 * part in view. The children of a run of slots are a run too. A hidden slot repeats the row of the
 * slot before it, so a search for the next row never lands on one. */
#pragma once

#include "model/trace/moment.h"
#include "render/tree/options.h"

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
  PLY_SLOT_FOUND = 1 << 6,
  PLY_SLOT_FOUND_BELOW = 1 << 7, /* one of its descendants is */
} PlySlotFlags;

typedef struct __attribute__((packed)) {
  guint32 node : 24;
  guint32 flags : 8;
  guint32 first_child : 24; /* its children run up to the next slot's first */
  guint32 work : 24;        /* itself and the nodes under it, but for those that were pruned */
  float row;
} PlySlot;

typedef struct {
  guint32 first; /* slot */
  guint tick;
  gboolean is_opponents; /* the moves that lead to it are */
} PlyLevel;

/* What the audit has found at a node. */
typedef enum { PLY_ALARM_NONE, PLY_ALARM_BELOW, PLY_ALARM_HERE } PlyAlarm;

typedef struct PlyDiagram PlyDiagram;

struct PlyDiagram {
  const PlyTree *tree;
  guint32 n_slots;
  PlySlot *slots; /* and one more, to end the last one's children */
  guint n_levels;
  PlyLevel *levels; /* and one more, to end the last */
  gboolean has_opponent;
  float low, high; /* between these lie all but the most extreme scores; NAN if there are none */
  guint8 *alarms;  /* PlyAlarm, by node; NULL in a tree with no problem */

  guint32 n_nodes;         /* that exist at the moment */
  const PlyMoment *moment; /* NULL once the tree is whole */
  guint32 current;         /* the node of that moment */
  guint32 selected;        /* a node */
  guint32 top_node;        /* that a profile has descended to */
  gboolean has_found;
  PlyTreeOptions options;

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
  return (guint32)diagram->slots[slot].node < diagram->n_nodes;
}

/* The children in the whole tree, and those that exist at the moment. */
#define PLY_FOR_ALL_CHILDREN(child, diagram, slot)                                                 \
  for (guint32 child = (diagram)->slots[slot].first_child;                                         \
       (child) < (guint32)(diagram)->slots[(slot) + 1].first_child; (child)++)
#define PLY_FOR_CHILDREN(child, diagram, slot)                                                     \
  PLY_FOR_ALL_CHILDREN (child, diagram, slot)                                                      \
    if (!ply_slot_exists(diagram, child)) {                                                        \
    } else

static inline gboolean ply_slot_is_leaf(const PlyDiagram *diagram, guint32 slot) {
  return diagram->slots[slot].first_child == diagram->slots[slot + 1].first_child;
}

static inline gboolean ply_slot_has_children(const PlyDiagram *diagram, guint32 slot) {
  PLY_FOR_CHILDREN (child, diagram, slot) {
    return TRUE;
  }
  return FALSE;
}

static inline gboolean ply_diagram_has_playouts(const PlyDiagram *diagram) {
  return diagram->tree->backup == PLY_BACKUP_PLAYOUTS;
}

/* As the books have it, a node is named for who chooses there: so a leaf has no side. */
typedef enum { PLY_SIDE_NONE, PLY_SIDE_MAX, PLY_SIDE_MIN, PLY_SIDE_CHANCE } PlyNodeSide;

static inline PlyNodeSide ply_side_of(const PlyDiagram *diagram, gboolean is_opponents) {
  if (!diagram->has_opponent || ply_diagram_has_playouts(diagram))
    return PLY_SIDE_NONE;
  if (!is_opponents || diagram->tree->backup == PLY_BACKUP_MAX)
    return PLY_SIDE_MAX;
  return diagram->tree->backup == PLY_BACKUP_CHANCE ? PLY_SIDE_CHANCE : PLY_SIDE_MIN;
}

static inline PlyNodeSide ply_slot_side(const PlyDiagram *diagram, guint32 slot) {
  if (ply_slot_is_leaf(diagram, slot))
    return PLY_SIDE_NONE;
  return ply_side_of(diagram, ply_slot_node(diagram, diagram->slots[slot].first_child)->seat !=
                                  diagram->tree->seat);
}

static inline PlyNodeSide ply_level_side(const PlyDiagram *diagram, guint level) {
  return level + 1 < diagram->n_levels
             ? ply_side_of(diagram, diagram->levels[level + 1].is_opponents)
             : PLY_SIDE_NONE;
}

/* It lies on the way to the node that an iteration of a search by playouts is about. */
static inline gboolean ply_slot_is_on_iteration(const PlyDiagram *diagram, guint32 slot) {
  return ply_diagram_has_playouts(diagram) && ply_slot_has(diagram, slot, PLY_SLOT_OPEN_FOR_STEP);
}

/* A collision or a dead end that the user has asked not to see. */
static inline gboolean ply_marks_are_hidden(const PlyDiagram *diagram, guint marks) {
  return diagram->options.hides_dead_ends && !(marks & PLY_NODE_BEST) &&
         (marks & (PLY_NODE_DEAD_END | PLY_NODE_FATAL));
}

/* Its PlyNodeFlags at the moment. */
static inline guint ply_slot_marks(const PlyDiagram *diagram, guint32 slot) {
  return ply_node_flags_at(diagram->tree, diagram->moment, diagram->slots[slot].node);
}

/* The audit is of the finished tree, so its marks wait for that. */
static inline PlyAlarm ply_slot_alarm(const PlyDiagram *diagram, guint32 slot) {
  return diagram->alarms && !diagram->moment ? diagram->alarms[diagram->slots[slot].node]
                                             : PLY_ALARM_NONE;
}

static inline float ply_slot_value(const PlyDiagram *diagram, guint32 slot, int column) {
  return ply_node_value_at(diagram->tree, diagram->moment, diagram->slots[slot].node, column);
}

/* NAN in a tree that has no such value. */
static inline float ply_slot_named_value(const PlyDiagram *diagram, guint32 slot,
                                         const char *name) {
  int column = ply_tree_find_column(diagram->tree, name);
  return column >= 0 ? ply_slot_value(diagram, slot, column) : NAN;
}

/* Its α has reached its β. */
static inline gboolean ply_slot_is_cut_off(const PlyDiagram *diagram, guint32 slot) {
  return ply_slot_named_value(diagram, slot, "alpha") >=
         ply_slot_named_value(diagram, slot, "beta");
}

/* Puts siblings in the order that the options ask for. Slots keep their flags. */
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
