#include "boards.h"

#define SURE 5000

static void seat_agent(PlyMatch *match, int seat, const char *agent, const char *budget) {
  g_autofree char *player = g_strdup_printf("%s budget=%s", agent, budget);
  ply_test_seat(match, seat, player);
}

static void test_longest_trail(gconstpointer agent) {
  PlyRng rng = {10};
  for (int round = 0; round < 150; round++) {
    g_autoptr(PlyMatch) match =
        random_match(&rng, 2 + round % 5, 2 + round % 4, 1, 10 + round % 25);
    PlyGrid *grid = (PlyGrid *)match->state;
    int longest = plain_longest(grid, grid->bodies[0].head), played = 0;
    ply_test_seat(match, 0, agent);
    g_autoptr(PlyExplanation) explanation = explain_checked(match, 0);
    const PlyDecision *decision = &explanation->decision;
    if (ply_moves_count(ply_decision_safe(decision)) > 1)
      g_assert_cmpfloat(ply_test_score(decision, decision->turn.move), ==, longest);
    for (; !ply_state_is_over(match->state); ply_test_play(match, 1))
      played += ply_state_safe_moves(match->state, 0) != 0;
    g_assert_cmpint(played, ==, longest);
  }
}

static int sign(int number) {
  return (number > 0) - (number < 0);
}

/* With every line played to its end: a win or a loss that it claims is one, and with enough budget
 * it never chooses a worse result than it could have. */
static void test_against_perfect_play(gconstpointer agent) {
  PlyRng rng = {11};
  int n_claims = 0;
  for (int round = 0; round < 120; round++) {
    int seat = round % 2;
    g_autoptr(PlyMatch) match = random_match(&rng, 3 + round % 3, 3, 2, 10 + round % 15);
    ply_test_seat(match, seat, agent);
    g_autoptr(PlyExplanation) explanation = explain_checked(match, seat);
    const PlyDecision *decision = &explanation->decision;
    int best = -1, chosen = -1;
    for (int i = 0; i < decision->n_options; i++) {
      const PlyOption *option = &decision->options[i];
      if (option->fatal)
        continue;
      int truth = sign(plain_minimax(match->state, seat, option->move, 15));
      if (ABS(option->score) > SURE && ++n_claims)
        g_assert_cmpint(sign((int)option->score), ==, truth);
      best = MAX(best, truth);
      chosen = option->move == decision->turn.move ? truth : chosen;
    }
    g_assert_cmpint(chosen, ==, best);
  }
  g_assert_cmpint(n_claims, >, 20);
}

/* Its line is made of safe moves, and no option's score in the tree is a mere bound. */
static void check_tree(const PlyExplanation *explanation) {
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  for (guint32 i = 1; tree != NULL && i < ply_tree_size(tree); i++) {
    const PlyNode *node = ply_tree_node(tree, i);
    if (node->flags & PLY_NODE_FATAL)
      continue;
    const PlyGrid *grid = ply_grid_of(explanation->match->state);
    g_assert_true(ply_grid_is_free(grid, ply_grid_index(grid, node->x, node->y)));
    if (node->parent == 0)
      g_assert_cmpfloat(node->score, ==, (float)ply_test_score(&explanation->decision, node->move));
    if (!(node->flags & PLY_NODE_BEST))
      continue;
    g_assert_cmpfloat(node->score, ==, ply_tree_node(tree, 0)->score);
    g_autoptr(PlyState) future = ply_tree_future(tree, i, explanation->match->state);
    if (future->players[node->seat].outcome == PLY_RUNNING)
      g_assert_cmpint(ply_grid_of(future)->bodies[node->seat].head, ==,
                      ply_grid_index(grid, node->x, node->y));
  }
}

static void test_whole_games_traced(gconstpointer agent) {
  static const char *const budgets[] = {"1", "300", "2000"};
  PlyRng rng = {12};
  for (int round = 0; round < 24; round++) {
    int n_players = 1 + round % 4, seat = ply_rng_below(&rng, n_players);
    int width = round >= 20 ? 66 : 2 + ply_rng_below(&rng, 8);
    g_autoptr(PlyMatch) match =
        random_match(&rng, width, round >= 20 ? 2 : 7, n_players, round % 15);
    seat_agent(match, seat, agent, budgets[round % 3]);
    for (; ply_state_is_playing(match->state, seat); ply_test_play(match, 1)) {
      g_autoptr(PlyExplanation) explanation = explain_checked(match, seat);
      check_tree(explanation);
      if (round % 3 == 2)
        g_assert_cmpuint(explanation->decision.nodes, <=, 2000);
    }
  }
}

static void test_shows_chambers(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: tron\n"
                                             "player 1: expert\n"
                                             "board:\n"
                                             ". . # # . # . # .\n"
                                             ". . . 1 . . . . .\n"
                                             ". . # # . # . # .\n");
  g_autoptr(PlyExplanation) explanation = explain_checked(match, 0);
  g_assert_cmpstr(ply_explanation_reason(explanation), ==,
                  "Nobody can get in its way: it found a trail of 7 cells, against 6 going right.");
  g_assert_cmpint(explanation->decision.turn.move, ==, PLY_LEFT);
  g_assert_cmpint(count_shapes(explanation, "cuts", -1), ==, 2 + 5);
  g_assert_cmpint(count_shapes(explanation, "line", -1), ==, 1);
}

static void test_tie_hugs_the_wall(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: tron\n"
                                             "player 1: expert\n"
                                             "heading 1: down\n"
                                             "board:\n"
                                             ". 1 .\n"
                                             ". . .\n"
                                             ". . .\n");
  g_autoptr(PlyExplanation) explanation = explain_checked(match, 0);
  g_assert_cmpint(explanation->decision.turn.move, ==, PLY_RIGHT);
  g_assert_cmpstr(ply_explanation_reason(explanation), ==,
                  "A tie: it found a trail of 7 cells going right, down or left. "
                  "It takes the first that keeps closest to the walls.");
}

static void test_effort_replays(gconstpointer agent) {
  PlyRng rng = {13};
  for (int round = 0; round < 12; round++) {
    int side = round < 4 ? 4 : 20;
    g_autoptr(PlyMatch) match = random_match(&rng, side, side, 1 + round % 4, 10);
    seat_agent(match, 0, agent, "3ms");
    g_auto(PlyDecision) first = ply_test_decide(match, 0);
    g_autoptr(PlyExplanation) again = ply_explanation_new(match, 0, &first.turn, NULL, NULL);
    assert_same_decision(&first, &again->decision);
    g_assert_cmpuint(again->decision.turn.effort, ==, first.turn.effort);
  }
}

static void test_largest_board(gconstpointer agent) {
  PlyRng rng = {14};
  for (int n_players = 1; n_players <= 2; n_players++) {
    g_autoptr(PlyMatch) match = random_match(&rng, 256, 256, n_players, 5);
    seat_agent(match, 0, agent, "2000");
    g_autoptr(PlyExplanation) explanation = explain_checked(match, 0);
    g_assert_false(ply_tron_is_fatal(match->state, 0, explanation->decision.turn.move));
    g_assert_cmpuint(explanation->decision.nodes, <, 100);
  }
}

static gpointer decide_in_thread(gpointer match) {
  PlyDecision decision = ply_test_decide(match, 0);
  return g_memdup2(&decision, sizeof decision);
}

static void test_threads_agree(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: tron\nsize: 15x15\nplayer 1: expert\n");
  g_autoptr(PlyMatch) copy = ply_match_copy(match);
  GThread *thread = g_thread_new("expert", decide_in_thread, copy);
  g_autofree PlyDecision *here = decide_in_thread(match);
  g_autofree PlyDecision *there = g_thread_join(thread);
  assert_same_decision(here, there);
  g_assert_cmpuint(here->nodes, ==, 20000);
}

static void test_cancelled(gconstpointer agent) {
  PlyRng rng = {15};
  for (int n_players = 1; n_players <= 2; n_players++) {
    g_autoptr(PlyMatch) match = random_match(&rng, 20, 20, n_players, 0);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    seat_agent(match, 0, agent, "60000ms");
    g_cancellable_cancel(cancellable);
    g_assert_null(ply_explanation_new(match, 0, NULL, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  }
}

static void test_beats_minimax(gconstpointer agent) {
  int lead = 0;
  for (int game = 0; game < 20; game++) {
    g_autofree char *text = g_strdup_printf("game: tron\nsize: 11x11\nseed: %d\n", game / 2);
    g_autoptr(PlyMatch) match = ply_test_match(text);
    seat_agent(match, game % 2, agent, "1500");
    ply_test_seat(match, 1 - game % 2, "minimax");
    ply_test_play(match, G_MAXUINT);
    PlyOutcome outcome = match->state->players[game % 2].outcome;
    lead += (outcome == PLY_WON) - (outcome == PLY_LOST);
  }
  g_assert_cmpint(lead, >=, 8);
}

static void add_for_both(const char *name, GTestDataFunc test) {
  static const char *const agents[] = {"expert", "master"};
  for (gsize i = 0; i < G_N_ELEMENTS(agents); i++) {
    g_autofree char *path = g_strdup_printf("/%s/%s", agents[i], name);
    g_test_add_data_func(path, agents[i], test);
  }
}

void add_expert_tests(void) {
  add_for_both("longest-trail", test_longest_trail);
  add_for_both("against-perfect-play", test_against_perfect_play);
  add_for_both("whole-games-traced", test_whole_games_traced);
  g_test_add_func("/expert/shows-chambers", test_shows_chambers);
  g_test_add_func("/expert/tie-hugs-the-wall", test_tie_hugs_the_wall);
  add_for_both("effort-replays", test_effort_replays);
  add_for_both("largest-board", test_largest_board);
  g_test_add_func("/expert/threads-agree", test_threads_agree);
  add_for_both("cancelled", test_cancelled);
  add_for_both("beats-minimax", test_beats_minimax);
}
