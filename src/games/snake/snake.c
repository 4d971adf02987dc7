/* The rules of Snake. */
#include "games/snake/snake.h"

#include "games/grid/picture.h"
#include "games/snake/judge/judge.h"

#define START_LENGTH 3

enum { CAUSE_BODY = PLY_N_GRID_CAUSES, CAUSE_FULL, CAUSE_HUNGER };

static const PlyChoice causes[] = {
    PLY_GRID_CAUSES,
    {"body", N_("ran into its own body")},
    {"full", N_("filled the board")},
    {N_("hunger"), N_("went too long without an apple")},
    {0},
};

/* Why `move` would kill the snake, or 0. */
static int crash_cause(const PlyGrid *grid, PlyMove move) {
  int cause = ply_grid_crash_cause(grid, 0, move);
  if (cause)
    return cause;
  int target = ply_grid_target(grid, 0, move);
  gboolean is_leaving = target == ply_snake_body(grid)->tail && !ply_snake_has_solid_tail(grid);
  return ply_grid_is_free(grid, target) || is_leaving ? 0 : CAUSE_BODY;
}

static gboolean is_fatal(const PlyState *state, int seat, PlyMove move) {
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

static void advance(PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS], PlyChance *chance) {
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

static PlyState *start(const PlySetup *setup, PlyRng *rng, GError **error) {
  if (setup->width * setup->height < 2) {
    ply_fail(error, _("a board needs two cells at least, one for the snake and one for the apple"));
    return NULL;
  }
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

static PlyState *read_state(const PlySetup *setup, PlyFields fields, PlyChance *chance,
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

static void write_state(const PlyState *state, GString *out) {
  const PlyGrid *grid = ply_grid_of(state);
  if (grid->counter > 0)
    g_string_append_printf(out, "hunger: %d\n", grid->counter);
  ply_grid_write(grid, out);
}

static gboolean check_apple(const PlyState *state, PlyDraw draw, GError **error) {
  const PlyGrid *grid = ply_grid_of(state);
  if (!ply_grid_contains(grid, draw.first, draw.second))
    return ply_fail(error, _("the apple at %d,%d is off the board, which runs from 0,0 to %d,%d"),
                    draw.first, draw.second, state->width - 1, state->height - 1);
  if (grid->cells[ply_grid_index(grid, draw.first, draw.second)] == PLY_CELL_WALL)
    return ply_fail(error, _("the apple at %d,%d is on a wall; choose another cell"), draw.first,
                    draw.second);
  return TRUE;
}

static double watch_hunger(const PlyState *state, int seat) {
  return ply_grid_of(state)->counter;
}

static double watch_distance(const PlyState *state, int seat) {
  const PlyGrid *grid = ply_grid_of(state);
  if (grid->apple == PLY_NO_CELL)
    return 0;
  return ply_snake_distance(grid, ply_snake_body(grid)->head, grid->apple);
}

static const PlyWatch watches[] = {
    {N_("length"), N_("The snake’s length, head included"), ply_grid_watch_length},
    {"hunger", N_("Ticks since the last apple"), watch_hunger},
    {"distance", N_("Moves from the head to the apple, were nothing in the way"), watch_distance},
    {"free", N_("Free cells on the board"), ply_grid_watch_free},
    {0},
};

static const PlyChoice tails[] = {{"follow", N_("May be followed")}, {"solid", N_("Solid")}, {0}};
static const PlyChoice apples[] = {
    {"random", N_("Anywhere")}, {"safe", N_("Only where safe")}, {0}};
static const PlyChoice starts[] = {
    {"corner", N_("In the corner")}, {"random", N_("Anywhere")}, {0}};

static const PlyParamSpec rules[] = {
    [PLY_SNAKE_TAIL] = {"tail", N_("Tail"),
                        N_("Whether the head may enter the cell that the tail is leaving"),
                        PLY_PARAM_CHOICE, "follow", .choices = tails},
    [PLY_SNAKE_APPLES] = {"apples", N_("Apples"),
                          N_("A safe apple falls only where the snake can eat it and live on"),
                          PLY_PARAM_CHOICE, "random", .choices = apples},
    [PLY_SNAKE_START] = {"start", N_("Start"),
                         N_("Length 3 along the top row, or length 1 on any cell"),
                         PLY_PARAM_CHOICE, "corner", .choices = starts},
    {0},
};

static const PlyKey keys[] = {
    {"board", PLY_KEY_PICTURE},
    {"heading", PLY_KEY_SEATED},
    {"hunger"},
    {0},
};

static const PlyFormat *const formats[] = {&ply_snake_numbers, NULL};

const PlyGame ply_snake_game = {
    .name = "snake",
    .label = N_("Snake"),
    .is_grid = TRUE,
    .moves = PLY_DIRECTIONS,
    .default_width = 8,
    .default_height = 8,
    .min_side = 1,
    .max_side = PLY_GRID_MAX_SIDE,
    .default_players = 1,
    .min_players = 1,
    .max_players = 1,
    .default_agents = {"lookahead"},
    .rules = rules,
    .causes = causes,
    .watches = watches,
    .keys = keys,
    .score_label = N_("Apples"),
    .events = ply_snake_events,
    .goals = ply_snake_goals,
    .editor = &ply_snake_editor,
    .judge = &ply_snake_judge,
    .wire = &ply_snake_wire,
    .formats = formats,
    .draws_key = "apples",
    .draws_label = N_("Next apples"),
    .check_draw = check_apple,
    .start = start,
    .read = read_state,
    .write = write_state,
    .options = ply_grid_options,
    .is_fatal = is_fatal,
    .advance = advance,
    .describe = ply_snake_describe,
    .locate = ply_grid_locate,
};

const PlyAgent *const ply_snake_agents[] = {
    &ply_lookahead_agent, &ply_bfs_agent,       &ply_a_star_agent,
    &ply_hamilton_agent,  &ply_cell_tree_agent, NULL,
};
