#include "model/trace/trace-private.h"

#include <math.h>

#define MAX_CHANGES (12 * PLY_MAX_TRACE_STEPS)

PlyTrace *ply_trace_new(int seat) {
  PlyTrace *trace = g_new(PlyTrace, 1);
  *trace = (PlyTrace){
      .steps = g_array_new(FALSE, FALSE, sizeof(PlyTraceStep)),
      .changes = g_array_new(FALSE, FALSE, sizeof(PlyTraceChange)),
      .drawings = ply_scene_new(0, 0, FALSE),
      .erased = g_array_new(FALSE, FALSE, sizeof(guint)),
      .tree = ply_tree_new(seat),
      .curve.points = g_array_new(FALSE, FALSE, sizeof(PlyCurvePoint)),
      .node_drawings = ply_scene_new(0, 0, FALSE),
      .owners = g_array_new(FALSE, FALSE, sizeof(guint32)),
      .drawing_node = PLY_NO_NODE,
      .code = g_ptr_array_new(),
      .warnings = g_ptr_array_new(),
      .strings = g_string_chunk_new(1024),
      .guide = g_array_new(FALSE, FALSE, sizeof(PlyPoint)),
      .option = PLY_NO_MOVE,
      .line = -1,
      .variables = g_array_new(FALSE, FALSE, sizeof(PlyVariable)),
      .scores = {NAN, NAN, NAN, NAN, NAN},
  };
  return trace;
}

void ply_trace_free(PlyTrace *trace) {
  g_array_unref(trace->steps);
  g_array_unref(trace->changes);
  ply_scene_free(trace->drawings);
  g_array_unref(trace->erased);
  ply_tree_free(trace->tree);
  g_array_unref(trace->curve.points);
  ply_scene_free(trace->node_drawings);
  g_array_unref(trace->owners);
  g_ptr_array_unref(trace->code);
  g_ptr_array_unref(trace->warnings);
  g_string_chunk_free(trace->strings);
  g_array_unref(trace->guide);
  g_array_unref(trace->variables);
  g_free(trace);
}

static gboolean is_recording(const PlyTrace *trace) {
  return trace != NULL && !trace->is_sealed;
}

static void seal(PlyTrace *trace) {
  trace->seal = ply_trace_mark(trace);
  trace->is_sealed = trace->is_cut_short = TRUE;
}

static void record_change(PlyTrace *trace, PlyTraceChange change) {
  if (!is_recording(trace))
    return;
  g_array_append_val(trace->changes, change);
  if (trace->changes->len == MAX_CHANGES)
    seal(trace);
}

static void record(PlyTrace *trace, PlyTraceChangeKind kind, guint32 subject, double value) {
  record_change(trace, (PlyTraceChange){kind, subject, .value = value});
}

G_GNUC_PRINTF(2, 0)
static const char *keep_formatted(PlyTrace *trace, const char *format, va_list arguments) {
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  return g_string_chunk_insert(trace->strings, text);
}

void ply_trace_set_board(PlyTrace *trace, const PlyState *state) {
  if (trace != NULL)
    trace->tree->n_rows_up = state->game->y_is_up ? state->height : 0;
}

int ply_trace_row(const PlyTrace *trace, float y) {
  return ply_tree_row(trace->tree, (int)y);
}

void ply_trace_add_code(PlyTrace *trace, const char *line) {
  if (trace != NULL)
    g_ptr_array_add(trace->code, g_string_chunk_insert(trace->strings, line));
}

void ply_trace_step_about(PlyTrace *trace, int line, PlyMove option, int level) {
  if (trace == NULL)
    return;
  trace->option = option;
  trace->level = level;
  ply_trace_step(trace, line);
}

void ply_trace_step(PlyTrace *trace, int line) {
  if (trace == NULL)
    return;
  trace->line = line;
  if (!trace->is_sealed && trace->steps->len == PLY_MAX_TRACE_STEPS)
    seal(trace);
  if (trace->is_sealed)
    return;
  PlyTraceStep step = {ply_trace_mark(trace), trace->level, line, trace->option};
  g_array_append_val(trace->steps, step);
}

void ply_trace_remark(PlyTrace *trace, const char *format, ...) {
  if (!is_recording(trace) || trace->steps->len == 0)
    return;
  va_list arguments;
  va_start(arguments, format);
  ply_trace_step_at(trace, trace->steps->len - 1)->remark =
      keep_formatted(trace, format, arguments);
  va_end(arguments);
}

void ply_trace_value(PlyTrace *trace, const char *name, double value) {
  if (trace == NULL)
    return;
  guint index = 0;
  while (index < trace->variables->len &&
         !g_str_equal(g_array_index(trace->variables, PlyVariable, index).name, name))
    index++;
  if (index == PLY_MAX_TRACE_VALUES) {
    trace->is_cut_short = TRUE;
    return;
  }
  if (index == trace->variables->len) {
    PlyVariable variable = {g_string_chunk_insert(trace->strings, name)};
    g_array_append_val(trace->variables, variable);
  }
  g_array_index(trace->variables, PlyVariable, index).value = value;
  record(trace, PLY_CHANGE_VALUE, index, value);
}

void ply_trace_score(PlyTrace *trace, PlyMove option, double score) {
  if (trace == NULL || option >= PLY_N_MOVES)
    return;
  trace->scores[option] = score;
  record(trace, PLY_CHANGE_SCORE, option, score);
}

/* Each half is wider than a node's x and y, and signed, since a cell may lie just off the board. */
static guint32 pack_cell(int x, int y) {
  return (guint32)(guint16)x << 16 | (guint16)y;
}

void ply_trace_focus(PlyTrace *trace, int x, int y) {
  record(trace, PLY_CHANGE_FOCUS, pack_cell(x, y), 0);
}

void ply_trace_enqueue(PlyTrace *trace, int x, int y) {
  ply_trace_enqueue_keyed(trace, x, y, NAN, NAN);
}

void ply_trace_order_frontier(PlyTrace *trace, PlyFrontierOrder order) {
  if (trace != NULL)
    trace->frontier_order = order;
}

void ply_trace_enqueue_keyed(PlyTrace *trace, int x, int y, float key, float tie) {
  record_change(trace,
                (PlyTraceChange){PLY_CHANGE_ENQUEUE, pack_cell(x, y), .key = key, .tie = tie});
}

void ply_trace_guide(PlyTrace *trace, const PlyPoint *cells, guint count) {
  g_array_append_vals(g_array_set_size(trace->guide, 0), cells, count);
}

const PlyPoint *ply_trace_get_guide(const PlyTrace *trace, guint n_taken) {
  return trace != NULL && n_taken < trace->guide->len
             ? &g_array_index(trace->guide, PlyPoint, n_taken)
             : NULL;
}

void ply_trace_dequeue(PlyTrace *trace, int x, int y) {
  record(trace, PLY_CHANGE_DEQUEUE, pack_cell(x, y), 0);
}

guint ply_trace_draw(PlyTrace *trace, const PlyLayer *layer, const PlyShape *shape) {
  if (trace == NULL)
    return G_MAXUINT;
  gboolean is_for_node = trace->drawing_node != PLY_NO_NODE;
  if ((is_for_node ? trace->owners : trace->erased)->len >= PLY_MAX_TRACE_SHAPES &&
      !trace->has_skipped) {
    trace->is_cut_short = TRUE;
    return G_MAXUINT;
  }
  if (is_for_node) {
    ply_scene_add(trace->node_drawings, layer, shape);
    g_array_append_val(trace->owners, trace->drawing_node);
    return G_MAXUINT;
  }
  guint never = PLY_NEVER_ERASED;
  ply_scene_add(trace->drawings, layer, shape);
  g_array_append_val(trace->erased, never);
  return trace->erased->len - 1;
}

/* Past the seal it is one that no cursor stops at, so only the end shows what it did. */
static guint current_step(const PlyTrace *trace) {
  return trace->is_sealed ? trace->steps->len : MAX(trace->steps->len, 1) - 1;
}

void ply_trace_erase(PlyTrace *trace, guint drawn) {
  if (trace == NULL || drawn >= trace->erased->len)
    return;
  guint *erased = &g_array_index(trace->erased, guint, drawn);
  *erased = MIN(*erased, current_step(trace));
}

void ply_trace_swap_roles(PlyTrace *trace, guint first, guint count, PlyRole one, PlyRole other) {
  if (trace == NULL || one == other)
    return;
  for (guint i = first; i < trace->drawings->shapes->len && i - first < count; i++) {
    PlyShape *shape = &g_array_index(trace->drawings->shapes, PlyShape, i);
    shape->role = (guint8)ply_role_swap(shape->role, one, other);
  }
}

void ply_trace_declare(PlyTrace *trace, const PlyLayer *layer) {
  if (trace != NULL)
    ply_scene_declare(trace->drawings, layer);
}

static gboolean has_node(const PlyTrace *trace, guint32 node) {
  return trace != NULL && node < ply_tree_size(trace->tree);
}

guint32 ply_trace_node(PlyTrace *trace, PlyNode node) {
  if (!has_node(trace, node.parent))
    return PLY_NO_NODE;
  if (ply_tree_size(trace->tree) == PLY_MAX_TRACE_NODES) {
    trace->is_cut_short = TRUE;
    return PLY_NO_NODE;
  }
  node.score = node.own;
  g_array_append_val(trace->tree->nodes, node);
  return ply_tree_size(trace->tree) - 1;
}

void ply_trace_rescore(PlyTrace *trace, guint32 node, double score) {
  if (!has_node(trace, node))
    return;
  ply_tree_node(trace->tree, node)->score = (float)score;
  record(trace, PLY_CHANGE_RESCORE, node, score);
}

void ply_trace_flag(PlyTrace *trace, guint32 node, PlyNodeFlags flags) {
  if (!has_node(trace, node))
    return;
  ply_tree_node(trace->tree, node)->flags |= flags;
  /* One step may flag millions of nodes, which would leave no room for the steps after it. */
  if (node < PLY_MAX_TRACE_STEPS)
    record(trace, PLY_CHANGE_FLAG, node, flags);
}

void ply_trace_node_value(PlyTrace *trace, guint32 node, const char *name, double value) {
  if (!has_node(trace, node))
    return;
  int column = ply_tree_set_value(trace->tree, node, name, (float)value);
  if (column >= 0)
    record(trace, PLY_CHANGE_NODE_VALUE + column, node, value);
}

void ply_trace_visit(PlyTrace *trace, guint32 node) {
  if (has_node(trace, node))
    record(trace, PLY_CHANGE_VISIT, node, 0);
}

void ply_trace_draw_for(PlyTrace *trace, guint32 node) {
  if (trace != NULL)
    trace->drawing_node = node;
}

void ply_trace_flag_line(PlyTrace *trace, guint32 end) {
  for (; end != 0 && has_node(trace, end); end = ply_tree_node(trace->tree, end)->parent)
    ply_trace_flag(trace, end, PLY_NODE_BEST);
}

void ply_trace_note(PlyTrace *trace, guint32 node, const char *format, ...) {
  if (!has_node(trace, node))
    return;
  va_list arguments;
  va_start(arguments, format);
  g_hash_table_insert(trace->tree->notes, GUINT_TO_POINTER(node),
                      g_strdup_vprintf(format, arguments));
  va_end(arguments);
}

void ply_trace_tree_rule(PlyTrace *trace, const char *sentence) {
  if (trace != NULL)
    trace->tree->rule = g_string_chunk_insert(trace->strings, sentence);
}

void ply_trace_tree_searched(PlyTrace *trace, guint64 nodes) {
  if (trace != NULL)
    trace->tree->searched = nodes;
}

void ply_trace_tree_backup(PlyTrace *trace, PlyBackup backup) {
  if (trace == NULL)
    return;
  trace->tree->backup = backup;
  trace->tree->is_backup_known = TRUE;
}

void ply_trace_tree_problems(PlyTrace *trace, GArray *problems, const char *advice) {
  g_array_unref(trace->tree->problems);
  trace->tree->problems = problems;
  trace->tree->advice = advice;
}

void ply_trace_tree_is_map(PlyTrace *trace) {
  if (trace != NULL)
    trace->tree->is_map = TRUE;
}

void ply_trace_name_curve(PlyTrace *trace, const char *layer_name, const char *name) {
  if (trace == NULL)
    return;
  trace->curve.layer_name = g_string_chunk_insert(trace->strings, layer_name);
  trace->curve.name = g_string_chunk_insert(trace->strings, name);
}

void ply_trace_plot(PlyTrace *trace, double value) {
  if (trace == NULL)
    return;
  PlyCurvePoint point = {value, current_step(trace)};
  g_array_append_val(trace->curve.points, point);
}

void ply_trace_reason(PlyTrace *trace, const char *format, ...) {
  if (trace == NULL)
    return;
  va_list arguments;
  va_start(arguments, format);
  trace->reason = keep_formatted(trace, format, arguments);
  va_end(arguments);
}

void ply_trace_cut_short(PlyTrace *trace) {
  if (trace != NULL)
    trace->is_cut_short = TRUE;
}

void ply_trace_skip_to_end(PlyTrace *trace) {
  if (is_recording(trace))
    seal(trace);
  if (trace != NULL)
    trace->has_skipped = TRUE;
}

void ply_trace_warn(PlyTrace *trace, const char *sentence) {
  if (trace != NULL)
    g_ptr_array_add(trace->warnings, g_string_chunk_insert(trace->strings, sentence));
}

const char *ply_trace_get_reason(const PlyTrace *trace) {
  return trace->reason;
}

const GPtrArray *ply_trace_get_code(const PlyTrace *trace) {
  return trace->code;
}

const GPtrArray *ply_trace_get_warnings(const PlyTrace *trace) {
  return trace->warnings;
}

const PlyTree *ply_trace_get_tree(const PlyTrace *trace) {
  return ply_tree_size(trace->tree) > 1 ? trace->tree : NULL;
}

const PlyCurve *ply_trace_get_curve(const PlyTrace *trace) {
  return trace->curve.points->len > 0 ? &trace->curve : NULL;
}

void ply_trace_describe_node(const PlyTrace *trace, guint32 node, PlyScene *scene) {
  for (guint i = 0; i < trace->owners->len; i++) {
    const PlyShape *shape = ply_scene_shape(trace->node_drawings, i);
    if (g_array_index(trace->owners, guint32, i) == node)
      ply_scene_add(scene, ply_scene_layer_of(trace->node_drawings, shape), shape);
  }
}

const PlyFrontierOrder *ply_trace_get_frontier_order(const PlyTrace *trace) {
  return trace->frontier_order.key != NULL ? &trace->frontier_order : NULL;
}

guint ply_trace_count_steps(const PlyTrace *trace) {
  return trace->steps->len;
}

gboolean ply_trace_is_cut_short(const PlyTrace *trace) {
  return trace->is_cut_short;
}
