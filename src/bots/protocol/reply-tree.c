#include "bots/protocol/reply-tree.h"

#include "base/text.h"
#include "bots/protocol/node-content.h"
#include "bots/protocol/node-list.h"

#include <math.h>

#define AT_THE_END G_MAXINT
#define BOUNDS (PLY_NODE_UPPER | PLY_NODE_LOWER)

typedef struct {
  PlyNode node;
  int step;     /* at which it appears */
  int scored;   /* at which its score rises, if the bot says; else -1 */
  int rescored; /* at which an update last gives it a score, or -1 */
  int finished; /* at which the last of it and the nodes below it was listed, updated or scored */
  gboolean has_children;
  guint32 traced;
} TimedNode;

/* In their order within a step. */
typedef enum { APPEARS, IS_UPDATED, IS_SCORED } EventKind;

typedef struct {
  int step;
  EventKind kind;
  guint32 entry;
  guint update; /* its place among the node's */
  float score;  /* that the node gets, or NAN */
} TreeEvent;

struct PlyReplyTree {
  PlyReply *reply;
  PlyPart list, root;
  guint32 count;      /* of the nodes listed */
  TimedNode *entries; /* those, and then the root */
  GArray *subjects;   /* guint32, by step: the entry that it is about, or PLY_NO_NODE */
  GArray *events;     /* in order */
  guint next;
};

const char *const ply_node_flag_names[] = {"fatal",  "prize", "best",  "dead-end",
                                           "pruned", "upper", "lower", NULL};
G_STATIC_ASSERT(PLY_NODE_LOWER == 1 << 6 &&
                PLY_NODE_PLACED == 1 << (G_N_ELEMENTS(ply_node_flag_names) - 1));

static PlyPart part_of(const PlyReplyTree *tree, guint32 index) {
  return index < tree->count ? ply_part_item(&tree->list, index) : tree->root;
}

static void add_event(PlyReplyTree *tree, TreeEvent event) {
  g_array_append_val(tree->events, event);
}

/* A move into the edge reaches a cell that is just off the board, where no node can be placed. */
static void read_place(PlyReply *reply, PlyPart part, PlyNode *node) {
  double at[2];
  if (!part.json || !ply_reply_cell(reply, part, 2, at) || at[0] < 0 || at[1] < 0 ||
      at[0] >= reply->state->width || at[1] >= reply->state->height)
    return;
  node->x = (guint)at[0];
  node->y = (guint)at[1];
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

static void read_scores(const PlyPart *part, TimedNode *entry) {
  entry->node.score = ply_reply_node_number(ply_part_member(part, "score"));
  entry->scored = ply_part_int(ply_part_member(part, "scored"), 0, G_MAXINT, -1);
  entry->rescored = -1;
}

static gboolean read_entry(PlyReply *reply, PlyPart part, TimedNode *entry) {
  entry->traced = PLY_NO_NODE;
  PlyMove move = ply_part_is_object(part) ? read_move(reply, &part) : PLY_NO_MOVE;
  if (move == PLY_NO_MOVE)
    return FALSE;
  int player =
      ply_part_int(ply_part_member(&part, "player"), 1, reply->state->n_players, reply->seat + 1);
  entry->node = (PlyNode){.move = move, .seat = (guint8)(player - 1)};
  entry->node.own = ply_reply_node_number(ply_part_member(&part, "own"));
  read_scores(&part, entry);
  entry->step = ply_part_int(ply_part_member(&part, "step"), 0, G_MAXINT, AT_THE_END);
  entry->finished = entry->step == AT_THE_END ? -1 : entry->step;
  read_place(reply, ply_part_member(&part, "at"), &entry->node);
  PlyPart flags = ply_part_member(&part, "flags");
  for (guint i = 0, count = ply_part_count(flags); i < count; i++) {
    PlyPart flag = ply_part_item(&flags, i);
    int bit =
        ply_part_choose(flag, ply_part_text(flag), ply_node_flag_names, _("There is no flag “%s”"));
    entry->node.flags |= bit >= 0 ? 1 << bit : 0;
  }
  return TRUE;
}

/* When each thing happens. */

/* A node that is missing from a reply that was cut is no mistake of the bot's. */
static guint32 find_subject(PlyReplyTree *tree, const PlyNodeList *list, PlyPart node) {
  const char *id = ply_node_id(node.json);
  guint32 index = ply_node_list_find(list, id);
  if (index != PLY_NO_NODE)
    return index;
  if (g_str_equal(id, "0"))
    return tree->count;
  json_object *cut = ply_json_member(tree->list.owner->json, "cut");
  g_autofree char *quoted = ply_text_excerpt(id);
  if (!ply_json_text(cut) && !ply_json_is_true(cut))
    ply_part_drop(node,
                  _("No node has the id “%s”. Give the id of one in “tree”, or 0 for the "
                    "root."),
                  quoted);
  return PLY_NO_NODE;
}

/* A node appears no later than the first step that is about it. */
static void read_subjects(PlyReplyTree *tree, const PlyNodeList *list, PlyPart steps) {
  for (guint i = 0; i < ply_json_count(steps.json); i++) {
    PlyPart step = ply_part_item(&steps, i), node = ply_part_member(&step, "node");
    guint32 index = node.json ? find_subject(tree, list, node) : PLY_NO_NODE;
    g_array_append_val(tree->subjects, index);
    if (index != PLY_NO_NODE)
      tree->entries[index].step = MIN(tree->entries[index].step, (int)i + 1);
  }
}

static void schedule_updates(PlyReplyTree *tree, guint32 index) {
  TimedNode *entry = &tree->entries[index];
  PlyPart node = part_of(tree, index), updates = ply_part_member(&node, "updates");
  for (guint i = 0, count = ply_part_count(updates); i < count; i++) {
    PlyPart update = ply_part_item(&updates, i);
    if (!ply_part_is_object(update))
      continue;
    int step = ply_part_int(ply_part_member(&update, "step"), 0, G_MAXINT, AT_THE_END);
    float score = ply_reply_node_number(ply_part_member(&update, "score"));
    add_event(tree, (TreeEvent){step, IS_UPDATED, index, i, score});
    entry->step = MIN(entry->step, step);
    entry->finished = MAX(entry->finished, step);
    if (!isnan(score))
      entry->rescored = MAX(entry->rescored, step);
  }
}

/* A leaf that has one score has it from the start. Any other node gets its score once all the nodes
 * below it have appeared, and never before its last running score. */
static void schedule_score(PlyReplyTree *tree, guint32 index) {
  TimedNode *entry = &tree->entries[index];
  PlyNode *node = &entry->node;
  gboolean is_plain_leaf = !entry->has_children && entry->scored < 0 && entry->rescored < 0;
  if (is_plain_leaf && isnan(node->own))
    node->own = node->score;
  gboolean changes = !isnan(node->score) && (node->score != node->own || entry->rescored >= 0);
  entry->finished = MAX(entry->finished, MAX(entry->step, entry->scored));
  if (entry->scored < 0)
    entry->scored = !is_plain_leaf ? entry->finished : changes ? AT_THE_END : entry->step;
  entry->scored = MAX(entry->scored, MAX(entry->step, entry->rescored));
  if (changes || node->flags & BOUNDS)
    add_event(tree,
              (TreeEvent){entry->scored, IS_SCORED, index, .score = changes ? node->score : NAN});
}

static void schedule_root(PlyReplyTree *tree) {
  TimedNode *root = &tree->entries[tree->count];
  if (!ply_part_is_object(tree->root))
    return;
  read_scores(&tree->root, root);
  add_event(tree, (TreeEvent){0, APPEARS, tree->count});
  schedule_updates(tree, tree->count);
  int step = root->scored < 0 ? AT_THE_END : MAX(root->scored, root->rescored);
  if (!isnan(root->node.score))
    add_event(tree, (TreeEvent){step, IS_SCORED, tree->count, .score = root->node.score});
}

static int compare_events(gconstpointer a, gconstpointer b) {
  const TreeEvent *one = a, *other = b;
  if (one->step != other->step)
    return one->step < other->step ? -1 : 1;
  return (int)one->kind - (int)other->kind;
}

/* From the leaves up, since a node appears no later than its children. The sort is stable, so
 * within a step nodes appear from the top down, and scores rise from the bottom up. */
static void schedule(PlyReplyTree *tree, const PlyNodeList *list) {
  const GArray *order = list->order;
  for (guint i = order->len; i-- > 0;) {
    guint32 index = g_array_index(order, guint32, i);
    TimedNode *entry = &tree->entries[index];
    schedule_updates(tree, index);
    schedule_score(tree, index);
    entry->node.parent = g_array_index(list->nodes, PlyListedNode, index).parent;
    if (entry->node.parent == PLY_NO_NODE)
      continue;
    TimedNode *parent = &tree->entries[entry->node.parent];
    parent->has_children = TRUE;
    parent->step = MIN(parent->step, entry->step);
    parent->finished = MAX(parent->finished, entry->finished);
  }
  schedule_root(tree);
  for (guint i = 0; i < order->len; i++) {
    guint32 index = g_array_index(order, guint32, i);
    add_event(tree, (TreeEvent){tree->entries[index].step, APPEARS, index});
  }
  g_array_sort(tree->events, compare_events);
}

static void read_backup(PlyReply *reply, PlyPart part) {
  static const char *const names[] = {"minimax", "max", "mean", NULL};
  static const PlyBackup backups[] = {PLY_BACKUP_BEST, PLY_BACKUP_MAX, PLY_BACKUP_CHANCE};
  int index = ply_part_choose(part, ply_part_text(part), names, _("There is no backup “%s”"));
  if (index >= 0)
    ply_trace_tree_backup(reply->trace, backups[index]);
}

PlyReplyTree *ply_reply_tree_new(PlyReply *reply, const PlyPart *root) {
  PlyReplyTree *tree = g_new(PlyReplyTree, 1);
  *tree = (PlyReplyTree){reply, ply_part_member(root, "tree"), ply_part_member(root, "root"),
                         .subjects = g_array_new(FALSE, FALSE, sizeof(guint32)),
                         .events = g_array_new(FALSE, FALSE, sizeof(TreeEvent))};
  const char *rule = ply_reply_text(reply, ply_part_member(root, "rule"));
  if (rule)
    ply_trace_tree_rule(reply->trace, rule);
  read_backup(reply, ply_part_member(root, "backup"));
  tree->count = ply_part_count(tree->list);
  tree->entries = g_new0(TimedNode, tree->count + 1);
  g_auto(PlyNodeList) list = ply_node_list_new(&tree->list);
  for (guint32 i = 0; i < tree->count; i++) {
    PlyPart item = part_of(tree, i);
    ply_node_list_add(&list, item.json, read_entry(reply, item, &tree->entries[i]));
  }
  ply_node_list_link(&list);
  read_subjects(tree, &list, ply_part_member(root, "steps"));
  schedule(tree, &list);
  return tree;
}

/* Making it happen. */

static void add_node(PlyReplyTree *tree, TimedNode *entry) {
  PlyNode node = entry->node;
  node.parent = node.parent == PLY_NO_NODE ? 0 : tree->entries[node.parent].traced;
  node.flags &= ~BOUNDS;
  entry->traced = ply_trace_node(tree->reply->trace, node);
}

static void apply(PlyReplyTree *tree, const TreeEvent *event) {
  PlyTrace *trace = tree->reply->trace;
  TimedNode *entry = &tree->entries[event->entry];
  PlyPart node = part_of(tree, event->entry);
  if (event->kind == APPEARS) {
    if (event->entry < tree->count)
      add_node(tree, entry);
    ply_reply_node_content(tree->reply, &node, entry->traced);
    return;
  }
  if (!isnan(event->score))
    ply_trace_rescore(trace, entry->traced, event->score);
  if (event->kind == IS_UPDATED) {
    PlyPart updates = ply_part_member(&node, "updates");
    PlyPart update = ply_part_item(&updates, event->update);
    ply_reply_node_values(tree->reply, &update, entry->traced);
  } else if (entry->node.flags & BOUNDS) {
    ply_trace_flag(trace, entry->traced, entry->node.flags & BOUNDS);
  }
}

/* Whether the score of `node` is one of its children's, if they have any. A mean seldom is. */
static gboolean is_backed_up(const PlyTree *tree, guint32 node) {
  gboolean has_scores_below = FALSE;
  for (guint32 i = node + 1; i < ply_tree_size(tree); i++) {
    const PlyNode *child = ply_tree_node(tree, i);
    if (child->parent == node && child->score == ply_tree_node(tree, node)->score)
      return TRUE;
    has_scores_below |= child->parent == node && !isnan(child->score);
  }
  return !has_scores_below;
}

/* The root takes the score of the move played, if that is the highest and rose from below. */
static void back_up_to_root(PlyReply *reply) {
  const PlyTree *tree = reply->trace ? ply_trace_get_tree(reply->trace) : NULL;
  if (!tree || !isnan(ply_tree_node(tree, 0)->score))
    return;
  guint32 played = 0;
  float highest = -INFINITY;
  for (guint32 i = 1; i < ply_tree_size(tree); i++) {
    const PlyNode *node = ply_tree_node(tree, i);
    if (node->parent != 0 || node->seat != reply->seat)
      continue;
    if (node->move == reply->decision->turn.move)
      played = i;
    if (!(node->flags & PLY_NODE_FATAL))
      highest = fmaxf(highest, node->score);
  }
  if (ply_tree_node(tree, played)->score >= highest && is_backed_up(tree, played))
    ply_trace_rescore(reply->trace, 0, ply_tree_node(tree, played)->score);
}

void ply_reply_tree_grow(PlyReplyTree *tree, int step) {
  gboolean is_last = (guint)step == tree->subjects->len;
  for (; tree->next < tree->events->len; tree->next++) {
    const TreeEvent *event = &g_array_index(tree->events, TreeEvent, tree->next);
    if (event->step > step && !is_last)
      break;
    apply(tree, event);
  }
  if (is_last)
    back_up_to_root(tree->reply);
  guint32 subject = step > 0 ? g_array_index(tree->subjects, guint32, step - 1) : PLY_NO_NODE;
  if (subject != PLY_NO_NODE)
    ply_trace_visit(tree->reply->trace, tree->entries[subject].traced);
}

void ply_reply_tree_free(PlyReplyTree *tree) {
  g_array_unref(tree->subjects);
  g_array_unref(tree->events);
  g_free(tree->entries);
  g_free(tree);
}
