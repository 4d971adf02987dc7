/* What flood-fill's files share. The algorithm is in flood-fill.c. */
#pragma once

#include "games/tron/agents/agents.h"

/* What shows a cell. Shapes are counted from 1, so all zeros is a cell that no flood has reached.
 */
typedef struct {
  guint number;
  int first_distance, distance;
} PlyFloodMark;

typedef struct {
  const PlyGrid *grid;
  int seat;
  int *queue; /* every cell found, in order; those from `front` to `back` still wait */
  int front, back;
  int *ring; /* by cell: 0 until it is found, then 1 + its distance */

  /* For flood-fill-trace.c. */
  PlyTrace *trace;
  PlyOption *option; /* the one being scored */
  int n_regions;
  int n_traced;        /* how much of the queue the trace has seen */
  PlyFloodMark *marks; /* by cell; NULL with no trace */
} PlyFloodFill;

static inline void ply_flood_fill_reset(PlyFloodFill *flood) {
  memset(flood->ring, 0, ply_grid_n_cells(flood->grid) * sizeof *flood->ring);
  flood->front = flood->back = flood->n_traced = 0;
}

void ply_flood_fill_choose(PlyFloodFill *flood, PlyDecision *decision);

/* Two ways to the same decision. The first runs the algorithm. The second is quicker, but leaves no
 * trace, and changes nothing and returns FALSE on a board that does not suit it. */
void ply_flood_fill_by_queue(const PlyRequest *request, PlyDecision *decision);
gboolean ply_flood_fill_by_bits(const PlyRequest *request, PlyDecision *decision);

extern const char *const ply_flood_fill_code[], *const ply_flood_fill_variables[];

/* The steps, in their order. With no trace, they only give each option its region's colour. */
void ply_flood_fill_trace_option(PlyFloodFill *flood, PlyOption *option);
void ply_flood_fill_trace_queued(PlyFloodFill *flood, int cell);
void ply_flood_fill_trace_taken(const PlyFloodFill *flood, int cell, int count);
void ply_flood_fill_trace_score(const PlyFloodFill *flood, PlyDecision *decision);
void ply_flood_fill_trace_play(const PlyFloodFill *flood);
void ply_flood_fill_trace_choice(const PlyRequest *request, PlyDecision *decision);
