/* The rules of Snake, on which its other files build. The snake is player 1 of a grid. */
#pragma once

#include "games/grid/grid.h"

/* The most that ply_grid_n_cells() can be. */
#define PLY_SNAKE_MAX_CELLS ((PLY_GRID_MAX_SIDE + 2) * (PLY_GRID_MAX_SIDE + 2))

enum { PLY_EVENT_APPLE = PLY_EVENT_DEATH << 1 };

/* The rules, and the values of each. */
enum { PLY_SNAKE_TAIL, PLY_SNAKE_APPLES, PLY_SNAKE_START };
enum { PLY_TAIL_FOLLOW, PLY_TAIL_SOLID };
enum { PLY_APPLES_RANDOM, PLY_APPLES_SAFE };
enum { PLY_START_CORNER, PLY_START_RANDOM };

static inline const PlyBody *ply_snake_body(const PlyGrid *grid) {
  return &grid->bodies[0];
}

static inline gboolean ply_snake_has_solid_tail(const PlyGrid *grid) {
  return ply_state_rule(&grid->state, PLY_SNAKE_TAIL) == PLY_TAIL_SOLID;
}

static inline int ply_snake_area(const PlyGrid *grid) {
  return grid->state.width * grid->state.height;
}

/* The ticks without an apple after which the game is stalled. */
static inline int ply_snake_patience(const PlyGrid *grid) {
  return 20 * ply_snake_area(grid);
}

gboolean ply_snake_has_walls(const PlyGrid *grid);

/* Makes a board with a snake on it ready to play: a lone head loses its heading, a missing apple
 * is drawn from `rng`, and a full board is won. */
void ply_snake_settle(PlyGrid *grid, PlyRng *rng);

/* A cell for the next apple under the board's rule, or PLY_NO_CELL if none is free. */
int ply_snake_draw_apple(const PlyGrid *grid, PlyRng *rng);

/* For the game's table. */
PlyState *ply_snake_start(const PlySetup *setup, PlyRng *rng, GError **error);
PlyState *ply_snake_read(const PlySetup *setup, PlyFields fields, PlyChance *chance,
                         GError **error);
void ply_snake_write(const PlyState *state, GString *out);
gboolean ply_snake_check_apple(const PlyState *state, PlyDraw draw, GError **error);
gboolean ply_snake_is_fatal(const PlyState *state, int seat, PlyMove move);
void ply_snake_advance(PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS], PlyChance *chance);
