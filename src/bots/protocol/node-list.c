#include "bots/protocol/node-list.h"

#include "base/text.h"

typedef enum { UNSEEN, VISITING, LINKED, LEFT_OUT } LinkState;
G_STATIC_ASSERT(LEFT_OUT <= G_MAXUINT8);

static PlyListedNode *node_at(const PlyNodeList *list, guint32 index) {
  return &g_array_index(list->nodes, PlyListedNode, index);
}

PlyNodeList ply_node_list_new(const PlyPart *tree) {
  return (PlyNodeList){tree, g_array_new(FALSE, FALSE, sizeof(PlyListedNode)),
                       g_array_new(FALSE, FALSE, sizeof(guint32)),
                       g_hash_table_new(g_str_hash, g_str_equal), g_string_chunk_new(1024)};
}

void ply_node_list_clear(PlyNodeList *list) {
  g_array_unref(list->nodes);
  g_array_unref(list->order);
  g_hash_table_unref(list->by_id);
  g_string_chunk_free(list->ids);
}

const char *ply_node_id(json_object *id) {
  return ply_json_text(id) ? ply_json_text(id) : ply_json_line(id);
}

guint32 ply_node_list_find(const PlyNodeList *list, const char *id) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(list->by_id, id)) - 1;
}

static char *keep_id(PlyNodeList *list, json_object *id) {
  return id ? g_string_chunk_insert(list->ids, ply_node_id(id)) : NULL;
}

static gboolean is_flagged_best(json_object *node) {
  json_object *flags = ply_json_member(node, "flags");
  for (guint i = 0; i < ply_json_count(flags); i++) {
    const char *flag = ply_json_text(ply_json_item(flags, i));
    if (flag && g_ascii_strcasecmp(flag, "best") == 0)
      return TRUE;
  }
  return FALSE;
}

static gboolean claim_id(PlyNodeList *list, json_object *node) {
  guint place = list->nodes->len + 1;
  g_autoptr(json_object) by_place = json_object_new_int64(place);
  json_object *given = ply_json_member(node, "id");
  char *id = keep_id(list, given ? given : by_place);
  if (!g_hash_table_contains(list->by_id, id))
    return g_hash_table_insert(list->by_id, id, GUINT_TO_POINTER(place));
  g_autofree char *quoted = ply_text_excerpt(id);
  return node && ply_part_drop(ply_part_item(list->tree, place - 1),
                               _("Two nodes have the id “%s”. Give each its own."), quoted);
}

void ply_node_list_add(PlyNodeList *list, json_object *node, gboolean is_sound) {
  json_object *score = ply_json_member(node, "score");
  is_sound = claim_id(list, node) && is_sound;
  PlyListedNode entry = {.parent_id = keep_id(list, ply_json_member(node, "parent")),
                         .parent = PLY_NO_NODE,
                         .score =
                             (float)ply_json_number(score ? score : ply_json_member(node, "own")),
                         .link = is_sound ? UNSEEN : LEFT_OUT,
                         .is_best = is_flagged_best(node)};
  g_array_append_val(list->nodes, entry);
}

static void find_parent(PlyNodeList *list, guint32 index) {
  PlyListedNode *node = node_at(list, index);
  if (!node->parent_id || node->link == LEFT_OUT)
    return;
  node->parent = ply_node_list_find(list, node->parent_id);
  if (node->parent != PLY_NO_NODE || g_str_equal(node->parent_id, "0"))
    return;
  g_autofree char *quoted = ply_text_excerpt(node->parent_id);
  node->link = LEFT_OUT;
  ply_part_drop(ply_part_item(list->tree, index),
                _("No node has the id “%s”. Leave “parent” out for a first move."), quoted);
}

/* Climbs to the root, to a node that was seen before, or into a cycle; then marks the path. */
static void link_ancestors(PlyNodeList *list, guint32 at, GArray *path) {
  g_array_set_size(path, 0);
  for (; at != PLY_NO_NODE && node_at(list, at)->link == UNSEEN; at = node_at(list, at)->parent) {
    node_at(list, at)->link = VISITING;
    g_array_append_val(path, at);
  }
  LinkState top = at == PLY_NO_NODE ? LINKED : node_at(list, at)->link;
  guint32 depth = at == PLY_NO_NODE ? 0 : node_at(list, at)->depth;
  if (top == VISITING)
    ply_part_drop(ply_part_item(list->tree, at),
                  _("It is its own ancestor. Make a position a new node each time that it is "
                    "reached."));
  for (guint i = path->len; i-- > 0;) {
    guint32 index = g_array_index(path, guint32, i);
    node_at(list, index)->link = top == LINKED ? LINKED : LEFT_OUT;
    node_at(list, index)->depth = ++depth;
    if (top == LINKED)
      g_array_append_val(list->order, index);
  }
}

void ply_node_list_link(PlyNodeList *list) {
  g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 i = 0; i < list->nodes->len; i++)
    find_parent(list, i);
  for (guint32 i = 0; i < list->nodes->len; i++)
    link_ancestors(list, i, path);
}

/* Pruning. */

static guint32 ordered(const PlyNodeList *list, guint i) {
  return g_array_index(list->order, guint32, i);
}

/* A line follows the child that the bot flags as best, else one above a flagged node, else the
 * first with its parent's score. */
guint8 *ply_node_list_find_best_lines(const PlyNodeList *list) {
  enum { SAME_SCORE = 1, LEADS_TO_FLAG = 2, FLAGGED = 4 };
  guint count = list->nodes->len;
  g_autofree guint8 *merits = g_malloc0(count); /* the best among each node's children */
  g_autofree guint32 *best_children = g_new0(guint32, count);
  for (guint i = list->order->len; i-- > 0;) {
    guint32 index = ordered(list, i);
    const PlyListedNode *node = node_at(list, index);
    if (node->parent == PLY_NO_NODE)
      continue;
    int merit = FLAGGED * node->is_best + LEADS_TO_FLAG * (merits[index] >= LEADS_TO_FLAG) +
                SAME_SCORE * (node->score == node_at(list, node->parent)->score);
    if (merit >= merits[node->parent]) {
      merits[node->parent] = (guint8)merit;
      best_children[node->parent] = index;
    }
  }
  guint8 *is_on_line = g_malloc0(count);
  for (guint i = 0; i < list->order->len; i++) {
    guint32 index = ordered(list, i), parent = node_at(list, index)->parent;
    is_on_line[index] = parent == PLY_NO_NODE || (is_on_line[parent] && merits[parent] > 0 &&
                                                  best_children[parent] == index);
  }
  return is_on_line;
}

/* The greatest depth down to which the nodes on the best lines, or those off them, fit in `room`.
 * Their weight is taken from it. */
static guint fit_levels(const PlyNodeList *list, const guint32 *weights, const guint8 *is_on_line,
                        gboolean on_line, gsize *room) {
  guint count = list->order->len;
  g_autofree gsize *levels = g_new0(gsize, count + 1);
  for (guint i = 0; i < count; i++)
    if (is_on_line[ordered(list, i)] == on_line)
      levels[node_at(list, ordered(list, i))->depth] += weights[ordered(list, i)];
  for (guint depth = 1; depth <= count; *room -= levels[depth++])
    if (levels[depth] > *room)
      return depth - 1;
  return G_MAXUINT;
}

/* Levels are kept whole or not at all, so that no option seems better searched than another. */
guint8 *ply_node_list_prune(const PlyNodeList *list, const guint32 *weights, gsize room,
                            guint *depth) {
  guint8 *is_kept = ply_node_list_find_best_lines(list);
  guint line_depth = fit_levels(list, weights, is_kept, TRUE, &room);
  guint level_depth = fit_levels(list, weights, is_kept, FALSE, &room);
  *depth = MIN(line_depth, level_depth);
  for (guint i = 0; i < list->order->len; i++) {
    guint32 index = ordered(list, i);
    is_kept[index] = node_at(list, index)->depth <= (is_kept[index] ? line_depth : *depth);
  }
  return is_kept;
}
