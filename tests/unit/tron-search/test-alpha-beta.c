#include "boards.h"

#include <math.h>

static const char *const orders[] = {"given", "best-first", "worst-first"};

static void test_table_of_nodes(void) {
  static const struct {
    const char *player;
    guint nodes[4];
  } rows[] = {
      {"minimax prune=off", {12, 120, 1092, 7824}},
      {"minimax prune=on", {12, 84, 499, 1673}},
      {"alpha-beta", {8, 36, 196, 491}},
  };
  g_autoptr(PlyMatch) match = ply_test_match(SLIDE_BOARD);
  for (gsize row = 0; row < G_N_ELEMENTS(rows); row++)
    for (int depth = 1; depth <= 4; depth++) {
      g_autoptr(PlyExplanation) found =
          explain_as(match, 0, "%s depth=%d", rows[row].player, depth);
      g_assert_cmpuint(found->decision.nodes, ==, rows[row].nodes[depth - 1]);
    }
}

static void append_node(GString *text, const PlyTree *tree, guint32 index) {
  const PlyNode *node = ply_tree_node(tree, index);
  if (node->flags & PLY_NODE_PRUNED) {
    g_string_append(text, " x");
    return;
  }
  g_string_append_printf(text, " %s%g", node->flags & PLY_NODE_UPPER ? "<=" : "", node->score);
  float alpha = ply_tree_value(tree, index, ply_tree_find_column(tree, "alpha"));
  float beta = ply_tree_value(tree, index, ply_tree_find_column(tree, "beta"));
  if (!isnan(alpha))
    g_string_append_printf(text, "[%g,%g]", alpha, beta);
}

static void test_nine_leaves(void) {
  g_autoptr(PlyMatch) match = ply_test_match(SLIDE_BOARD);
  g_autoptr(PlyExplanation) found = explain_as(match, 0, "alpha-beta depth=1");
  const PlyTree *tree = ply_trace_get_tree(found->trace);
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint32 node = 0; node < ply_tree_size(tree); node++)
    append_node(text, tree, node);
  g_assert_cmpstr(text->str, ==,
                  " 0[0,inf] 0[-inf,0] 0 22 6 <=-22[0,-22] -22 x x <=-6[0,-6] -6 x x");
  g_autofree char *up =
      ply_option_score_text(&found->decision, ply_decision_option(&found->decision, PLY_UP));
  g_assert_cmpstr(up, ==, "≤ -22");
  g_assert_cmpstr(ply_explanation_reason(found), ==,
                  "Looking 1 tick ahead, it scores 0 at worst, against -6 at most going down.");
}

/* Going up is really worth −12, but its search stops as soon as it cannot beat 0. */
static void test_bound_is_no_tie(void) {
  g_autoptr(PlyMatch) match = ply_test_match(SLIDE_BOARD);
  g_autoptr(PlyExplanation) found = explain_as(match, 0, "alpha-beta depth=3");
  g_assert_cmpint(plain_minimax(match->state, 0, PLY_UP, 3), ==, -12);
  g_assert_cmpfloat(ply_test_score(&found->decision, PLY_UP), ==, 0);
  g_assert_cmpfloat(ply_test_score(&found->decision, PLY_RIGHT), ==, 0);
  g_assert_cmpuint(ply_decision_ties(&found->decision), ==, PLY_MOVE_BIT(PLY_RIGHT));
}

/* Knuth and Moore: with b moves everywhere, the best order reaches b^⌈m/2⌉ + b^⌊m/2⌋ − 1 of the
 * nodes that lie m moves deep. */
static void test_best_order_is_minimal(void) {
  g_autoptr(PlyMatch) match = ply_test_match(SLIDE_BOARD);
  g_autoptr(PlyExplanation) best = explain_as(match, 0, "alpha-beta depth=3 order=best-first");
  g_assert_cmpuint(best->decision.nodes, ==, 3 + 5 + 11 + 17 + 35 + 53);
  g_autoptr(PlyExplanation) worst = explain_as(match, 0, "alpha-beta depth=1 order=worst-first");
  g_assert_cmpuint(worst->decision.nodes, ==, 3 + 9);
}

static void check_scores(const PlyDecision *decision, const PlyState *state, int seat, int depth) {
  const PlyOption *played = ply_decision_option(decision, decision->turn.move);
  g_assert_false(played->is_bound);
  for (const PlyOption *option = decision->options;
       option < decision->options + decision->n_options; option++) {
    if (option->fatal)
      continue;
    int truth = plain_minimax(state, seat, option->move, depth);
    g_assert_false(played->fatal);
    g_assert_cmpfloat(option->score, <=, played->score);
    g_assert_true(option->is_bound ? truth <= option->score : truth == option->score);
  }
}

static void test_against_brute_force(void) {
  static const int depths[] = {5, 3, 2, 1};
  PlyRng rng = {6};
  for (int round = 0; round < 120; round++) {
    int n_players = 1 + round % 4, seat = ply_rng_below(&rng, n_players);
    int depth = 1 + ply_rng_below(&rng, depths[n_players - 1]);
    g_autoptr(PlyMatch) match = random_match(&rng, 3 + ply_rng_below(&rng, 4),
                                             3 + ply_rng_below(&rng, 4), n_players, round % 35);
    ply_test_play(match, round % 5 / 2);
    if (!ply_state_is_playing(match->state, seat))
      continue;
    g_autoptr(PlyExplanation) full = explain_as(match, seat, "minimax depth=%d prune=off", depth);
    g_autoptr(PlyExplanation) found =
        explain_as(match, seat, "alpha-beta depth=%d order=%s", depth, orders[round % 3]);
    check_scores(&found->decision, match->state, seat, depth);
    g_assert_cmpint(found->decision.turn.move, ==, full->decision.turn.move);
    g_assert_cmpuint(found->decision.nodes, <=, full->decision.nodes);
    if (ply_decision_safe(&found->decision) != 0)
      check_bounds(ply_trace_get_tree(found->trace), ply_trace_get_tree(full->trace));
  }
}

void add_alpha_beta_tests(void) {
  g_test_add_func("/alpha-beta/table-of-nodes", test_table_of_nodes);
  g_test_add_func("/alpha-beta/nine-leaves", test_nine_leaves);
  g_test_add_func("/alpha-beta/bound-is-no-tie", test_bound_is_no_tie);
  g_test_add_func("/alpha-beta/best-order-is-minimal", test_best_order_is_minimal);
  g_test_add_func("/alpha-beta/against-brute-force", test_against_brute_force);
}
