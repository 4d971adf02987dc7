#include "games/snake/rules.h"

#include "games/grid/picture.h"

#define START_LENGTH 3

/* In the order of the causes in the game's table. */
enum { CAUSE_BODY = PLY_N_GRID_CAUSES, CAUSE_FULL, CAUSE_HUNGER };

/* A draw holds an apple's x and y. */
G_STATIC_ASSERT(PLY_GRID_MAX_SIDE <= G_MAXINT16);

/* Why `move` would kill the snake, or 0. */
static int crash_cause(const PlyGrid *grid, PlyMove move) {
  int cause = ply_grid_crash_cause(grid, 0, move);
  if (cause)
    return cause;
  int target = ply_grid_target(grid, 0, move);
  gboolean is_leaving = target == ply_snake_body(grid)->tail && !ply_snake_has_solid_tail(grid);
  return ply_grid_is_free(grid, target) || is_leaving ? 0 : CAUSE_BODY;
}

gboolean ply_snake_is_fatal(const PlyState *state, int seat, PlyMove move) {
  return crash_cause(ply_grid_of(state), move) != 0;
}

static void finish(PlyGrid *grid, PlyOutcome outcome, int cause) {
  grid->state.players[0].outcome = outcome;
  grid->state.players[0].cause = cause;
}

/* A scripted apple that would fall on the snake gives way to a drawn one. */
static void place_apple(PlyGrid *grid, PlyChance *chance) {
  PlyDraw draw;
  if (ply_chance_scripted(chance, &draw) && ply_grid_contains(grid, draw.first, draw.second) &&
      ply_grid_is_free(grid, ply_grid_index(grid, draw.first, draw.second))) {
    grid->apple = ply_grid_index(grid, draw.first, draw.second);
  } else {
    PlyRng rng = ply_chance_rng(chance, grid->state.tick);
    grid->apple = ply_snake_draw_apple(grid, &rng);
  }
  ply_chance_commit(chance,
                    (PlyDraw){ply_grid_x(grid, grid->apple), ply_grid_y(grid, grid->apple)});
}

static void eat(PlyGrid *grid, PlyMove move, PlyChance *chance) {
  ply_grid_grow(grid, 0, move);
  grid->apple = PLY_NO_CELL;
  grid->counter = 0;
  grid->state.players[0].score++;
  grid->state.players[0].events |= PLY_EVENT_APPLE;
  if (ply_grid_count_free(grid) == 0)
    finish(grid, PLY_WON, CAUSE_FULL);
  else if (chance)
    place_apple(grid, chance);
}

static void slither(PlyGrid *grid, PlyMove move) {
  if (ply_snake_body(grid)->length == 1) {
    ply_grid_grow(grid, 0, move);
    ply_grid_drop_tail(grid, 0);
    grid->bodies[0].heading = PLY_NO_MOVE;
  } else {
    /* The tail goes first, since the head may take its cell. */
    ply_grid_drop_tail(grid, 0);
    ply_grid_grow(grid, 0, move);
  }
  if (++grid->counter >= ply_snake_patience(grid))
    finish(grid, PLY_STALLED, CAUSE_HUNGER);
}

void ply_snake_advance(PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS], PlyChance *chance) {
  PlyGrid *grid = (PlyGrid *)state;
  PlyMove move = moves[0];
  if (move == PLY_NO_MOVE)
    return;
  int cause = crash_cause(grid, move);
  if (cause) {
    finish(grid, PLY_LOST, cause);
    state->players[0].events |= PLY_EVENT_DEATH;
  } else if (ply_grid_target(grid, 0, move) == grid->apple) {
    eat(grid, move, chance);
  } else {
    slither(grid, move);
  }
}

gboolean ply_snake_has_walls(const PlyGrid *grid) {
  for (int y = 0; y < grid->state.height; y++)
    if (memchr(&grid->cells[ply_grid_index(grid, 0, y)], PLY_CELL_WALL, grid->state.width))
      return TRUE;
  return FALSE;
}

void ply_snake_settle(PlyGrid *grid, PlyRng *rng) {
  if (ply_snake_body(grid)->length == 1)
    grid->bodies[0].heading = PLY_NO_MOVE;
  if (grid->apple == PLY_NO_CELL)
    grid->apple = ply_snake_draw_apple(grid, rng);
  if (grid->apple == PLY_NO_CELL)
    finish(grid, PLY_WON, CAUSE_FULL);
}

/* On a narrow board the snake is as long as fits, and the apple is left to be drawn. */
static void start_in_corner(PlyGrid *grid) {
  int width = grid->state.width;
  int length = MIN(START_LENGTH, MIN(width, width * grid->state.height - 1));
  ply_grid_place_head(grid, 0, ply_grid_index(grid, 0, 0), PLY_NO_MOVE);
  while (ply_snake_body(grid)->length < length)
    ply_grid_grow(grid, 0, PLY_RIGHT);
  if (length < width)
    grid->apple = ply_grid_target(grid, 0, PLY_RIGHT);
}

PlyState *ply_snake_start(const PlySetup *setup, PlyRng *rng, GError **error) {
  if (setup->width * setup->height < 2)
    return ply_fail_null(
        error, _("a board needs two cells at least, one for the snake and one for the apple"));
  PlyGrid *grid = ply_grid_new(setup);
  if (ply_state_rule(&grid->state, PLY_SNAKE_START) == PLY_START_CORNER) {
    start_in_corner(grid);
  } else {
    int place = ply_rng_below(rng, setup->width * setup->height);
    int cell = ply_grid_index(grid, place % setup->width, place / setup->width);
    ply_grid_place_head(grid, 0, cell, PLY_NO_MOVE);
  }
  ply_snake_settle(grid, rng);
  return &grid->state;
}

static gboolean refuse_heading(const PlyGrid *grid, const PlyField *field, GError **error) {
  if (!field)
    return TRUE;
  if (ply_snake_body(grid)->length == 1)
    return ply_field_fail(field, error,
                          _("a snake of length 1 has no heading, since it may go any way; remove "
                            "this line, or draw a piece of body behind the head"));
  return ply_field_fail(field, error,
                        _("a snake’s heading follows from its body; remove this line"));
}

PlyState *ply_snake_read(const PlySetup *setup, PlyFields fields, PlyChance *chance,
                         GError **error) {
  g_autoptr(PlyGrid) grid = ply_grid_read(setup, fields, chance->seed, TRUE, error);
  if (!grid || !refuse_heading(grid, ply_fields_find(fields, "heading"), error) ||
      !ply_field_to_int(ply_fields_find(fields, "hunger"), 0, ply_snake_patience(grid),
                        &grid->counter, error))
    return NULL;
  if (ply_grid_count_free(grid) == 0)
    finish(grid, PLY_WON, CAUSE_FULL);
  else if (grid->apple == PLY_NO_CELL)
    place_apple(grid, chance);
  if (grid->counter == ply_snake_patience(grid))
    finish(grid, PLY_STALLED, CAUSE_HUNGER);
  return (PlyState *)g_steal_pointer(&grid);
}

void ply_snake_write(const PlyState *state, GString *out) {
  const PlyGrid *grid = ply_grid_of(state);
  if (grid->counter > 0)
    g_string_append_printf(out, "hunger: %d\n", grid->counter);
  ply_grid_write(grid, out);
}

gboolean ply_snake_check_apple(const PlyState *state, PlyDraw draw, GError **error) {
  const PlyGrid *grid = ply_grid_of(state);
  if (!ply_grid_contains(grid, draw.first, draw.second))
    return ply_fail(error, _("the apple at %d,%d is off the board, which runs from 0,0 to %d,%d"),
                    draw.first, draw.second, state->width - 1, state->height - 1);
  if (grid->cells[ply_grid_index(grid, draw.first, draw.second)] == PLY_CELL_WALL)
    return ply_fail(error, _("the apple at %d,%d is on a wall; choose another cell"), draw.first,
                    draw.second);
  return TRUE;
}
