/* Voronoi: room counts only if nobody else gets there first. */
#include "games/tron/agents/voronoi/voronoi.h"

void ply_voronoi_choose(PlyVoronoi *voronoi, const PlyRequest *request, PlyDecision *decision) {
  const PlyGrid *grid = ply_grid_of(request->state);
  for (int i = 0; i < decision->n_options; i++) { /* for each option */
    PlyOption *option = &decision->options[i];
    ply_voronoi_trace_option(request->trace, decision, option);
    PlyMoveSet step = PLY_MOVE_BIT(option->move);
    PlyVoronoiCounts cells = {0};
    if (!option->fatal)
      cells = request->trace ? ply_voronoi_search(voronoi, grid, request->seat, step)
                             : ply_voronoi_search_fast(voronoi, grid, request->seat, step);
    option->score = cells.mine - cells.theirs; /* score mine − theirs */
    decision->nodes += cells.mine + cells.theirs + cells.tied;
    ply_voronoi_trace_rings(voronoi, request, option);
  }
  /* play the highest; first if tied */
  decision->turn.move = ply_decision_first_of(decision, ply_decision_top(decision));
}

/* First come, owns. Players that come in the same ring tie. */
static inline void reach(PlyVoronoi *voronoi, const PlyGrid *grid, int cell, int ring, int seats) {
  if (!ply_grid_is_free(grid, cell))
    return;
  if (voronoi->ring[cell] == 0) {
    voronoi->ring[cell] = ring;
    voronoi->queue[voronoi->n_reached++] = cell;
  }
  if (voronoi->ring[cell] == ring)
    voronoi->owners[cell] |= seats;
}

/* One breadth-first search from every living head at once. */
PlyVoronoiCounts ply_voronoi_search(PlyVoronoi *voronoi, const PlyGrid *grid, int me,
                                    PlyMoveSet steps) {
  ply_voronoi_reset(voronoi);
  for (int seat = 0; seat < grid->state.n_players; seat++) /* I step there; the others, anywhere */
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
      if (ply_state_is_playing(&grid->state, seat) && (seat != me || ply_moves_have(steps, move)))
        reach(voronoi, grid, ply_grid_target(grid, seat, move), 1, 1 << seat);
  PlyVoronoiCounts counts = {0};
  for (int i = 0; i < voronoi->n_reached; i++) { /* all spread a ring, until none is left */
    int cell = voronoi->queue[i], ring = voronoi->ring[cell] + 1;
    int seats = voronoi->owners[cell];
    ply_voronoi_tally(&counts, seats, me);
    reach(voronoi, grid, cell - grid->stride, ring, seats);
    reach(voronoi, grid, cell + 1, ring, seats);
    reach(voronoi, grid, cell + grid->stride, ring, seats);
    reach(voronoi, grid, cell - 1, ring, seats);
  }
  return counts;
}
