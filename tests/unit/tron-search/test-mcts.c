#include "boards.h"
#include "games/common/mcts/playout.h"

#include <math.h>

enum { SELECT = 1, EXPAND, PLAY_OUT, BACK_UP };

/* A student's notes: the counts, kept by hand from the result of each playout. */
typedef struct {
  double exploration;
  int visits[301];
  double wins[301];
  int steps;
} Notes;

static double ucb_of(const Notes *notes, guint32 parent, guint32 node) {
  return notes->wins[node] / notes->visits[node] +
         notes->exploration * sqrt(log(notes->visits[parent]) / notes->visits[node]);
}

static void check_selection(const Notes *notes, const PlyMoment *moment) {
  const PlyTree *tree = ply_trace_get_tree(moment->trace);
  for (guint32 node = moment->node; node != 0; node = ply_tree_node(tree, node)->parent) {
    guint32 parent = ply_tree_node(tree, node)->parent;
    for (guint32 other = 1; other < ply_tree_size(tree); other++) {
      if (ply_tree_node(tree, other)->parent != parent)
        continue;
      g_assert_cmpuint(other, <, moment->n_nodes);
      double ucb = ucb_of(notes, parent, other), lead = ucb_of(notes, parent, node) - ucb;
      g_assert_true(other < node ? lead > 0 : lead >= 0);
      g_assert_cmpfloat_with_epsilon(
          ply_node_value_at(tree, moment, other, ply_tree_find_column(tree, "ucb")), ucb, 1e-5);
    }
  }
}

static double variable_of(const PlyMoment *moment, const char *name) {
  for (guint i = 0; i < moment->variables->len; i++)
    if (g_str_equal(g_array_index(moment->variables, PlyVariable, i).name, name))
      return g_array_index(moment->variables, PlyVariable, i).value;
  return NAN;
}

static gboolean follow(const PlyMoment *moment, gpointer data) {
  const PlyTree *tree = ply_trace_get_tree(moment->trace);
  Notes *notes = data;
  if (moment->level < 0)
    return FALSE;
  g_assert_cmpint(moment->line, ==, SELECT + notes->steps % 4);
  g_assert_cmpint(moment->level, ==, 1 + notes->steps++ / 4);
  if (moment->line == SELECT)
    check_selection(notes, moment);
  double result = variable_of(moment, "result");
  for (guint32 node = moment->node; moment->line == BACK_UP && node != PLY_NO_NODE;
       node = ply_tree_node(tree, node)->parent) {
    notes->visits[node]++;
    notes->wins[node] += ply_tree_node(tree, node)->seat == tree->seat ? result : 1 - result;
  }
  return TRUE;
}

static void test_by_hand(void) {
  for (int round = 0; round < 4; round++) {
    g_autoptr(PlyMatch) match = ply_test_match(round < 2 ? SLIDE_BOARD : "game: tron\nsize: 4x3\n");
    Notes notes = {round % 2 ? 0.5 : 1.414214};
    g_autoptr(PlyExplanation) found = explain_as(match, round % 2, "mcts iterations=300 %s",
                                                 round % 2 ? "exploration=0.5 playout=random" : "");
    const PlyTree *tree = ply_trace_get_tree(found->trace);
    ply_trace_foreach_step(found->trace, follow, &notes);
    g_assert_cmpint(notes.steps, ==, 4 * 300);
    g_assert_cmpuint(found->decision.nodes, ==, ply_tree_size(tree) - 1);
    for (guint32 i = 1; i < ply_tree_size(tree); i++) {
      const PlyNode *node = ply_tree_node(tree, i);
      g_assert_cmpfloat_with_epsilon(node->score, notes.wins[i] / notes.visits[i], 1e-6);
      if (node->parent == 0)
        g_assert_cmpfloat(ply_test_score(&found->decision, node->move), ==, notes.visits[i]);
    }
  }
}

static int outcome_of(const PlyState *state, PlyMove move) {
  return CLAMP(plain_minimax(state, 0, move, 7), -1, 1);
}

/* No game on 12 cells lasts 7 ticks, so brute force knows who wins. */
static void test_converges_on_minimax(void) {
  PlyRng rng = {8};
  for (int round = 0; round < 25; round++) {
    g_autoptr(PlyMatch) match = random_match(&rng, 4, 3, 2, 10);
    ply_test_seat(match, 0, "mcts iterations=3000");
    g_auto(PlyDecision) decision = ply_test_decide(match, 0);
    int played = outcome_of(match->state, decision.turn.move);
    for (int i = 0; i < decision.n_options; i++)
      if (!decision.options[i].fatal)
        g_assert_cmpint(outcome_of(match->state, decision.options[i].move), <=, played);
  }
}

static void count_first_move(const PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS],
                             gpointer counts) {
  ((int *)counts)[moves[0]] += state->tick == 0;
}

static void test_playouts_draw_evenly(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: tron\nboard:\n. # . .\n. 1 . .\n. . . 2\n");
  g_autoptr(PlyState) state = ply_state_copy(match->state);
  PlyGameNode root = ply_game_node_root(&(PlyRequest){match->state});
  for (PlyPlayoutPolicy policy = PLY_PLAYOUT_RANDOM; policy <= PLY_PLAYOUT_SAFE; policy++) {
    int counts[PLY_N_MOVES] = {0}, each = policy == PLY_PLAYOUT_SAFE ? 2000 : 1500;
    PlyPlayout playout = {policy, &(PlyRng){9}, count_first_move, counts};
    for (int i = 0; i < 6000; i++)
      ply_playout_run(&playout, &root, state);
    for (PlyMove move = PLY_RIGHT; move <= PLY_LEFT; move++)
      g_assert_cmpfloat_with_epsilon(counts[move], each, 150);
    g_assert_true(policy == PLY_PLAYOUT_RANDOM || counts[PLY_UP] == 0);
  }
}

static int play_out_pong(const char *lines, double *reward) {
  g_autofree char *text = g_strconcat("game: pong\n", lines, NULL);
  g_autoptr(PlyMatch) match = ply_test_match(text);
  PlyGameNode root = ply_game_node_root(&(PlyRequest){match->state});
  int ticks = ply_playout_run(&(PlyPlayout){PLY_PLAYOUT_SAFE, &(PlyRng){1}}, &root, match->state);
  *reward = ply_playout_reward(match->state, 0);
  g_assert_cmpfloat(*reward + ply_playout_reward(match->state, 1), ==, 1);
  return ticks;
}

static void test_playouts_end(void) {
  double reward = NAN;
  g_assert_cmpint(play_out_pong("rules: points=100000\nball: 20,0\nvelocity: -1,0\n", &reward), ==,
                  21);
  g_assert_cmpfloat(reward, ==, 0);
  g_assert_cmpint(play_out_pong("size: 4096x32\nrules: paddle-height=32\n", &reward), ==,
                  PLY_MAX_PLAYOUT_TICKS);
  g_assert_cmpfloat(reward, ==, 0.5);
}

void add_mcts_tests(void) {
  g_test_add_func("/mcts/by-hand", test_by_hand);
  g_test_add_func("/mcts/converges-on-minimax", test_converges_on_minimax);
  g_test_add_func("/mcts/playouts-draw-evenly", test_playouts_draw_evenly);
  g_test_add_func("/mcts/playouts-end", test_playouts_end);
}
