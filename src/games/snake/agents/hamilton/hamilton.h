/* What the files of `hamilton` share. Read hamilton.c first: it is the whole algorithm. */
#pragma once

#include "games/snake/agents/agents.h"

/* A shortcut leaves this many free cells before the tail, and a body length more, to grow into. */
#define PLY_HAMILTON_SPARE_CELLS 3

/* The lines of the pseudo-code. */
typedef enum {
  PLY_HAMILTON_NEXT,
  PLY_HAMILTON_OPTION,
  PLY_HAMILTON_APPLE,
  PLY_HAMILTON_TAIL,
  PLY_HAMILTON_CUT,
  PLY_HAMILTON_BLOCKED,
  PLY_HAMILTON_PLAY,
} PlyHamiltonLine;

void ply_hamilton_choose(const PlyRequest *request, gboolean takes_shortcuts,
                         PlyDecision *decision);

/* The moves along the cycle from one cell to another: all of it from a cell to itself. */
int ply_hamilton_distance(const PlyGrid *grid, int from, int to);

static inline int ply_hamilton_jump(const PlyGrid *grid, PlyMove move) {
  return ply_hamilton_distance(grid, ply_snake_body(grid)->head, ply_grid_target(grid, 0, move));
}

static inline int ply_hamilton_to_apple(const PlyGrid *grid) {
  return grid->apple == PLY_NO_CELL
             ? 0
             : ply_hamilton_distance(grid, ply_snake_body(grid)->head, grid->apple);
}

/* Whether the body lies in the cycle's order, tail first. */
gboolean ply_hamilton_is_in_order(const PlyGrid *grid);

/* The steps, which do nothing with no trace. `aim` is the move aimed for so far, or PLY_NO_MOVE. */
void ply_hamilton_trace_next(const PlyRequest *request, PlyMove aim);
void ply_hamilton_trace_option(const PlyRequest *request, PlyHamiltonLine line, PlyMove move,
                               PlyMove aim);
void ply_hamilton_trace_play(const PlyRequest *request, const PlyDecision *decision, PlyMove aim);
