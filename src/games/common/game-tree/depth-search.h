/* A search of the game tree that stops some ticks ahead, and there asks the game's evaluation. This
 * is what minimax, alpha-beta and expectimax have in common, all but the algorithm. */
#pragma once

#include "games/common/game-tree/game-tree.h"

#define PLY_MAX_SEARCH_DEPTH 12

#define PLY_DEPTH_PARAM                                                                            \
  {                                                                                                \
    "depth", N_("Depth"), N_("How many ticks it looks ahead; in each, every player moves"),        \
        PLY_PARAM_INT, "2", 1, PLY_MAX_SEARCH_DEPTH                                                \
  }

typedef enum { PLY_MOVES_AS_GIVEN, PLY_MOVES_BEST_FIRST, PLY_MOVES_WORST_FIRST } PlyMoveOrder;

/* Where the steps stand in the agent's pseudo-code. */
typedef struct {
  int game_over, at_depth;
  struct {
    int try, update, prune;
  } mine, theirs;
  int choose;
} PlyDepthLines;

typedef struct {
  const PlyRequest *request;
  PlyDecision *decision; /* takes the options' scores, unless it is NULL */
  const PlyDepthLines *lines;
  int depth;
  gboolean prunes;
  PlyMoveOrder order; /* for alpha-beta */

  /* ply_depth_search_run() fills in the rest. */
  PlyTrace *trace;
  gpointer scratch;                       /* the evaluation's */
  PlyState *states[PLY_MAX_SEARCH_DEPTH]; /* by depth left: those of the line being tried */
  PlyMove option;                         /* the one being scored */
  guint64 nodes;
  guint64 uncounted; /* nodes that bring the limit nearer, but are not the algorithm's own */
  gint64 untried;    /* moves that nodes have listed, less those that have been tried */
  GError *error;
} PlyDepthSearch;

typedef struct {
  PlyDepthSearch *search;
  PlyGameNode at;
  PlyMove move; /* that leads here */
  int level;    /* in moves from the root */
  int depth;    /* the ticks left to search */
  PlyMove moves[PLY_N_MOVES];
  int n_moves;
  gint64 untried; /* the search's, before this node listed its moves */

  /* For the trace. */
  guint32 id;
  guint arrow;
  int n_tried;
  double best, alpha, beta;
} PlyDepthNode;

/* Gives `choose` the root, whose moves are the options that are not fatal. With none, `moves` still
 * begins with the first option. */
gboolean ply_depth_search_run(PlyDepthSearch *search, void (*choose)(PlyDepthNode *root),
                              GError **error);

/* The book's RESULT. Once the search has an error, a child has no moves, and so the search ends. */
PlyDepthNode ply_depth_child(const PlyDepthNode *parent, PlyMove move);

static inline gboolean ply_depth_is_leaf(const PlyDepthNode *node) {
  return node->depth == 0 || ply_game_node_is_over(&node->at);
}

/* Of a leaf: a win, draw or loss if the game is over, and otherwise the game's evaluation. */
int ply_depth_score(const PlyDepthNode *node);

/* Of a node whose search is over: whether a move was pruned anywhere under it. */
static inline gboolean ply_depth_was_cut(const PlyDepthNode *node) {
  return node->search->untried > node->untried;
}

/* Outside the window that its node was given, a value may be only a bound. */
static inline PlyNodeFlags ply_bound_of(double value, double alpha, double beta) {
  return value <= alpha ? PLY_NODE_UPPER : value >= beta ? PLY_NODE_LOWER : 0;
}

/* Ends a node's search, and returns `value`. A child of the root gives its option that score. */
double ply_depth_return(const PlyDepthNode *node, double value, PlyNodeFlags bound);

/* depth-search-trace.c has the steps, here in their order. They do nothing with no trace. A search
 * that has no α and β gives NAN for them. */

void ply_depth_trace_layers(const PlyDepthSearch *search);
void ply_depth_trace_start(PlyDepthNode *root, int line, double alpha, double beta);
void ply_depth_trace_try(PlyDepthNode *parent, PlyDepthNode *node, double alpha, double beta);
/* ply_depth_return() calls this. */
void ply_depth_trace_value(const PlyDepthNode *node, double value, PlyNodeFlags bound);
/* The node has taken its child's `value` into its `best`, and prunes if α has reached β. */
void ply_depth_trace_best(PlyDepthNode *node, double value, double best, double alpha, double beta);
/* A step of the agent's own, at this node. It needs a trace. */
void ply_depth_trace_step(const PlyDepthNode *node, int line);

/* The last step of a search that expects the worst, which needs a trace. It draws the line that it
 * expects and the evaluation at its end, and gives the reason, with `tie_rule` if there is a tie.
 */
void ply_depth_trace_choice(const PlyDepthSearch *search, const char *tie_rule);

/* For an agent's table. */
char *ply_depth_explain_leaf(const PlyNodeQuery *query, PlyTrace *trace);
