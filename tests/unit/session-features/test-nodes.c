/* What nodes hold, at the end and at each step; why they have their scores; and finding them. */
#include "base/text.h"
#include "document/condition/condition.h"
#include "session/tree/explorer.h"
#include "suite.h"

#include <math.h>

#define TWO_TICKS "game: tron\nplayer 1: minimax depth=2\n" OPEN_BOARD

static PlyExplanation *explain(const char *scenario) {
  g_autoptr(PlyMatch) match = ply_test_match(scenario);
  return ply_test_explain(match, 0);
}

static int count_shapes(const PlyScene *scene, PlyShapeKind kind, PlyRole role) {
  int count = 0;
  for (guint i = 0; i < scene->shapes->len; i++)
    count += ply_scene_shape(scene, i)->kind == kind && ply_scene_shape(scene, i)->role == role;
  return count;
}

static gboolean is_leaf(const PlyTree *tree, guint32 node) {
  for (guint32 other = node + 1; other < ply_tree_size(tree); other++)
    if (ply_tree_node(tree, other)->parent == node)
      return FALSE;
  return TRUE;
}

static void test_the_territories_of_a_leaf_add_up(void) {
  g_autoptr(PlyExplanation) explanation = explain(TWO_TICKS);
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  int n_summed = 0;
  for (guint32 node = 1; node < ply_tree_size(tree); node++) {
    float score = ply_tree_node(tree, node)->score;
    if (!is_leaf(tree, node) || isnan(score))
      continue;
    g_autoptr(PlyScene) scene = ply_explanation_describe_node(explanation, NULL, node);
    g_autofree char *number = ply_text_typeset(ply_text_score(score));
    g_assert_true(g_str_has_suffix(scene->caption, number));
    if (count_shapes(scene, PLY_SHAPE_CROSS, PLY_ROLE_DANGER) > 0)
      continue;
    int mine = count_shapes(scene, PLY_SHAPE_CELL, ply_role_player(0));
    int theirs = count_shapes(scene, PLY_SHAPE_CELL, ply_role_player(1));
    g_autofree char *sum = g_strdup_printf("At this node: %d − %d = %s", mine, theirs, number);
    g_assert_cmpfloat(mine - theirs, ==, score);
    g_assert_cmpstr(scene->caption, ==, sum);
    n_summed++;
  }
  g_assert_cmpint(n_summed, >, 10);
}

static void assert_caption(const char *scenario, const char *letters, const char *expected) {
  g_autoptr(PlyExplanation) explanation = explain(scenario);
  g_autoptr(GByteArray) moves = g_byte_array_new();
  ply_moves_parse(letters, PLY_DIRECTIONS, 9, moves, NULL);
  guint32 node = ply_tree_follow(ply_trace_get_tree(explanation->trace), moves->data, moves->len);
  g_autoptr(PlyScene) scene = ply_explanation_describe_node(explanation, NULL, node);
  g_assert_cmpstr(scene->caption, ==, expected);
}

#define SNAKE(player) "game: snake\nplayer 1: " player "\nboard:\n.....\n>1..*\n.....\n.....\n"

static void test_worked_sums(void) {
  assert_caption(SNAKE("lookahead depth=4"), "RRRU", "At this node: 100 / 3 = 33.3");
  assert_caption(SNAKE("lookahead depth=4"), "UU", "At this node: a dead end, 0");
  assert_caption(SNAKE("a-star"), "RU", "At this node: f = g + h = 2 + 3 = 5");
  assert_caption(SNAKE("bfs"), "RR", "At this node: 2 moves from the head");
  /* Player 2 leaves the 24 cells of the board, with one tick left to search. */
  assert_caption(TWO_TICKS, "RD", "At this node: 24 + 1 = 25");
}

/* Alpha-beta again, from the leaves alone: what a node must hold at a step. */
typedef struct {
  const PlyTree *tree;
  const PlyMoment *moment;
  int n_checked;
} Replay;

static gboolean is_under_way(const Replay *self, guint32 node) {
  guint32 at = self->moment->node;
  while (at > node && at != PLY_NO_NODE)
    at = ply_tree_node(self->tree, at)->parent;
  return at == node;
}

static double replay(Replay *self, guint32 node, double alpha, double beta) {
  const PlyTree *tree = self->tree;
  double best = NAN;
  if (is_leaf(tree, node))
    return self->moment->node_scores[node];
  for (guint32 child = node + 1; child < self->moment->n_nodes && alpha < beta; child++) {
    if (ply_tree_node(tree, child)->parent != node)
      continue;
    double value = replay(self, child, alpha, beta);
    gboolean is_done = !is_under_way(self, child);
    gboolean is_mine = ply_tree_node(tree, child)->seat == 0;
    best = !is_done ? best : is_mine ? fmax(best, value) : fmin(best, value);
    *(is_mine ? &alpha : &beta) = is_mine ? fmax(alpha, best) : fmin(beta, best);
  }
  g_assert_cmpfloat(ply_node_value_at(tree, self->moment, node, 0), ==, alpha);
  g_assert_cmpfloat(ply_node_value_at(tree, self->moment, node, 1), ==, beta);
  g_assert_true(isnan(best) ? isnan(self->moment->node_scores[node])
                            : self->moment->node_scores[node] == best);
  self->n_checked++;
  return best;
}

static void test_nodes_hold_what_they_held_then(void) {
  g_autoptr(PlyExplanation) explanation = explain(TWO_TICKS);
  Replay self = {ply_trace_get_tree(explanation->trace)};
  for (guint step = 0; step < ply_trace_count_steps(explanation->trace); step++) {
    g_autoptr(PlyMoment) moment = ply_moment_new(explanation->trace, step);
    self.moment = moment;
    for (guint32 option = 1; option < moment->n_nodes; option++)
      if (ply_tree_node(self.tree, option)->parent == 0 && moment->node != PLY_NO_NODE)
        replay(&self, option, -INFINITY, INFINITY);
  }
  g_assert_cmpint(self.n_checked, >, 1000);
}

static void test_the_board_follows_the_step(void) {
  g_autoptr(PlyExplanation) explanation = explain(TWO_TICKS);
  /* The steps: the option "right"; it tries that; player 2 tries "left". */
  for (guint step = 0; step < 3; step++) {
    g_autoptr(PlyMoment) moment = ply_moment_new(explanation->trace, step);
    g_autoptr(PlyScene) scene = ply_explanation_describe(explanation, moment);
    g_assert_cmpint(count_shapes(scene, PLY_SHAPE_HEAD, ply_role_player(0)), ==, 1 + (step > 0));
    g_assert_cmpint(count_shapes(scene, PLY_SHAPE_HEAD, ply_role_player(1)), ==, 1 + (step > 1));
  }
}

static guint32 find(PlySession *session, const char *condition) {
  ply_explorer_find(session, condition);
  return ply_explore(session).n_found;
}

static void test_finding(void) {
  PlySession *session = open_session(TWO_TICKS);
  const PlyTree *tree = ply_session_tree(session);
  g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(guint32));
  guint n_cut = 0;
  for (guint32 node = 1; node < ply_tree_size(tree); node++) {
    g_autoptr(GArray) path = ply_tree_path(tree, node);
    if (ply_tree_node(tree, node)->score > 1 && path->len == 4)
      g_array_append_val(wanted, node);
    n_cut += ply_tree_value(tree, node, 0) >= ply_tree_value(tree, node, 1);
  }
  g_assert_cmpuint(wanted->len * n_cut, >, 0);
  g_assert_cmpuint(find(session, "α >= Beta"), ==, n_cut);
  g_assert_cmpuint(find(session, "pruned"), ==, ply_test_count_flagged(tree, PLY_NODE_PRUNED));
  g_assert_cmpuint(find(session, "score > 1 and depth = 4"), ==, wanted->len);
  const PlyDiagram *diagram = ply_explore(session).diagram;
  guint32 node = PLY_NO_NODE;
  for (guint i = 0; i <= wanted->len; i++)
    g_assert_cmpuint(node = ply_diagram_next_found(diagram, node, TRUE), ==,
                     g_array_index(wanted, guint32, i % wanted->len));
  g_assert_cmpuint(ply_diagram_next_found(diagram, node, FALSE), ==,
                   g_array_index(wanted, guint32, wanted->len - 1));
  ply_session_set_step(session, 1);
  g_assert_cmpuint(ply_explore(session).n_found, ==, 0);
  g_assert_cmpuint(find(session, "scor > 1"), ==, 0);
  ply_test_assert_matches(ply_explore(session).problem, "*did you mean score*");
  close_session(session);
}

/* The apple is 3 moves ahead, so only the straight line scores, 100 / 3, and the root with it. */
static void test_finding_numbers_as_they_are_shown(void) {
  PlySession *session = open_session("game: snake\nplayer 1: lookahead depth=3\nboard:\n"
                                     "> 1 . . *\n. . . . .\n. . . . .\n");
  g_assert_cmpuint(find(session, "score = 33.3 and depth > 0"), ==, 3);
  g_assert_cmpuint(find(session, "−33.33 = -score and depth > 0"), ==, 3);
  g_assert_cmpuint(find(session, "score = 33 or score = 33.4 or score > 33.3"), ==, 0);
  g_assert_cmpuint(find(session, "score < ∞ and score > 2 and depth = 3"), ==, 1);
  close_session(session);
}

static gboolean visit_and_choose(PlyRequest *request, PlyDecision *decision, GError **error) {
  guint32 node = ply_trace_node(request->trace, (PlyNode){0, .move = PLY_RIGHT});
  for (int visits = 1; visits <= 3; visits++) {
    ply_trace_step(request->trace, 0);
    ply_trace_node_value(request->trace, node, "rate", visits / 10.0);
    ply_trace_node(request->trace, (PlyNode){node, .move = PLY_UP});
  }
  decision->turn.move = PLY_RIGHT;
  return TRUE;
}

static void test_a_value_is_a_breakpoint(void) {
  static const PlyAgent agent = {"counter", .is_external = TRUE, .decide = visit_and_choose};
  g_autoptr(PlyMatch) match = ply_test_match(TWO_TICKS);
  g_autoptr(PlyPlayer) player = ply_player_new(&agent, NULL);
  g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autoptr(PlyCondition) condition =
      ply_condition_parse("rate = 0.2", match->state->game, &agent, NULL);
  ply_match_set_player(match, 0, player);
  g_assert_true(ply_condition_test(condition, match, 0, NULL, steps, NULL, NULL));
  g_assert_cmpuint(steps->len, ==, 1);
  g_assert_cmpuint(g_array_index(steps, guint, 0), ==, 1);
}

static void test_digits(void) {
  static const struct {
    double score, other;
    const char *text;
  } cases[] = {{0.566, 0.559, "0.566"}, {100.0 / 3, 20, "33.3"}, {12.341, 12.344, "12.341"},
               {85, 85.01, "85"},       {85.01, 85, "85.01"},    {0.1 + 0.2, 0.3, "0.3"},
               {-0.0, NAN, "0"},        {-INFINITY, 1, "−∞"},    {0.99996, 1, "0.99996"},
               {1e-9, 2e-9, "1e-09"},   {-2.5, NAN, "-2.5"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = ply_text_score_beside(cases[i].score, cases[i].other);
    g_assert_cmpstr(text, ==, cases[i].text);
  }
  g_autofree char *typeset = ply_text_typeset(g_strdup("-(2) in cell-tree, 1e-09 or -3"));
  g_assert_cmpstr(typeset, ==, "−(2) in cell-tree, 1e-09 or −3");
}

void add_node_tests(void) {
  g_test_add_func("/nodes/territories", test_the_territories_of_a_leaf_add_up);
  g_test_add_func("/nodes/sums", test_worked_sums);
  g_test_add_func("/nodes/steps", test_nodes_hold_what_they_held_then);
  g_test_add_func("/nodes/follow", test_the_board_follows_the_step);
  g_test_add_func("/nodes/find", test_finding);
  g_test_add_func("/nodes/find-rounded", test_finding_numbers_as_they_are_shown);
  g_test_add_func("/nodes/breakpoint", test_a_value_is_a_breakpoint);
  g_test_add_func("/nodes/digits", test_digits);
}
