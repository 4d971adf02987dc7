#include "boards.h"

static void strew(PlyBattle *battle, PlyRng *rng) {
  static const int damages[] = {14, 14, 0, 40, 100, -20};
  int hazard_odds = ply_rng_below(rng, 2) ? 5 : G_MAXINT;
  battle->state.rules.values[PLY_BATTLE_HAZARD_DAMAGE].number =
      damages[ply_rng_below(rng, G_N_ELEMENTS(damages))];
  for (int i = 0; i < ply_battle_area(battle); i++) {
    gboolean is_free = ply_battle_owner(battle, ply_battle_coord(battle, i)) == PLY_NO_SEAT;
    battle->tiles[i].has_food = is_free && ply_rng_below(rng, 6) == 0;
    battle->tiles[i].hazards = ply_rng_below(rng, hazard_odds) == 0 ? 1 + ply_rng_below(rng, 2) : 0;
  }
  for (int seat = 0; seat < battle->state.n_players; seat++) {
    if (ply_rng_below(rng, 4) == 0)
      battle->snakes[seat].health = 1 + ply_rng_below(rng, 8);
    if (ply_rng_below(rng, 8) == 0)
      battle->snakes[seat].length = 1 + ply_rng_below(rng, 2);
  }
}

PlyState *random_start(PlyRng *rng, int max_side, int n_snakes) {
  PlySetup setup = ply_setup_defaults(&ply_battlesnake_game);
  setup.n_players = n_snakes;
  setup.width = 4 + ply_rng_below(rng, max_side - 3);
  setup.height = 5 + ply_rng_below(rng, max_side - 4);
  if (max_side >= 11 && ply_rng_below(rng, 4) == 0)
    setup.width = setup.height = 11;
  setup.rules.values[PLY_BATTLE_RULESET].number = ply_rng_below(rng, PLY_N_RULESETS);
  PlyState *state = ply_state_start(&setup, ply_rng_next(rng), NULL);
  strew((PlyBattle *)state, rng);
  return state;
}

void draw_moves(const PlyState *state, PlyRng *rng, int blunder_odds,
                PlyMove moves[PLY_MAX_PLAYERS]) {
  ply_moves_clear(moves);
  for (int seat = 0; seat < state->n_players; seat++) {
    if (!ply_state_is_playing(state, seat))
      continue;
    PlyMoveSet safe = ply_rng_below(rng, blunder_odds) ? ply_state_safe_moves(state, seat) : 0;
    do
      moves[seat] = ply_rng_below(rng, 4);
    while (safe != 0 && !ply_moves_have(safe, moves[seat]));
  }
}

PlyState *random_position(PlyRng *rng, int max_side, int n_snakes) {
  PlyState *state = random_start(rng, max_side, n_snakes);
  for (int ticks = ply_rng_below(rng, 60); ticks > 0; ticks--) {
    PlyMove moves[PLY_MAX_PLAYERS];
    g_autoptr(PlyState) next = ply_state_copy(state);
    draw_moves(state, rng, G_MAXINT, moves);
    ply_state_advance(next, moves, NULL);
    if (ply_state_is_playing(next, 0))
      memcpy(state, next, state->size);
  }
  return state;
}

gboolean is_covered_at(const PlyBattle *battle, PlyCoord cell, int tick) {
  int gone = ply_battle_constricts(battle) ? 1 : tick;
  for (int seat = 0; seat < battle->state.n_players; seat++)
    for (int i = 0; ply_battle_is_alive(battle, seat) && i < battle->snakes[seat].length - gone;
         i++)
      if (ply_coord_equal(ply_battle_body(battle, seat)[i], cell))
        return TRUE;
  return FALSE;
}
