#include "boards.h"
#include "model/node-scene.h"

#include <math.h>

static double plain_mean(const PlyState *state, int me, PlyMove moves[], int seat, int depth);

static double plain_move(const PlyState *state, int me, PlyMove move, int depth) {
  PlyMove moves[PLY_MAX_PLAYERS];
  ply_moves_clear(moves);
  moves[me] = move;
  return plain_mean(state, me, moves, 0, depth);
}

static double plain_best(const PlyState *state, int me, int depth) {
  int win = state->width * state->height + depth;
  PlyOutcome outcome = state->players[me].outcome;
  if (outcome != PLY_RUNNING)
    return outcome == PLY_WON ? win : outcome == PLY_LOST ? -win : 0;
  if (depth == 0)
    return ply_voronoi_score(plain_counts(ply_grid_of(state), me, PLY_DIRECTIONS));
  PlyMove options[PLY_N_MOVES];
  double best = -INFINITY;
  for (int i = state->game->options(state, me, options); i-- > 0;)
    best = fmax(best, plain_move(state, me, options[i], depth));
  return best;
}

/* Over the moves of the opponents from `seat` on. One that is trapped plays its first option. */
static double plain_mean(const PlyState *state, int me, PlyMove moves[], int seat, int depth) {
  if (seat == state->n_players) {
    g_autoptr(PlyState) next = ply_state_copy(state);
    ply_state_advance(next, moves, NULL);
    return plain_best(next, me, depth - 1);
  }
  if (seat == me || !ply_state_is_playing(state, seat))
    return plain_mean(state, me, moves, seat + 1, depth);
  PlyMove options[PLY_N_MOVES];
  state->game->options(state, seat, options);
  PlyMoveSet safe = ply_state_safe_moves(state, seat);
  PlyMoveSet replies = safe != 0 ? safe : PLY_MOVE_BIT(options[0]);
  double sum = 0;
  for (moves[seat] = PLY_UP; moves[seat] <= PLY_LEFT; moves[seat]++)
    if (ply_moves_have(replies, moves[seat]))
      sum += plain_mean(state, me, moves, seat + 1, depth);
  return sum / ply_moves_count(replies);
}

static void test_against_brute_force(void) {
  static const int depths[] = {4, 3, 2, 1};
  PlyRng rng = {7};
  for (int round = 0; round < 80; round++) {
    int n_players = 1 + round % 4, seat = ply_rng_below(&rng, n_players);
    int depth = 1 + ply_rng_below(&rng, depths[n_players - 1]);
    g_autoptr(PlyMatch) match = random_match(&rng, 3 + ply_rng_below(&rng, 4),
                                             3 + ply_rng_below(&rng, 4), n_players, round % 35);
    ply_test_play(match, round % 3);
    if (!ply_state_is_playing(match->state, seat))
      continue;
    g_autoptr(PlyExplanation) found = explain_as(match, seat, "expectimax depth=%d", depth);
    const PlyDecision *decision = &found->decision;
    double best = ply_test_score(decision, decision->turn.move);
    for (const PlyOption *option = decision->options;
         option < decision->options + decision->n_options; option++) {
      if (option->fatal)
        continue;
      double truth = plain_move(match->state, seat, option->move, depth);
      g_assert_cmpfloat_with_epsilon(option->score, truth, 1e-7);
      g_assert_cmpint(ply_moves_have(ply_decision_ties(decision), option->move), ==,
                      fabs(truth - best) < 1e-7);
    }
  }
}

static void test_chance_node_shows_its_mean(void) {
  g_autoptr(PlyMatch) match = ply_test_match(SLIDE_BOARD);
  g_autoptr(PlyExplanation) found = explain_as(match, 0, "expectimax depth=1");
  guint32 up = ply_tree_follow(ply_trace_get_tree(found->trace), (guint8[]){PLY_UP}, 1);
  g_autoptr(PlyScene) scene = ply_explanation_describe_node(found, NULL, up);
  g_assert_cmpstr(scene->caption, ==, "At this node: (−22 + 0 − 16) / 3 = −12.7");
  g_assert_cmpint(count_shapes(found, "replies", -1), ==, 3);
}

void add_expectimax_tests(void) {
  g_test_add_func("/expectimax/against-brute-force", test_against_brute_force);
  g_test_add_func("/expectimax/chance-node-shows-its-mean", test_chance_node_shows_its_mean);
}
