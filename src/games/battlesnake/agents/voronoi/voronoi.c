/* Voronoi: room counts only if nobody else gets there first. */
#include "games/battlesnake/agents/voronoi/voronoi.h"

/* One flood from every living head at once. */
PlyClaims ply_claims_find(PlyFlood *flood, const PlyBattle *battle, int me, PlyMoveSet steps) {
  ply_flood_clear(flood, battle);
  for (int seat = 0; seat < battle->state.n_players;
       seat++) /* I step there; the others, anywhere */
    if (ply_battle_is_alive(battle, seat))
      ply_flood_start(flood, seat, seat == me ? steps : PLY_DIRECTIONS);
  ply_flood_spread(flood); /* all spread a ring, until none is left */
  PlyClaims claims = {0};
  for (int i = 0; i < flood->n_reached; i++)
    ply_claims_add(&claims, flood->cells[flood->queue[i]].owners, me);
  return claims;
}

/* Food that a rival could take from it is no meal. */
static gboolean has_meal(const PlyFlood *flood, int seat, PlyMove move) {
  const PlyBattle *battle = flood->battle;
  int cell = ply_battle_index(battle, ply_battle_target(battle, seat, move));
  return battle->tiles[cell].has_food && flood->cells[cell].owners == 1U << seat &&
         !ply_battle_constricts(battle);
}

void ply_battle_voronoi_choose(PlyFlood *flood, const PlyRequest *request, PlyDecision *decision) {
  const PlyBattle *battle = ply_battle_of(request->state);
  for (int i = 0; i < decision->n_options; i++) { /* for each option */
    PlyOption *option = &decision->options[i];
    PlyClaims claims = {0};
    if (!option->fatal)
      claims = ply_claims_find(flood, battle, request->seat, PLY_MOVE_BIT(option->move));
    option->score = claims.mine - claims.theirs; /* score mine − theirs, + 10 for a meal */
    if (!option->fatal && has_meal(flood, request->seat, option->move))
      option->score += PLY_MEAL_CELLS;
    ply_battle_voronoi_trace_option(flood, request, decision, option);
    decision->nodes += claims.mine + claims.theirs + claims.tied;
  }
  /* play the highest; first if tied */
  decision->turn.move = ply_decision_first_of(decision, ply_decision_top(decision));
}
