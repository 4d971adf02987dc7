/* What an agent appends while it decides. Every function that appends accepts a NULL trace and
 * then does nothing, so one body of code runs traced or at full speed. */
#pragma once

#include "model/trace/curve.h"
#include "model/trace/tree.h"

/* Past these the trace says that it is cut short. The search goes on unchanged. */
#define PLY_MAX_TRACE_STEPS 250000
#define PLY_MAX_TRACE_SHAPES 400000
#define PLY_MAX_TRACE_NODES 2000000
#define PLY_MAX_TRACE_VALUES 64

typedef struct PlyTrace PlyTrace;

typedef struct {
  const char *name;
  double value;
  gboolean changed; /* by this very step */
} PlyVariable;

/* A cell that waits in a queue. In a frontier, the cell to take is the one with the least key, then
 * the least `tie`, then the oldest. Two that are equal in both tie: either may be taken. */
typedef struct {
  PlyPoint cell;
  float key, tie; /* NAN in a plain queue */
} PlyQueued;

/* What a frontier is ordered by. */
typedef struct {
  const char *key, *tie; /* their names, marked with N_(); `tie` may be NULL */
  gboolean is_stack;     /* it gives the greatest key, and the newest */
} PlyFrontierOrder;

PlyTrace *ply_trace_new(int seat);
void ply_trace_free(PlyTrace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyTrace, ply_trace_free)

/* Tells it the board that it is about, so that it can number a row as that game does. */
void ply_trace_set_board(PlyTrace *trace, const PlyState *state);
int ply_trace_row(const PlyTrace *trace, float y);

/* Steps. Whatever is appended belongs to the step begun last. */

void ply_trace_add_code(PlyTrace *trace, const char *line);
/* `line` indexes the pseudo-code. */
void ply_trace_step(PlyTrace *trace, int line);
/* The same. This step and those that follow are about `option` (or PLY_NO_MOVE), and `level`: a
 * ring or a depth, or -1. */
void ply_trace_step_about(PlyTrace *trace, int line, PlyMove option, int level);
/* The step's line with its values filled in: "53 ≥ 53: yes". */
void ply_trace_remark(PlyTrace *trace, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* `name` is an identifier, as conditions write it. Mark it with N_() for display. */
void ply_trace_value(PlyTrace *trace, const char *name, double value);
/* An option's score so far. */
void ply_trace_score(PlyTrace *trace, PlyMove option, double score);
/* The cell that this step looks at. */
void ply_trace_focus(PlyTrace *trace, int x, int y);
/* A cell joins, or leaves, the queue or open set. */
void ply_trace_enqueue(PlyTrace *trace, int x, int y);
void ply_trace_dequeue(PlyTrace *trace, int x, int y);
/* Makes the queue a frontier, whose cells join it with their keys. One that joins again is new. */
void ply_trace_order_frontier(PlyTrace *trace, PlyFrontierOrder order);
void ply_trace_enqueue_keyed(PlyTrace *trace, int x, int y, float key, float tie);

/* Before the decision: asks a search with a frontier to take these cells, in this order, wherever
 * it has a tie. It takes any other cell as if there were no guide. */
void ply_trace_guide(PlyTrace *trace, const PlyPoint *cells, guint count);
/* For that search: the cell to take after `n_taken` others, or NULL. */
const PlyPoint *ply_trace_get_guide(const PlyTrace *trace, guint n_taken);

/* Shapes. One is seen from its step on, until it is erased. */

guint ply_trace_draw(PlyTrace *trace, const PlyLayer *layer, const PlyShape *shape);
void ply_trace_erase(PlyTrace *trace, guint drawn);
/* Exchanges two colours among `count` shapes, from the one that was drawn as `first`. */
void ply_trace_swap_roles(PlyTrace *trace, guint first, guint count, PlyRole one, PlyRole other);
/* Lists a layer even if nothing is drawn on it, so that its toggle does not come and go. */
void ply_trace_declare(PlyTrace *trace, const PlyLayer *layer);

/* The tree. Its root is there from the start. Past the cap, and under a parent that is
 * PLY_NO_NODE, a new node is PLY_NO_NODE, which the other functions ignore. */

guint32 ply_trace_node(PlyTrace *trace, PlyNode node); /* `score` starts as `own` */
void ply_trace_rescore(PlyTrace *trace, guint32 node, double score);
void ply_trace_flag(PlyTrace *trace, guint32 node, PlyNodeFlags flags);
/* Flags the line that was chosen, from the root's child down to `end`. */
void ply_trace_flag_line(PlyTrace *trace, guint32 end);
void ply_trace_note(PlyTrace *trace, guint32 node, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* A named value from this step on. A name past the tree's PLY_MAX_NODE_VALUES is ignored. */
void ply_trace_node_value(PlyTrace *trace, guint32 node, const char *name, double value);
/* The node that this step is about. Making one, or giving it a score or a value, says so too. */
void ply_trace_visit(PlyTrace *trace, guint32 node);
/* What is drawn from now on explains this node's score. It shows only with the node, and cannot be
 * erased. PLY_NO_NODE goes back to the decision's own drawings. */
void ply_trace_draw_for(PlyTrace *trace, guint32 node);
void ply_trace_tree_rule(PlyTrace *trace, const char *sentence);
/* See PlyTree's `backup`, `is_map` and `searched`. */
void ply_trace_tree_backup(PlyTrace *trace, PlyBackup backup);
void ply_trace_tree_is_map(PlyTrace *trace);
void ply_trace_tree_searched(PlyTrace *trace, guint64 nodes);
/* For the audit. Takes `problems`. */
void ply_trace_tree_problems(PlyTrace *trace, GArray *problems, const char *advice);

/* The learning curve. Name it, then give it a point as each layer ends. */

void ply_trace_name_curve(PlyTrace *trace, const char *layer_name, const char *name);
void ply_trace_plot(PlyTrace *trace, double value);

/* The explanation: a translated sentence that is true of this position. */
void ply_trace_reason(PlyTrace *trace, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For an agent that leaves part of its work out of the trace by itself. */
void ply_trace_cut_short(PlyTrace *trace);
/* Takes no more steps. What follows shows in the finished decision alone, and may draw past
 * PLY_MAX_TRACE_SHAPES, so that the last picture is whole. */
void ply_trace_skip_to_end(PlyTrace *trace);

/* A sentence on something that was wrong with a bot's answer, but did not void its move. */
void ply_trace_warn(PlyTrace *trace, const char *sentence);

/* Reading a finished trace. To read it as of one step, see moment.h. */

const char *ply_trace_get_reason(const PlyTrace *trace);
const GPtrArray *ply_trace_get_code(const PlyTrace *trace);
const GPtrArray *ply_trace_get_warnings(const PlyTrace *trace);
const PlyTree *ply_trace_get_tree(const PlyTrace *trace);   /* NULL if there is only the root */
const PlyCurve *ply_trace_get_curve(const PlyTrace *trace); /* NULL if it has no point */
/* Adds what was drawn for a node. */
void ply_trace_describe_node(const PlyTrace *trace, guint32 node, PlyScene *scene);
const PlyFrontierOrder *ply_trace_get_frontier_order(const PlyTrace *trace); /* or NULL */
guint ply_trace_count_steps(const PlyTrace *trace);
gboolean ply_trace_is_cut_short(const PlyTrace *trace);
