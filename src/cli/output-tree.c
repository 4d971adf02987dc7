#include "cli/output-tree.h"

#include "base/text.h"
#include "bots/protocol/reply-tree.h"
#include "cli/output.h"
#include "model/audit/audit.h"

#include <math.h>

#define MAX_NODES_LISTED 10000
#define MAX_PROBLEMS_TOLD 10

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

void ply_json_set_audit(json_object *object, const PlyTree *tree) {
  if (!tree || !tree->is_backup_known)
    return;
  json_object *list = ply_json_add_array(object, "audit");
  for (guint i = 0; i < MIN(tree->problems->len, MAX_NODES_LISTED); i++) {
    const PlyProblem *problem = &g_array_index(tree->problems, PlyProblem, i);
    g_autofree char *reason = ply_problem_describe(problem);
    json_object *entry = ply_json_add_object(list);
    ply_json_set_number(entry, "node", problem->node);
    ply_json_set_text(entry, "problem", ply_problem_name(problem));
    ply_json_set_text(entry, "reason", reason);
    if (ply_problem_kind(problem) == PLY_WRONG_BACKUP)
      json_object_object_add(entry, "expected", new_float(problem->due));
    if (tree->advice)
      ply_json_set_text(entry, "advice", tree->advice);
  }
}

static void append_problem(GString *out, const PlyTree *tree, const PlyProblem *problem) {
  g_autoptr(GArray) path = ply_tree_path(tree, problem->node);
  g_autoptr(GString) arrows = g_string_new(path->len == 0 ? _("Root") : NULL);
  for (guint i = 0; i < path->len; i++)
    g_string_append_printf(
        arrows, i > 0 ? " %s" : "%s",
        ply_move_arrow(ply_tree_node(tree, g_array_index(path, guint32, i))->move));
  g_autofree char *reason = ply_problem_describe(problem);
  ply_append_printf_line(out, _("  Node %u (%s): %s"), problem->node, arrows->str, reason);
}

void ply_append_audit(GString *out, const PlyTree *tree) {
  g_autofree char *summary = ply_audit_summary(tree);
  if (!summary)
    return;
  g_string_append_c(out, '\n');
  ply_append_line(out, summary);
  for (guint i = 0; i < MIN(tree->problems->len, MAX_PROBLEMS_TOLD); i++)
    append_problem(out, tree, &g_array_index(tree->problems, PlyProblem, i));
  if (tree->problems->len > MAX_PROBLEMS_TOLD)
    ply_append_line(out, "  …");
  ply_append_line(out, tree->advice);
}
