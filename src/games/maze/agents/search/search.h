/* One search with five frontiers. The algorithm is in search.c, and the five in frontiers.c. */
#pragma once

#include "games/grid/heap.h"
#include "games/maze/agents/agents.h"
#include "games/maze/agents/search/heuristic.h"

typedef struct PlySearch PlySearch;

/* All that tells one search from another. */
typedef struct {
  float (*key)(const PlySearch *search, int cell); /* never negative */
  PlyFrontierOrder order;
  gboolean uses_g; /* so a cheaper way to a cell on the frontier replaces the one it has */
  gboolean uses_h;
} PlyFrontierKind;

extern const PlyFrontierKind ply_depth_first, ply_breadth_first, ply_uniform_cost, ply_greedy,
    ply_a_star;

typedef struct {
  const PlyFrontierKind *kind;
  PlyMetric metric;
  double weight;
  gboolean prefers_least_h;
} PlyStrategy;

typedef struct {
  int g, depth;
  float h;
  guint8 move; /* the PlyMove into it, which also gives its parent */
  guint8 is_taken;
} PlySearchNode;

struct PlySearch {
  const PlyGrid *maze;
  PlyStrategy strategy;
  PlyHeuristic *heuristic; /* NULL unless it uses h */
  PlySearchNode *nodes;    /* in the order of their cells' arrival, from 1, which suits the cache */
  int *reached;            /* by cell: its place among those, or 0 */
  PlyHeap frontier;
  int start, goal; /* the goal that it found, or PLY_NO_CELL */
  int n_reached, n_added, n_taken;

  PlyTrace *trace;
  struct PlySearchMarks *marks; /* by cell, for search-trace.c */
};

/* Searches from `start`. `trace` may be NULL. */
PlySearch *ply_search_run(const PlyGrid *maze, int start, PlyStrategy strategy, PlyTrace *trace);
void ply_search_free(PlySearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlySearch, ply_search_free)

/* Of a cell that has been reached. */
static inline PlySearchNode *ply_search_node(const PlySearch *search, int cell) {
  return &search->nodes[search->reached[cell]];
}

static inline int ply_search_parent(const PlySearch *search, int cell) {
  return ply_grid_next(search->maze, cell, ply_move_turn(ply_search_node(search, cell)->move, 2));
}

static inline float ply_search_key(const PlySearch *search, int cell) {
  return search->strategy.kind->key(search, cell);
}

/* What decides between equal keys, before age does. */
static inline float ply_search_tie(const PlySearch *search, int cell) {
  return search->strategy.prefers_least_h ? ply_search_node(search, cell)->h : 0;
}

/* frontier.c. Taking gives PLY_NO_CELL once the frontier is empty. */
void ply_frontier_add(PlySearch *search, int cell);
int ply_frontier_take(PlySearch *search);

/* walk.c: plays the next move of the path that the strategy finds. */
void ply_search_walk(const PlyRequest *request, PlyStrategy strategy, PlyDecision *decision);
/* The first moves of paths that are as short, or as cheap, as the best that `played` begins. */
PlyMoveSet ply_search_find_as_short(const PlyState *state, PlyMove played);
PlyMoveSet ply_search_find_as_cheap(const PlyState *state, PlyMove played);

/* search-trace.c. The steps do nothing with no trace. */
enum { PLY_LINE_START, PLY_LINE_TAKE, PLY_LINE_GOAL, PLY_LINE_ADD, PLY_LINE_NO_WAY };
void ply_search_trace_start(PlySearch *search);
void ply_search_trace_add(PlySearch *search, int cell, gboolean is_new);
void ply_search_trace_take(PlySearch *search, int cell);
void ply_search_trace_end(const PlySearch *search);
char *ply_search_explain_node(const PlyNodeQuery *query, PlyTrace *trace);
