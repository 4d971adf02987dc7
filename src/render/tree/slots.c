#include "render/tree/slots.h"

#define MAX_SLOTS ((1U << 24) - 1)

#define SCORES_SAMPLED 1024

G_STATIC_ASSERT(sizeof(PlySlot) == 14 && PLY_SLOT_FOUND_BELOW < 1 << 8);
G_STATIC_ASSERT(PLY_MAX_TRACE_NODES < MAX_SLOTS);

/* What is known of a node while the slots are being filled. The root is nobody's child, so 0 ends a
 * list of siblings. */
typedef struct {
  guint32 first_child, sibling, work;
  guint8 flags;
} Family;

static Family *list_families(const PlyDiagram *diagram) {
  Family *families = g_new0(Family, diagram->n_slots);
  for (guint32 slot = 0; slot < diagram->n_slots; slot++)
    families[diagram->slots[slot].node].flags |= diagram->slots[slot].flags;
  for (guint32 node = diagram->n_slots; node-- > 0;) {
    const PlyNode *data = ply_tree_node(diagram->tree, node);
    families[node].work += families[node].work > 0 || !(data->flags & PLY_NODE_PRUNED);
    if (ply_tree_note(diagram->tree, node))
      families[node].flags |= PLY_SLOT_NOTED;
    if (node == 0)
      break;
    families[node].sibling = families[data->parent].first_child;
    families[data->parent].first_child = node;
    families[data->parent].work += families[node].work;
  }
  return families;
}

/* As the player whose move leads to the node sees it. */
static double for_mover(const PlyDiagram *diagram, const PlyNode *node, double score) {
  return node->seat == diagram->tree->seat || ply_diagram_has_playouts(diagram) ? score : -score;
}

/* The highest comes first. */
static double sort_key(const PlyDiagram *diagram, const PlySlot *slot) {
  const PlyNode *node = ply_tree_node(diagram->tree, slot->node);
  int order = diagram->options.order;
  double key = order == PLY_ORDER_BY_WORK ? (double)slot->work
               : order == PLY_ORDER_BY_SCORE
                   ? for_mover(diagram, node, node->score)
                   : ply_tree_value(diagram->tree, slot->node, order - PLY_ORDER_BY_VALUE);
  return isnan(key) ? -INFINITY : key;
}

static int compare_siblings(gconstpointer a, gconstpointer b, gpointer diagram) {
  double first = sort_key(diagram, a), second = sort_key(diagram, b);
  return (first < second) - (first > second);
}

static PlySlot slot_for(const Family *families, guint32 node) {
  return (PlySlot){.node = node, .flags = families[node].flags, .work = families[node].work};
}

/* Reads the lists of siblings off breadth-first. */
static void order_slots(PlyDiagram *diagram) {
  g_autofree Family *families = list_families(diagram);
  PlySlot *slots = diagram->slots;
  guint32 filled = 1;
  slots[0] = slot_for(families, 0);
  for (guint32 slot = 0; slot < diagram->n_slots; slot++) {
    guint32 first = filled;
    slots[slot].first_child = first;
    for (guint32 child = families[slots[slot].node].first_child; child;
         child = families[child].sibling)
      slots[filled++] = slot_for(families, child);
    if (diagram->options.order != PLY_ORDER_AS_SEARCHED && filled > first + 1)
      g_qsort_with_data(slots + first, (int)(filled - first), sizeof(PlySlot), compare_siblings,
                        diagram);
  }
  slots[diagram->n_slots].first_child = diagram->n_slots;
}

static int compare_floats(gconstpointer a, gconstpointer b) {
  return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* A few wins of 10,000 must not make all other scores look alike. */
static void find_range(PlyDiagram *diagram) {
  if (ply_diagram_has_playouts(diagram)) {
    diagram->low = 0;
    diagram->high = 1;
    return;
  }
  g_autoptr(GArray) sample = g_array_new(FALSE, FALSE, sizeof(float));
  for (guint32 slot = 0; slot < diagram->n_slots; slot += 1 + slot * 8 / SCORES_SAMPLED) {
    const PlyNode *node = ply_slot_node(diagram, slot);
    if (isfinite(node->score) && !(node->flags & (PLY_NODE_FATAL | PLY_NODE_DEAD_END)))
      g_array_append_val(sample, node->score);
  }
  g_array_sort(sample, compare_floats);
  diagram->low = diagram->high = NAN;
  for (guint trim = sample->len / 20; sample->len > 0; trim = 0) {
    diagram->low = g_array_index(sample, float, trim);
    diagram->high = g_array_index(sample, float, sample->len - 1 - trim);
    if (diagram->low < diagram->high || trim == 0)
      break;
  }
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
    level.is_opponents = seat != diagram->tree->seat;
    diagram->has_opponent |= level.is_opponents;
    g_array_append_val(levels, level);
  }
  diagram->n_levels = levels->len;
  g_array_append_val(levels, level);
  diagram->levels = (PlyLevel *)(gpointer)g_array_free(levels, FALSE);
}

static void raise_alarms(PlyDiagram *diagram) {
  const PlyTree *tree = diagram->tree;
  diagram->alarms = g_malloc0(tree->problems->len > 0 ? diagram->n_slots : 0);
  for (guint i = 0; i < tree->problems->len; i++) {
    guint32 node = g_array_index(tree->problems, PlyProblem, i).node;
    diagram->alarms[node] = PLY_ALARM_HERE;
    while ((node = ply_tree_node(tree, node)->parent) != PLY_NO_NODE && !diagram->alarms[node])
      diagram->alarms[node] = PLY_ALARM_BELOW;
  }
}

void ply_slots_build(PlyDiagram *diagram) {
  gboolean is_new = diagram->slots == NULL;
  diagram->n_slots = MIN(ply_tree_size(diagram->tree), MAX_SLOTS);
  if (is_new)
    diagram->slots = g_new0(PlySlot, diagram->n_slots + 1);
  order_slots(diagram);
  if (is_new) {
    list_levels(diagram);
    find_range(diagram);
    raise_alarms(diagram);
  }
}

guint32 ply_slot_of(const PlyDiagram *diagram, guint32 node) {
  if (node >= diagram->n_nodes)
    return PLY_NO_SLOT;
  g_autoptr(GArray) path = ply_tree_path(diagram->tree, node);
  guint32 slot = 0;
  for (guint i = 0; i < path->len; i++) {
    slot = diagram->slots[slot].first_child;
    while ((guint32)diagram->slots[slot].node != g_array_index(path, guint32, i))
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
    *((guint32)diagram->slots[middle].first_child <= slot ? &low : &high) = middle;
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

/* A root with no score of its own has that of the best move, unless scores never rise in its tree.
 */
static double root_score(const PlyDiagram *diagram) {
  guint32 best = diagram->moment ? PLY_NO_SLOT : ply_slot_best_child(diagram, 0);
  return best == PLY_NO_SLOT || diagram->tree->is_map ? NAN : ply_slot_score(diagram, best);
}

double ply_slot_score(const PlyDiagram *diagram, guint32 slot) {
  double score = ply_node_score_at(diagram->tree, diagram->moment, diagram->slots[slot].node);
  return slot == 0 && isnan(score) ? root_score(diagram) : score;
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
  if (ply_diagram_has_playouts(diagram))
    gain = ply_slot_named_value(diagram, slot, "visits") -
           ply_slot_named_value(diagram, rival, "visits");
  return for_mover(diagram, ply_slot_node(diagram, slot), gain) > 0;
}

guint32 ply_slot_best_child(const PlyDiagram *diagram, guint32 slot) {
  guint32 best = PLY_NO_SLOT;
  PLY_FOR_CHILDREN (child, diagram, slot) {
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
