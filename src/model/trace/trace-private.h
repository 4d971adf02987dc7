/* The inside of a trace, shared by the file that writes it and the one that reads it. */
#pragma once

#include "model/trace/trace.h"

typedef enum {
  PLY_CHANGE_VALUE,
  PLY_CHANGE_SCORE,
  PLY_CHANGE_RESCORE,
  PLY_CHANGE_FOCUS,
  PLY_CHANGE_ENQUEUE,
  PLY_CHANGE_DEQUEUE,
  PLY_CHANGE_VISIT,
  PLY_CHANGE_FLAG,
  PLY_CHANGE_NODE_VALUE, /* plus the column */
} PlyTraceChangeKind;

typedef struct {
  PlyTraceChangeKind kind;
  guint32 subject; /* a variable's index, a move, a node or a packed cell */
  union {
    double value;
    struct {
      float key, tie; /* of a cell that is enqueued */
    };
  };
} PlyTraceChange;

/* How much had been appended at some point. */
typedef struct {
  guint32 changes, nodes, shapes;
} PlyTraceMark;

typedef struct {
  PlyTraceMark start;
  int level;
  int line;
  PlyMove option;
  const char *remark;
} PlyTraceStep;

struct PlyTrace {
  GArray *steps;   /* PlyTraceStep */
  GArray *changes; /* PlyTraceChange */
  /* Once either is full, neither grows: `seal` marks where they stop. The final state below is
   * still kept up to date. */
  gboolean is_sealed;
  PlyTraceMark seal;
  gboolean is_cut_short, has_skipped;

  PlyScene *drawings;
  GArray *erased; /* guint, by shape: the step from which it is gone */
  PlyTree *tree;
  PlyCurve curve;
  PlyScene *node_drawings;
  GArray *owners;       /* guint32, by shape of those: its node */
  guint32 drawing_node; /* whose shapes are being drawn, or PLY_NO_NODE */
  GPtrArray *code, *warnings;
  GStringChunk *strings;
  const char *reason;
  PlyFrontierOrder frontier_order;
  GArray *guide; /* PlyPoint */

  /* As they stand now. */
  PlyMove option;
  int level, line;
  GArray *variables; /* PlyVariable */
  double scores[PLY_N_MOVES];
};

#define PLY_NEVER_ERASED G_MAXUINT

G_STATIC_ASSERT(PLY_N_MOVES == 5); /* `scores` start as a list of five NANs */

static inline PlyTraceMark ply_trace_mark(const PlyTrace *trace) {
  return (PlyTraceMark){trace->changes->len, ply_tree_size(trace->tree),
                        trace->drawings->shapes->len};
}

static inline PlyTraceStep *ply_trace_step_at(const PlyTrace *trace, guint step) {
  return &g_array_index(trace->steps, PlyTraceStep, step);
}
