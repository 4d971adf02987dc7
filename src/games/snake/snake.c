#include "games/snake/snake.h"

#include "games/snake/bugs/bugs.h"
#include "games/snake/judge/judge.h"

static const PlyChoice causes[] = {
    PLY_GRID_CAUSES,
    {"body", N_("ran into its own body")},
    {"full", N_("filled the board")},
    {N_("hunger"), N_("went too long without an apple")},
    {0},
};

static double watch_hunger(const PlyState *state, int seat) {
  return ply_grid_of(state)->counter;
}

static double watch_distance(const PlyState *state, int seat) {
  const PlyGrid *grid = ply_grid_of(state);
  if (grid->apple == PLY_NO_CELL)
    return 0;
  return ply_grid_distance(grid, ply_snake_body(grid)->head, grid->apple);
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
    .score_kind = PLY_SCORE_IS_GAIN,
    .events = ply_snake_events,
    .goals = ply_snake_goals,
    .editor = &ply_snake_editor,
    .judge = &ply_snake_judge,
    .practice = &ply_snake_practice,
    .bug_lists = ply_snake_bug_lists,
    .wire = &ply_snake_wire,
    .formats = formats,
    .draws_key = "apples",
    .draws_label = N_("Next apples"),
    .check_draw = ply_snake_check_apple,
    .start = ply_snake_start,
    .read = ply_snake_read,
    .write = ply_snake_write,
    .options = ply_grid_options,
    .is_fatal = ply_snake_is_fatal,
    .advance = ply_snake_advance,
    .describe = ply_snake_describe,
    .locate = ply_grid_locate,
};
