#include "model/trace/moment.h"

#include "model/trace/trace-private.h"

#include <math.h>

static PlyTraceMark end_of(const PlyTrace *trace, guint step) {
  if (step == PLY_STEP_END)
    return ply_trace_mark(trace);
  if (step + 1 < trace->steps->len)
    return ply_trace_step_at(trace, step + 1)->start;
  return trace->is_sealed ? trace->seal : ply_trace_mark(trace);
}

static const PlyTraceChange *change_at(const PlyTrace *trace, guint index) {
  return &g_array_index(trace->changes, PlyTraceChange, index);
}

static PlyPoint unpack_cell(guint32 cell) {
  return (PlyPoint){(gint16)(cell >> 16), (gint16)(cell & 0xFFFF)};
}

static PlyMoment *moment_before_steps(const PlyTrace *trace) {
  PlyMoment *moment = g_new(PlyMoment, 1);
  *moment = (PlyMoment){
      .trace = trace,
      .variables = g_array_new(FALSE, FALSE, sizeof(PlyVariable)),
      .queue = g_array_new(FALSE, FALSE, sizeof(PlyQueued)),
      .touched = g_array_new(FALSE, FALSE, sizeof(guint32)),
      .scores = {NAN, NAN, NAN, NAN, NAN},
      .node = PLY_NO_NODE,
  };
  return moment;
}

static void touch(PlyMoment *moment, guint32 node) {
  if (node != moment->node)
    g_array_append_val(moment->touched, node);
  moment->node = node;
}

static void change_node(PlyMoment *moment, const PlyTraceChange *change) {
  guint32 node = change->subject;
  if (change->kind == PLY_CHANGE_RESCORE && moment->node_scores != NULL)
    moment->node_scores[node] = (float)change->value;
  else if (change->kind == PLY_CHANGE_FLAG && moment->node_flags != NULL)
    moment->node_flags[node] |= (guint8)change->value;
  else if (change->kind >= PLY_CHANGE_NODE_VALUE)
    moment->node_values[change->kind - PLY_CHANGE_NODE_VALUE][node] = (float)change->value;
  if (change->kind != PLY_CHANGE_FLAG)
    touch(moment, node);
}

static void apply_change(PlyMoment *moment, const PlyTraceChange *change) {
  if (change->kind == PLY_CHANGE_VALUE) {
    /* Variables are numbered in the order in which they first appear. */
    gboolean is_new = change->subject == moment->variables->len;
    if (is_new)
      g_array_set_size(moment->variables, change->subject + 1);
    const char *name = g_array_index(moment->trace->variables, PlyVariable, change->subject).name;
    PlyVariable *variable = &g_array_index(moment->variables, PlyVariable, change->subject);
    *variable = (PlyVariable){name, change->value,
                              is_new || variable->changed || variable->value != change->value};
  } else if (change->kind == PLY_CHANGE_SCORE) {
    moment->scores[change->subject] = change->value;
  } else if (change->kind == PLY_CHANGE_FOCUS) {
    moment->has_focus = TRUE;
    moment->focus = unpack_cell(change->subject);
  } else if (change->kind != PLY_CHANGE_ENQUEUE && change->kind != PLY_CHANGE_DEQUEUE) {
    change_node(moment, change);
  }
}

/* Moves on from the step before `index`. What came before the first step counts as part of it. */
static void enter_step(PlyMoment *moment, guint index) {
  const PlyTraceStep *step = ply_trace_step_at(moment->trace, index);
  PlyTraceMark end = end_of(moment->trace, index);
  moment->step = index;
  moment->line = step->line;
  moment->remark = step->remark;
  moment->option = step->option;
  moment->level = step->level;
  moment->has_focus = FALSE;
  moment->n_nodes = end.nodes;
  moment->node = PLY_NO_NODE;
  g_array_set_size(moment->touched, 0);
  for (guint32 node = step->start.nodes; node < end.nodes; node++)
    touch(moment, node);
  for (guint i = 0; i < moment->variables->len; i++)
    g_array_index(moment->variables, PlyVariable, i).changed = FALSE;
  for (guint i = index > 0 ? step->start.changes : 0; i < end.changes; i++)
    apply_change(moment, change_at(moment->trace, i));
}

static int compare_queued(gconstpointer a, gconstpointer b) {
  const PlyQueued *one = a, *other = b;
  return one->key != other->key ? (one->key > other->key) - (one->key < other->key)
                                : (one->tie > other->tie) - (one->tie < other->tie);
}

static void reverse_queue(GArray *queue) {
  PlyQueued *cells = (PlyQueued *)(gpointer)queue->data;
  for (guint i = 0; i < queue->len / 2; i++) {
    PlyQueued first = cells[i];
    cells[i] = cells[queue->len - 1 - i];
    cells[queue->len - 1 - i] = first;
  }
}

/* A cell is in the queue if the last change to it was an enqueue, so this reads backwards. */
static void gather_queue(PlyMoment *moment) {
  g_autoptr(GHashTable) settled = g_hash_table_new(NULL, NULL);
  for (guint i = end_of(moment->trace, moment->step).changes; i-- > 0;) {
    const PlyTraceChange *change = change_at(moment->trace, i);
    gboolean joins = change->kind == PLY_CHANGE_ENQUEUE;
    if ((joins || change->kind == PLY_CHANGE_DEQUEUE) &&
        g_hash_table_add(settled, GUINT_TO_POINTER(change->subject)) && joins) {
      PlyQueued queued = {unpack_cell(change->subject), change->key, change->tie};
      g_array_append_val(moment->queue, queued);
    }
  }
  reverse_queue(moment->queue);
  g_array_sort(moment->queue, compare_queued); /* which keeps the oldest first among equals */
  if (moment->trace->frontier_order.is_stack)
    reverse_queue(moment->queue);
}

static void finish(PlyMoment *moment) {
  const PlyTrace *trace = moment->trace;
  moment->step = PLY_STEP_END;
  moment->line = trace->line;
  moment->option = PLY_NO_MOVE;
  moment->n_nodes = ply_tree_size(trace->tree);
  if (trace->steps->len > 0 && !trace->is_sealed)
    moment->remark = ply_trace_step_at(trace, trace->steps->len - 1)->remark;
  g_array_append_vals(moment->variables, trace->variables->data, trace->variables->len);
  memcpy(moment->scores, trace->scores, sizeof moment->scores);
}

static void start_values(PlyMoment *moment, guint32 n_nodes) {
  for (int column = 0; column < moment->trace->tree->n_columns; column++) {
    moment->node_values[column] = g_new(float, n_nodes);
    for (guint32 node = 0; node < n_nodes; node++)
      moment->node_values[column][node] = NAN;
  }
}

/* As they were made. A verdict that no step gave, such as a bot's, shows only at the end. */
static void start_nodes(PlyMoment *moment, guint32 n_nodes) {
  const guint verdicts = PLY_NODE_BEST | PLY_NODE_DEAD_END | PLY_NODE_UPPER | PLY_NODE_LOWER;
  const PlyTrace *trace = moment->trace;
  moment->node_scores = g_new(float, n_nodes);
  moment->node_flags = g_new(guint8, n_nodes);
  for (guint32 node = 0; node < n_nodes; node++) {
    moment->node_scores[node] = ply_tree_node(trace->tree, node)->own;
    moment->node_flags[node] = ply_tree_node(trace->tree, node)->flags & ~verdicts;
  }
  for (guint i = 0; i < trace->changes->len; i++) {
    const PlyTraceChange *change = change_at(trace, i);
    if (change->kind == PLY_CHANGE_FLAG && change->subject < n_nodes)
      moment->node_flags[change->subject] &= ~(guint8)change->value;
  }
  start_values(moment, n_nodes);
}

PlyMoment *ply_moment_new(const PlyTrace *trace, guint step) {
  PlyMoment *moment = moment_before_steps(trace);
  if (step >= trace->steps->len) {
    finish(moment);
    return moment;
  }
  start_nodes(moment, end_of(trace, step).nodes);
  for (guint index = 0; index <= step; index++)
    enter_step(moment, index);
  gather_queue(moment);
  return moment;
}

void ply_moment_free(PlyMoment *moment) {
  g_array_unref(moment->variables);
  g_array_unref(moment->queue);
  g_array_unref(moment->touched);
  g_free(moment->node_scores);
  g_free(moment->node_flags);
  for (int column = 0; column < PLY_MAX_NODE_VALUES; column++)
    g_free(moment->node_values[column]);
  g_free(moment);
}

void ply_trace_foreach_step(const PlyTrace *trace, PlyStepFunc visit, gpointer data) {
  g_autoptr(PlyMoment) moment = moment_before_steps(trace);
  start_values(moment, ply_tree_size(trace->tree));
  for (guint index = 0; index < trace->steps->len; index++) {
    enter_step(moment, index);
    if (!visit(moment, data))
      return;
  }
}

static void outline_cell(PlyScene *scene, PlyPoint cell, PlyRole role, PlyStyle style) {
  PlyShape shape = {PLY_SHAPE_CELL, role, .style = PLY_STYLE_OUTLINE | style, cell.x, cell.y};
  ply_scene_add(scene, NULL, &shape);
}

void ply_moment_describe(const PlyMoment *moment, PlyScene *scene) {
  const PlyTrace *trace = moment->trace;
  const PlyScene *drawings = trace->drawings;
  for (guint i = 0; i < drawings->layers->len; i++)
    ply_scene_declare(scene, &g_array_index(drawings->layers, PlyLayer, i));
  guint n_shapes = end_of(trace, moment->step).shapes;
  for (guint i = 0; i < n_shapes; i++) {
    guint erased = g_array_index(trace->erased, guint, i);
    const PlyShape *shape = ply_scene_shape(drawings, i);
    if (erased == PLY_NEVER_ERASED || erased > moment->step)
      ply_scene_add(scene, ply_scene_layer_of(drawings, shape), shape);
  }
  /* A search with a frontier draws it by itself. */
  for (guint i = 0; trace->frontier_order.key == NULL && i < moment->queue->len; i++)
    outline_cell(scene, g_array_index(moment->queue, PlyQueued, i).cell, PLY_ROLE_NEUTRAL, 0);
  if (moment->has_focus)
    outline_cell(scene, moment->focus, PLY_ROLE_FOCUS, PLY_STYLE_STRONG);
}

static gboolean ends_stride(const PlyTrace *trace, guint index, PlyStride stride) {
  if (stride == PLY_STRIDE_STEP)
    return TRUE;
  if (index + 1 == trace->steps->len)
    return FALSE;
  const PlyTraceStep *step = ply_trace_step_at(trace, index);
  return stride == PLY_STRIDE_LEVEL ? step[0].level != step[1].level
                                    : step[0].option != step[1].option;
}

guint ply_trace_stride(const PlyTrace *trace, guint from, PlyStride stride, gboolean forwards) {
  guint count = trace->steps->len;
  guint step = MIN(from, count);
  if (count == 0)
    return PLY_STEP_END;
  if (forwards) {
    while (++step < count)
      if (ends_stride(trace, step, stride))
        return step;
    return PLY_STEP_END;
  }
  while (step > 0 && !ends_stride(trace, --step, stride))
    continue;
  return step;
}
