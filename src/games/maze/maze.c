/* What the maze declares to the rest of Plyglass. */
#include "games/maze/maze.h"

#include "games/maze/bugs/bugs.h"

static const PlyParamSpec rules[] = {
    [PLY_MAZE_SLIP] = {"slip", N_("Slip"),
                       N_("The chance that a move veers, half of it to each side"), PLY_PARAM_REAL,
                       "0", 0, 1},
    {0},
};

static const PlyChoice causes[] = {
    {"pit", N_("fell into a pit")},
    {"goal", N_("reached a goal")},
    {"no-way", N_("no way leads to a goal")},
    {"wandered", N_("walked too long without reaching a goal")},
    {0},
};

static const PlyEvent events[] = {
    PLY_GRID_EVENTS,
    {"goal", N_("The walker has just reached a goal"), PLY_ROLE_SAFE},
    {"slip", N_("The walker has just slipped"), PLY_ROLE_FOCUS},
    {0},
};

static double watch_cost(const PlyState *state, int seat) {
  return state->players[seat].score;
}

static const PlyWatch watches[] = {
    {N_("cost"), N_("What the walk has cost so far"), watch_cost},
    {0},
};

static gboolean has_random_moves(const PlyState *state) {
  return ply_maze_slip(ply_grid_of(state)) > 0;
}

static const PlyKey keys[] = {{"board", PLY_KEY_PICTURE}, {"ground"}, {0}};

const PlyGame ply_maze_game = {
    .name = "maze",
    .label = N_("Maze"),
    .is_grid = TRUE,
    .waits_for_keys = TRUE,
    .moves = PLY_DIRECTIONS,
    .default_width = 15,
    .default_height = 11,
    .min_side = 1,
    .max_side = PLY_MAZE_MAX_SIDE,
    .default_players = 1,
    .min_players = 1,
    .max_players = 1,
    .default_agents = {"a-star"},
    .rules = rules,
    .causes = causes,
    .watches = watches,
    .keys = keys,
    .score_label = N_("Cost"),
    .score_kind = PLY_SCORE_IS_COST,
    .events = events,
    .editor = &ply_maze_editor,
    .practice = &ply_maze_practice,
    .bug_lists = ply_maze_bug_lists,
    .wire = &ply_maze_wire,
    .formats = ply_maze_formats,
    .telling_marks = "*!",
    .has_random_moves = has_random_moves,
    .start = ply_maze_start,
    .read = ply_maze_read,
    .write = ply_maze_write,
    .options = ply_grid_options,
    .is_fatal = ply_maze_is_fatal,
    .advance = ply_maze_advance,
    .describe = ply_maze_describe,
    .locate = ply_grid_locate,
};
