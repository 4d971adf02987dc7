#include "bots/protocol/salvage-tree.h"

#include "bots/protocol/node-list.h"
#include "bots/protocol/node-trim.h"
#include "model/trace/trace.h"

/* NULL for one that is left out. */
static json_object *read_node(PlyPart part, PlyJsonSpan text) {
  g_autoptr(json_object) whole = ply_piece_read(part, text, PLY_MAX_MEMBER_BYTES);
  part.json = ply_json_item(ply_json_member(whole, ""), 0);
  return whole && ply_part_is_object(part) ? json_object_get(part.json) : NULL;
}

/* A node's id defaults to its place in the list, which is about to change. */
static void copy_node(GString *out, PlyJsonSpan text, guint index) {
  PlyJsonSpan members, member, name, value;
  gboolean has_id = FALSE;
  ply_span_open(text, '{', &members);
  const char *comma = members.start ? "," : "";
  while (ply_span_next(&members, &member))
    has_id |= ply_span_split(member, &name, &value) && ply_span_is(name, "id") &&
              !ply_span_is(value, "null");
  ply_piece_append(out, (PlyJsonSpan){text.start, text.end - !has_id});
  if (!has_id)
    g_string_append_printf(out, "%s\"id\":%u}", comma, index + 1);
}

/* A tree that is being cut down. */
typedef struct {
  PlyNodeList list;
  GArray *weights[PLY_N_DETAILS]; /* guint32, by node */
  guint8 *is_kept;
  PlyNodeDetail detail; /* that every node keeps */
  guint8 *is_drawn;     /* by node: whether it keeps its drawings too */
} Cutting;

static guint32 weight_of(const Cutting *cutting, PlyNodeDetail detail, guint node) {
  return g_array_index(cutting->weights[detail], guint32, node);
}

/* A node is judged bare, so that it is not lost for the size of its drawings. */
static void list_node(Cutting *cutting, PlyJsonSpan item) {
  gboolean has_details = ply_node_may_have_details(item);
  for (PlyNodeDetail detail = 0; detail < PLY_N_DETAILS; detail++) {
    g_autoptr(GString) trimmed = has_details ? ply_node_trim(item, detail) : NULL;
    PlyJsonSpan text = trimmed ? ply_span_of(trimmed) : item;
    guint32 weight = (guint32)(ply_reply_weigh(text) + strlen(",\"id\":1000000,"));
    g_array_append_val(cutting->weights[detail], weight);
    if (detail > PLY_DETAIL_BARE)
      continue;
    PlyPart part = ply_part_item(cutting->list.tree, cutting->list.nodes->len);
    g_autoptr(json_object) node = read_node(part, text);
    ply_node_list_add(&cutting->list, node, node != NULL);
  }
}

static gsize weigh_kept(const Cutting *cutting, PlyNodeDetail detail) {
  gsize weight = 0;
  for (guint node = 0; node < cutting->list.nodes->len; node++)
    weight += cutting->is_kept[node] ? weight_of(cutting, detail, node) : 0;
  return weight;
}

/* Drawings have the room that is left, those on the best lines first. Gives how many nodes lose
 * theirs. */
static guint fit_drawings(Cutting *cutting, gsize room) {
  g_autofree guint8 *is_on_line = ply_node_list_find_best_lines(&cutting->list);
  guint count = cutting->list.nodes->len, n_lost = 0;
  cutting->is_drawn = g_malloc0(count);
  for (int on_line = TRUE; on_line >= FALSE; on_line--) {
    for (guint node = 0; node < count; node++) {
      gsize weight = weight_of(cutting, PLY_DETAIL_DRAWINGS, node) -
                     weight_of(cutting, PLY_DETAIL_UPDATES, node);
      if (!cutting->is_kept[node] || is_on_line[node] != on_line || weight == 0)
        continue;
      cutting->is_drawn[node] = cutting->detail == PLY_DETAIL_UPDATES && weight <= room;
      room -= cutting->is_drawn[node] ? weight : 0;
      n_lost += !cutting->is_drawn[node];
    }
  }
  return n_lost;
}

static void fit_details(GPtrArray *losses, Cutting *cutting, gsize room) {
  gsize bare = weigh_kept(cutting, PLY_DETAIL_BARE),
        valued = weigh_kept(cutting, PLY_DETAIL_VALUES);
  cutting->detail = weigh_kept(cutting, PLY_DETAIL_UPDATES) <= room ? PLY_DETAIL_UPDATES
                    : valued <= room                                ? PLY_DETAIL_VALUES
                                                                    : PLY_DETAIL_BARE;
  guint n_lost = fit_drawings(cutting, room - MIN(weigh_kept(cutting, cutting->detail), room));
  if (n_lost > 0)
    g_ptr_array_add(losses, g_strdup_printf(ngettext("“draw” was cut from %u node.",
                                                     "“draw” was cut from %u nodes.", n_lost),
                                            n_lost));
  if (cutting->detail == PLY_DETAIL_BARE && valued > bare)
    g_ptr_array_add(losses, g_strdup(_("“values” was cut from every node.")));
  else if (cutting->detail < PLY_DETAIL_UPDATES)
    g_ptr_array_add(losses,
                    g_strdup(_("“updates” was cut from every node, which keeps only its last "
                               "score and values.")));
}

/* A detail that cannot be read is left out, with those after it, and the node stays. */
static void copy_trimmed(GString *out, const Cutting *cutting, PlyJsonSpan item, guint node) {
  static const char *const members[PLY_N_DETAILS] = {NULL, "values", "updates", "draw"};
  PlyNodeDetail most = cutting->is_drawn[node] ? PLY_DETAIL_DRAWINGS : cutting->detail;
  PlyPart part = ply_part_item(cutting->list.tree, node);
  g_autoptr(GString) text = ply_node_trim(item, PLY_DETAIL_BARE);
  for (PlyNodeDetail detail = PLY_DETAIL_VALUES; detail <= most; detail++) {
    g_autoptr(GString) fuller = ply_node_trim(item, detail);
    if (!g_string_equal(fuller, text) &&
        !ply_piece_is_readable(ply_part_member(&part, members[detail]), ply_span_of(fuller),
                               weight_of(cutting, most, node)))
      break;
    g_string_append_len(g_string_truncate(text, 0), fuller->str, (gssize)fuller->len);
  }
  copy_node(out, ply_span_of(text), node);
}

static void clear_cutting(Cutting *cutting) {
  ply_node_list_clear(&cutting->list);
  for (PlyNodeDetail detail = 0; detail < PLY_N_DETAILS; detail++)
    g_array_unref(cutting->weights[detail]);
  g_free(cutting->is_kept);
  g_free(cutting->is_drawn);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cutting, clear_cutting)

void ply_tree_salvage(const PlyPart *tree, PlyJsonSpan list, gsize room, GString *out,
                      GPtrArray *losses) {
  g_auto(Cutting) cutting = {ply_node_list_new(tree)};
  for (PlyNodeDetail detail = 0; detail < PLY_N_DETAILS; detail++)
    cutting.weights[detail] = g_array_new(FALSE, FALSE, sizeof(guint32));
  PlyJsonSpan items = list, item;
  while (cutting.list.nodes->len < PLY_MAX_TRACE_NODES && ply_span_next(&items, &item))
    list_node(&cutting, item);
  ply_node_list_link(&cutting.list);
  guint depth = 0, count = 0, n_kept = 0;
  cutting.is_kept = ply_node_list_prune(
      &cutting.list, (guint32 *)cutting.weights[PLY_DETAIL_BARE]->data, room, &depth);
  fit_details(losses, &cutting, room);
  for (items = list; ply_span_next(&items, &item); count++) {
    if (count < cutting.list.nodes->len && cutting.is_kept[count]) {
      if (ply_node_may_have_details(item))
        copy_trimmed(out, &cutting, item, count);
      else
        copy_node(out, item, count);
      n_kept++;
    }
  }
  if (depth != G_MAXUINT)
    g_ptr_array_add(
        losses,
        g_strdup_printf(
            _("“tree” was cut to %u of its %u nodes: those down to depth %u, and each option’s "
              "best line."),
            n_kept, count, depth));
}
