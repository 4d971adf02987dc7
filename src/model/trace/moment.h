/* A cursor over a finished trace: the algorithm as it stood after one of its steps. */
#pragma once

#include "model/trace/trace.h"

/* The step after the last, at which the decision is whole. */
#define PLY_STEP_END G_MAXUINT

/* It borrows from its trace, which must outlive it. */
typedef struct {
  const PlyTrace *trace;
  guint step;
  int line; /* of the pseudo-code, or -1 */
  const char *remark;
  PlyMove option;
  int level;
  GArray *variables; /* PlyVariable */
  GArray *queue;     /* PlyQueued, in the order in which they would be taken */
  gboolean has_focus;
  PlyPoint focus;
  double scores[PLY_N_MOVES]; /* so far, by move; NAN before the first */
  guint32 n_nodes;            /* how much of the tree exists */
  GArray *touched;            /* guint32: the nodes that this step made, changed or visited */
  guint32 node;               /* the last of those, or PLY_NO_NODE */
  /* What those nodes hold. All are NULL at the end, when the tree's own hold. */
  float *node_scores;
  guint8 *node_flags;
  float *node_values[PLY_MAX_NODE_VALUES];
} PlyMoment;

PlyMoment *ply_moment_new(const PlyTrace *trace, guint step);
void ply_moment_free(PlyMoment *moment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyMoment, ply_moment_free)

/* What a node of `tree` holds at `moment`, which is NULL for the end. */
static inline float ply_node_score_at(const PlyTree *tree, const PlyMoment *moment, guint32 node) {
  return moment && moment->node_scores ? moment->node_scores[node]
                                       : ply_tree_node(tree, node)->score;
}

static inline guint ply_node_flags_at(const PlyTree *tree, const PlyMoment *moment, guint32 node) {
  return moment && moment->node_flags ? moment->node_flags[node] : ply_tree_node(tree, node)->flags;
}

static inline float ply_node_value_at(const PlyTree *tree, const PlyMoment *moment, guint32 node,
                                      int column) {
  return moment && moment->node_values[column] ? moment->node_values[column][node]
                                               : ply_tree_value(tree, node, column);
}

/* Adds the trace's layers, and the shapes, queue and focus that are there at this moment. */
void ply_moment_describe(const PlyMoment *moment, PlyScene *scene);

typedef enum { PLY_STRIDE_STEP, PLY_STRIDE_LEVEL, PLY_STRIDE_OPTION } PlyStride;

/* The next or previous step that is the last of its level or option, or simply the next or previous
 * one. Forwards it stops at PLY_STEP_END, and backwards at 0. */
guint ply_trace_stride(const PlyTrace *trace, guint from, PlyStride stride, gboolean forwards);

/* Calls `visit` for each step in order, with all but its queue and the nodes' scores and flags up
 * to date, until it returns FALSE. This is one pass over the trace, where a moment for each step
 * would be one pass each. */
typedef gboolean (*PlyStepFunc)(const PlyMoment *moment, gpointer data);
void ply_trace_foreach_step(const PlyTrace *trace, PlyStepFunc visit, gpointer data);
