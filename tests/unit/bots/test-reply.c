#include "suite.h"

#include <math.h>

static void test_scores(void) {
  g_autoptr(PlyExplanation) explanation =
      explain("{'move':' DOWN ','scores':{'Down':9e0,'right':7,'left':1,'up':null},'nodes':11,"
              "'note':'100%s <b>\\u00e9\\ud83d\\ude00\\ud800\\n!','values':{'room':9},'new':[{}]}");
  const PlyDecision *decision = &explanation->decision;
  g_assert_cmpint(decision->turn.move, ==, PLY_DOWN);
  g_assert_cmpfloat(ply_test_score(decision, PLY_DOWN), ==, 9);
  g_assert_cmpfloat(ply_test_score(decision, PLY_RIGHT), ==, 0);
  g_assert_true(isnan(ply_test_score(decision, PLY_UP)));
  g_assert_cmpuint(decision->nodes, ==, 11);
  g_assert_cmpstr(ply_explanation_reason(explanation), ==, "100%s <b>é😀\uFFFD !");
  g_autoptr(PlyMoment) end = ply_moment_new(explanation->trace, PLY_STEP_END);
  g_assert_cmpstr(g_array_index(end->variables, PlyVariable, 0).name, ==, "room");
}

static void test_numbers(void) {
  static const struct {
    const char *text;
    double value;
  } numbers[] = {{"-0.5", -0.5},
                 {"1e3", 1000},
                 {"2.5E-1", 0.25},
                 {"-1e+2", -100},
                 {"0", 0},
                 {"100000000000000000000", 1e20},
                 {"-9223372036854775808", -0x1p63},
                 {"Infinity", INFINITY},
                 {"-Infinity", -INFINITY},
                 {"-inf", -INFINITY},
                 {"1e999", INFINITY},
                 {"1.7976931348623157e308", INFINITY},
                 {"true", 1}};
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
    g_autofree char *reply = g_strdup_printf("{'move':'up','scores':{'up':%s}}", numbers[i].text);
    g_autoptr(PlyExplanation) explanation = explain(reply);
    g_assert_cmpfloat(ply_test_score(&explanation->decision, PLY_UP), ==, numbers[i].value);
  }
}

static void assert_tint(const PlyExplanation *explanation, int x, int y, PlyRole expected) {
  g_autoptr(PlyScene) scene = ply_explanation_describe(explanation, NULL);
  PlyRole role = PLY_ROLE_NEUTRAL;
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);
    if (shape->kind == PLY_SHAPE_CELL && shape->layer > 0 && (int)shape->x == x &&
        (int)shape->y == y)
      role = shape->role;
  }
  g_assert_cmpint(role, ==, expected);
}

static void test_shapes(void) {
  g_autoptr(PlyExplanation) explanation =
      explain("{'move':'down','draw':["
              "{'layer':'A','region':[[1,0],[2,0]],'option':'up'},"
              "{'layer':'A','region':[[2,0],[1,0]],'option':'right'},"
              "{'layer':'A','region':[[4,3]],'option':'down'},"
              "{'heat':[[0,2,1],[1,2,5]],'numbers':true},"
              "{'layer':'B','path':[[2,1],[2,2]],'arrow':true},"
              "{'layer':'B','label':7,'at':[0,3]},{'layer':'B','label':'far away','at':[4,3]},"
              "{'layer':'B','zone':[0,2,5,2],'text':'low'}]}");
  assert_drawn(explanation, PLY_STEP_END, "A", "c@1,0 c@2,0 c@4,3");
  assert_drawn(explanation, PLY_STEP_END, "heat", "c@0,2 n@0,21 c@1,2 n@1,25");
  assert_drawn(explanation, PLY_STEP_END, "B", "p@2.5,2.5 n@0,37 g@4.5,3.5far away z@0,2low");
  const PlyDecision *decision = &explanation->decision;
  g_assert_cmpint(ply_decision_option(decision, PLY_UP)->role, ==, ply_role_region(1));
  g_assert_cmpint(ply_decision_option(decision, PLY_RIGHT)->role, ==, ply_role_region(1));
  g_assert_cmpint(ply_decision_option(decision, PLY_DOWN)->role, ==, ply_role_region(0));
  assert_tint(explanation, 2, 0, ply_role_region(1));
  assert_tint(explanation, 4, 3, ply_role_region(0));
  assert_tint(explanation, 0, 2, ply_role_region(0));

  g_autoptr(PlyExplanation) own =
      explain("{'move':'down','draw':[{'region':[[4,3]],'option':'down','role':'region3'}]}");
  assert_tint(own, 4, 3, ply_role_region(2));
}

static void test_digits_on_the_board(void) {
  g_autoptr(PlyExplanation) explanation =
      explain("{'move':'down','draw':[{'label':0.566,'at':[0,0]},{'numbers':true,'heat':"
              "[[0,2,12.31],[1,2,12.34],[2,2,15.27],[4,3,15.28],[3,3,0.5661],[2,3,0.5664]]}]}");
  assert_drawn(explanation, PLY_STEP_END, "label", "n@0,00.566");
  assert_drawn(explanation, PLY_STEP_END, "heat",
               "c@0,2 n@0,212.31 c@1,2 n@1,212.34 c@2,2 n@2,215.3 c@4,3 n@4,315.3 "
               "c@3,3 n@3,30.5661 c@2,3 n@2,30.5664");
}

static void test_steps(void) {
  g_autoptr(PlyExplanation) explanation =
      explain("{'move':'down','code':['take','count'],'steps':["
              "{'line':1,'option':'up','enqueue':[[2,0],[1,0]],'values':{'n':1}},"
              "{'line':2,'remark':'one','dequeue':[[2,0]],'focus':[2,0],'values':{'n':2},"
              " 'scores':{'up':1},'draw':[{'cells':[[2,0]]}]},{}],"
              "'tree':[{'move':'up','step':2},{'move':'down'}]}");
  g_assert_cmpuint(ply_trace_count_steps(explanation->trace), ==, 3);
  assert_drawn(explanation, 0, "cells", "");
  assert_drawn(explanation, 1, "cells", "c@2,0");
  g_autoptr(PlyMoment) first = ply_moment_new(explanation->trace, 0);
  g_autoptr(PlyMoment) second = ply_moment_new(explanation->trace, 1);
  g_assert_cmpint(first->option, ==, PLY_UP);
  g_assert_cmpuint(first->queue->len, ==, 2);
  g_assert_cmpuint(first->n_nodes, ==, 1);
  g_assert_cmpint(second->line, ==, 1);
  g_assert_cmpstr(second->remark, ==, "one");
  g_assert_cmpuint(second->queue->len, ==, 1);
  g_assert_cmpuint(second->n_nodes, ==, 2);
  g_assert_cmpfloat(second->scores[PLY_UP], ==, 1);
  g_assert_cmpfloat(g_array_index(second->variables, PlyVariable, 0).value, ==, 2);
}

static void test_tree_in_any_order(void) {
  g_autoptr(PlyExplanation) explanation = explain(
      "{'move':'down','tree':[{'id':'leaf','parent':7,'move':'left','player':2,'flags':['fatal']},"
      "{'id':7,'move':'down','own':1,'score':4,'at':[2,2],'note':'roomy'}]}");
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  const PlyNode *branch = ply_tree_node(tree, 1), *leaf = ply_tree_node(tree, 2);
  g_assert_cmpuint(ply_tree_size(tree), ==, 3);
  g_assert_true(branch->parent == 0 && branch->move == PLY_DOWN && branch->y == 2);
  g_assert_true(branch->own == 1 && branch->score == 4);
  g_assert_cmpstr(ply_tree_note(tree, 1), ==, "roomy");
  g_assert_true(leaf->parent == 1 && leaf->seat == 1 && leaf->flags == PLY_NODE_FATAL);
}

static void assert_refused(const char *scenario, const char *reply, const char *pattern) {
  g_autoptr(GError) error = NULL;
  g_assert_null(explain_reply(scenario, reply, &error));
  g_assert_error(error, PLY_ERROR, PLY_ERROR_AGENT);
  ply_test_assert_matches(error->message, pattern);
}

static void test_refusals(void) {
  static const char *const cases[][2] = {
      {"{,'move':'up'}", "*not valid JSON at column 2*"},
      {"{'move':'up}", "*the line ends too soon*"},
      {"{'tree':[{'a':1}},'move':'down'}],'move':'up'}", "*not valid JSON*"},
      {"{'move':'\xff'}", "*not valid UTF-8 at byte 10*"},
      {"{'move':'north','note':'a'}", "*Unknown move “north”. Write up, right, down or left."},
      {"{'move':3}", "*Unknown move “3”*"},
      {"{'move':null}", "*Unknown move “null”*"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_refused(TWO_ROOMS, cases[i][0], cases[i][1]);
  assert_refused("game: pong", "{'move':'left'}", "*Write up, down or stay*");
}

static void assert_node_scores(const PlyExplanation *explanation, guint step,
                               const char *expected) {
  g_autoptr(PlyMoment) moment = ply_moment_new(explanation->trace, step);
  g_autoptr(GString) scores = g_string_new(NULL);
  for (guint32 node = 1; node < moment->n_nodes; node++)
    g_string_append_printf(scores, "%g ", moment->node_scores[node]);
  g_assert_cmpstr(g_strchomp(scores->str), ==, expected);
}

static void test_scores_rise_in_their_time(void) {
  g_autoptr(PlyExplanation) explanation =
      explain("{'move':'down','steps':[{},{},{},{},{}],'tree':["
              "{'move':'down','own':1,'score':9,'step':1},"
              "{'move':'left','parent':1,'score':4,'step':2},"
              "{'move':'right','parent':1,'score':9,'step':3},"
              "{'move':'up','own':2,'score':7,'step':4,'scored':5}]}");
  assert_node_scores(explanation, 0, "1");
  assert_node_scores(explanation, 1, "1 4");
  assert_node_scores(explanation, 2, "9 4 9");
  assert_node_scores(explanation, 3, "9 4 9 2");
  assert_node_scores(explanation, 4, "9 4 9 7");
}

static void test_a_later_label_takes_the_place(void) {
  g_autoptr(PlyExplanation) explanation =
      explain("{'move':'down','steps':[{'draw':[{'label':'first try','at':[1,2]}]},"
              "{'draw':[{'label':'second try','at':[1,2]}]}]}");
  assert_drawn(explanation, 0, "label", "g@1.5,2.5first try");
  assert_drawn(explanation, 1, "label", "g@1.5,2.5second try");
}

/* Children first is the order that would make a recursive reader run out of stack. */
static void test_long_chain(void) {
  g_autoptr(GString) reply = g_string_new("{'move':'up','tree':[");
  for (int id = 1; id < 20000; id++)
    g_string_append_printf(reply, "{'move':'up','parent':%d},", id + 1);
  g_autoptr(PlyExplanation) explanation = explain(g_string_append(reply, "{'move':'up'}]}")->str);
  g_assert_cmpuint(ply_tree_node(ply_trace_get_tree(explanation->trace), 20000)->parent, ==, 19999);
}

static void test_without_program(void) {
  g_autoptr(PlyMatch) match = ply_test_match(TWO_ROOMS "player 1: bot");
  g_autoptr(GError) error = NULL;
  g_autoptr(PlyExplanation) trimmed =
      ply_explanation_new(match, 0, &(PlyTurn){.move = PLY_DOWN}, NULL, &error);
  g_assert_cmpint(trimmed->decision.turn.move, ==, PLY_DOWN);
  g_assert_null(ply_explanation_new(match, 0, NULL, NULL, &error));
  g_assert_error(error, PLY_ERROR, PLY_ERROR_AGENT);
  ply_test_assert_matches(error->message, "*--bot 1=*");
}

void add_reply_tests(void) {
  g_test_add_func("/bots/reply/scores", test_scores);
  g_test_add_func("/bots/reply/numbers", test_numbers);
  g_test_add_func("/bots/reply/shapes", test_shapes);
  g_test_add_func("/bots/reply/digits", test_digits_on_the_board);
  g_test_add_func("/bots/reply/steps", test_steps);
  g_test_add_func("/bots/reply/tree-in-any-order", test_tree_in_any_order);
  g_test_add_func("/bots/reply/refusals", test_refusals);
  g_test_add_func("/bots/reply/scores-rise-in-their-time", test_scores_rise_in_their_time);
  g_test_add_func("/bots/reply/a-later-label", test_a_later_label_takes_the_place);
  g_test_add_func("/bots/reply/long-chain", test_long_chain);
  g_test_add_func("/bots/reply/without-program", test_without_program);
}
