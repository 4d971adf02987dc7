/* What the files of Monte Carlo tree search share. The algorithm is in mcts.c. */
#pragma once

#include "games/common/mcts/playout.h"

typedef struct PlyMctsNode PlyMctsNode;
typedef struct PlyMctsTracer PlyMctsTracer;

struct PlyMctsNode {
  PlyMctsNode *parent;
  int mover; /* the seat whose move leads here; at the root, the one that searches */
  int visits;
  double wins;                        /* the mover's, in those playouts */
  int n_moves, n_children;            /* where the game is over, there are no moves */
  PlyMove moves[PLY_N_MOVES];         /* the safe ones */
  PlyMctsNode *children[PLY_N_MOVES]; /* for the first of those */
  guint32 id;                         /* in the trace's tree */
};

typedef struct {
  const PlyRequest *request;
  int iterations;
  double exploration;
  PlyPlayout playout;
  PlyMctsNode *nodes; /* room for the root, which is the first, and one for each iteration */
  int n_nodes;
  /* A node keeps no position: each iteration plays its way down from the root again. */
  PlyGameNode at;
  PlyState *state;
  PlyMctsTracer *tracer; /* NULL unless someone is watching */
} PlyMcts;

gboolean ply_mcts_search(PlyMcts *search, PlyDecision *decision, GError **error);

/* Of a node that has been visited, and is not the root. */
double ply_mcts_ucb(const PlyMctsNode *node, double exploration);

extern const char *const ply_mcts_code[], *const ply_mcts_variables[];

/* The steps, in their order. They do nothing with no trace. */
void ply_mcts_trace_start(PlyMcts *search);
void ply_mcts_trace_select(const PlyMcts *search, const PlyMctsNode *leaf);
/* `child` is NULL where there is nothing to expand. The search is still at its parent. */
void ply_mcts_trace_expand(const PlyMcts *search, PlyMctsNode *child, PlyMove move);
void ply_mcts_trace_playout(const PlyMcts *search, const PlyMctsNode *node, int ticks);
void ply_mcts_trace_back_up(const PlyMcts *search, const PlyMctsNode *node);
void ply_mcts_trace_choice(const PlyMcts *search, const PlyDecision *decision);
void ply_mcts_tracer_free(PlyMctsTracer *tracer);

char *ply_mcts_explain_node(const PlyNodeQuery *query, PlyTrace *trace);
