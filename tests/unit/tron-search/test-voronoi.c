#include "boards.h"

static void test_worked_board(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: tron\n"
                                             "player 1: voronoi\n"
                                             "board:\n"
                                             ". . 1 . . . . . 2\n");
  g_autoptr(PlyExplanation) explanation = explain_checked(match, 0);
  /* Going right gives up the two cells behind, and the middle of the other five is a tie. */
  g_assert_cmpfloat(ply_test_score(&explanation->decision, PLY_RIGHT), ==, 2 - 2);
  g_assert_cmpfloat(ply_test_score(&explanation->decision, PLY_LEFT), ==, 2 - 5);
  g_assert_cmpuint(explanation->decision.nodes, ==, 5 + 7);
  g_assert_cmpstr(
      ply_explanation_reason(explanation), ==,
      "That way it is first to 2 cells and beaten to 2: a score of 0, against -3 going left.");
  g_assert_cmpint(count_shapes(explanation, "territories", ply_role_player(0)), ==, 2);
  g_assert_cmpint(count_shapes(explanation, "territories", ply_role_player(1)), ==, 2);
  g_assert_cmpint(count_shapes(explanation, "front", -1), ==, 1);
}

static void test_tie(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: tron\n"
                                             "player 1: voronoi\n"
                                             "board:\n"
                                             ". . # # .\n"
                                             "> 1 # # 2\n"
                                             ". . # # #\n");
  g_autoptr(PlyExplanation) explanation = explain_checked(match, 0);
  g_assert_cmpstr(
      ply_explanation_reason(explanation), ==,
      "A tie: a score of 1 going up or down. The left turn comes before the right turn.");
}

/* Whole games, so that there are trails and dead players. */
static void test_against_distances(void) {
  PlyRng rng = {4};
  for (int round = 0; round < 40; round++) {
    int n_players = 1 + round % 4;
    g_autoptr(PlyMatch) match = random_match(&rng, 2 + ply_rng_below(&rng, 8),
                                             2 + ply_rng_below(&rng, 8), n_players, round % 25);
    int seat = ply_rng_below(&rng, n_players);
    ply_test_seat(match, seat, "voronoi");
    for (; ply_state_is_playing(match->state, seat); ply_test_play(match, 1)) {
      g_autoptr(PlyExplanation) explanation = explain_checked(match, seat);
      for (int i = 0; i < explanation->decision.n_options; i++) {
        const PlyOption *option = &explanation->decision.options[i];
        PlyVoronoiCounts counts =
            plain_counts(ply_grid_of(match->state), seat, PLY_MOVE_BIT(option->move));
        g_assert_cmpfloat(option->score, ==, option->fatal ? 0 : counts.mine - counts.theirs);
      }
    }
  }
}

void add_voronoi_tests(void) {
  g_test_add_func("/voronoi/worked-board", test_worked_board);
  g_test_add_func("/voronoi/tie", test_tie);
  g_test_add_func("/voronoi/against-distances", test_against_distances);
}
