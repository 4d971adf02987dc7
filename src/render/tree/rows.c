/* The rows of the best line's form, in one depth-first pass. Each level keeps its first free row. A
 * node's children are spread around the row that it would like, or below if those rows are taken,
 * and the node then moves down to face them. Nothing ever moves up, so no subtree has to be
 * shifted. */
#include "render/tree/slots.h"

#define NOTE_LETTERS_A_COLUMN 15

typedef struct {
  PlyDiagram *diagram;
  float *free_rows; /* by level */
} RowLayout;

guint ply_slot_note_columns(const PlyDiagram *diagram, guint32 slot) {
  const char *note = ply_slot_note(diagram, slot);
  if (!note)
    return 0;
  guint letters = (guint)g_utf8_strlen(note, -1);
  return MIN(letters / NOTE_LETTERS_A_COLUMN + 1, PLY_MAX_NOTE_COLUMNS);
}

static gboolean is_wanted(const PlyDiagram *diagram, guint32 slot, guint level) {
  gboolean is_comparing = ply_slot_has(diagram, 0, PLY_SLOT_COMPARED) && !diagram->moment;
  if (!(diagram->options.hides_dead_ends || is_comparing) || level == 1 ||
      ply_slot_has(diagram, slot, PLY_SLOT_SELECTED | PLY_SLOT_COMPARED) ||
      (guint32)diagram->slots[slot].node == diagram->current)
    return TRUE;
  guint marks = ply_slot_marks(diagram, slot);
  return is_comparing ? (marks & PLY_NODE_BEST) != 0 : !ply_marks_are_hidden(diagram, marks);
}

typedef struct {
  guint count;
  guint32 first, last;
  guint32 best; /* PLY_NO_SLOT off the best line */
  guint n_before_best;
} Children;

static Children show_children(PlyDiagram *diagram, guint32 slot, guint level) {
  Children children = {.best = PLY_NO_SLOT};
  if (!ply_slot_is_open(diagram, slot))
    return children;
  PLY_FOR_CHILDREN (child, diagram, slot) {
    if (!is_wanted(diagram, child, level + 1))
      continue;
    diagram->slots[child].flags |= PLY_SLOT_SHOWN;
    if (ply_slot_marks(diagram, child) & PLY_NODE_BEST) {
      children.best = child;
      children.n_before_best = children.count;
    }
    if (children.count++ == 0)
      children.first = child;
    children.last = child;
  }
  return children;
}

/* Leaves that were placed before a sibling moved down follow it, to keep their edges short. */
static void pull_leaves_down(PlyDiagram *diagram, const Children *children) {
  PlySlot *slots = diagram->slots;
  float next_row = slots[children->last].row;
  for (guint32 child = children->last; child-- > children->first;) {
    if (!ply_slot_has(diagram, child, PLY_SLOT_SHOWN))
      continue;
    gboolean is_leaf = !ply_slot_is_open(diagram, child) || !ply_slot_has_children(diagram, child);
    gboolean is_above_parent = children->best == PLY_NO_SLOT || child < children->best;
    if (is_leaf && is_above_parent && !ply_slot_note(diagram, child))
      slots[child].row = next_row - 1;
    next_row = slots[child].row;
  }
}

/* A leaf's note takes its row in the columns to the right as well. */
static float make_room_for_note(RowLayout *layout, guint32 slot, guint level, float row) {
  guint last = level + ply_slot_note_columns(layout->diagram, slot);
  for (guint column = level + 1; column <= last; column++)
    row = MAX(row, layout->free_rows[column]);
  for (guint column = level + 1; column <= last; column++)
    layout->free_rows[column] = row + 1;
  layout->diagram->n_columns = MAX(layout->diagram->n_columns, last + 1);
  return row;
}

static void place(RowLayout *layout, guint32 slot, guint level, float preferred) {
  PlyDiagram *diagram = layout->diagram;
  PlySlot *slots = diagram->slots;
  float row = MAX(preferred, layout->free_rows[level]);
  Children children = show_children(diagram, slot, level);
  if (children.count == 0) {
    row = make_room_for_note(layout, slot, level, row);
  } else {
    /* The best line runs straight; any other node faces the middle of its children. */
    gboolean is_straight = children.best != PLY_NO_SLOT;
    float start =
        row - (is_straight ? (float)children.n_before_best : (float)(children.count - 1) / 2);
    for (guint32 child = children.first; child <= children.last; child++)
      if (ply_slot_has(diagram, child, PLY_SLOT_SHOWN))
        place(layout, child, level + 1, start);
    pull_leaves_down(diagram, &children);
    row = is_straight ? slots[children.best].row
                      : floorf(slots[children.first].row + slots[children.last].row) / 2;
  }
  slots[slot].row = row;
  layout->free_rows[level] = row + 1;
}

/* Gives each hidden slot the row before it, and measures what is shown. */
static void fill_hidden_rows(PlyDiagram *diagram) {
  diagram->top = diagram->bottom = diagram->slots[0].row;
  diagram->n_shown = 0;
  for (guint level = 0; level < diagram->n_levels; level++) {
    float row = -INFINITY;
    for (guint32 slot = diagram->levels[level].first; slot < diagram->levels[level + 1].first;
         slot++) {
      if (ply_slot_has(diagram, slot, PLY_SLOT_SHOWN)) {
        row = diagram->slots[slot].row;
        diagram->top = MIN(diagram->top, row);
        diagram->n_shown++;
        diagram->n_shown_levels = level + 1;
      }
      diagram->slots[slot].row = row;
    }
    diagram->bottom = MAX(diagram->bottom, row);
  }
}

void ply_rows_arrange(PlyDiagram *diagram) {
  guint n_columns = diagram->n_levels + PLY_MAX_NOTE_COLUMNS;
  g_autofree float *free_rows = g_new(float, n_columns);
  for (guint column = 0; column < n_columns; column++)
    free_rows[column] = -INFINITY;
  for (guint32 slot = 1; slot < diagram->n_slots; slot++)
    diagram->slots[slot].flags &= ~PLY_SLOT_SHOWN;
  diagram->slots[0].flags |= PLY_SLOT_SHOWN;
  diagram->n_columns = 0;
  place(&(RowLayout){diagram, free_rows}, 0, 0, 0);
  fill_hidden_rows(diagram);
  diagram->n_columns = MAX(diagram->n_columns, diagram->n_shown_levels);
}
