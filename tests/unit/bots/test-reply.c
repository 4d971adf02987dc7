#include "suite.h"

#include "bots/reply.h"

#include <math.h>

static PlyExplanation *explain(const char *reply) {
  g_autoptr(GError) error = NULL;
  PlyExplanation *explanation = explain_reply(TWO_ROOMS, reply, &error);
  g_assert_no_error(error);
  return explanation;
}

/* "kind@x,y" for each shape on a layer, as of `step`. */
static void assert_drawn(const PlyExplanation *explanation, guint step, const char *layer,
                         const char *expected) {
  static const char kinds[] = "czbkaphnxtgd";
  g_autoptr(PlyMoment) moment = ply_moment_new(explanation->trace, step);
  g_autoptr(PlyScene) scene = ply_explanation_describe(explanation, moment);
  g_autoptr(GString) drawn = g_string_new(NULL);
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);
    const PlyLayer *own = ply_scene_layer_of(scene, shape);
    PlyPoint at =
        shape->n_points ? shape->points[shape->n_points - 1] : (PlyPoint){shape->x, shape->y};
    if (own && g_str_equal(own->label, layer))
      g_string_append_printf(drawn, "%c@%g,%g%s ", kinds[shape->kind], at.x, at.y,
                             shape->text ? shape->text : "");
  }
  g_assert_cmpstr(g_strchomp(drawn->str), ==, expected);
}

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
      {"", "*not valid JSON at column 14*"},
      {"'a':1} x", "*not valid JSON at column*"},
      {"'a':[1", "*not valid JSON*"},
      {"'a':01", "*not valid JSON*"},
      {"'a':/**/1", "*not valid JSON*"},
      {"'a':'\\x'", "*not valid JSON*"},
      {"'a':'\xff'", "*not valid UTF-8 at byte 19*"},
      {"'scores':{'up':-Infinity}", "*finite number, or null*"},
      {"'scores':{'up':1e999}", "*scores: “up” must be a finite number*"},
      {"'scores':{'north':1}", "*Unknown move “north”. Write up, right, down or left."},
      {"'scores':[1]", "*“scores” must be an object*"},
      {"'note':3", "*“note” must be a string*"},
      {"'draw':[{'cells':[[0,0],[5,0]]}]", "*draw[0]: cells[1]: 5,0 is off the board*0 to 4*"},
      {"'draw':[{'path':[[0,-1]]}]", "*path[0]: 0,-1 is off the board*"},
      {"'draw':[{'zone':[1,0,5,1]}]", "*zone is off the board*"},
      {"'draw':[{'heat':[[0,0]]}]", "*[x, y, value]*"},
      {"'draw':[{'cells':[[0.5,0]]}]", "*whole numbers*"},
      {"'draw':[{'label':'a'}]", "*at: *[x, y]*"},
      {"'draw':[null]", "*must be an object*"},
      {"'draw':[{'cels':[]}]", "*needs one of*"},
      {"'draw':[{'cells':[],'role':'dager'}]", "*danger*"},
      {"'steps':[{'line':1}]", "*steps[0]: “line” needs*"},
      {"'code':['a'],'steps':[{'line':2}]", "*from 1 to 1*"},
      {"'tree':[{'move':'up','parent':1}]", "*cycle: node “1”*"},
      {"'tree':[{'move':'up'},{'move':'up','parent':3},{'move':'up','parent':2}]", "*cycle*"},
      {"'tree':[{'move':'up','parent':9}]", "*No node has the id “9”*"},
      {"'tree':[{'move':'up','id':2},{'move':'up'}]", "*Two nodes have the id “2”*"},
      {"'tree':[{}]", "*needs the “move”*"},
      {"'tree':[{'move':'up','player':3}]", "*“player” must be a whole number from 1 to 2*"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *reply = g_strdup_printf("{'move':'up',%s}", cases[i][0]);
    assert_refused(TWO_ROOMS, reply, cases[i][1]);
  }
  assert_refused(TWO_ROOMS, "{'note':'a'}", "*no “move”*");
  assert_refused("game: pong", "{'move':'left'}", "*Write up, down or stay*");
  assert_refused("game: pong", "{'move':'up','draw':[{'cells':[[0,0]]}]}", "*no cells*");
}

static void test_limits(void) {
  g_autofree char *brackets = g_strnfill(100000, '[');
  g_autofree char *deep = g_strconcat("{'move':'up','a':", brackets, NULL);
  assert_refused(TWO_ROOMS, deep, "*nested 32 deep*");

  g_autoptr(GString) layers = g_string_new("{'move':'up','draw':[{'cells':[]}");
  for (int i = 0; i < PLY_MAX_REPLY_LAYERS; i++)
    g_string_append_printf(layers, ",{'cells':[],'layer':'%d'}", i);
  assert_refused(TWO_ROOMS, g_string_append(layers, "]}")->str, "*16 layers at most*");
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
  g_test_add_func("/bots/reply/steps", test_steps);
  g_test_add_func("/bots/reply/tree-in-any-order", test_tree_in_any_order);
  g_test_add_func("/bots/reply/refusals", test_refusals);
  g_test_add_func("/bots/reply/limits", test_limits);
  g_test_add_func("/bots/reply/long-chain", test_long_chain);
  g_test_add_func("/bots/reply/without-program", test_without_program);
}
