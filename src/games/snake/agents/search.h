/* A graph search over the board from one cell: what it has found, and the tracing of that.
 * A cell is open while it waits in the frontier, and closed once it has been taken from it. */
#pragma once

#include "games/snake/agents/agents.h"

#define PLY_UNREACHED G_MAXINT

extern const PlyLayer ply_snake_path_layer;

typedef struct {
  guint32 node;
  guint tint, numbers[3]; /* 1 + what ply_trace_erase() takes, or 0 */
} PlySnakeSearchMarks;

typedef struct {
  const PlyGrid *grid;
  PlyTrace *trace;
  const PlyLayer *numbers_layer; /* says what the cells' numbers are: by default, their cost */
  int start;
  /* By cell. */
  int *cost;
  int *steps;      /* from the start, on the cheapest way found */
  guint8 *came_by; /* the last PlyMove of that way */
  guint8 *is_closed;
  PlySnakeSearchMarks *marks; /* NULL with no trace */
  int n_open, n_closed;
} PlySnakeSearch;

PlySnakeSearch *ply_snake_search_new(const PlyGrid *grid, PlyTrace *trace);
void ply_snake_search_free(PlySnakeSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlySnakeSearch, ply_snake_search_free)

/* Lists the layers that a search draws on, for a decision that may make none. */
void ply_snake_search_declare(PlyTrace *trace);

/* Takes the search's drawings off the board. */
void ply_snake_search_hide(PlySnakeSearch *search);

/* Forgets every cell, and opens `cell`, which is `node` in the trace's tree. */
void ply_snake_search_start(PlySnakeSearch *search, int cell, guint32 node);

/* Notes a cheaper way into the cell beside `from`. Its node and its cell show `shown`. */
void ply_snake_search_reach(PlySnakeSearch *search, int from, PlyMove move, int cost, int shown);

/* Shows A*'s g, f and h in a cell just reached, from top to bottom. */
void ply_snake_search_annotate(PlySnakeSearch *search, int cell, int g, int h);

void ply_snake_search_close(PlySnakeSearch *search, int cell);

/* Lets a closed cell be reached anew. */
void ply_snake_search_forget(PlySnakeSearch *search, int cell);

/* A student may break ties in another way: see ply_trace_guide(). The first gives a cell's place in
 * that guide, or G_MAXUINT16. The second brings the guide's next cell to the front of its ring. */
guint16 ply_snake_search_rank(const PlySnakeSearch *search, int cell);
void ply_snake_search_follow_guide(const PlySnakeSearch *search, int *queue, int count);

/* The PlyMoves from the start to a cell that was reached. */
GArray *ply_snake_search_path_to(const PlySnakeSearch *search, int cell);

static inline guint32 ply_snake_search_node(const PlySnakeSearch *search, int cell) {
  return search->marks ? search->marks[cell].node : PLY_NO_NODE;
}

/* Ends a search for the apple: plays the first move of the way to it or, if it was not reached,
 * the first safe move, and says so. `line` and `line + 1` are those two in the pseudo-code. */
void ply_snake_search_play(const PlySnakeSearch *search, PlyDecision *decision, int line);

/* The moves that start as short a way to the apple as `played` does. None if there is no way. */
PlyMoveSet ply_snake_find_ties(const PlyState *state, PlyMove played);

/* For a search in which every move costs 1. */
char *ply_snake_search_explain_node(const PlyNodeQuery *query, PlyTrace *trace);
