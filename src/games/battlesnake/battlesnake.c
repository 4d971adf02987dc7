#include "games/battlesnake/battlesnake.h"

#include "games/battlesnake/files/files.h"
#include "games/battlesnake/judge/judge.h"
#include "games/battlesnake/position.h"
#include "games/battlesnake/spawn.h"
#include "games/battlesnake/start.h"
#include "games/common/meals.h"

/* With the engine's own names. */
static const PlyChoice causes[] = {
    [PLY_DIED_OF_WALL - 1] = {"wall-collision", N_("left the board")},
    [PLY_DIED_OF_HUNGER - 1] = {"out-of-health", N_("starved")},
    [PLY_DIED_OF_HAZARD - 1] = {"hazard", N_("ran out of health in a hazard")},
    [PLY_DIED_OF_OWN_BODY - 1] = {"snake-self-collision", N_("ran into its own body")},
    [PLY_DIED_OF_BODY - 1] = {"snake-collision", N_("ran into another snake")},
    [PLY_DIED_OF_HEAD - 1] = {"head-collision", N_("met a head that was not shorter")},
    {0},
};

static const PlyChoice rulesets[] = {
    [PLY_RULESET_STANDARD] = {"standard", N_("Standard")},
    [PLY_RULESET_SOLO] = {"solo", N_("Solo")},
    [PLY_RULESET_ROYALE] = {"royale", N_("Royale")},
    [PLY_RULESET_WRAPPED] = {"wrapped", N_("Wrapped")},
    [PLY_RULESET_CONSTRICTOR] = {"constrictor", N_("Constrictor")},
    [PLY_RULESET_WRAPPED_CONSTRICTOR] = {"wrapped_constrictor", N_("Wrapped constrictor")},
    {0},
};

static const PlyParamSpec rules[] = {
    [PLY_BATTLE_RULESET] = {"ruleset", N_("Ruleset"),
                            N_("In royale hazards close in, in wrapped the edges join, and in "
                               "constrictor no tail moves"),
                            PLY_PARAM_CHOICE, "standard", .choices = rulesets},
    [PLY_BATTLE_FOOD_CHANCE] = {"food-chance", N_("Food chance"),
                                N_("The chance of new food after each turn, in percent"),
                                PLY_PARAM_INT, "15", 0, 100},
    [PLY_BATTLE_MINIMUM_FOOD] = {"minimum-food", N_("Minimum food"),
                                 N_("Food is added until the board has this much"), PLY_PARAM_INT,
                                 "1", 0, 1000},
    [PLY_BATTLE_HAZARD_DAMAGE] = {"hazard-damage", N_("Hazard damage"),
                                  N_("The health that each layer of hazard takes; below 0, it "
                                     "heals"),
                                  PLY_PARAM_INT, "14", -1000, 1000},
    [PLY_BATTLE_SHRINK_EVERY] = {"shrink-every", N_("Shrink every"),
                                 N_("In royale, the turns between two steps of the hazards"),
                                 PLY_PARAM_INT, "25", 1, 10000},
    {0},
};

static double watch_length(const PlyState *state, int seat) {
  const PlyBattle *battle = ply_battle_of(state);
  return ply_battle_is_alive(battle, seat) ? battle->snakes[seat].length : 0;
}

static double watch_health(const PlyState *state, int seat) {
  const PlyBattle *battle = ply_battle_of(state);
  return ply_battle_is_alive(battle, seat) ? battle->snakes[seat].health : 0;
}

static double watch_food(const PlyState *state, int seat) {
  return ply_battle_count_food(ply_battle_of(state));
}

static const PlyWatch watches[] = {
    {N_("health"), N_("The snake’s health, from 1 to 100"), watch_health},
    {"length", N_("The snake’s length, head included"), watch_length},
    {N_("food"), N_("The food on the board"), watch_food},
    {0},
};

static const PlyEvent events[] = {
    {"death", N_("The player has just died"), PLY_ROLE_DANGER},
    {"meal", N_("The player has just eaten"), PLY_ROLE_PRIZE},
    {0},
};

static const PlyGoal goals[] = {PLY_GOAL_EAT(PLY_BATTLE_MEAL), {0}};

static const PlyFormat *const formats[] = {&ply_battle_format, NULL};

const PlyGame ply_battlesnake_game = {
    .name = "battlesnake",
    .label = N_("Battlesnake"),
    .is_grid = TRUE,
    .y_is_up = TRUE,
    .moves = PLY_DIRECTIONS,
    .default_width = 11,
    .default_height = 11,
    .min_side = 3,
    .max_side = PLY_BATTLE_MAX_SIDE,
    .default_players = 2,
    .min_players = 1,
    .max_players = PLY_MAX_PLAYERS,
    .default_agents = {"flood-fill"},
    .rules = rules,
    .causes = causes,
    .watches = watches,
    .keys = ply_battle_keys,
    .score_label = N_("Food"),
    .score_kind = PLY_SCORE_IS_GAIN,
    .events = events,
    .goals = goals,
    .editor = &ply_battle_editor,
    .evaluation = &ply_battle_evaluation,
    .judge = &ply_battle_judge,
    .wire = &ply_battle_wire,
    .formats = formats,
    .telling_marks = "5678",
    .draws_key = PLY_SPAWN_KEY,
    .draws_label = N_("Next food and hazards"),
    .draw_syntax = &ply_spawn_syntax,
    .check_draw = ply_spawn_check,
    .start = ply_battle_start,
    .read = ply_battle_read,
    .write = ply_battle_write,
    .options = ply_battle_options,
    .is_fatal = ply_battle_is_fatal,
    .playout_ticks = 30,
    .advance = ply_battle_advance,
    .describe = ply_battle_describe,
    .locate = ply_battle_locate,
};
