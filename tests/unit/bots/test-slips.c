/* What a bot gets wrong besides its move costs only that part, and is told. */
#include "suite.h"

#include "bots/protocol/reader.h"

static void test_each_wrong_part_is_named(void) {
  static const char *const cases[][2] = {
      {"'a':/**/1", "“a” was left out. It cannot be read as JSON*"},
      {"'a':'\\x'", "“a” was left out. It cannot be read as JSON*"},
      {"'a':'\xff'", "“a” was left out.*UTF-8*"},
      {"'a':None", "“a” was left out.*None"},
      {"'scores':{'up':NaN}", "“scores.up” was left out. It must be a number."},
      {"'scores':{'north':1}", "“scores.north” was*Write up, right, down or left."},
      {"'scores':[1]", "“scores” was left out. It must be an object*"},
      {"'values':{'mode':'attack'}", "“values.mode” was left out. It must be a number."},
      {"'rule':3", "“rule” was left out. It must be a string."},
      {"'draw':{}", "“draw” was left out. It must be a list*"},
      {"'draw':[{'cells':[[0,0],[6,0]]}]", "“draw[0].cells[1]” was*6,0 is far off*0 to 4*"},
      {"'draw':[{'path':[[0,-2]]}]", "“draw[0].path[0]” was*0,-2 is far off*"},
      {"'draw':[{'zone':[5,0,5,1]}]", "*covers none of the board*"},
      {"'draw':[{'heat':[[0,0]]}]", "*[x, y, value]*"},
      {"'draw':[{'cells':[[0.5,0]]}]", "*whole numbers*"},
      {"'draw':[{'label':'a'}]", "“draw[0].at” was*[x, y]*"},
      {"'draw':[null]", "*must be an object*"},
      {"'draw':[{'cels':[]}]", "*needs one of*"},
      {"'draw':[{'cells':[],'role':'dager'}]", "*danger*"},
      {"'steps':[{'line':1}]", "“steps[0].line” was*“code”*"},
      {"'code':['a'],'steps':[{'line':2}]", "*from 1 to 1*"},
      {"'tree':[{'move':'up','parent':1}]", "“tree[0]” was*its own ancestor*"},
      {"'tree':[{'move':'up'},{'move':'up','parent':3},{'move':'up','parent':2}]", "*ancestor*"},
      {"'tree':[{'move':'up','parent':9}]", "*No node has the id “9”*"},
      {"'tree':[{'move':'up','id':2},{'move':'up'}]", "*Two nodes have the id “2”*"},
      {"'tree':[{}]", "*needs the “move”*"},
      {"'tree':[{'move':'up','player':3}]", "“tree[0].player” was*from 1 to 2*"},
      {"'steps':[{'node':3}]", "“steps[0].node” was*No node has the id “3”*0 for the root."},
      {"'root':[]", "“root” was left out. It must be an object*"},
      {"'root':{'values':{'a':'b'}}", "“root.values.a” was left out. It must be a number."},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *reply = g_strdup_printf("{'move':'down',%s,'note':'Kept.'}", cases[i][0]);
    g_autoptr(PlyExplanation) explanation = explain(reply);
    g_assert_cmpint(explanation->decision.turn.move, ==, PLY_DOWN);
    g_assert_cmpstr(ply_explanation_reason(explanation), ==, "Kept.");
    assert_warned(explanation, cases[i][1]);
  }
  g_autoptr(PlyExplanation) pong =
      explain_reply("game: pong", "{'move':'up','draw':[{'cells':[[0,0]]}]}", NULL);
  assert_warned(pong, "*no cells*");
}

static void test_a_broken_line_keeps_its_start(void) {
  static const char *const ends[] = {",}",
                                     "} and more",
                                     "",
                                     ",'draw':[{'cells':[[1,1]}]}",
                                     ",'rule':'a 5' gap'}",
                                     ",'tree':[1}],'move':'up'}"};
  for (gsize i = 0; i < G_N_ELEMENTS(ends); i++) {
    g_autofree char *reply = g_strconcat("{'note':'Kept.','move':'down'", ends[i], NULL);
    g_autoptr(PlyExplanation) explanation = explain(reply);
    g_assert_cmpint(explanation->decision.turn.move, ==, PLY_DOWN);
    g_assert_cmpstr(ply_explanation_reason(explanation), ==, "Kept.");
    assert_warned(explanation, "*as far as its first fault. It is not valid JSON*");
  }
}

static void test_the_rest_is_drawn(void) {
  g_autoptr(PlyExplanation) explanation =
      explain("{'move':'up','draw':[{'cells':[[0,0],[9,9],'a1',[8,8],[1,2]]},{'cells':[oops]},"
              "{'path':[[0,2],[1,2],[40,2],[3,2],[3,3]]}]}");
  assert_drawn(explanation, PLY_STEP_END, "cells", "c@0,0 c@1,2");
  assert_drawn(explanation, PLY_STEP_END, "path", "p@1.5,2.5 p@3.5,3.5");
  assert_warned(explanation, "*oops*\n*9,9 is far off*There is 1 more like it.\n*[x, y].\n*40,2*");
}

static void test_just_off_the_board(void) {
  g_autoptr(PlyExplanation) explanation =
      explain("{'move':'up','draw':[{'cells':[[-1,0],[5,4]]},{'zone':[3,2,9,9]}]}");
  assert_drawn(explanation, PLY_STEP_END, "cells", "c@-1,0 c@5,4");
  assert_drawn(explanation, PLY_STEP_END, "zone", "z@3,2");
  assert_warned(explanation, "");
}

static void test_a_bad_node_takes_only_its_branch(void) {
  g_autoptr(PlyExplanation) explanation =
      explain("{'move':'up','tree':[{'move':'north'},{'move':'up','parent':1},{'move':'down'},"
              "{'move':'left','parent':3}]}");
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  g_assert_cmpuint(ply_tree_size(tree), ==, 3);
  g_assert_true(ply_tree_node(tree, 1)->move == PLY_DOWN && ply_tree_node(tree, 2)->parent == 1);
  assert_warned(explanation, "“tree[0]” was left out*");
}

static void test_limits(void) {
  g_autofree char *opening = g_strnfill(100000, '['), *closing = g_strnfill(100000, ']');
  g_autofree char *deep = g_strconcat("{'move':'up','a':", opening, closing, "}", NULL);
  g_autoptr(PlyExplanation) nested = explain(deep);
  assert_warned(nested, "“a” was left out.*nested 32 deep*");

  g_autoptr(GString) reply = g_string_new("{'move':'up','draw':[{'cells':[[0,2]]}");
  for (int i = 0; i < PLY_MAX_REPLY_LAYERS; i++)
    g_string_append_printf(reply, ",{'cells':[],'layer':'%d'}", i);
  g_autoptr(PlyExplanation) layered = explain(g_string_append(reply, "]}")->str);
  assert_warned(layered, "“draw[16]” was*16 layers at most*");
  assert_drawn(layered, PLY_STEP_END, "cells", "c@0,2");

  g_string_assign(reply, "{'move':'up','values':{'a':1");
  for (int i = 0; i < PLY_MAX_WARNINGS + 5; i++)
    g_string_append_printf(reply, ",'v%d':'text'", i);
  g_autoptr(PlyExplanation) wordy = explain(g_string_append(reply, "}}")->str);
  assert_warned(wordy, "*“values.v19” was left out. It must be a number.\n5 more parts were*");
}

/* A recording gives the warnings of the live answer, though it no longer holds their cause. */
static void assert_live(const char *script, PlyBotSpec spec, PlyMove move, const char *pattern) {
  g_autoptr(PlyMatch) match = ply_test_match(TWO_ROOMS);
  seat_script(match, script, spec);
  for (int tick = 0; tick < 2; tick++) {
    g_autoptr(PlyExplanation) live = ply_test_explain(match, 0);
    g_autoptr(PlyExplanation) again =
        ply_explanation_new(match, 0, &live->decision.turn, NULL, NULL);
    g_assert_cmpint(live->decision.turn.move, ==, move);
    assert_warned(live, pattern);
    assert_warned(again, pattern);
  }
}

static void test_stray_prints(void) {
  PlyBotSpec hasty = {.timeout_ms = 300};
  assert_live(EACH("printf thinking; echo '{\"move\":\"down\"}'"), hasty, PLY_DOWN,
              "The reply followed “thinking” on its line*");
  assert_live(EACH("printf '%s\\n' \"$line\"; echo down"), PATIENT, PLY_DOWN, "");
  assert_live(EACH("echo 'trying {\"move\":\"up\"}'; echo down"), PATIENT, PLY_DOWN, "");
  assert_live(EACH("echo '{\"best\":{\"move\":\"up\"}}'; echo down"), PATIENT, PLY_DOWN, "");
  assert_live(EACH("echo '{\"move\":\"down\",\"note\":None}'"), PATIENT, PLY_DOWN, "“note” was*");
}

static void test_warnings_past_the_limit_stay_with_their_tick(void) {
  assert_live(EACH("echo '{\"move\":\"down\",\"values\":{'$(seq -s, -f '\"v%g\":\"\"' 25)'}}'"),
              PATIENT, PLY_DOWN, "*\n5 more parts were left out.");
}

static void test_stray_text_in_the_contest_protocol(void) {
  assert_live("while read w h; do for y in $(seq $h); do read -r row; done; "
              "printf 'depth 4 reached\\n1\\n'; done",
              (PlyBotSpec){.protocol = "tron2010", .timeout_ms = 20000}, PLY_LEFT,
              "*“depth 4 reached*made it 4 (left)*");
}

void add_slip_tests(void) {
  g_test_add_func("/bots/slips/each-wrong-part-is-named", test_each_wrong_part_is_named);
  g_test_add_func("/bots/slips/a-broken-line", test_a_broken_line_keeps_its_start);
  g_test_add_func("/bots/slips/the-rest-is-drawn", test_the_rest_is_drawn);
  g_test_add_func("/bots/slips/just-off-the-board", test_just_off_the_board);
  g_test_add_func("/bots/slips/a-bad-node", test_a_bad_node_takes_only_its_branch);
  g_test_add_func("/bots/slips/limits", test_limits);
  g_test_add_func("/bots/slips/stray-prints", test_stray_prints);
  g_test_add_func("/bots/slips/past-the-limit", test_warnings_past_the_limit_stay_with_their_tick);
  g_test_add_func("/bots/slips/stray-text", test_stray_text_in_the_contest_protocol);
}
