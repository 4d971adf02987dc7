#include "boards.h"

#include <math.h>

static PlyExplanation *search(PlyMatch *match, int seat, int depth, gboolean prunes) {
  return explain_as(match, seat, "minimax depth=%d prune=%s", depth, prunes ? "on" : "off");
}

/* The line marked as best ends on a board that has the score promised. */
static void check_line(const PlyExplanation *explanation, int depth) {
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  const PlyState *root = explanation->match->state;
  guint32 end = ply_tree_size(tree) - 1;
  while (!(ply_tree_node(tree, end)->flags & PLY_NODE_BEST))
    end--;
  g_autoptr(PlyState) future = ply_tree_future(tree, end, root);
  if (!ply_state_is_playing(future, explanation->seat))
    return;
  g_assert_cmpuint(future->tick, ==, root->tick + depth);
  PlyVoronoiCounts counts = plain_counts(ply_grid_of(future), explanation->seat, PLY_DIRECTIONS);
  g_assert_cmpfloat(ply_test_score(&explanation->decision, explanation->decision.turn.move), ==,
                    ply_voronoi_score(counts));
}

static void test_against_brute_force(void) {
  static const int depths[] = {5, 3, 2, 1};
  PlyRng rng = {5};
  for (int round = 0; round < 80; round++) {
    int n_players = 1 + round % 4, seat = ply_rng_below(&rng, n_players);
    int depth = 1 + ply_rng_below(&rng, depths[n_players - 1] + (round == 3));
    g_autoptr(PlyMatch) match = random_match(&rng, 3 + ply_rng_below(&rng, 4),
                                             3 + ply_rng_below(&rng, 4), n_players, round % 25);
    ply_test_play(match, round % 3);
    if (!ply_state_is_playing(match->state, seat))
      continue;
    g_autoptr(PlyExplanation) on = search(match, seat, depth, TRUE);
    g_autoptr(PlyExplanation) off = search(match, seat, depth, FALSE);
    for (int i = 0; i < on->decision.n_options; i++) {
      const PlyOption *option = &on->decision.options[i];
      int truth = option->fatal ? 0 : plain_minimax(match->state, seat, option->move, depth);
      g_assert_cmpfloat(option->score, ==, truth);
      g_assert_cmpfloat(off->decision.options[i].score, ==, truth);
    }
    g_assert_cmpint(on->decision.turn.move, ==, off->decision.turn.move);
    g_assert_cmpuint(on->decision.nodes, <=, off->decision.nodes);
    check_bounds(ply_trace_get_tree(on->trace), ply_trace_get_tree(off->trace));
    check_line(on, depth);
  }
}

static void test_pruning_saves_nodes(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: tron\n"
                                             "board:\n"
                                             ". . . . . . . . .\n"
                                             ". . . . . . . . .\n"
                                             ". > 1 . . . . . .\n"
                                             ". . . . . . 2 < .\n"
                                             ". . . . . . . . .\n"
                                             ". . . . . . . . .\n");
  g_autoptr(PlyExplanation) on = search(match, 0, 2, TRUE);
  g_autoptr(PlyExplanation) off = search(match, 0, 2, FALSE);
  const PlyTree *pruned = ply_trace_get_tree(on->trace), *full = ply_trace_get_tree(off->trace);
  g_assert_cmpuint(off->decision.nodes, ==, 3 + 9 + 27 + 81);
  g_assert_cmpuint(on->decision.nodes, <, off->decision.nodes);
  g_assert_cmpint(ply_test_count_flagged(full, PLY_NODE_PRUNED | PLY_NODE_UPPER | PLY_NODE_LOWER),
                  ==, 0);
  g_assert_cmpuint(ply_tree_size(pruned), ==,
                   1 + on->decision.nodes + ply_test_count_flagged(pruned, PLY_NODE_PRUNED));
  g_assert_cmpint(ply_test_count_flagged(pruned, PLY_NODE_BEST), ==, 4);
  g_assert_cmpint(count_shapes(on, "line", -1), ==, 2);
  g_assert_cmpint(count_shapes(on, "trial", -1), ==, 0);
}

static void test_sure_win(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: tron\n"
                                             "board:\n"
                                             ". . . 1 . # 2 . .\n");
  g_autoptr(PlyExplanation) explanation = search(match, 0, 4, TRUE);
  g_assert_cmpfloat(ply_test_score(&explanation->decision, PLY_LEFT), ==, 9 + 1);
  g_assert_cmpfloat(ply_test_score(&explanation->decision, PLY_RIGHT), ==, -(9 + 2));
  g_assert_cmpstr(ply_explanation_reason(explanation), ==, "It is sure to win that way.");
}

static void test_cancelled(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: tron\nplayer 1: minimax depth=12 prune=off\n");
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  g_auto(PlyDecision) decision = {0};
  g_cancellable_cancel(cancellable);
  g_assert_false(ply_match_decide(match, 0, NULL, NULL, cancellable, &decision, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

void add_minimax_tests(void) {
  g_test_add_func("/minimax/against-brute-force", test_against_brute_force);
  g_test_add_func("/minimax/pruning-saves-nodes", test_pruning_saves_nodes);
  g_test_add_func("/minimax/sure-win", test_sure_win);
  g_test_add_func("/minimax/cancelled", test_cancelled);
}
