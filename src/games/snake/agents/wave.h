/* A search that spreads over the board from one cell: what it has found, and the telling of that.
 * A cell is open from when it is reached, and closed once the search has looked on from it. */
#pragma once

#include "games/snake/snake.h"

#define PLY_UNREACHED G_MAXINT

typedef struct {
  guint32 node;
  guint tint, numbers[3]; /* 1 + what ply_trace_erase() takes, or 0 */
} PlyWaveMarks;

typedef struct {
  const PlyGrid *grid;
  PlyTrace *trace;
  int start;
  /* By cell. */
  int *cost;
  int *steps;      /* from the start, on the cheapest way found */
  guint8 *came_by; /* the last PlyMove of that way */
  guint8 *is_closed;
  PlyWaveMarks *marks; /* NULL with no trace */
  int n_open, n_closed;
} PlyWave;

PlyWave *ply_wave_new(const PlyGrid *grid, PlyTrace *trace);
void ply_wave_free(PlyWave *wave);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyWave, ply_wave_free)

/* Lists the layers that a search draws on, for a decision that may make none. */
void ply_wave_declare(PlyTrace *trace);

/* Takes the search's drawings off the board. */
void ply_wave_hide(PlyWave *wave);

/* Forgets every cell, and opens `cell`, which is `node` in the trace's tree. */
void ply_wave_start(PlyWave *wave, int cell, guint32 node);

/* Notes a cheaper way into the cell beside `from`. Its node and its cell show `shown`. */
void ply_wave_reach(PlyWave *wave, int from, PlyMove move, int cost, int shown);

/* Adds two small numbers to a cell just reached, above and below. */
void ply_wave_annotate(PlyWave *wave, int cell, int above, int below);

void ply_wave_close(PlyWave *wave, int cell);

/* The PlyMoves from the start to a cell that was reached. */
GArray *ply_wave_way_to(const PlyWave *wave, int cell);

static inline guint32 ply_wave_node(const PlyWave *wave, int cell) {
  return wave->marks ? wave->marks[cell].node : PLY_NO_NODE;
}

/* Flags the line from the root down to `node` as the one chosen. */
void ply_wave_choose(const PlyWave *wave, guint32 node);

/* Ends a search for the apple: plays the first move of the way to it or, if it was not reached,
 * the first safe move, and says so. `line` and `line + 1` are those two in the pseudo-code. */
void ply_wave_head_for_apple(const PlyWave *wave, PlyDecision *decision, int line);

/* The moves that start as short a way to the apple as `played` does. None if there is no way. */
PlyMoveSet ply_wave_find_ties(const PlyState *state, PlyMove played);
