#include "bots/protocol/reply-tree.h"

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
} TimedNode;

typedef struct {
  int step;
  gboolean is_score;
  guint32 entry;
} TreeEvent;

struct PlyReplyTree {
  PlyTrace *trace;
  TimedNode *entries;
  GArray *events; /* in order */
  guint next;
};

/* In the order of PlyNodeFlags. */
static const char *const FLAGS[] = {"fatal",  "prize", "best",  "dead-end",
                                    "pruned", "upper", "lower", NULL};
G_STATIC_ASSERT(PLY_NODE_LOWER == 1 << 6 && PLY_NODE_PLACED == 1 << (G_N_ELEMENTS(FLAGS) - 1));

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
  PlyMove move = ply_reply_parse_move(reply->state, text ? text : "", NULL);
  if (move == PLY_NO_MOVE) {
    g_autofree char *names = ply_moves_list(reply->state->game->moves, ply_move_name);
    ply_part_drop(*node, _("A node needs the “move” that leads to it: %s. Leave the root out."),
                  names);
  }
  return move;
}

static gboolean read_entry(PlyReply *reply, PlyPart part, TimedNode *entry) {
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
  for (guint i = 0, count = ply_part_count(flags); i < count; i++) {
    PlyPart flag = ply_part_item(&flags, i);
    int bit = ply_part_choose(flag, ply_part_text(flag), FLAGS, _("There is no flag “%s”"));
    entry->node.flags |= bit >= 0 ? 1 << bit : 0;
  }
  return TRUE;
}

/* A leaf that has one score has it from the start. Any other node gets its score once all the nodes
 * below it have appeared. */
static void time_score(TimedNode *entry) {
  gboolean is_plain_leaf = !entry->has_children && entry->scored < 0;
  if (is_plain_leaf && isnan(entry->node.own))
    entry->node.own = entry->node.score;
  entry->finished = MAX(entry->finished, MAX(entry->step, entry->scored));
  if (entry->scored < 0)
    entry->scored = is_plain_leaf ? AT_THE_END : entry->finished;
  entry->scored = MAX(entry->scored, entry->step);
}

static int compare_events(gconstpointer a, gconstpointer b) {
  const TreeEvent *one = a, *other = b;
  if (one->step != other->step)
    return one->step < other->step ? -1 : 1;
  return one->is_score - other->is_score;
}

/* From the leaves up, since a node appears no later than its children. The sort is stable, so
 * within a step nodes appear from the top down, and scores rise from the bottom up. */
static void schedule(PlyReplyTree *tree, const PlyNodeList *list) {
  const GArray *order = list->order;
  for (guint i = order->len; i-- > 0;) {
    guint32 index = g_array_index(order, guint32, i);
    TimedNode *entry = &tree->entries[index];
    time_score(entry);
    if (!isnan(entry->node.score) && entry->node.score != entry->node.own)
      g_array_append_vals(tree->events, &(TreeEvent){entry->scored, TRUE, index}, 1);
    entry->node.parent = g_array_index(list->nodes, PlyListedNode, index).parent;
    if (entry->node.parent == PLY_NO_NODE)
      continue;
    TimedNode *parent = &tree->entries[entry->node.parent];
    parent->has_children = TRUE;
    parent->step = MIN(parent->step, entry->step);
    parent->finished = MAX(parent->finished, entry->finished);
  }
  for (guint i = 0; i < order->len; i++) {
    guint32 index = g_array_index(order, guint32, i);
    g_array_append_vals(tree->events, &(TreeEvent){tree->entries[index].step, FALSE, index}, 1);
  }
  g_array_sort(tree->events, compare_events);
}

PlyReplyTree *ply_reply_tree_new(PlyReply *reply, const PlyPart *root) {
  PlyPart part = ply_part_member(root, "tree");
  const char *rule = ply_reply_text(reply, ply_part_member(root, "rule"));
  guint count = ply_part_count(part);
  PlyReplyTree tree = {reply->trace, g_new0(TimedNode, count),
                       g_array_new(FALSE, FALSE, sizeof(TreeEvent))};
  if (rule)
    ply_trace_tree_rule(reply->trace, rule);
  if (count > 0) {
    g_auto(PlyNodeList) list = ply_node_list_new(&part);
    for (guint i = 0; i < count; i++) {
      PlyPart item = ply_part_item(&part, i);
      ply_node_list_add(&list, item.json, read_entry(reply, item, &tree.entries[i]));
    }
    ply_node_list_link(&list);
    schedule(&tree, &list);
  }
  return g_memdup2(&tree, sizeof tree);
}

static void add_node(PlyReplyTree *tree, TimedNode *entry) {
  PlyNode node = entry->node;
  node.parent = node.parent == PLY_NO_NODE ? 0 : tree->entries[node.parent].traced;
  entry->traced = ply_trace_node(tree->trace, node);
  if (entry->note)
    ply_trace_note(tree->trace, entry->traced, "%s", entry->note);
}

void ply_reply_tree_grow(PlyReplyTree *tree, int step) {
  for (; tree->next < tree->events->len; tree->next++) {
    TreeEvent event = g_array_index(tree->events, TreeEvent, tree->next);
    TimedNode *entry = &tree->entries[event.entry];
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
