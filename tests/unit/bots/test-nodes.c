/* What the nodes of a bot's tree hold, and when. */
#include "suite.h"

#include <math.h>

static void test_values(void) {
  g_autoptr(PlyExplanation) explanation =
      explain("{'move':'down','root':{'values':{'visits':12},'note':'All.'},'tree':["
              "{'move':'down','values':{'Visits':9,'α':-Infinity,' win rate ':0.5,'no':null}},"
              "{'move':'up','values':{'alpha':1e300}},{'move':'right'}]}");
  assert_values(explanation, PLY_STEP_END, "visits", "12 9 - -");
  assert_values(explanation, PLY_STEP_END, "alpha", "- -inf 3.40282e+38 -");
  assert_values(explanation, PLY_STEP_END, "win rate", "- 0.5 - -");
  g_assert_cmpint(ply_trace_get_tree(explanation->trace)->n_columns, ==, 3);
  g_assert_cmpstr(ply_tree_note(ply_trace_get_tree(explanation->trace), 0), ==, "All.");
  assert_warned(explanation, "");
}

/* Three playouts: a win and a loss after down, and between them a loss after up. */
static void test_updates(void) {
  g_autoptr(PlyExplanation) explanation =
      explain("{'move':'down','steps':[{},{},{},{}],"
              "'root':{'values':{'n':0},'updates':[{'step':2,'values':{'n':2}},"
              " {'step':1,'values':{'n':1}},{'step':3,'score':0.25,'values':{'n':3}}]},'tree':["
              "{'move':'down','score':0.5,'updates':[{'step':1,'score':1,'values':{'n':1}},"
              " {'step':3,'values':{'n':2}}]},"
              "{'move':'up','step':1,'values':{'n':0},'updates':[{'step':2,'score':0},"
              " {'step':99,'values':{'n':1}}]}]}");
  static const char *const expected[][2] = {{"1 1 0", "- 1 -"},
                                            {"2 1 0", "- 1 0"},
                                            {"3 2 0", "0.25 0.5 0"},
                                            {"3 2 1", "0.25 0.5 0"},
                                            {"3 2 1", "0.25 0.5 0"}};
  for (guint step = 0; step < G_N_ELEMENTS(expected); step++) {
    assert_values(explanation, step, "n", expected[step][0]);
    assert_values(explanation, step, NULL, expected[step][1]);
  }
  assert_warned(explanation, "");
}

static void test_the_final_score_comes_last(void) {
  g_autoptr(PlyExplanation) explanation =
      explain("{'move':'up','steps':[{},{},{}],'tree':[{'move':'down','own':4,'score':4,"
              "'step':1,'scored':1,'updates':[{'step':2,'score':7}]}]}");
  assert_values(explanation, PLY_STEP_END, NULL, "- 4");
}

static void test_a_step_is_about_a_node(void) {
  g_autoptr(PlyExplanation) explanation =
      explain("{'move':'down','steps':[{'node':'b'},{'node':0},{},{'node':'a'}],'tree':["
              "{'id':'a','move':'down','score':3},{'id':'b','parent':'a','move':'left','score':3},"
              "{'move':'up','step':2},{'move':'right'}]}");
  static const guint32 expected[][2] = {{2, 3}, {0, 4}, {PLY_NO_NODE, 4}, {1, 5}};
  for (guint step = 0; step < G_N_ELEMENTS(expected); step++) {
    g_autoptr(PlyMoment) moment = ply_moment_new(explanation->trace, step);
    g_assert_cmpuint(moment->node, ==, expected[step][0]);
    g_assert_cmpuint(moment->n_nodes, ==, expected[step][1]);
  }
  g_autoptr(PlyExplanation) cut = explain("{'move':'up','steps':[{'node':7}],'cut':'Less.'}");
  assert_warned(cut, "Less.");
}

static void test_a_bound_shows_with_its_score(void) {
  g_autoptr(PlyExplanation) explanation =
      explain("{'move':'down','steps':[{},{},{},{}],'tree':["
              "{'move':'down','score':3,'step':1,'flags':['upper']},"
              "{'move':'left','parent':1,'score':5,'step':2,'flags':['lower']},"
              "{'move':'right','parent':1,'score':3,'step':3}]}");
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  g_autoptr(PlyMoment) second = ply_moment_new(explanation->trace, 1);
  g_autoptr(PlyMoment) third = ply_moment_new(explanation->trace, 2);
  g_assert_cmpuint(ply_node_flags_at(tree, second, 1), ==, 0);
  g_assert_cmpuint(ply_node_flags_at(tree, second, 2), ==, PLY_NODE_LOWER);
  g_assert_cmpuint(ply_node_flags_at(tree, third, 1), ==, PLY_NODE_UPPER);
  g_assert_cmpuint(ply_node_flags_at(tree, NULL, 1), ==, PLY_NODE_UPPER);
}

static void test_the_score_of_the_root(void) {
  static const char *const cases[][2] = {
      {"'tree':[{'move':'down','score':3},{'move':'up','score':2}]", "3 3 2"},
      {"'tree':[{'move':'down','score':-3},{'move':'up','score':0,'flags':['fatal']}]", "-3 -3 0"},
      {"'tree':[{'move':'down','score':3},{'move':'up','parent':1,'score':3}]", "3 3 3"},
      {"'tree':[{'move':'down','score':3}],'root':{'score':1}", "1 3"},
      {"'tree':[{'move':'down','score':3},{'move':'up','score':4}]", "- 3 4"},
      {"'tree':[{'move':'down','score':0.5},{'move':'up','parent':1,'score':1}]", "- 0.5 1"},
      {"'tree':[{'move':'up','score':3}]", "- 3"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *reply = g_strdup_printf("{'move':'down',%s}", cases[i][0]);
    g_autoptr(PlyExplanation) explanation = explain(reply);
    assert_values(explanation, PLY_STEP_END, NULL, cases[i][1]);
  }
}

static void test_drawings_stay_with_their_node(void) {
  g_autoptr(PlyExplanation) explanation =
      explain("{'move':'down','steps':[{'draw':[{'label':'the best','at':[1,2]}]},{}],'tree':["
              "{'move':'north','draw':[{'cells':[[0,0]]}]},"
              "{'move':'up','parent':1,'draw':[{'cells':[[0,0]]}]},"
              "{'move':'up','draw':[{'region':[[1,0]],'option':'down','role':'danger'},"
              " {'region':[[4,3]]},{'label':'a leaf','at':[1,2]}]},"
              "{'move':'down','draw':[{'region':[[4,3]]}]},{'move':'right'}],"
              "'draw':[{'region':[[1,0]],'option':'up'},{'region':[[4,3]],'option':'down'}]}");
  assert_drawn(explanation, PLY_STEP_END, "region", "c@1,0 c@4,3");
  assert_drawn(explanation, PLY_STEP_END, "label", "g@1.5,2.5the best");
  assert_drawn(explanation, PLY_STEP_END, "cells", "");
  g_assert_cmpint(ply_decision_option(&explanation->decision, PLY_DOWN)->role, ==,
                  ply_role_region(0));
  g_assert_cmpint(ply_decision_option(&explanation->decision, PLY_UP)->role, ==,
                  ply_role_region(1));
  static const guint n_shapes[] = {0, 3, 1, 0};
  for (guint32 node = 0; node < G_N_ELEMENTS(n_shapes); node++)
    g_assert_cmpuint(count_node_shapes(explanation, node), ==, n_shapes[node]);
}

static void test_nodes_have_their_own_layers(void) {
  g_autoptr(GString) reply = g_string_new("{'move':'up','draw':[{'cells':[[0,2]]}],'tree':[");
  for (int i = 0; i < 17; i++)
    g_string_append_printf(reply, "%s{'move':'up','draw':[{'cells':[],'layer':'%d'}]}",
                           i > 0 ? "," : "", i);
  g_autoptr(PlyExplanation) explanation = explain(g_string_append(reply, "]}")->str);
  assert_drawn(explanation, PLY_STEP_END, "cells", "c@0,2");
  assert_warned(explanation, "“tree[16].draw[0]” was*16 layers at most*");
}

static void test_a_wrong_part_leaves_the_rest_of_its_node(void) {
  static const char *const cases[][2] = {
      {"'values':{'n':1,'mode':'3'}", "“tree[0].values.mode” was left out. It must be a number."},
      {"'values':{'q':NaN,'n':1}", "“tree[0].values.q” was left out. It must be a number."},
      {"'values':{' ':2,'n':1}", "*A value needs a name*"},
      {"'values':{'abcdefghijklmnopqrstuvwxy':2,'n':1}", "*24 characters at most*"},
      {"'values':{'n':1,'N':2}", "“tree[0].values.N” was*counts as “n”*"},
      {"'values':{'n':1,'b':2,'c':3,'d':4,'e':5,'f':6,'g':7,'h':8,'i':9}",
       "“tree[0].values.i” was*8 names at most*"},
      {"'values':[1],'updates':[{'values':{'n':1}}]", "“tree[0].values” was*{\"visits\": 12}*"},
      {"'values':{'n':1},'updates':{}", "“tree[0].updates” was*a list*"},
      {"'updates':[3,{'values':{'n':1}}]", "“tree[0].updates[0]” was*an object*"},
      {"'updates':[{'score':'a','values':{'n':1}}]", "“tree[0].updates[0].score” was*"},
      {"'values':{'n':1},'draw':[{'cels':[]}]", "“tree[0].draw[0]” was*needs one of*"},
      {"'values':{'n':1},'draw':[{'cells':[[9,9]]}]", "“tree[0].draw[0].cells[0]” was*far off*"},
      {"'values':{'n':1},'draw':[{'cells':[(1, 2)]}]", "“tree[0].draw” was*cannot be read*"},
      {"'values':{'n':1},'updates':[None]", "“tree[0].updates” was*cannot be read*"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *reply =
        g_strdup_printf("{'move':'down','tree':[{'move':'up',%s}]}", cases[i][0]);
    g_autoptr(PlyExplanation) explanation = explain(reply);
    g_assert_cmpint(explanation->decision.turn.move, ==, PLY_DOWN);
    assert_values(explanation, PLY_STEP_END, "n", "- 1");
    assert_warned(explanation, cases[i][1]);
  }
}

static void test_a_node_that_is_left_out_takes_no_names(void) {
  g_autoptr(PlyExplanation) explanation = explain(
      "{'move':'up','steps':[{'node':1}],'tree':[{'move':'up','parent':9,'values':"
      "{'a':1,'b':2,'c':3,'d':4,'e':5,'f':6,'g':7,'h':8}},{'move':'up','values':{'n':1}}]}");
  assert_values(explanation, PLY_STEP_END, "n", "- 1");
  assert_warned(explanation, "“tree[0]” was left out. No node has*");
}

void add_node_tests(void) {
  g_test_add_func("/bots/nodes/values", test_values);
  g_test_add_func("/bots/nodes/updates", test_updates);
  g_test_add_func("/bots/nodes/the-final-score", test_the_final_score_comes_last);
  g_test_add_func("/bots/nodes/a-step-is-about-a-node", test_a_step_is_about_a_node);
  g_test_add_func("/bots/nodes/a-bound", test_a_bound_shows_with_its_score);
  g_test_add_func("/bots/nodes/the-root", test_the_score_of_the_root);
  g_test_add_func("/bots/nodes/drawings", test_drawings_stay_with_their_node);
  g_test_add_func("/bots/nodes/layers", test_nodes_have_their_own_layers);
  g_test_add_func("/bots/nodes/a-wrong-part", test_a_wrong_part_leaves_the_rest_of_its_node);
  g_test_add_func("/bots/nodes/left-out", test_a_node_that_is_left_out_takes_no_names);
}
