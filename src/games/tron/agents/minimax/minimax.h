/* What minimax's files share. The algorithm is in minimax.c. */
#pragma once

#include "games/tron/agents/voronoi/voronoi.h"

#define PLY_MINIMAX_MAX_DEPTH 12

/* The trace's tree holds each score exactly, in a float. */
G_STATIC_ASSERT(PLY_GRID_MAX_AREA + PLY_MINIMAX_MAX_DEPTH <= 1 << FLT_MANT_DIG);

typedef struct {
  const PlyRequest *request;
  PlyTrace *trace;
  PlyVoronoi *voronoi;
  int depth;
  gboolean prunes;
  PlyState *states[PLY_MINIMAX_MAX_DEPTH]; /* by depth left: those of the line being tried */
  PlyMove option;                          /* the one being scored */
  guint64 nodes;
  GError *error;
} PlyMinimax;

/* A node of the game tree. All players really move at once. Here they choose one by one, the others
 * after me, so a score is one that I can hold even against opponents who guess my move. */
typedef struct {
  PlyMinimax *search;
  const PlyState *state;           /* before the tick that is being chosen */
  PlyMove chosen[PLY_MAX_PLAYERS]; /* by seat: the moves for that tick so far */
  int depth;                       /* the ticks left to search */
  int seat;                        /* whose move it is */
  gboolean is_my_move, is_game_over;
  PlyMove moves[PLY_N_MOVES];
  int n_moves;

  /* For minimax-trace.c. */
  guint32 id; /* in the trace's tree */
  guint arrow;
  int n_tried, best;
} PlyMinimaxNode;

/* Every option starts from infinite bounds, so that its score is exact, pruned or not. */
void ply_minimax_choose(const PlyMinimaxNode *root, int infinity, PlyDecision *decision);

PlyMinimaxNode ply_minimax_root(PlyMinimax *search);
/* Once the search has an error, a child has no moves, and so the search soon ends. */
PlyMinimaxNode ply_minimax_child(const PlyMinimaxNode *parent, PlyMove move);
int ply_minimax_utility(const PlyMinimaxNode *node);
int ply_minimax_evaluate(const PlyMinimaxNode *node);

/* The least that a win scores: more than any Voronoi score. */
static inline int ply_minimax_win(const PlyState *state) {
  return state->width * state->height;
}

extern const char *const ply_minimax_code[], *const ply_minimax_variables[];

/* The steps, in their order. They do nothing with no trace. */
void ply_minimax_trace_option(const PlyMinimaxNode *root, const PlyOption *option);
void ply_minimax_trace_try(const PlyMinimaxNode *parent, PlyMove move, PlyMinimaxNode *node,
                           int alpha, int beta);
void ply_minimax_trace_best(PlyMinimaxNode *node, int value, int best, int alpha, int beta);
void ply_minimax_trace_value(const PlyMinimaxNode *node, int value, int alpha, int beta);
void ply_minimax_trace_choice(const PlyMinimax *search, const PlyDecision *decision);

char *ply_minimax_explain_node(const PlyNodeQuery *query, PlyTrace *trace);
