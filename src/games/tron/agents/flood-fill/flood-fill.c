/* Flood-fill, the classic Tron agent: go where there is the most room. */
#include "games/tron/agents/flood-fill/flood-fill.h"

static int count_region(PlyFloodFill *flood, int start);

void ply_flood_fill_choose(PlyFloodFill *flood, PlyDecision *decision) {
  for (int i = 0; i < decision->n_options; i++) { /* for each option */
    PlyOption *option = &decision->options[i];
    int cell = ply_grid_target(flood->grid, flood->seat, option->move);
    ply_flood_fill_trace_option(flood, option);
    option->score = option->fatal ? 0 : count_region(flood, cell);
    decision->nodes += (guint64)option->score;
    ply_flood_fill_trace_score(flood, decision);
  }
  /* play the highest; first if tied */
  decision->turn.move = ply_decision_first_of(decision, ply_decision_top(decision));
  ply_flood_fill_trace_play(flood);
}

static inline void enqueue(PlyFloodFill *flood, int cell, int ring) {
  flood->ring[cell] = ring;
  flood->queue[flood->back++] = cell;
}

/* A breadth-first search: the number of free cells that `start` can reach, itself included. */
static int count_region(PlyFloodFill *flood, int start) {
  const PlyGrid *grid = flood->grid;
  int count = 0;
  ply_flood_fill_reset(flood);
  enqueue(flood, start, 1); /* put its cell in the queue */
  ply_flood_fill_trace_queued(flood, start);
  while (flood->front < flood->back) {
    int cell = flood->queue[flood->front++]; /* take the oldest cell, count it */
    count++;
    ply_flood_fill_trace_taken(flood, cell, count);
    const int neighbours[] = {cell - grid->stride, cell + 1, cell + grid->stride, cell - 1};
    for (int i = 0; i < 4; i++) /* queue its new free neighbours */
      if (ply_grid_is_free(grid, neighbours[i]) && flood->ring[neighbours[i]] == 0)
        enqueue(flood, neighbours[i], flood->ring[cell] + 1);
    ply_flood_fill_trace_queued(flood, cell);
  }
  return count; /* queue empty: score the count */
}
