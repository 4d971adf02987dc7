/* The expert's moves against the rules, its flood against one of cells, and its search against
 * minimax with nothing skipped. */
#include "boards.h"

#include "games/battlesnake/agents/expert/forecast.h"
#include "games/battlesnake/agents/expert/search.h"
#include "games/battlesnake/agents/rivals.h"

#include <math.h>

static void assert_same_snake(const PlyTerrain *terrain, const PlyBattlePosition *position,
                              int snake, const PlyBattle *battle) {
  const PlyStretch *stretch = &position->snakes[snake];
  int seat = terrain->seats[snake];
  g_assert_cmpint(position->alive >> snake & 1, ==, ply_battle_is_alive(battle, seat));
  if (!ply_battle_is_alive(battle, seat))
    return;
  g_assert_cmpint(stretch->health, ==, battle->snakes[seat].health);
  g_assert_cmpint(stretch->length, ==, battle->snakes[seat].length);
  for (int i = 0; i < stretch->length; i++)
    g_assert_cmpint(terrain->trails[snake][MAX(stretch->head - i, stretch->tail)], ==,
                    ply_battle_index(battle, ply_battle_body(battle, seat)[i]));
}

static void assert_same_position(const PlyTerrain *terrain, const PlyBattlePosition *position,
                                 const PlyBattle *battle) {
  for (int snake = 0; snake < terrain->n_snakes; snake++)
    assert_same_snake(terrain, position, snake, battle);
  for (int cell = 0; cell < ply_battle_area(battle); cell++) {
    g_assert_cmpint(ply_cells_have(position->food, cell), ==, battle->tiles[cell].has_food);
    g_assert_cmpint(ply_cells_have(position->bodies, cell), ==,
                    ply_battle_owner(battle, ply_battle_coord(battle, cell)) != PLY_NO_SEAT);
  }
}

static void assert_same_moves(const PlyTerrain *terrain, const PlyBattlePosition *position,
                              const PlyState *state) {
  guint8 safe[PLY_MAX_PLAYERS];
  ply_terrain_list_moves(terrain, position, safe);
  PLY_EACH_SNAKE (snake, position->alive)
    g_assert_cmpuint(safe[snake], ==, ply_state_safe_moves(state, terrain->seats[snake]));
}

/* Returns a bit for each cause of death that came up. */
static guint play_both_ways(PlyState *state, int first_seat, PlyRng *rng) {
  PlyBattlePosition position, next;
  g_autoptr(PlyTerrain) terrain = ply_terrain_new(ply_battle_of(state), first_seat, &position);
  guint causes = 0;
  for (int tick = 0; tick < PLY_BATTLE_MAX_DEPTH && !ply_state_is_over(state); tick++) {
    PlyMove moves[PLY_MAX_PLAYERS];
    guint8 by_snake[PLY_MAX_PLAYERS];
    assert_same_moves(terrain, &position, state);
    draw_moves(state, rng, 20, moves);
    for (int snake = 0; snake < terrain->n_snakes; snake++)
      by_snake[snake] = moves[terrain->seats[snake]];
    ply_state_advance(state, moves, NULL);
    ply_terrain_play(terrain, &position, by_snake, &next);
    position = next;
    assert_same_position(terrain, &position, ply_battle_of(state));
  }
  for (int seat = 0; seat < state->n_players; seat++)
    causes |= 1U << state->players[seat].cause;
  return causes;
}

static void test_plays_by_the_rules(void) {
  PlyRng rng = {3};
  guint causes = 0;
  for (int i = 0; i < 1500; i++) {
    int n_snakes = 1 + i % PLY_MAX_PLAYERS;
    g_autoptr(PlyState) state = random_start(&rng, i % 100 == 0 ? 50 : i % 3 ? 7 : 14, n_snakes);
    causes |= play_both_ways(state, ply_rng_below(&rng, n_snakes), &rng);
  }
  g_assert_cmpuint(causes, ==, (2U << PLY_DIED_OF_HEAD) - 1);
}

enum { MINE = 1, THEIRS = 2 };

static guint sides_beside(const PlyBattle *battle, const guint8 *sides, PlyCoord cell) {
  guint found = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    PlyCoord from = ply_battle_step(battle, cell, move);
    found |=
        ply_battle_contains(battle, from.x, from.y) ? sides[ply_battle_index(battle, from)] : 0;
  }
  return found;
}

static gboolean is_open(const PlyBattle *battle, PlyCoord cell, int tick) {
  int melted = ply_battle_constricts(battle) ? 0 : MIN(tick, PLY_TERRITORY_HORIZON);
  gboolean is_covered = melted > 0 ? is_covered_at(battle, cell, melted)
                                   : ply_battle_owner(battle, cell) != PLY_NO_SEAT;
  return !is_covered && ply_battle_health_after(battle, PLY_FULL_HEALTH, cell) > 0;
}

static int damage_at(const PlyBattle *battle, int cell) {
  return battle->tiles[cell].hazards * ply_state_rule(&battle->state, PLY_BATTLE_HAZARD_DAMAGE);
}

/* Returns the sides that have fewer cells than ticks to spend. */
static guint find_trapped(const PlyBattle *battle, const guint8 *sides, int tick) {
  int mine = 0, theirs = 0;
  for (int i = 0; i < ply_battle_area(battle); i++) {
    mine += (sides[i] & MINE) != 0;
    theirs += (sides[i] & THEIRS) != 0;
  }
  return (mine <= tick ? MINE : 0) | (theirs <= tick ? THEIRS : 0);
}

/* Returns the sides whose health would not last this many ticks of the mildest hazard. */
static guint find_weary(const PlyBattle *battle, const guint8 *sides, int tick) {
  int cost = G_MAXINT;
  guint fed = 0, weary = MINE | THEIRS;
  for (int i = 0; i < ply_battle_area(battle); i++) {
    cost = damage_at(battle, i) > 0 ? MIN(cost, damage_at(battle, i) + 1) : cost;
    fed |= battle->tiles[i].has_food ? sides[i] : 0;
  }
  for (int seat = 0; seat < battle->state.n_players; seat++) {
    guint side = seat == 0 ? MINE : THEIRS;
    int steps = (battle->snakes[seat].health - 1) / cost + (fed & side ? 99 / cost : 0);
    if (ply_battle_is_alive(battle, seat) && (tick <= steps || ply_battle_constricts(battle)))
      weary &= ~side;
  }
  return weary;
}

/* By cell: the sides that own it. A side owns the cell of its head from the start. */
static guint8 *plain_territory(const PlyBattle *battle, int lead) {
  int area = ply_battle_area(battle);
  guint8 *sides = g_new0(guint8, area);
  g_autofree guint8 *is_taken = g_new0(guint8, area);
  guint trapped = 0;
  for (int seat = 0; seat < battle->state.n_players; seat++)
    if (ply_battle_is_alive(battle, seat))
      sides[ply_battle_index(battle, ply_battle_head(battle, seat))] = seat == 0 ? MINE : THEIRS;
  for (int tick = 1, last = PLY_TERRITORY_HORIZON; tick <= last + 1; tick++) {
    g_autofree guint8 *before = g_memdup2(sides, area);
    guint weary = find_weary(battle, sides, tick);
    for (int i = 0; i < area; i++) {
      PlyCoord cell = ply_battle_coord(battle, i);
      guint comers = is_taken[i] ? 0 : sides_beside(battle, before, cell) & ~trapped;
      if (damage_at(battle, i) > 0 && !battle->tiles[i].has_food)
        comers &= ~weary;
      if (comers == 0 || !is_open(battle, cell, tick))
        continue;
      sides[i] |= comers != (MINE | THEIRS) || lead == 0 ? comers : lead > 0 ? MINE : THEIRS;
      is_taken[i] = TRUE;
      last = MAX(last, tick);
    }
    if (tick <= PLY_TERRITORY_HORIZON && !ply_battle_constricts(battle))
      trapped |= find_trapped(battle, sides, tick);
  }
  return sides;
}

static void test_territory_agrees(void) {
  PlyRng rng = {4};
  for (int i = 0; i < 400; i++) {
    g_autoptr(PlyState) state = random_position(&rng, i % 50 == 0 ? 50 : 13, 1 + i % 3);
    const PlyBattle *battle = ply_battle_of(state);
    int lead = ply_battle_lead(battle, 0), n_mine = 0;
    PlyBattlePosition position;
    PlyBattleTerritory found;
    g_autoptr(PlyTerrain) terrain = ply_terrain_new(battle, 0, &position);
    g_autofree guint8 *plain = plain_territory(battle, lead);
    ply_territory_find(terrain, &position, lead, &found);
    for (int cell = 0; cell < ply_battle_area(battle); cell++) {
      g_assert_cmpint(ply_cells_have(found.cells[PLY_MINE], cell) * MINE +
                          ply_cells_have(found.cells[PLY_THEIRS], cell) * THEIRS,
                      ==, plain[cell]);
      n_mine += plain[cell] & MINE;
    }
    g_assert_cmpint(found.sides[PLY_MINE].cells, ==, n_mine);
  }
}

/* Of a position that is `ticks` from the root, for seat 0. */
static int score_leaf(const PlyState *state, int ticks) {
  const PlyStatus *me = &state->players[0];
  PlyBattlePosition position;
  PlyBattleTerritory territory;
  if (me->outcome == PLY_LOST)
    return ticks - PLY_BATTLE_WIN + (me->cause == PLY_DIED_OF_HEAD ? PLY_BATTLE_GAMBLE : 0);
  if (me->outcome != PLY_RUNNING)
    return me->outcome == PLY_WON ? PLY_BATTLE_WIN - ticks : 0;
  g_autoptr(PlyTerrain) terrain = ply_terrain_new(ply_battle_of(state), 0, &position);
  return ply_appraisal_sum(ply_appraise(terrain, &position, &territory));
}

/* A snake that is doomed goes up, as the search has it. */
static PlyMoveSet list_moves(const PlyState *state, int seat) {
  if (seat >= state->n_players || !ply_state_is_playing(state, seat))
    return PLY_MOVE_BIT(PLY_NO_MOVE);
  PlyMoveSet safe = ply_state_safe_moves(state, seat);
  return safe != 0 ? safe : PLY_MOVE_BIT(PLY_UP);
}

/* For one or two snakes, over the rules themselves. */
static int plain_minimax(const PlyState *state, PlyMoveSet mine, int ticks, int depth) {
  int best = -G_MAXINT;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int worst = G_MAXINT;
    for (PlyMove reply = PLY_UP; ply_moves_have(mine, move) && reply <= PLY_NO_MOVE; reply++) {
      if (!ply_moves_have(list_moves(state, 1), reply))
        continue;
      g_autoptr(PlyState) next = ply_state_copy(state);
      ply_state_advance(next, (PlyMove[PLY_MAX_PLAYERS]){move, reply}, NULL);
      int score = ticks + 1 == depth || !ply_state_is_playing(next, 0)
                      ? score_leaf(next, ticks + 1)
                      : plain_minimax(next, list_moves(next, 0), ticks + 1, depth);
      worst = MIN(worst, score);
    }
    best = worst < G_MAXINT ? MAX(best, worst) : best;
  }
  return best;
}

/* Food that is eaten off a deadly hazard leaves a wall, which a running search does not know. */
static PlyState *search_position(PlyRng *rng, int max_side, int n_snakes) {
  PlyState *state = random_position(rng, max_side, n_snakes);
  state->rules.values[PLY_BATTLE_HAZARD_DAMAGE].number = 14;
  return state;
}

static void test_forecast_is_minimax(void) {
  PlyRng rng = {5};
  int n_deep = 0;
  for (int i = 0; i < 150; i++) {
    g_autoptr(PlyState) state = search_position(&rng, 7, i % 5 ? 2 : 1);
    g_auto(PlyBattleForecast) forecast = ply_battle_forecast(state, 0, 200, NULL);
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
      if (ply_moves_have(ply_state_safe_moves(state, 0), move))
        g_assert_cmpfloat(forecast.scores[move], ==,
                          plain_minimax(state, PLY_MOVE_BIT(move), 0, forecast.depth));
      else
        g_assert_true(isnan(forecast.scores[move]));
    n_deep += forecast.depth >= 3;
  }
  g_assert_cmpint(n_deep, >, 30);
}

static int score_line(const PlyState *root, const PlyLine *line) {
  g_autoptr(PlyState) state = ply_state_copy(root);
  guint ticks = ply_line_length(line, 0);
  for (guint tick = 0; tick < ticks; tick++) {
    PlyMove moves[PLY_MAX_PLAYERS];
    ply_line_get_moves(line, tick, moves);
    for (int seat = 0; seat < state->n_players; seat++)
      g_assert_cmpint(moves[seat] != PLY_NO_MOVE, ==, ply_state_is_playing(state, seat));
    ply_state_advance(state, moves, NULL);
  }
  return score_leaf(state, (int)ticks);
}

/* A win that rests on a guess at some rival's move is not claimed. */
static void test_lines_earn_their_scores(void) {
  PlyRng rng = {7};
  for (int i = 0; i < 160; i++) {
    g_autoptr(PlyState) state = search_position(&rng, 12, 1 + i % PLY_MAX_PLAYERS);
    g_auto(PlyBattleForecast) forecast = ply_battle_forecast(state, 0, 1000, NULL);
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
      if (!isnan(forecast.scores[move]) && forecast.scores[move] != PLY_BATTLE_MAX_WORTH)
        g_assert_cmpfloat(forecast.scores[move], ==, score_line(state, &forecast.lines[move]));
  }
}

static void test_forecast_is_cancelled(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: battlesnake\n");
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_cancellable_cancel(cancellable);
  g_auto(PlyBattleForecast) forecast =
      ply_battle_forecast(match->state, 0, G_MAXUINT64, cancellable);
  g_assert_cmpint(forecast.depth, ==, 0);
  g_assert_cmpuint(forecast.nodes, <=, 1);
}

void add_expert_tests(void) {
  g_test_add_func("/expert/plays-by-the-rules", test_plays_by_the_rules);
  g_test_add_func("/expert/territory-agrees", test_territory_agrees);
  g_test_add_func("/expert/forecast-is-minimax", test_forecast_is_minimax);
  g_test_add_func("/expert/lines-earn-their-scores", test_lines_earn_their_scores);
  g_test_add_func("/expert/forecast-is-cancelled", test_forecast_is_cancelled);
}
