#include "bots/protocol/salvage.h"

#include "bots/protocol/node-list.h"
#include "model/trace/trace.h"

/* An object takes json-c some 800 bytes, however short its text. */
#define OBJECT_WEIGHT 10
#define ROOM (PLY_MAX_REPLY_BYTES - 4096) /* less the commas and the `cut` member */
#define MAX_MEMBER_BYTES (ROOM / 8)       /* for any member but a long list */
#define MAX_MOVE_BYTES 100

typedef struct {
  GString *out;
  GPtrArray *losses; /* sentences, for the `cut` member */
  PlyPart root;
} Salvage;

/* One of the members that may be long. */
typedef struct LongList LongList;
struct LongList {
  const char *name;
  void (*copy)(Salvage *salvage, const LongList *list, gsize room);
  PlyJsonSpan items;
  gsize weight; /* 0 if the reply lacks it */
};

gsize ply_reply_weigh(PlyJsonSpan text) {
  gsize n_objects = 0;
  for (const char *at = text.start; at < text.end; at++)
    n_objects += *at == '{';
  return MAX(ply_span_length(text), OBJECT_WEIGHT * n_objects);
}

static void append(GString *out, PlyJsonSpan text) {
  if (!strchr("{[", out->str[out->len - 1]))
    g_string_append_c(out, ',');
  g_string_append_len(out, text.start, (gssize)ply_span_length(text));
}

/* `text` is parsed inside as many brackets as it has in the reply, so that the limit on depth is
 * the same. */
static json_object *try_to_read(PlyPart part, PlyJsonSpan text, gsize room) {
  if (ply_reply_weigh(text) > room) {
    ply_part_drop(part, _("It is too large."));
    return NULL;
  }
  g_autoptr(GString) whole = g_string_new(part.name ? "{" : "{\"\":[");
  g_string_append_len(whole, text.start, (gssize)ply_span_length(text));
  g_string_append(whole, part.name ? "}" : "]}");
  json_object *read = ply_json_parse(whole->str, whole->len, NULL);
  if (!read) {
    g_autofree char *quoted = ply_span_excerpt(text);
    ply_part_drop(part, _("It cannot be read as JSON in UTF-8, nested %d deep at most: %s"),
                  PLY_MAX_JSON_DEPTH, quoted);
  }
  return read;
}

static gboolean is_readable(PlyPart part, PlyJsonSpan text, gsize room) {
  g_autoptr(json_object) read = try_to_read(part, text, room);
  return read != NULL;
}

/* Nodes name a step by its place, so one that cannot be read leaves an empty one there. */
static void copy_first_items(Salvage *salvage, const LongList *list, gsize room) {
  static const char empty[] = "{}";
  PlyPart part = ply_part_member(&salvage->root, list->name);
  gboolean is_steps = g_str_equal(list->name, "steps");
  guint count = 0, n_kept = 0;
  for (PlyJsonSpan items = list->items, item; ply_span_next(&items, &item); count++) {
    gsize weight = MAX(ply_reply_weigh(item), OBJECT_WEIGHT) + 1;
    if (weight > room || (is_steps && n_kept < count))
      continue;
    room -= weight;
    n_kept++;
    if (ply_span_length(item) == 0) /* a comma too many */
      continue;
    if (is_readable(ply_part_item(&part, count), item, weight))
      append(salvage->out, item);
    else if (is_steps)
      append(salvage->out, (PlyJsonSpan){empty, empty + strlen(empty)});
  }
  if (n_kept < count)
    g_ptr_array_add(salvage->losses, g_strdup_printf(_("“%s” was cut to %u of its %u items."),
                                                     list->name, n_kept, count));
}

/* NULL for one that is left out. */
static json_object *read_node(PlyPart part, PlyJsonSpan text) {
  g_autoptr(json_object) whole = try_to_read(part, text, MAX_MEMBER_BYTES);
  part.json = ply_json_item(ply_json_member(whole, ""), 0);
  return whole && ply_part_is_object(part) ? json_object_get(part.json) : NULL;
}

/* A node's id defaults to its place in the list, which is about to change. */
static void copy_node(Salvage *salvage, PlyJsonSpan text, guint index) {
  PlyJsonSpan members, member, name, value;
  gboolean has_id = FALSE;
  ply_span_open(text, '{', &members);
  const char *comma = members.start ? "," : "";
  while (ply_span_next(&members, &member))
    has_id |= ply_span_split(member, &name, &value) && ply_span_is(name, "id") &&
              !ply_span_is(value, "null");
  append(salvage->out, (PlyJsonSpan){text.start, text.end - !has_id});
  if (!has_id)
    g_string_append_printf(salvage->out, "%s\"id\":%u}", comma, index + 1);
}

static void copy_tree(Salvage *salvage, const LongList *list, gsize room) {
  PlyPart tree = ply_part_member(&salvage->root, list->name);
  g_auto(PlyNodeList) nodes = ply_node_list_new(&tree);
  g_autoptr(GArray) weights = g_array_new(FALSE, FALSE, sizeof(guint32));
  PlyJsonSpan items = list->items, item;
  while (weights->len < PLY_MAX_TRACE_NODES && ply_span_next(&items, &item)) {
    g_autoptr(json_object) node = read_node(ply_part_item(&tree, weights->len), item);
    guint32 weight = (guint32)(ply_reply_weigh(item) + strlen(",\"id\":1000000,"));
    ply_node_list_add(&nodes, node, node != NULL);
    g_array_append_val(weights, weight);
  }
  ply_node_list_link(&nodes);
  guint depth = 0, count = 0, n_kept = 0;
  g_autofree guint8 *is_kept = ply_node_list_prune(&nodes, (guint32 *)weights->data, room, &depth);
  for (items = list->items; ply_span_next(&items, &item); count++) {
    if (count < weights->len && is_kept[count]) {
      copy_node(salvage, item, count);
      n_kept++;
    }
  }
  if (depth != G_MAXUINT)
    g_ptr_array_add(
        salvage->losses,
        g_strdup_printf(
            _("“tree” was cut to %u of its %u nodes: those down to depth %u, and each option’s "
              "best line."),
            n_kept, count, depth));
}

static int compare_lists(const void *a, const void *b) {
  const LongList *one = a, *other = b;
  return (one->weight > other->weight) - (one->weight < other->weight);
}

/* Each list has an equal share of the room, and the longer ones have what the others leave. */
static void copy_lists(Salvage *salvage, LongList *lists, gsize count) {
  qsort(lists, count, sizeof *lists, compare_lists);
  for (gsize i = 0; i < count; i++) {
    if (lists[i].weight == 0)
      continue;
    gsize used = ply_reply_weigh(ply_span_of(salvage->out));
    g_string_append_printf(salvage->out, ",\"%s\":[", lists[i].name);
    lists[i].copy(salvage, &lists[i], (ROOM - MIN(used, ROOM)) / (count - i));
    g_string_append_c(salvage->out, ']');
  }
}

static gboolean take_list(LongList *lists, gsize count, PlyJsonSpan name, PlyJsonSpan value) {
  for (LongList *list = lists; list < lists + count; list++) {
    if (ply_span_is(name, list->name) && ply_span_open(value, '[', &list->items)) {
      list->weight = ply_reply_weigh(value);
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean copy_member(Salvage *salvage, PlyJsonSpan member, PlyJsonSpan name, gsize room) {
  g_autofree char *valid = g_utf8_make_valid(name.start, (gssize)ply_span_length(name));
  if (!is_readable(ply_part_member(&salvage->root, valid), member, room))
    return FALSE;
  append(salvage->out, member);
  return TRUE;
}

static void append_losses(Salvage *salvage) {
  g_ptr_array_add(salvage->losses,
                  g_strdup_printf(_("A reply is kept up to %d MiB."), PLY_MAX_REPLY_MIB));
  g_autofree char *all = g_strjoinv(" ", (char **)salvage->losses->pdata);
  g_autoptr(json_object) text = ply_json_new_text(all);
  g_string_append_printf(salvage->out, ",\"cut\":%s", ply_json_line(text));
}

/* Whether it is one object, all of whose members have a name and a value. */
static gboolean is_well_formed(PlyJsonSpan line) {
  PlyJsonSpan members, member, name, value;
  if (!ply_span_open(line, '{', &members))
    return FALSE;
  while (ply_span_next(&members, &member))
    if (!ply_span_split(member, &name, &value))
      return FALSE;
  return TRUE;
}

/* After a stray quote or bracket, a node's move could be taken for the reply's. So stop there. */
static GString *keep_start(PlyJsonSpan line, const GError *refusal, PlyWarnings *warnings) {
  g_autoptr(GString) out = g_string_new("{");
  g_auto(PlyWarnings) untold = {0};
  Salvage salvage = {out, .root.warnings = &untold};
  PlyJsonSpan members = ply_span_inside(line), member, name, value;
  gboolean has_move = FALSE;
  while (out->len < ROOM / 2 && ply_span_next(&members, &member) &&
         ply_span_split(member, &name, &value) &&
         copy_member(&salvage, member, name, MAX_MEMBER_BYTES))
    has_move |= ply_span_is(name, "move");
  if (!has_move)
    return NULL;
  ply_warn(warnings, _("The reply was read only as far as its first fault. %s"), refusal->message);
  return g_string_append_c(g_steal_pointer(&out), '}');
}

GString *ply_reply_salvage(PlyJsonSpan line, const GError *refusal, PlyWarnings *warnings) {
  if (!is_well_formed(line))
    return keep_start(line, refusal, warnings);
  LongList lists[] = {{"draw", copy_first_items}, {"steps", copy_first_items}, {"tree", copy_tree}};
  g_autoptr(GString) out = g_string_new("{");
  g_autoptr(GPtrArray) losses = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  Salvage salvage = {out, losses, {.warnings = warnings}};
  PlyJsonSpan members, member, name, value;
  gboolean has_move = FALSE;
  ply_span_open(line, '{', &members);
  while (ply_span_next(&members, &member) && ply_span_split(member, &name, &value)) {
    if (ply_span_is(name, "move"))
      has_move = out->len < ROOM && copy_member(&salvage, member, name, MAX_MOVE_BYTES);
    else if (!take_list(lists, G_N_ELEMENTS(lists), name, value))
      copy_member(&salvage, member, name, out->len < 2 * MAX_MEMBER_BYTES ? MAX_MEMBER_BYTES : 0);
  }
  if (!has_move)
    return NULL;
  copy_lists(&salvage, lists, G_N_ELEMENTS(lists));
  if (losses->len > 0)
    append_losses(&salvage);
  return g_string_append_c(g_steal_pointer(&out), '}');
}
