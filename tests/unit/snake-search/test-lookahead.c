#include "unit/snake-search/plain-lookahead.h"
#include "unit/snake-search/suites.h"
#include "unit/snake/boards.h"

#define TRAP                                                                                       \
  "game: snake\n"                                                                                  \
  "board:\n"                                                                                       \
  ". . . . . .\n"                                                                                  \
  ". > v . . .\n"                                                                                  \
  ". . > v . .\n"                                                                                  \
  "> 1 * v . .\n"                                                                                  \
  "^ . . v . .\n"                                                                                  \
  "^ < < < . .\n"

#define POCKET                                                                                     \
  "game: snake\n"                                                                                  \
  "board:\n"                                                                                       \
  ". . . . . . .\n"                                                                                \
  ". . . # # # .\n"                                                                                \
  "> > 1 . * . #\n"                                                                                \
  ". . . # # # .\n"                                                                                \
  ". . . . . . .\n"

#define OPEN "game: snake\nsize: 10x10\n"

static void seat_randomly(PlyMatch *match, PlainSettings *settings, int max_depth, guint64 seed) {
  PlyRng rng = {~seed};
  settings->depth = 1 + ply_rng_below(&rng, max_depth);
  settings->keeps_dead_ends = ply_rng_below(&rng, 3) == 0;
  settings->weighs_freedom = ply_rng_below(&rng, 3) == 0;
  g_autofree char *player =
      g_strdup_printf("lookahead depth=%d dead-ends=%s freedom=%s threads=%d", settings->depth,
                      settings->keeps_dead_ends ? "keep" : "drop",
                      settings->weighs_freedom ? "on" : "off", 1 + ply_rng_below(&rng, 2));
  ply_test_seat(match, 0, player);
}

static void test_equals_brute_force(void) {
  for (guint64 seed = 0; seed < 1000; seed++) {
    g_autoptr(PlyMatch) match = snake_random_match(seed, 7);
    PlainSettings settings;
    seat_randomly(match, &settings, 11, seed);
    PlyDecision decision = ply_test_decide(match, 0);
    PlainAnswer answer = plain_lookahead(ply_grid_of(match->state), settings);
    g_assert_cmpuint(decision.nodes, ==, answer.nodes);
    for (int i = 0; i < decision.n_options; i++)
      g_assert_cmpfloat(decision.options[i].score, ==, answer.scores[decision.options[i].move]);
  }
}

/* The tree holds every node, its flags are what playing its paths gives, and its scores are the
 * table's. */
static void assert_true_tree(const PlyExplanation *explanation) {
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  const PlyState *root = explanation->match->state;
  g_assert_cmpuint(ply_tree_size(tree), ==, 1 + explanation->decision.nodes);
  for (guint32 index = 1; index < MIN(ply_tree_size(tree), 60); index++) {
    const PlyNode *node = ply_tree_node(tree, index);
    g_autoptr(PlyState) future = ply_tree_future(tree, index, root);
    g_assert_cmpint(!(node->flags & PLY_NODE_FATAL), ==, future->players[0].outcome != PLY_LOST);
    g_assert_cmpint(!(node->flags & PLY_NODE_PRIZE), ==,
                    !(future->players[0].events & PLY_EVENT_APPLE));
    g_assert_cmpfloat(node->score, <=, ply_tree_node(tree, node->parent)->score);
    if (node->flags & PLY_NODE_BEST)
      g_assert_cmpfloat(node->score, ==, ply_tree_node(tree, 0)->score);
    if (node->parent == 0)
      g_assert_cmpfloat(node->score, ==, (float)ply_test_score(&explanation->decision, node->move));
  }
}

static void test_traced_equals_untraced(void) {
  for (guint64 seed = 0; seed < 400; seed++) {
    g_autoptr(PlyMatch) match = snake_random_match(seed, 6);
    PlainSettings settings;
    seat_randomly(match, &settings, 8, seed);
    PlyDecision decision = ply_test_decide(match, 0);
    g_autoptr(PlyExplanation) explanation = ply_test_explain(match, 0);
    ply_test_assert_same_decision(&decision, &explanation->decision);
    assert_true_tree(explanation);
    g_assert_false(ply_trace_is_cut_short(explanation->trace));
  }
}

static void test_past_the_caps(void) {
  g_autoptr(PlyMatch) match = ply_test_match(OPEN "player 1: lookahead depth=16\n");
  PlyDecision decision = ply_test_decide(match, 0);
  g_autoptr(PlyExplanation) explanation = ply_test_explain(match, 0);
  ply_test_assert_same_decision(&decision, &explanation->decision);
  g_assert_true(ply_trace_is_cut_short(explanation->trace));
  g_assert_cmpuint(ply_tree_size(ply_trace_get_tree(explanation->trace)), <, decision.nodes);
  g_assert_cmpuint(ply_trace_count_steps(explanation->trace), <, PLY_MAX_TRACE_STEPS);
  ply_test_seat(match, 0, "lookahead depth=16 threads=5");
  PlyDecision shared = ply_test_decide(match, 0);
  ply_test_assert_same_decision(&decision, &shared);
}

static void test_trap(void) {
  g_autoptr(PlyMatch) match = ply_test_match(TRAP);
  g_autoptr(PlyExplanation) explanation = ply_test_explain(match, 0);
  g_assert_cmpfloat(ply_test_score(&explanation->decision, PLY_DOWN), ==, 100.0 / 3);
  g_assert_cmpfloat(ply_test_score(&explanation->decision, PLY_UP), ==, 20);
  g_assert_cmpfloat(ply_test_score(&explanation->decision, PLY_RIGHT), ==, 0);
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  g_assert_cmpstr(ply_tree_note(tree, 1), ==, "eats, but every path is dead by tick 4");
  g_assert_cmpint(ply_tree_node(tree, 1)->flags, ==,
                  PLY_NODE_PRIZE | PLY_NODE_DEAD_END | PLY_NODE_PLACED);
  g_assert_cmpfloat(ply_tree_node(tree, 1)->own, ==, 100);
}

static void test_sentences(void) {
  snake_assert_says(TRAP, "*apple in 3 ticks*right eats at once, but is dead within 4 ticks.");
  snake_assert_says(TRAP "tick: 90\n", "*in 3 ticks and survives for 8 at least.*within 4 ticks.");
  snake_assert_says(TRAP "player 1: lookahead dead-ends=keep\n",
                    "*in 1 tick, on a path that is dead within 4.*down takes 3 ticks.");
  snake_assert_says("game: snake\nplayer 1: lookahead depth=2 ties=first\nboard:\n"
                    ". . . . . .\n"
                    "> 1 . . . *\n"
                    ". . . . . .\n",
                    "*no way to eat*within 2 ticks*tie*up or down*first option*");
  snake_assert_says("game: snake\nboard:\n"
                    "> v\n"
                    "* 1\n",
                    "*no choice*");
}

/* Whoever eats in the pocket is dead two ticks later. The snake can reach the apple on any even
 * tick from the sixth, so at every depth it plans the meal whose end it cannot see. */
static void test_horizon_effect(void) {
  for (int depth = 6; depth <= 11; depth++) {
    int meal = depth - depth % 2;
    g_autofree char *scenario = g_strdup_printf(POCKET "player 1: lookahead depth=%d\n", depth);
    g_autoptr(PlyMatch) match = ply_test_match(scenario);
    PlyDecision decision = ply_test_decide(match, 0);
    g_assert_cmpfloat(ply_test_score(&decision, PLY_RIGHT), ==, 0);
    g_assert_cmpfloat(ply_test_score(&decision, PLY_UP), ==, 100.0 / meal);
    g_autofree char *sentence =
        g_strdup_printf("It plans to eat in %d ticks*dead within %d, *past its horizon of %d.*",
                        meal, meal + 2, depth);
    snake_assert_says(scenario, sentence);
  }
  snake_assert_says(POCKET "player 1: lookahead depth=3\n", "*in 2 ticks*within 4*horizon of 3.*");
  snake_assert_says(OPEN "player 1: lookahead depth=1\n", "*in 1 tick, and looks no further.*");
}

static int depth_after(PlyMatch *match, const char *player, int remembered) {
  ply_test_seat(match, 0, player);
  match->memory[0].slots[0] = remembered;
  return ply_test_decide(match, 0).turn.memory.slots[0];
}

static void test_automatic_depth(void) {
  g_autoptr(PlyMatch) match = ply_test_match(TRAP);
  int nodes = (int)plain_lookahead(ply_grid_of(match->state), (PlainSettings){6}).nodes;
  const int cases[][2] = {{nodes - 1, 5}, {nodes, 6}, {5 * nodes, 6}, {5 * nodes + 1, 7}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *player = g_strdup_printf("lookahead depth=auto budget=%d", cases[i][0]);
    g_assert_cmpint(depth_after(match, player, 6), ==, cases[i][1]);
  }
  g_assert_cmpint(depth_after(match, "lookahead depth=auto budget=1", 1), ==, 1);
  g_assert_cmpint(depth_after(match, "lookahead depth=auto", 0), ==, 9);
  g_assert_cmpint(depth_after(match, "lookahead depth=auto", G_MININT32), ==, 9);
  g_assert_cmpint(depth_after(match, "lookahead depth=auto", G_MAXINT32), ==, 9);
}

static void test_recorded_effort(void) {
  g_autoptr(PlyMatch) match = ply_test_match(TRAP "player 1: lookahead depth=auto budget=50ms\n");
  g_assert_cmpuint(ply_test_decide(match, 0).turn.effort, >, 0);
  const int cases[][2] = {{10, 7}, {1000, 8}, {1000000, 9}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    PlyTurn recorded = {.move = PLY_DOWN, .effort = cases[i][0]};
    g_autoptr(PlyExplanation) again = ply_explanation_new(match, 0, &recorded, NULL, NULL);
    g_assert_cmpuint(again->decision.turn.effort, ==, recorded.effort);
    g_assert_cmpint(again->decision.turn.memory.slots[0], ==, cases[i][1]);
  }
}

static void test_limit(void) {
  g_autoptr(PlyMatch) match = ply_test_match(OPEN "player 1: lookahead depth=40\n");
  g_autoptr(GError) error = NULL;
  g_assert_false(ply_test_step(match, NULL, &error));
  g_assert_error(error, PLY_ERROR, PLY_ERROR_LIMIT);
  g_assert_cmpint(depth_after(match, "lookahead depth=auto", 40), ==, 9);
}

static void test_cancel(void) {
  g_autoptr(PlyMatch) match = ply_test_match(OPEN "player 1: lookahead depth=40 threads=2\n");
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  g_cancellable_cancel(cancellable);
  g_assert_false(ply_test_step(match, cancellable, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void test_win_rate(void) {
  int won = 0;
  for (guint64 seed = 1; seed <= 1000; seed++) {
    g_autoptr(PlyMatch) match = snake_standard_match(5, 5, "", "lookahead", seed);
    ply_test_play(match, PLY_MAX_TICKS);
    won += match->state->players[0].outcome == PLY_WON;
  }
  g_assert_cmpint(won, >=, 850);
  g_assert_cmpint(won, <=, 920);
}

void add_lookahead_tests(void) {
  g_test_add_func("/lookahead/equals-brute-force", test_equals_brute_force);
  g_test_add_func("/lookahead/traced-equals-untraced", test_traced_equals_untraced);
  g_test_add_func("/lookahead/past-the-caps", test_past_the_caps);
  g_test_add_func("/lookahead/trap", test_trap);
  g_test_add_func("/lookahead/sentences", test_sentences);
  g_test_add_func("/lookahead/horizon-effect", test_horizon_effect);
  g_test_add_func("/lookahead/automatic-depth", test_automatic_depth);
  g_test_add_func("/lookahead/recorded-effort", test_recorded_effort);
  g_test_add_func("/lookahead/limit", test_limit);
  g_test_add_func("/lookahead/cancel", test_cancel);
  g_test_add_func("/lookahead/win-rate", test_win_rate);
}
