/* The layout, in one walk. Each level remembers its first free row. A node asks for its children
 * to be spread around it, they take the first rows that are free from there on, and the node then
 * moves down to face them. Nothing ever moves up, so no subtree has to be shifted. */
#include "render/tree/slots.h"

#define NOTE_LETTERS_A_COLUMN 15

typedef struct {
  PlyDiagram *diagram;
  float *free_rows; /* by level */
} Walk;

guint ply_slot_note_columns(const PlyDiagram *diagram, guint32 slot) {
  const char *note = ply_slot_note(diagram, slot);
  if (!note)
    return 0;
  guint letters = (guint)g_utf8_strlen(note, -1);
  return MIN(letters / NOTE_LETTERS_A_COLUMN + 1, PLY_MAX_NOTE_COLUMNS);
}

static gboolean is_wanted(const PlyDiagram *diagram, guint32 slot, guint level) {
  gboolean is_comparing = ply_slot_has(diagram, 0, PLY_SLOT_COMPARED) && !diagram->midway;
  if (!(diagram->hides_dead_ends || is_comparing) || level == 1 ||
      ply_slot_has(diagram, slot, PLY_SLOT_SELECTED | PLY_SLOT_COMPARED) ||
      diagram->slots[slot].node == diagram->current)
    return TRUE;
  guint marks = ply_slot_marks(diagram, slot);
  return (marks & PLY_NODE_BEST) ||
         !(is_comparing || (marks & (PLY_NODE_DEAD_END | PLY_NODE_FATAL)));
}

typedef struct {
  guint count;
  guint32 first, last;
  guint32 best; /* PLY_NO_SLOT off the best line */
  guint n_before_best;
} Brood;

static Brood show_children(PlyDiagram *diagram, guint32 slot, guint level) {
  Brood brood = {.best = PLY_NO_SLOT};
  if (!ply_slot_is_open(diagram, slot))
    return brood;
  PLY_FOR_CHILDREN(child, diagram, slot) {
    if (!is_wanted(diagram, child, level + 1))
      continue;
    diagram->slots[child].flags |= PLY_SLOT_SHOWN;
    if (ply_slot_marks(diagram, child) & PLY_NODE_BEST) {
      brood.best = child;
      brood.n_before_best = brood.count;
    }
    if (brood.count++ == 0)
      brood.first = child;
    brood.last = child;
  }
  return brood;
}

/* Leaves that were placed before a sibling moved down follow it, to keep their edges short. */
static void close_ranks(PlyDiagram *diagram, const Brood *brood) {
  PlySlot *slots = diagram->slots;
  float next_row = slots[brood->last].row;
  for (guint32 child = brood->last; child-- > brood->first;) {
    if (!ply_slot_has(diagram, child, PLY_SLOT_SHOWN))
      continue;
    gboolean is_leaf = !ply_slot_is_open(diagram, child) || !ply_slot_has_children(diagram, child);
    gboolean is_above_parent = brood->best == PLY_NO_SLOT || child < brood->best;
    if (is_leaf && is_above_parent && !ply_slot_note(diagram, child))
      slots[child].row = next_row - 1;
    next_row = slots[child].row;
  }
}

/* A leaf's note takes its row in the columns to the right as well. */
static float make_room_for_note(Walk *walk, guint32 slot, guint level, float row) {
  guint last = level + ply_slot_note_columns(walk->diagram, slot);
  for (guint column = level + 1; column <= last; column++)
    row = MAX(row, walk->free_rows[column]);
  for (guint column = level + 1; column <= last; column++)
    walk->free_rows[column] = row + 1;
  walk->diagram->n_columns = MAX(walk->diagram->n_columns, last + 1);
  return row;
}

static void place(Walk *walk, guint32 slot, guint level, float wish) {
  PlyDiagram *diagram = walk->diagram;
  PlySlot *slots = diagram->slots;
  float row = MAX(wish, walk->free_rows[level]);
  Brood brood = show_children(diagram, slot, level);
  if (brood.count == 0) {
    row = make_room_for_note(walk, slot, level, row);
  } else {
    /* The best line runs straight; any other node faces the middle of its children. */
    gboolean is_straight = brood.best != PLY_NO_SLOT;
    float start = row - (is_straight ? (float)brood.n_before_best : (float)(brood.count - 1) / 2);
    for (guint32 child = brood.first; child <= brood.last; child++)
      if (ply_slot_has(diagram, child, PLY_SLOT_SHOWN))
        place(walk, child, level + 1, start);
    close_ranks(diagram, &brood);
    row = is_straight ? slots[brood.best].row
                      : floorf(slots[brood.first].row + slots[brood.last].row) / 2;
  }
  slots[slot].row = row;
  walk->free_rows[level] = row + 1;
}

/* Gives each hidden slot the row before it, and measures what is shown. */
static void fill_in(PlyDiagram *diagram) {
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
  place(&(Walk){diagram, free_rows}, 0, 0, 0);
  fill_in(diagram);
  diagram->n_columns = MAX(diagram->n_columns, diagram->n_shown_levels);
}
