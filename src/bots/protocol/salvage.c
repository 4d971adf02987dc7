#include "bots/protocol/salvage.h"

#include "bots/protocol/node-trim.h"
#include "bots/protocol/salvage-tree.h"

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

/* Nodes name a step by its place, so one that cannot be read leaves an empty one there. */
static void copy_first_items(Salvage *salvage, const LongList *list, gsize room) {
  static const char empty[] = "{}";
  PlyPart part = ply_part_member(&salvage->root, list->name);
  gboolean is_steps = g_str_equal(list->name, "steps");
  guint count = 0, n_kept = 0;
  for (PlyJsonSpan items = list->items, item; ply_span_next(&items, &item); count++) {
    gsize weight = MAX(ply_reply_weigh(item), PLY_OBJECT_WEIGHT) + 1;
    if (weight > room || (is_steps && n_kept < count))
      continue;
    room -= weight;
    n_kept++;
    if (ply_span_length(item) == 0) /* a comma too many */
      continue;
    if (ply_piece_is_readable(ply_part_item(&part, count), item, weight))
      ply_piece_append(salvage->out, item);
    else if (is_steps)
      ply_piece_append(salvage->out, (PlyJsonSpan){empty, empty + strlen(empty)});
  }
  if (n_kept < count)
    g_ptr_array_add(salvage->losses, g_strdup_printf(_("“%s” was cut to %u of its %u items."),
                                                     list->name, n_kept, count));
}

static void copy_tree(Salvage *salvage, const LongList *list, gsize room) {
  PlyPart tree = ply_part_member(&salvage->root, list->name);
  ply_tree_salvage(&tree, list->items, room, salvage->out, salvage->losses);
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
    lists[i].copy(salvage, &lists[i], (PLY_REPLY_ROOM - MIN(used, PLY_REPLY_ROOM)) / (count - i));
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
  if (!ply_piece_is_readable(ply_part_member(&salvage->root, valid), member, room))
    return FALSE;
  ply_piece_append(salvage->out, member);
  return TRUE;
}

/* A root that is too large keeps its note, and its last score and values. */
static void copy_root(Salvage *salvage, PlyJsonSpan value, PlyJsonSpan name, gsize room) {
  g_autoptr(GString) member = ply_node_trim(value, PLY_DETAIL_VALUES);
  if (copy_member(salvage, ply_span_of(g_string_prepend(member, "\"root\":")), name, room))
    g_ptr_array_add(salvage->losses, g_strdup(_("“updates” and “draw” were cut from the root.")));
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
  while (out->len < PLY_REPLY_ROOM / 2 && ply_span_next(&members, &member) &&
         ply_span_split(member, &name, &value) &&
         copy_member(&salvage, member, name, PLY_MAX_MEMBER_BYTES))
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
    gsize room = out->len < 2 * PLY_MAX_MEMBER_BYTES ? PLY_MAX_MEMBER_BYTES : 0;
    if (ply_span_is(name, "root") && ply_reply_weigh(member) > room)
      copy_root(&salvage, value, name, room);
    else if (ply_span_is(name, "move"))
      has_move = out->len < PLY_REPLY_ROOM && copy_member(&salvage, member, name, MAX_MOVE_BYTES);
    else if (!take_list(lists, G_N_ELEMENTS(lists), name, value))
      copy_member(&salvage, member, name, room);
  }
  if (!has_move)
    return NULL;
  copy_lists(&salvage, lists, G_N_ELEMENTS(lists));
  if (losses->len > 0)
    append_losses(&salvage);
  return g_string_append_c(g_steal_pointer(&out), '}');
}
