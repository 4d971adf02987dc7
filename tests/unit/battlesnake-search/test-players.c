/* How the agents play, on boards that can be worked by hand. */
#include "boards.h"

static const char *const players[] = {"flood-fill",          "voronoi",
                                      "alpha-beta",          "expectimax",
                                      "mcts iterations=200", "expert budget=300"};

static PlyMatch *open_board(const char *lines, const char *player) {
  g_autofree char *text = g_strconcat("game: battlesnake\n", lines, NULL);
  PlyMatch *match = ply_test_match(text);
  ply_test_seat(match, 0, player);
  return match;
}

static void assert_reason(const char *lines, PlyMove move, int score, const char *reason) {
  g_autoptr(PlyMatch) match = open_board(lines, "flood-fill");
  g_autoptr(PlyExplanation) explanation = ply_test_explain(match, 0);
  g_assert_cmpint(explanation->decision.turn.move, ==, move);
  g_assert_cmpfloat(ply_test_score(&explanation->decision, move), ==, score);
  ply_test_assert_matches(ply_trace_get_reason(explanation->trace), reason);
}

static void test_flood_fill_reasons(void) {
  assert_reason("board:\n. . . . .\n> > 1 . *\n. . . . .\nhealth 1: 50\n", PLY_RIGHT, 648,
                "*food with 48 health, against 46 going up.");
  assert_reason("board:\n. . . . .\n> > 1 . *\n. . . . .\nhealth 1: 3\n", PLY_RIGHT, 601,
                "*6 cells, against 3 going up.");
  assert_reason("board:\n. . . . . . .\n> > 1 * 2 < <\n. . . . . . .\n", PLY_UP, 697,
                "A tie: a score of 697 going up or down.*");
  assert_reason("board:\n> > 1 * 2 < <\n. . . . . . .\n. . . . . . .\n", PLY_DOWN, 697,
                "Going right, it could meet a head that is not shorter.");
  assert_reason("board:\n. . . . . . .\n> > 2 * 3 < <\n^ . . 1 v < ^\n. . > ^ > > ^\n", PLY_LEFT,
                395, "*more heads could meet it going up.");
  assert_reason("board:\n> > 1 .\n. . . .\n. . . .\nhazards:\n. . . 1\n. . . .\n. . . .\n",
                PLY_DOWN, 600, "*Going right, it would lose 14 health to a hazard.");
}

/* The only food is four steps off, and the snake has just the health to get there. */
static void test_none_starves(void) {
  for (guint i = 0; i < G_N_ELEMENTS(players); i++) {
    g_autoptr(PlyMatch) match = open_board("board:\n"
                                           ". . . . .\n"
                                           "1 < < . .\n"
                                           ". . . . .\n"
                                           ". . . . .\n"
                                           ". * . . .\n"
                                           "health 1: 4\n",
                                           players[i]);
    ply_test_play(match, 6);
    if (!ply_state_is_playing(match->state, 0))
      g_test_fail_printf("%s starved", players[i]);
  }
}

/* Only expectimax takes the bait, since it expects its rival to move at random. */
static void test_longer_head_is_shunned(void) {
  for (guint i = 0; i < G_N_ELEMENTS(players); i++) {
    g_autoptr(PlyMatch) match = open_board("board:\n"
                                           ". . . . . . . .\n"
                                           ". . . . . . . .\n"
                                           "> > 1 * 2 < < <\n"
                                           ". . . . . . . .\n"
                                           ". . . . . . . .\n",
                                           players[i]);
    g_auto(PlyDecision) decision = ply_test_decide(match, 0);
    g_assert_cmpint(decision.turn.move == PLY_RIGHT, ==, g_str_equal(players[i], "expectimax"));
  }
}

/* Two ticks of three snakes, with four moves each at most. */
static void test_searches_leave_far_rivals(void) {
  g_autoptr(PlyMatch) match = open_board("size: 25x25\nplayers: 8\n", "expectimax");
  g_auto(PlyDecision) decision = ply_test_decide(match, 0);
  g_assert_cmpint(match->state->n_players, ==, 8);
  g_assert_cmpuint(decision.nodes, <, 4 + 16 + 64 + 256 + 1024 + 4096);
}

void add_player_tests(void) {
  g_test_add_func("/players/flood-fill-gives-true-reasons", test_flood_fill_reasons);
  g_test_add_func("/players/none-starves", test_none_starves);
  g_test_add_func("/players/longer-head-is-shunned", test_longer_head_is_shunned);
  g_test_add_func("/players/searches-leave-far-rivals", test_searches_leave_far_rivals);
}
