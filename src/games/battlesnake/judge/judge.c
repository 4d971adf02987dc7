/* Battlesnake's judge, and what a hunt needs of it: which positions are alike, and simpler ones. */
#include "games/battlesnake/judge/judge.h"

#include "games/grid/likeness.h"

static void append_number(GByteArray *portrait, int number) {
  g_byte_array_append(portrait, (const guint8 *)&number, sizeof number);
}

static int place_of(const PlyBattle *battle, PlyCoord cell, int symmetry) {
  return ply_symmetry_place(&battle->state, cell.x, cell.y, symmetry);
}

static void portray(const PlyState *state, int seat, int symmetry, GByteArray *portrait) {
  const PlyBattle *battle = ply_battle_of(state);
  g_autofree PlyTile *tiles = g_new(PlyTile, ply_battle_area(battle));
  for (int i = 0; i < ply_battle_area(battle); i++)
    tiles[place_of(battle, ply_battle_coord(battle, i), symmetry)] = battle->tiles[i];
  append_number(portrait, symmetry & 4 ? state->height : state->width);
  append_number(portrait, ply_battle_ruleset(battle));
  g_byte_array_append(portrait, (const guint8 *)tiles, ply_battle_area(battle) * sizeof *tiles);
  for (int i = 0; i < state->n_players; i++) {
    int each = (seat + i) % state->n_players;
    if (!ply_battle_is_alive(battle, each))
      continue;
    append_number(portrait, -battle->snakes[each].health);
    for (int piece = 0; piece < battle->snakes[each].length; piece++)
      append_number(portrait, place_of(battle, ply_battle_body(battle, each)[piece], symmetry));
  }
}

/* Each takes away a rival or a food. The board keeps its size and one food, since bots often rely
 * on both. */
static int count_cuts(const PlyState *state) {
  return state->n_players + ply_battle_area(ply_battle_of(state));
}

static PlyState *cut(const PlyState *state, int seat, int index) {
  int cell = index - state->n_players;
  const PlyBattle *battle = ply_battle_of(state);
  if (cell >= 0 ? !battle->tiles[cell].has_food || ply_battle_count_food(battle) == 1
                : index == seat || !ply_state_is_playing(state, index) ||
                      ply_state_count_playing(state) <= 2)
    return NULL;
  PlyBattle *simpler = (PlyBattle *)ply_state_copy(state);
  if (cell >= 0)
    simpler->tiles[cell].has_food = FALSE;
  else
    simpler->state.players[index] = (PlyStatus){PLY_LOST, .last_move = PLY_NO_MOVE};
  return &simpler->state;
}

const PlyJudge ply_battle_judge = {
    .standard = N_("A move loses if the others can then force the snake’s death, knowing its "
                   "moves. It saves if the snake is sure to have room and health a few turns on. "
                   "Only the food and hazards on the board count."),
    .rule = ply_battle_rule,
    .diagnose = ply_battle_diagnose,
    .estimate = ply_battle_estimate,
    .has_horizon = TRUE,
    .n_symmetries = PLY_GRID_SYMMETRIES,
    .portray = portray,
    .count_cuts = count_cuts,
    .cut = cut,
};
