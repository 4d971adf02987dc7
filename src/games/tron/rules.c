#include "games/tron/rules.h"

int ply_tron_count_room(const PlyGrid *grid, int seat) {
  g_autofree PlyCell *seen = g_memdup2(grid->cells, ply_grid_n_cells(grid));
  g_autofree int *queue = g_new(int, ply_grid_n_cells(grid));
  int count = 0;
  queue[count++] = grid->bodies[seat].head;
  for (int front = 0; front < count; front++) {
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
      int next = ply_grid_next(grid, queue[front], move);
      if (seen[next] == PLY_CELL_FREE) {
        seen[next] = PLY_CELL_WALL;
        queue[count++] = next;
      }
    }
  }
  return count - 1;
}

void ply_tron_set_goal(PlyGrid *grid, int to_fill) {
  grid->counter = grid->state.n_players == 1 ? to_fill : 0;
  PlyStatus *status = &grid->state.players[0];
  if (grid->state.n_players == 1 && to_fill == 0 && status->outcome == PLY_RUNNING) {
    status->outcome = PLY_WON;
    status->cause = PLY_TRON_FILLED;
  }
}

/* Players 1 and 2 start in the left and right thirds, 3 and 4 in the top and bottom ones. */
static const PlyMove start_headings[] = {PLY_RIGHT, PLY_LEFT, PLY_DOWN, PLY_UP};
G_STATIC_ASSERT(G_N_ELEMENTS(start_headings) == PLY_GRID_MAX_PLAYERS);

static gboolean suits_start(const PlyGrid *grid, int seat, int x, int y) {
  gboolean across = seat < 2;
  int along = across ? x : y;
  int length = across ? grid->state.width : grid->state.height;
  int from_own_side = seat % 2 == 0 ? along : length - 1 - along;
  if (from_own_side >= MAX(length / 3, 1) || !ply_grid_is_free(grid, ply_grid_index(grid, x, y)))
    return FALSE;
  if (seat % 2 == 0)
    return TRUE;
  /* In line with the player opposite, the two would meet head-on every time. */
  int opposite = grid->bodies[seat - 1].head;
  return across ? y != ply_grid_y(grid, opposite) : x != ply_grid_x(grid, opposite);
}

static int draw_start(const PlyGrid *grid, int seat, PlyRng *rng) {
  g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(int));
  for (int y = 0; y < grid->state.height; y++)
    for (int x = 0; x < grid->state.width; x++)
      if (suits_start(grid, seat, x, y))
        g_array_append_vals(cells, &(int){ply_grid_index(grid, x, y)}, 1);
  if (cells->len == 0)
    return PLY_NO_CELL;
  return g_array_index(cells, int, ply_rng_below(rng, (int)cells->len));
}

PlyState *ply_tron_start(const PlySetup *setup, PlyRng *rng, GError **error) {
  int least_side = setup->n_players > 2 ? 4 : setup->n_players;
  if (MIN(setup->width, setup->height) < least_side)
    return ply_fail_null(error, _("%d players need at least %dx%d to start"), setup->n_players,
                         least_side, least_side);
  PlyGrid *grid = ply_grid_new(setup);
  for (int seat = 0; seat < setup->n_players; seat++)
    ply_grid_place_head(grid, seat, draw_start(grid, seat, rng), start_headings[seat]);
  ply_tron_set_goal(grid, setup->width * setup->height - 1);
  return &grid->state;
}

gboolean ply_tron_is_fatal(const PlyState *state, int seat, PlyMove move) {
  const PlyGrid *grid = ply_grid_of(state);
  return !ply_grid_is_free(grid, ply_grid_target(grid, seat, move));
}

/* It does not branch on a cell, which in a playout would go either way at random. */
PlyMoveSet ply_tron_move_set(const PlyState *state, int seat, gboolean only_safe) {
  const PlyGrid *grid = ply_grid_of(state);
  const PlyBody *body = &grid->bodies[seat];
  PlyMoveSet options = PLY_DIRECTIONS;
  if (body->heading != PLY_NO_MOVE)
    options &= ~PLY_MOVE_BIT(ply_move_turn(body->heading, 2));
  if (!only_safe)
    return options;
  return options & (ply_grid_is_free(grid, body->head - grid->stride) << PLY_UP |
                    ply_grid_is_free(grid, body->head + 1) << PLY_RIGHT |
                    ply_grid_is_free(grid, body->head + grid->stride) << PLY_DOWN |
                    ply_grid_is_free(grid, body->head - 1) << PLY_LEFT);
}

static gboolean meets_head_on(const PlyGrid *grid, int seat, const PlyMove moves[]) {
  int target = ply_grid_target(grid, seat, moves[seat]);
  for (int other = 0; other < grid->state.n_players; other++) {
    if (other == seat || moves[other] == PLY_NO_MOVE)
      continue;
    int other_target = ply_grid_target(grid, other, moves[other]);
    gboolean swap = target == grid->bodies[other].head && other_target == grid->bodies[seat].head;
    if (swap || (target == other_target && ply_grid_is_free(grid, target)))
      return TRUE;
  }
  return FALSE;
}

/* 0 if the player lives. */
static int cause_of_death(const PlyGrid *grid, int seat, const PlyMove moves[]) {
  if (meets_head_on(grid, seat, moves))
    return PLY_TRON_HEAD_ON;
  if (!ply_tron_is_fatal(&grid->state, seat, moves[seat]))
    return 0;
  int cause = ply_grid_crash_cause(grid, seat, moves[seat]);
  int owner = ply_cell_owner(grid->cells[ply_grid_target(grid, seat, moves[seat])]);
  if (cause != 0)
    return cause;
  return owner == seat ? PLY_TRON_OWN_TRAIL : PLY_TRON_OTHER_TRAIL;
}

static void judge_rivals(PlyState *state) {
  int alive = 0;
  for (int seat = 0; seat < state->n_players; seat++)
    alive += ply_state_is_playing(state, seat);
  for (int seat = 0; seat < state->n_players; seat++) {
    PlyStatus *status = &state->players[seat];
    if (alive == 1 && status->outcome == PLY_RUNNING)
      status->outcome = PLY_WON;
    if (alive == 0 && status->events & PLY_EVENT_DEATH)
      status->outcome = PLY_DRAWN;
  }
}

void ply_tron_advance(PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS], PlyChance *chance) {
  PlyGrid *grid = (PlyGrid *)state;
  int causes[PLY_GRID_MAX_PLAYERS] = {0};
  for (int seat = 0; seat < state->n_players; seat++)
    if (moves[seat] != PLY_NO_MOVE)
      causes[seat] = cause_of_death(grid, seat, moves);
  for (int seat = 0; seat < state->n_players; seat++) {
    if (causes[seat] != 0)
      state->players[seat] = (PlyStatus){PLY_LOST, causes[seat], PLY_EVENT_DEATH, moves[seat]};
    else if (moves[seat] != PLY_NO_MOVE)
      ply_grid_grow(grid, seat, moves[seat]);
  }
  if (state->n_players > 1)
    judge_rivals(state);
  else if (causes[0] == 0 && moves[0] != PLY_NO_MOVE)
    ply_tron_set_goal(grid, grid->counter - 1);
}
