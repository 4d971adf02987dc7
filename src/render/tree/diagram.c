#include "render/tree/diagram.h"

#include "render/tree/slots.h"

/* One player's growing tree is shown whole up to this size, and then around the step's node. */
#define MAX_NODES_GROWING_IN_SIGHT 45

const char *const ply_tree_form_names[] = {"auto", "textbook", "profile", "best-line", NULL};

PlyDiagram *ply_diagram_new(const PlyTree *tree) {
  PlyDiagram *diagram = g_new0(PlyDiagram, 1);
  diagram->tree = tree;
  diagram->selected = diagram->current = PLY_NO_NODE;
  ply_slots_build(diagram);
  diagram->n_nodes = diagram->n_slots;
  ply_diagram_fold_to_best(diagram);
  return diagram;
}

PlyDiagram *ply_diagram_copy(const PlyDiagram *diagram) {
  PlyDiagram *copy = g_memdup2(diagram, sizeof *diagram);
  copy->slots = g_memdup2(diagram->slots, (diagram->n_slots + 1) * sizeof(PlySlot));
  copy->levels = g_memdup2(diagram->levels, (diagram->n_levels + 1) * sizeof(PlyLevel));
  copy->alarms = g_memdup2(diagram->alarms, diagram->n_slots);
  return copy;
}

void ply_diagram_free(PlyDiagram *diagram) {
  if (!diagram)
    return;
  g_free(diagram->slots);
  g_free(diagram->levels);
  g_free(diagram->alarms);
  g_free(diagram);
}

const PlyTree *ply_diagram_tree(const PlyDiagram *diagram) {
  return diagram->tree;
}

guint32 ply_diagram_count(const PlyDiagram *diagram) {
  return diagram->n_nodes;
}

guint32 ply_diagram_count_shown(const PlyDiagram *diagram) {
  return diagram->n_shown;
}

gsize ply_diagram_bytes(const PlyDiagram *diagram) {
  return sizeof *diagram + (diagram->n_slots + 1) * sizeof(PlySlot) +
         (diagram->n_levels + 1) * sizeof(PlyLevel) + (diagram->alarms ? diagram->n_slots : 0);
}

static void clear_flags(PlyDiagram *diagram, PlySlotFlags flags) {
  for (guint32 slot = 0; slot < diagram->n_slots; slot++)
    diagram->slots[slot].flags &= ~flags;
}

/* Sets flags on a slot, which may be PLY_NO_SLOT, and others on all that it descends from. */
static void flag_path(PlyDiagram *diagram, guint32 slot, PlySlotFlags own, PlySlotFlags above) {
  for (guint flags = own; slot != PLY_NO_SLOT; flags = above) {
    diagram->slots[slot].flags |= flags;
    slot = ply_slot_parent(diagram, slot);
  }
}

/* Chance prefers no child, so a line ends there. */
static guint32 line_end(const PlyDiagram *diagram, guint32 slot) {
  while (ply_slot_has_children(diagram, slot) && ply_slot_side(diagram, slot) != PLY_SIDE_CHANCE)
    slot = ply_slot_best_child(diagram, slot);
  return slot;
}

gboolean ply_diagram_has_children(const PlyDiagram *diagram, guint32 node) {
  guint32 slot = ply_slot_of(diagram, node);
  return slot != PLY_NO_SLOT && ply_slot_has_children(diagram, slot);
}

gboolean ply_diagram_is_folded(const PlyDiagram *diagram, guint32 node) {
  return ply_diagram_has_children(diagram, node) &&
         !ply_slot_is_open(diagram, ply_slot_of(diagram, node));
}

gboolean ply_diagram_is_shown(const PlyDiagram *diagram, guint32 node) {
  guint32 slot = ply_slot_of(diagram, node);
  return slot != PLY_NO_SLOT && ply_slot_has(diagram, slot, PLY_SLOT_SHOWN);
}

void ply_diagram_set_folded(PlyDiagram *diagram, guint32 node, gboolean folded) {
  guint32 slot = ply_slot_of(diagram, node);
  if (slot == PLY_NO_SLOT)
    return;
  diagram->slots[slot].flags &= ~(PLY_SLOT_OPEN | PLY_SLOT_OPEN_FOR_STEP);
  diagram->slots[slot].flags |= folded ? 0 : PLY_SLOT_OPEN;
  ply_rows_arrange(diagram);
}

void ply_diagram_unfold_all(PlyDiagram *diagram) {
  ply_diagram_unfold_levels(diagram, diagram->n_levels);
}

void ply_diagram_unfold_levels(PlyDiagram *diagram, guint levels) {
  clear_flags(diagram, PLY_SLOT_OPEN | PLY_SLOT_OPEN_FOR_STEP);
  for (guint32 slot = 0; slot < diagram->levels[MIN(levels, diagram->n_levels)].first; slot++)
    diagram->slots[slot].flags |= PLY_SLOT_OPEN;
  ply_rows_arrange(diagram);
}

void ply_diagram_fold_to_best(PlyDiagram *diagram) {
  clear_flags(diagram, PLY_SLOT_OPEN | PLY_SLOT_OPEN_FOR_STEP);
  flag_path(diagram, line_end(diagram, 0), PLY_SLOT_OPEN, PLY_SLOT_OPEN);
  ply_rows_arrange(diagram);
}

PlyTreeOptions ply_diagram_options(const PlyDiagram *diagram) {
  return diagram->options;
}

void ply_diagram_set_options(PlyDiagram *diagram, PlyTreeOptions options) {
  PlyTreeOptions former = diagram->options;
  diagram->options = options;
  if (options.order != former.order)
    ply_slots_build(diagram);
  if (options.order != former.order || options.hides_dead_ends != former.hides_dead_ends)
    ply_rows_arrange(diagram);
}

guint32 ply_diagram_top(const PlyDiagram *diagram) {
  return diagram->top_node < diagram->n_nodes ? diagram->top_node : 0;
}

void ply_diagram_descend(PlyDiagram *diagram, guint32 node) {
  guint32 slot = ply_slot_of(diagram, node);
  if (slot != PLY_NO_SLOT && ply_slot_level(diagram, slot) + 1 < diagram->n_levels &&
      diagram->slots[slot].work > 1)
    diagram->top_node = node;
}

void ply_diagram_reveal(PlyDiagram *diagram, guint32 node) {
  flag_path(diagram, ply_slot_of(diagram, node), 0, PLY_SLOT_OPEN);
  ply_rows_arrange(diagram);
}

void ply_diagram_set_moment(PlyDiagram *diagram, const PlyMoment *moment) {
  diagram->moment = moment && moment->node_scores ? moment : NULL;
  diagram->n_nodes =
      diagram->moment ? CLAMP(moment->n_nodes, 1, diagram->n_slots) : diagram->n_slots;
  diagram->current = diagram->moment ? moment->node : PLY_NO_NODE;
  clear_flags(diagram, PLY_SLOT_OPEN_FOR_STEP);
  if (diagram->moment && !diagram->has_opponent && !ply_diagram_has_playouts(diagram) &&
      diagram->n_nodes <= MAX_NODES_GROWING_IN_SIGHT)
    for (guint32 slot = 0; slot < diagram->n_slots; slot++)
      diagram->slots[slot].flags |= PLY_SLOT_OPEN_FOR_STEP;
  /* A step that touches no node keeps the newest in sight, or the tree would flicker. */
  guint32 in_sight = diagram->current != PLY_NO_NODE ? diagram->current : diagram->n_nodes - 1;
  if (diagram->moment)
    flag_path(diagram, ply_slot_of(diagram, in_sight), PLY_SLOT_OPEN_FOR_STEP,
              PLY_SLOT_OPEN_FOR_STEP);
  ply_rows_arrange(diagram);
}

void ply_diagram_select(PlyDiagram *diagram, guint32 node) {
  diagram->selected = node;
  clear_flags(diagram, PLY_SLOT_SELECTED);
  /* A problem is about the node's children. */
  PlySlotFlags opened = ply_tree_has_problem(diagram->tree, node) ? PLY_SLOT_OPEN : 0;
  flag_path(diagram, ply_slot_of(diagram, node), PLY_SLOT_SELECTED | opened,
            PLY_SLOT_SELECTED | PLY_SLOT_OPEN);
  ply_rows_arrange(diagram);
}

guint32 ply_diagram_selected(const PlyDiagram *diagram) {
  return diagram->selected < diagram->n_nodes ? diagram->selected : PLY_NO_NODE;
}

static gboolean find_in_slot(PlyDiagram *diagram, guint32 slot, guint level, PlyNodeTest test,
                             gpointer data) {
  PlyNodeFacts facts = {diagram->slots[slot].node, level, diagram->levels[level].tick,
                        diagram->slots[slot].work, ply_slot_is_leaf(diagram, slot)};
  PLY_FOR_CHILDREN (child, diagram, slot) {
    if (ply_slot_has(diagram, child, PLY_SLOT_FOUND | PLY_SLOT_FOUND_BELOW))
      diagram->slots[slot].flags |= PLY_SLOT_FOUND_BELOW;
  }
  if (slot == 0 || !ply_slot_exists(diagram, slot) || !test(&facts, data))
    return FALSE;
  diagram->slots[slot].flags |= PLY_SLOT_FOUND;
  return TRUE;
}

guint32 ply_diagram_find(PlyDiagram *diagram, PlyNodeTest test, gpointer data) {
  guint32 count = 0;
  clear_flags(diagram, PLY_SLOT_FOUND | PLY_SLOT_FOUND_BELOW);
  for (guint level = diagram->n_levels; test && level-- > 0;)
    for (guint32 slot = diagram->levels[level].first; slot < diagram->levels[level + 1].first;
         slot++)
      count += find_in_slot(diagram, slot, level, test, data);
  diagram->has_found = count > 0;
  return count;
}

/* Unsigned differences wrap round, and so does the search. */
guint32 ply_diagram_next_found(const PlyDiagram *diagram, guint32 from, gboolean forwards) {
  guint32 next = PLY_NO_NODE, nearest = G_MAXUINT32;
  for (guint32 slot = 0; slot < diagram->n_slots; slot++) {
    guint32 node = diagram->slots[slot].node, distance = (forwards ? node - from : from - node) - 1;
    if (ply_slot_has(diagram, slot, PLY_SLOT_FOUND) && distance <= nearest) {
      next = node;
      nearest = distance;
    }
  }
  return next;
}

static guint32 node_of(const PlyDiagram *diagram, guint32 slot) {
  return slot == PLY_NO_SLOT ? PLY_NO_NODE : (guint32)diagram->slots[slot].node;
}

guint32 ply_diagram_compare(PlyDiagram *diagram, PlyMove move) {
  guint32 end = PLY_NO_SLOT;
  PLY_FOR_CHILDREN (child, diagram, 0) {
    if (move != PLY_NO_MOVE && ply_slot_node(diagram, child)->move == move)
      end = line_end(diagram, child);
  }
  clear_flags(diagram, PLY_SLOT_COMPARED);
  flag_path(diagram, end, PLY_SLOT_COMPARED, PLY_SLOT_COMPARED | PLY_SLOT_OPEN);
  ply_rows_arrange(diagram);
  return node_of(diagram, end);
}

static guint32 beside(const PlyDiagram *diagram, guint32 slot, int step, gboolean only_shown) {
  guint level = ply_slot_level(diagram, slot);
  guint32 first = diagram->levels[level].first, end = diagram->levels[level + 1].first;
  for (slot += step; slot >= first && slot < end; slot += step)
    if (only_shown ? ply_slot_has(diagram, slot, PLY_SLOT_SHOWN) : ply_slot_exists(diagram, slot))
      return slot;
  return PLY_NO_SLOT;
}

guint32 ply_diagram_neighbour(const PlyDiagram *diagram, guint32 node, PlyTreeDirection toward) {
  guint32 slot = ply_slot_of(diagram, node);
  if (slot == PLY_NO_SLOT)
    return PLY_NO_NODE;
  switch (toward) {
  case PLY_TOWARD_PARENT:
    return node_of(diagram, ply_slot_parent(diagram, slot));
  case PLY_TOWARD_BEST_CHILD:
    return node_of(diagram, ply_slot_best_child(diagram, slot));
  case PLY_TOWARD_LINE_END:
    return node_of(diagram, line_end(diagram, slot));
  default:
    return node_of(diagram, beside(diagram, slot,
                                   toward == PLY_TOWARD_NEXT || toward == PLY_TOWARD_RIGHT ? 1 : -1,
                                   toward < PLY_TOWARD_LEFT));
  }
}
