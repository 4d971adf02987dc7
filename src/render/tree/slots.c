#include "render/tree/slots.h"

#define MAX_SLOTS ((1U << 24) - 1)

G_STATIC_ASSERT(sizeof(PlySlot) == 12 && PLY_SLOT_REACHES_BELOW < 1 << 8);
G_STATIC_ASSERT(PLY_MAX_TRACE_NODES < MAX_SLOTS);

/* Threads each node's children into a list, then reads the lists off breadth-first. The root is
 * nobody's child, so 0 ends a list. */
static void order_slots(PlyDiagram *diagram) {
  guint32 n = diagram->n_slots;
  PlySlot *slots = diagram->slots;
  g_autofree guint32 *first_children = g_new0(guint32, n);
  for (guint32 node = n - 1; node > 0; node--) {
    guint32 parent = ply_tree_node(diagram->tree, node)->parent;
    slots[node].sibling = first_children[parent];
    first_children[parent] = node;
  }
  guint32 filled = 1;
  for (guint32 slot = 0; slot < n; slot++) {
    slots[slot].first_child = filled;
    for (guint32 child = first_children[slots[slot].node]; child; child = slots[child].sibling)
      slots[filled++].node = child;
    if (ply_tree_note(diagram->tree, slots[slot].node))
      slots[slot].flags = PLY_SLOT_NOTED;
  }
  slots[n].first_child = n;
}

/* A tick starts whenever the seat that moved first moves again. */
static void list_levels(PlyDiagram *diagram) {
  GArray *levels = g_array_new(FALSE, FALSE, sizeof(PlyLevel));
  PlyLevel level = {0};
  g_array_append_val(levels, level);
  for (level.first = 1; level.first < diagram->n_slots && levels->len <= PLY_MAX_LEVELS;
       level.first = diagram->slots[level.first].first_child) {
    int seat = ply_slot_node(diagram, level.first)->seat;
    level.tick += seat == ply_slot_node(diagram, 1)->seat;
    level.minimises = seat != diagram->tree->seat;
    diagram->has_opponent |= level.minimises;
    g_array_append_val(levels, level);
  }
  diagram->n_levels = levels->len;
  g_array_append_val(levels, level);
  diagram->levels = (PlyLevel *)(gpointer)g_array_free(levels, FALSE);
}

void ply_slots_build(PlyDiagram *diagram) {
  diagram->n_slots = MIN(ply_tree_size(diagram->tree), MAX_SLOTS);
  diagram->slots = g_new0(PlySlot, diagram->n_slots + 1);
  order_slots(diagram);
  list_levels(diagram);
}

guint32 ply_slot_of(const PlyDiagram *diagram, guint32 node) {
  if (node >= diagram->n_nodes)
    return PLY_NO_SLOT;
  g_autoptr(GArray) path = ply_tree_path(diagram->tree, node);
  guint32 slot = 0;
  for (guint i = 0; i < path->len; i++) {
    slot = diagram->slots[slot].first_child;
    while (diagram->slots[slot].node != g_array_index(path, guint32, i))
      slot++;
  }
  return slot;
}

guint32 ply_slot_parent(const PlyDiagram *diagram, guint32 slot) {
  if (slot == 0)
    return PLY_NO_SLOT;
  guint32 low = 0, high = slot;
  while (high - low > 1) {
    guint32 middle = low + (high - low) / 2;
    *(diagram->slots[middle].first_child <= slot ? &low : &high) = middle;
  }
  return low;
}

guint ply_slot_level(const PlyDiagram *diagram, guint32 slot) {
  guint level = 0;
  while (level + 1 < diagram->n_levels && diagram->levels[level + 1].first <= slot)
    level++;
  return level;
}

guint32 ply_slot_count_below(const PlyDiagram *diagram, guint32 slot) {
  guint32 count = 0;
  for (guint32 from = slot, end = slot + 1; from < end;) {
    from = diagram->slots[from].first_child;
    end = diagram->slots[end].first_child;
    count += end - from;
    if (diagram->n_nodes < diagram->n_slots)
      for (guint32 below = from; below < end; below++)
        count -= !ply_slot_exists(diagram, below);
  }
  return count;
}

double ply_slot_score(const PlyDiagram *diagram, guint32 slot) {
  return diagram->moment ? diagram->moment->node_scores[diagram->slots[slot].node]
                         : ply_slot_node(diagram, slot)->score;
}

/* A note is a conclusion, so it shows only once the search is over. */
const char *ply_slot_note(const PlyDiagram *diagram, guint32 slot) {
  if (diagram->moment || !ply_slot_has(diagram, slot, PLY_SLOT_NOTED))
    return NULL;
  return ply_tree_note(diagram->tree, diagram->slots[slot].node);
}

/* Nodes are compared by this first, and then by score. */
static int rank(const PlyDiagram *diagram, guint32 slot) {
  guint marks = ply_slot_marks(diagram, slot);
  return marks & PLY_NODE_BEST                  ? 5
         : marks & PLY_NODE_PRUNED              ? 0
         : marks & PLY_NODE_FATAL               ? 1
         : isnan(ply_slot_score(diagram, slot)) ? 2
         : marks & PLY_NODE_DEAD_END            ? 3
                                                : 4;
}

static gboolean is_better(const PlyDiagram *diagram, guint32 slot, guint32 rival) {
  int lead = rank(diagram, slot) - rank(diagram, rival);
  double gain = ply_slot_score(diagram, slot) - ply_slot_score(diagram, rival);
  if (lead != 0)
    return lead > 0;
  return ply_slot_node(diagram, slot)->seat == diagram->tree->seat ? gain > 0 : gain < 0;
}

guint32 ply_slot_best_child(const PlyDiagram *diagram, guint32 slot) {
  guint32 best = PLY_NO_SLOT;
  PLY_FOR_CHILDREN(child, diagram, slot) {
    if (best == PLY_NO_SLOT || is_better(diagram, child, best))
      best = child;
  }
  return best;
}

guint32 ply_slot_below(const PlyDiagram *diagram, guint32 from, guint32 end, double row) {
  /* The answer is usually near, so search in doubling steps before halving. */
  guint32 high = from;
  for (guint32 stride = 1; high < end && diagram->slots[high].row <= row; stride *= 2) {
    from = high + 1;
    high = MIN(high + stride, end);
  }
  while (from < high) {
    guint32 middle = from + (high - from) / 2;
    if (diagram->slots[middle].row <= row)
      from = middle + 1;
    else
      high = middle;
  }
  return from;
}
