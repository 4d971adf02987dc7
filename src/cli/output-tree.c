#include "cli/output-tree.h"

#include "bots/protocol/reply-tree.h"
#include "cli/output.h"

#include <math.h>

#define MAX_NODES_LISTED 10000

/* With no more digits than the float has: 0.566, and not 0.56599998474121094. */
static json_object *new_float(float number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  if (!isfinite(number) || number == floorf(number))
    return ply_json_new_score(number);
  for (char format[] = "%.6g"; format[2] <= '9'; format[2]++)
    if ((float)g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, number), NULL) == number)
      break;
  return json_object_new_double_s(number, text);
}

static void set_flags(json_object *object, guint flags) {
  json_object *names = flags & ~PLY_NODE_PLACED ? ply_json_add_array(object, "flags") : NULL;
  for (int bit = 0; ply_node_flag_names[bit]; bit++)
    if (flags & 1U << bit)
      ply_json_add_text(names, ply_node_flag_names[bit]);
}

static void set_values(json_object *object, const PlyTree *tree, const PlyMoment *moment,
                       guint32 node) {
  g_autoptr(json_object) values = json_object_new_object();
  for (int column = 0; column < tree->n_columns; column++) {
    float value = ply_node_value_at(tree, moment, node, column);
    if (!isnan(value))
      json_object_object_add(values, tree->columns[column].name, new_float(value));
  }
  if (json_object_object_length(values) > 0)
    json_object_object_add(object, "values", g_steal_pointer(&values));
}

static void add_node(json_object *list, const PlyTree *tree, const PlyMoment *moment,
                     guint32 index) {
  const PlyNode *node = ply_tree_node(tree, index);
  json_object *object = ply_json_add_object(list);
  ply_json_set_number(object, "id", index);
  ply_json_set_number(object, "parent", index > 0 ? (double)node->parent : NAN);
  ply_json_set_move(object, "move", node->move);
  ply_json_set_number(object, "player", index > 0 ? (double)node->seat + 1 : NAN);
  json_object_object_add(object, "score", new_float(ply_node_score_at(tree, moment, index)));
  set_flags(object, ply_node_flags_at(tree, moment, index));
  if (ply_tree_note(tree, index))
    ply_json_set_text(object, "note", ply_tree_note(tree, index));
  set_values(object, tree, moment, index);
}

/* Fills in `depths`, and gives the greatest down to which all the nodes can be listed. */
static guint32 fit_levels(const PlyTree *tree, guint32 size, guint32 *depths) {
  g_autofree guint32 *widths = g_new0(guint32, size);
  for (guint32 node = 1; node < size; node++) {
    depths[node] = depths[ply_tree_node(tree, node)->parent] + 1;
    widths[depths[node]]++;
  }
  guint32 depth = 0;
  for (guint32 count = 1; depth + 1 < size && count + widths[depth + 1] <= MAX_NODES_LISTED;)
    count += widths[++depth];
  return depth;
}

void ply_json_set_tree(json_object *object, const PlyTrace *trace, const PlyMoment *moment) {
  const PlyTree *tree = ply_trace_get_tree(trace);
  if (!tree)
    return;
  guint32 size = moment ? moment->n_nodes : ply_tree_size(tree);
  g_autofree guint32 *depths = g_new0(guint32, size);
  guint32 deepest = fit_levels(tree, size, depths);
  ply_json_set_number(object, "tree_size", size);
  json_object *list = ply_json_add_array(object, "tree");
  for (guint32 node = 0; node < size; node++)
    if (depths[node] <= deepest)
      add_node(list, tree, moment, node);
}
