#include "games/maze/rules.h"

PlyMove ply_maze_veer(const PlyGrid *maze, PlyMove move, PlyRng *rng) {
  PlyParamValue slip = maze->state.rules.values[PLY_MAZE_SLIP];
  if (ply_rng_below(rng, slip.denominator) >= slip.number)
    return move;
  return ply_move_turn(move, ply_rng_below(rng, 2) ? 1 : -1);
}

int ply_maze_flood(const PlyGrid *maze, int cell, guint8 *seen, int *reached) {
  int count = 0;
  seen[reached[count++] = cell] = TRUE;
  for (int i = 0; i < count; i++)
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
      int next = ply_grid_next(maze, reached[i], move);
      if (!seen[next] && ply_maze_is_open(maze, next))
        seen[reached[count++] = next] = TRUE;
    }
  return count;
}

gboolean ply_maze_is_same(const PlyGrid *one, const PlyGrid *other) {
  return one->state.width == other->state.width && one->state.height == other->state.height &&
         memcmp(one->cells, other->cells, ply_grid_n_cells(one)) == 0;
}

static gboolean find_way_out(const PlyGrid *maze) {
  g_autofree guint8 *seen = g_malloc0(ply_grid_n_cells(maze));
  g_autofree int *reached = g_new(int, ply_grid_n_cells(maze));
  for (int i = ply_maze_flood(maze, ply_maze_walker(maze), seen, reached); i-- > 0;)
    if (ply_maze_is_goal(maze, reached[i]))
      return TRUE;
  return FALSE;
}

static void finish(PlyGrid *maze, PlyOutcome outcome, int cause) {
  maze->state.players[0].outcome = outcome;
  maze->state.players[0].cause = cause;
}

static void enter(PlyGrid *maze, int cell) {
  maze->bodies[0] = (PlyBody){cell, cell, 1, PLY_NO_MOVE};
  if (ply_maze_is_goal(maze, cell))
    finish(maze, PLY_WON, PLY_MAZE_GOAL);
  else if (ply_maze_is_pit(maze, cell))
    finish(maze, PLY_LOST, PLY_MAZE_PIT);
}

void ply_maze_place_walker(PlyGrid *maze, int cell) {
  enter(maze, cell);
  maze->counter = find_way_out(maze);
}

/* Only where nothing slips is a move sure to end in the pit. */
gboolean ply_maze_is_fatal(const PlyState *state, int seat, PlyMove move) {
  const PlyGrid *maze = ply_grid_of(state);
  return ply_maze_slip(maze) == 0 && ply_maze_is_pit(maze, ply_grid_target(maze, 0, move));
}

/* Enough ticks to cross every cell twice, and for a small maze to slip a great deal. */
static guint32 patience(const PlyState *state) {
  return (guint32)MAX(2 * state->width * state->height, 1000);
}

void ply_maze_advance(PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS], PlyChance *chance) {
  PlyGrid *maze = (PlyGrid *)state;
  PlyStatus *status = &state->players[0];
  PlyMove move = moves[0];
  if (move == PLY_NO_MOVE)
    return;
  if (chance != NULL) {
    PlyRng rng = ply_chance_rng(chance, state->tick);
    move = ply_maze_veer(maze, move, &rng);
  }
  status->score += ply_maze_cost(maze, ply_grid_target(maze, 0, move));
  enter(maze, ply_maze_result(maze, ply_maze_walker(maze), move));
  status->events = (move != moves[0] ? PLY_EVENT_SLIP : 0) |
                   (status->outcome == PLY_WON ? PLY_EVENT_GOAL : 0) |
                   (status->outcome == PLY_LOST ? PLY_EVENT_DEATH : 0);
  if (status->outcome == PLY_RUNNING && !ply_maze_has_way_out(maze))
    finish(maze, PLY_STALLED, PLY_MAZE_NO_WAY);
  else if (status->outcome == PLY_RUNNING && state->tick >= patience(state))
    finish(maze, PLY_STALLED, PLY_MAZE_WANDERED);
}
