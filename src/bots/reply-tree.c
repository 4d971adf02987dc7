/* The search tree in a reply: a flat list of nodes in any order, each naming its parent. */
#include "bots/reply.h"

#include "core/text.h"

#include <math.h>

#define ROOT G_MAXUINT32

typedef struct {
  PlyNode node; /* its parent is a place in the list, or ROOT */
  const char *id, *parent_id, *note;
  int step;
  guint walk; /* the first walk towards the root that came by, counted from 1 */
  gboolean is_added;
  guint32 traced;
} Entry;

struct PlyReplyTree {
  PlyTrace *trace;
  Entry *entries;
  guint count;
  guint next; /* those before it are in the trace */
  GArray *ancestors;
};

/* In the order of PlyNodeFlags. */
static const char *const FLAGS[] = {"fatal",  "prize", "best",  "dead-end",
                                    "pruned", "upper", "lower", NULL};

static const char *keep_number(PlyReply *reply, gint64 number) {
  char digits[24];
  g_snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, number);
  return g_string_chunk_insert(reply->texts, digits);
}

static gboolean read_id(PlyReply *reply, JsonObject *object, const char *name, const char **id,
                        GError **error) {
  JsonNode *node = ply_json_member(object, name);
  if (ply_json_is_text(node))
    *id = json_node_get_string(node);
  else if (node && json_node_get_value_type(node) == G_TYPE_INT64)
    *id = keep_number(reply, json_node_get_int(node));
  else if (node)
    return ply_fail(error, _("“%s” must be a whole number or a string."), name);
  return TRUE;
}

static gboolean read_flags(JsonObject *object, PlyNode *node, GError **error) {
  JsonArray *flags = NULL;
  if (!PLY_JSON_GET(list, object, "flags", &flags, error))
    return FALSE;
  for (guint i = 0; i < ply_json_count(flags); i++) {
    const char *name = NULL;
    if (!ply_json_to_text(json_array_get_element(flags, i), "flag", &name, error))
      return FALSE;
    int bit = 0;
    while (FLAGS[bit] && g_ascii_strcasecmp(name, FLAGS[bit]) != 0)
      bit++;
    if (!FLAGS[bit])
      return ply_fail_unknown(error, _("Unknown flag “%s”."), name, FLAGS);
    node->flags |= 1 << bit;
  }
  return TRUE;
}

static float to_float(double score) {
  return (float)CLAMP(score, -G_MAXFLOAT, G_MAXFLOAT);
}

static gboolean read_entry(PlyReply *reply, JsonNode *node, guint n_steps, Entry *entry,
                           GError **error) {
  JsonObject *object = NULL;
  PlyMove move = PLY_NO_MOVE;
  int player = reply->seat + 1;
  double score = NAN, own = NAN, at[2] = {0};
  if (!ply_json_to_object(node, "node", &object, error) ||
      !read_id(reply, object, "id", &entry->id, error) ||
      !read_id(reply, object, "parent", &entry->parent_id, error) ||
      !ply_reply_get_move(reply, object, "move", &move, error) ||
      !ply_reply_get_text(reply, object, "note", &entry->note, error) ||
      !PLY_JSON_GET(int, object, "player", 1, reply->state->n_players, &player, error) ||
      !PLY_JSON_GET(int, object, "step", 0, (int)n_steps, &entry->step, error) ||
      !PLY_JSON_GET(number, object, "score", &score, error) ||
      !PLY_JSON_GET(number, object, "own", &own, error))
    return FALSE;
  if (move == PLY_NO_MOVE)
    return ply_fail(error, _("A node needs the “move” that leads to it. Leave the root out."));
  JsonNode *cell = ply_json_member(object, "at");
  if (cell && !ply_reply_read_cell(reply, cell, 2, at, error))
    return FALSE;
  entry->node = (PlyNode){.own = to_float(isnan(own) ? score : own),
                          .score = to_float(isnan(score) ? own : score),
                          .x = (guint8)at[0],
                          .y = (guint8)at[1],
                          .move = move,
                          .seat = (guint8)(player - 1),
                          .flags = cell ? PLY_NODE_PLACED : 0};
  return read_flags(object, &entry->node, error);
}

static gboolean fail_about(const char *format, const char *id, guint index, GError **error) {
  g_autofree char *quoted = ply_text_excerpt(id);
  g_autoptr(GString) message = g_string_new(format);
  g_string_replace(message, "%s", quoted, 1);
  ply_fail(error, "%s", message->str);
  return ply_json_blame("tree", index, error);
}

static gboolean link_parents(PlyReplyTree *tree, GError **error) {
  g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < tree->count; i++)
    if (!g_hash_table_insert(by_id, (gpointer)tree->entries[i].id, &tree->entries[i]))
      return fail_about(_("Two nodes have the id “%s”. Give each its own."), tree->entries[i].id, i,
                        error);
  for (guint i = 0; i < tree->count; i++) {
    const char *id = tree->entries[i].parent_id;
    const Entry *parent = id ? g_hash_table_lookup(by_id, id) : NULL;
    if (id && !parent && !g_str_equal(id, "0"))
      return fail_about(_("No node has the id “%s”. Leave “parent” out for a first move."), id, i,
                        error);
    tree->entries[i].node.parent = parent ? (guint32)(parent - tree->entries) : ROOT;
  }
  return TRUE;
}

/* A walk that meets an earlier one is known to reach the root; one that meets itself never will. */
static gboolean check_for_cycles(PlyReplyTree *tree, GError **error) {
  for (guint start = 0; start < tree->count; start++) {
    guint32 at = start;
    for (; at != ROOT && !tree->entries[at].walk; at = tree->entries[at].node.parent)
      tree->entries[at].walk = start + 1;
    if (at != ROOT && tree->entries[at].walk == start + 1)
      return fail_about(_("The tree has a cycle: node “%s” is its own ancestor. Give a position "
                          "a new node each time that it is reached."),
                        tree->entries[at].id, at, error);
  }
  return TRUE;
}

PlyReplyTree *ply_reply_tree_new(PlyReply *reply, JsonObject *root, guint n_steps, GError **error) {
  JsonArray *list = NULL;
  const char *rule = NULL;
  if (!PLY_JSON_GET(list, root, "tree", &list, error) ||
      !ply_reply_get_text(reply, root, "rule", &rule, error))
    return NULL;
  g_autoptr(PlyReplyTree) tree = g_new0(PlyReplyTree, 1);
  tree->trace = reply->trace;
  tree->count = ply_json_count(list);
  tree->entries = g_new0(Entry, tree->count);
  tree->ancestors = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint i = 0; i < tree->count; i++) {
    Entry *entry = &tree->entries[i];
    entry->step = G_MAXINT;
    if (!read_entry(reply, json_array_get_element(list, i), n_steps, entry, error)) {
      ply_json_blame("tree", i, error);
      return NULL;
    }
    if (!entry->id)
      entry->id = keep_number(reply, i + 1);
  }
  if (!link_parents(tree, error) || !check_for_cycles(tree, error))
    return NULL;
  if (rule)
    ply_trace_tree_rule(reply->trace, rule);
  return g_steal_pointer(&tree);
}

static void add_with_ancestors(PlyReplyTree *tree, guint32 at) {
  g_array_set_size(tree->ancestors, 0);
  for (; at != ROOT && !tree->entries[at].is_added; at = tree->entries[at].node.parent)
    g_array_append_val(tree->ancestors, at);
  for (guint i = tree->ancestors->len; i-- > 0;) {
    Entry *entry = &tree->entries[g_array_index(tree->ancestors, guint32, i)];
    PlyNode node = entry->node;
    node.parent = node.parent == ROOT ? 0 : tree->entries[node.parent].traced;
    entry->traced = ply_trace_node(tree->trace, node);
    entry->is_added = TRUE;
    if (entry->note)
      ply_trace_note(tree->trace, entry->traced, "%s", entry->note);
  }
}

void ply_reply_tree_grow(PlyReplyTree *tree, int step) {
  while (tree->next < tree->count && tree->entries[tree->next].step <= step)
    add_with_ancestors(tree, tree->next++);
}

void ply_reply_tree_finish(PlyReplyTree *tree) {
  ply_reply_tree_grow(tree, G_MAXINT);
  for (guint i = 0; i < tree->count; i++) {
    const Entry *entry = &tree->entries[i];
    if (!isnan(entry->node.score) && entry->node.score != entry->node.own)
      ply_trace_rescore(tree->trace, entry->traced, entry->node.score);
  }
}

void ply_reply_tree_free(PlyReplyTree *tree) {
  g_array_unref(tree->ancestors);
  g_free(tree->entries);
  g_free(tree);
}
