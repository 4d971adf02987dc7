/* The timed flood and the evaluation, against a flood that looks at every cell in every tick. */
#include "boards.h"

#include "games/battlesnake/agents/voronoi/voronoi.h"
#include "model/evaluation.h"

typedef struct {
  int tick, length, health;
  guint owners;
} Arrival;

static void arrive(const PlyBattle *battle, Arrival *best, Arrival from, PlyCoord cell) {
  int health = ply_battle_health_after(battle, from.health, cell);
  if (health == 0 || from.length < best->length || is_covered_at(battle, cell, from.tick + 1))
    return;
  if (from.length > best->length)
    *best = (Arrival){from.tick + 1, from.length};
  best->owners |= from.owners;
  best->health = MAX(best->health, ply_battle_constricts(battle) ? PLY_FULL_HEALTH : health);
}

static Arrival find_arrival(const PlyBattle *battle, const PlyMoveSet steps[], const Arrival *all,
                            PlyCoord cell, int tick) {
  Arrival best = {0};
  for (int seat = 0; tick == 1 && seat < battle->state.n_players; seat++) {
    const PlyBattlesnake *snake = &battle->snakes[seat];
    if (steps[seat] != 0 &&
        ply_moves_have(steps[seat],
                       ply_battle_move_between(battle, ply_battle_head(battle, seat), cell)))
      arrive(battle, &best, (Arrival){0, snake->length, snake->health, 1U << seat}, cell);
  }
  for (PlyMove move = PLY_UP; tick > 1 && move <= PLY_LEFT; move++) {
    PlyCoord from = ply_battle_step(battle, cell, move);
    if (ply_battle_contains(battle, from.x, from.y) &&
        all[ply_battle_index(battle, from)].tick == tick - 1)
      arrive(battle, &best, all[ply_battle_index(battle, from)], cell);
  }
  return best;
}

/* By cell. Each seat sets off by its `steps`. */
static Arrival *plain_flood(const PlyBattle *battle, const PlyMoveSet steps[]) {
  Arrival *all = g_new0(Arrival, ply_battle_area(battle));
  for (int tick = 1, last = 0; tick == last + 1; tick++)
    for (int i = 0; i < ply_battle_area(battle); i++) {
      if (all[i].tick == 0)
        all[i] = find_arrival(battle, steps, all, ply_battle_coord(battle, i), tick);
      last = MAX(last, all[i].tick);
    }
  return all;
}

static Arrival *plain_voronoi(const PlyBattle *battle, PlyMoveSet my_steps) {
  PlyMoveSet steps[PLY_MAX_PLAYERS] = {my_steps};
  for (int seat = 1; seat < battle->state.n_players; seat++)
    steps[seat] = ply_battle_is_alive(battle, seat) ? PLY_DIRECTIONS : 0;
  return plain_flood(battle, steps);
}

static void test_flood_agrees(void) {
  PlyRng rng = {1};
  int n_in_bodies = 0;
  for (int i = 0; i < 300; i++) {
    g_autoptr(PlyState) state = random_position(&rng, 12, 1 + i % PLY_MAX_PLAYERS);
    const PlyBattle *battle = ply_battle_of(state);
    PlyMoveSet steps = PLY_MOVE_BIT(ply_rng_below(&rng, 4));
    g_autoptr(PlyFlood) flood = ply_flood_new(battle);
    g_autofree Arrival *plain = plain_voronoi(battle, steps);
    ply_claims_find(flood, battle, 0, steps);
    for (int cell = 0; cell < ply_battle_area(battle); cell++) {
      g_assert_cmpint(flood->cells[cell].ring, ==, plain[cell].tick);
      g_assert_cmpint(flood->cells[cell].health, ==, plain[cell].health);
      g_assert_cmpuint(flood->cells[cell].owners, ==, plain[cell].owners);
      n_in_bodies += plain[cell].tick > 0 && flood->cells[cell].free_at > 1;
    }
  }
  g_assert_cmpint(n_in_bodies, >, 100);
}

static int plain_lead(const PlyBattle *battle) {
  int lead = G_MAXINT, most = (ply_battle_area(battle) - 1) / 10;
  for (int seat = 1; seat < battle->state.n_players; seat++)
    if (ply_battle_is_alive(battle, seat))
      lead = MIN(lead, battle->snakes[0].length - battle->snakes[seat].length);
  return ply_battle_is_solo(battle) ? 0 : CLAMP(lead, -most, most);
}

static void test_evaluation_adds_up(void) {
  const PlyEvaluation *evaluation = ply_battlesnake_game.evaluation;
  PlyRng rng = {2};
  for (int i = 0; i < 100; i++) {
    g_autoptr(PlyState) state = random_position(&rng, 9, 1 + i % 4);
    const PlyBattle *battle = ply_battle_of(state);
    g_autofree Arrival *plain = plain_voronoi(battle, PLY_DIRECTIONS);
    int mine = 0, theirs = 0;
    for (int cell = 0; cell < ply_battle_area(battle); cell++) {
      mine += plain[cell].owners == 1;
      theirs += plain[cell].owners != 0 && !(plain[cell].owners & 1);
    }
    int expected = (mine - theirs) / 2 + 5 * plain_lead(battle);
    g_autoptr(PlyTrace) trace = ply_trace_new(0);
    g_autofree char *sum = evaluation->explain(state, 0, trace);
    g_autofree char *pattern = g_strdup_printf("(%d − %d) / 2 * = %d", mine, theirs, expected);
    gpointer scratch = evaluation->new_scratch(state);
    g_assert_cmpint(evaluation->score(state, 0, scratch), ==, expected);
    g_assert_cmpint(ABS(expected), <, ply_evaluation_win(state));
    ply_test_assert_matches(sum, pattern);
    evaluation->free_scratch(scratch);
  }
}

void add_flood_tests(void) {
  g_test_add_func("/flood/agrees-with-a-plain-one", test_flood_agrees);
  g_test_add_func("/flood/evaluation-adds-up", test_evaluation_adds_up);
}
