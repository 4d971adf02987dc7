/* Adds the search tree in a reply to the trace, each node and each score at its own step. */
#include "bots/protocol/reply.h"

#include "base/text.h"
#include "bots/protocol/node-list.h"

#include <math.h>

#define AT_THE_END G_MAXINT

typedef struct {
  PlyNode node;
  const char *note;
  int step;     /* at which it appears */
  int scored;   /* at which its score rises, if the bot says; else -1 */
  int finished; /* at which the last of it and the nodes below it was listed or scored */
  gboolean has_children;
  guint32 traced;
} Entry;

typedef struct {
  int step;
  gboolean is_score;
  guint32 entry;
} Event;

struct PlyReplyTree {
  PlyTrace *trace;
  Entry *entries;
  GArray *events; /* in order */
  guint next;
};

/* In the order of PlyNodeFlags. */
static const char *const FLAGS[] = {"fatal",  "prize", "best",  "dead-end",
                                    "pruned", "upper", "lower", NULL};

static guint8 read_flag(PlyPart part) {
  const char *name = ply_part_text(part);
  g_autoptr(GError) error = NULL;
  for (int bit = 0; name && FLAGS[bit]; bit++)
    if (g_ascii_strcasecmp(name, FLAGS[bit]) == 0)
      return (guint8)(1 << bit);
  if (name && !ply_fail_unknown(&error, _("There is no flag “%s”"), name, FLAGS))
    ply_part_drop(part, "%s", error->message);
  return 0;
}

static float read_score(PlyPart part) {
  double score = ply_part_number(part);
  return (float)(isinf(score) ? score : CLAMP(score, -G_MAXFLOAT, G_MAXFLOAT));
}

/* A move into the edge reaches a cell that is just off the board, where no node can be placed. */
static void read_place(PlyReply *reply, PlyPart part, PlyNode *node) {
  double at[2];
  if (!part.json || !ply_reply_cell(reply, part, 2, at) || at[0] < 0 || at[1] < 0 ||
      at[0] >= reply->state->width || at[1] >= reply->state->height)
    return;
  node->x = (guint8)at[0];
  node->y = (guint8)at[1];
  node->flags |= PLY_NODE_PLACED;
}

static PlyMove read_move(PlyReply *reply, const PlyPart *node) {
  const char *text = ply_json_text(ply_json_member(node->json, "move"));
  PlyMoveSet moves = reply->state->game->moves;
  g_autofree char *word = ply_text_trim(text ? text : "");
  PlyMove move = ply_reply_find_move((PlySpan){word, word + strlen(word)}, moves);
  if (move == PLY_NO_MOVE) {
    g_autofree char *names = ply_reply_list_moves(moves);
    ply_part_drop(*node, _("A node needs the “move” that leads to it: %s. Leave the root out."),
                  names);
  }
  return move;
}

static gboolean read_entry(PlyReply *reply, PlyPart part, Entry *entry) {
  PlyMove move = ply_part_is_object(part) ? read_move(reply, &part) : PLY_NO_MOVE;
  if (move == PLY_NO_MOVE)
    return FALSE;
  int player =
      ply_part_int(ply_part_member(&part, "player"), 1, reply->state->n_players, reply->seat + 1);
  entry->node = (PlyNode){.move = move, .seat = (guint8)(player - 1)};
  entry->node.own = read_score(ply_part_member(&part, "own"));
  entry->node.score = read_score(ply_part_member(&part, "score"));
  entry->note = ply_reply_text(reply, ply_part_member(&part, "note"));
  entry->step = ply_part_int(ply_part_member(&part, "step"), 0, G_MAXINT, AT_THE_END);
  entry->scored = ply_part_int(ply_part_member(&part, "scored"), 0, G_MAXINT, -1);
  entry->finished = entry->step == AT_THE_END ? -1 : entry->step;
  read_place(reply, ply_part_member(&part, "at"), &entry->node);
  PlyPart flags = ply_part_member(&part, "flags");
  for (guint i = 0, count = ply_part_count(flags); i < count; i++)
    entry->node.flags |= read_flag(ply_part_item(&flags, i));
  return TRUE;
}

/* A leaf's one score is its own. Any other rises once all that is below the node has been seen. */
static void time_score(Entry *entry) {
  gboolean is_plain_leaf = !entry->has_children && entry->scored < 0;
  if (is_plain_leaf && isnan(entry->node.own))
    entry->node.own = entry->node.score;
  entry->finished = MAX(entry->finished, MAX(entry->step, entry->scored));
  if (entry->scored < 0)
    entry->scored = is_plain_leaf ? AT_THE_END : entry->finished;
  entry->scored = MAX(entry->scored, entry->step);
}

static int compare_events(gconstpointer a, gconstpointer b) {
  const Event *one = a, *other = b;
  if (one->step != other->step)
    return one->step < other->step ? -1 : 1;
  return one->is_score - other->is_score;
}

/* From the leaves up, since a node appears no later than its children. The sort is stable, so
 * within a step nodes appear from the top down, and scores rise from the bottom up. */
static void schedule(PlyReplyTree *tree, const PlyNodeList *list) {
  const GArray *order = ply_node_list_order(list);
  for (guint i = order->len; i-- > 0;) {
    guint32 index = g_array_index(order, guint32, i);
    Entry *entry = &tree->entries[index];
    time_score(entry);
    if (!isnan(entry->node.score) && entry->node.score != entry->node.own)
      g_array_append_vals(tree->events, &(Event){entry->scored, TRUE, index}, 1);
    entry->node.parent = ply_node_list_parent(list, index);
    if (entry->node.parent == PLY_NO_NODE)
      continue;
    Entry *parent = &tree->entries[entry->node.parent];
    parent->has_children = TRUE;
    parent->step = MIN(parent->step, entry->step);
    parent->finished = MAX(parent->finished, entry->finished);
  }
  for (guint i = 0; i < order->len; i++) {
    guint32 index = g_array_index(order, guint32, i);
    g_array_append_vals(tree->events, &(Event){tree->entries[index].step, FALSE, index}, 1);
  }
  g_array_sort(tree->events, compare_events);
}

PlyReplyTree *ply_reply_tree_new(PlyReply *reply, const PlyPart *root) {
  PlyPart part = ply_part_member(root, "tree");
  const char *rule = ply_reply_text(reply, ply_part_member(root, "rule"));
  guint count = ply_part_count(part);
  PlyReplyTree tree = {reply->trace, g_new0(Entry, count),
                       g_array_new(FALSE, FALSE, sizeof(Event))};
  if (rule)
    ply_trace_tree_rule(reply->trace, rule);
  if (count > 0) {
    g_autoptr(PlyNodeList) list = ply_node_list_new(&part);
    for (guint i = 0; i < count; i++) {
      PlyPart item = ply_part_item(&part, i);
      ply_node_list_add(list, item.json, read_entry(reply, item, &tree.entries[i]));
    }
    ply_node_list_link(list);
    schedule(&tree, list);
  }
  return g_memdup2(&tree, sizeof tree);
}

static void add_node(PlyReplyTree *tree, Entry *entry) {
  PlyNode node = entry->node;
  node.parent = node.parent == PLY_NO_NODE ? 0 : tree->entries[node.parent].traced;
  entry->traced = ply_trace_node(tree->trace, node);
  if (entry->note)
    ply_trace_note(tree->trace, entry->traced, "%s", entry->note);
}

void ply_reply_tree_grow(PlyReplyTree *tree, int step) {
  for (; tree->next < tree->events->len; tree->next++) {
    Event event = g_array_index(tree->events, Event, tree->next);
    Entry *entry = &tree->entries[event.entry];
    if (event.step > step)
      return;
    if (event.is_score)
      ply_trace_rescore(tree->trace, entry->traced, entry->node.score);
    else
      add_node(tree, entry);
  }
}

void ply_reply_tree_free(PlyReplyTree *tree) {
  g_array_unref(tree->events);
  g_free(tree->entries);
  g_free(tree);
}
