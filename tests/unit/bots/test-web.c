/* What is particular to Battlesnake's bots. tests/cli/test_web_bots.py has the conversation. */
#include "suite.h"

#define FIVE_ROWS                                                                                  \
  "game: battlesnake\nboard:\n"                                                                    \
  "> > 2 . . . .\n"                                                                                \
  ". . . . . . .\n"                                                                                \
  ". . . . . . .\n"                                                                                \
  "> > 1 * . . .\n"                                                                                \
  ". . . . . . .\n"

static void test_rows_count_upward(void) {
  g_autoptr(PlyExplanation) explanation =
      explain_reply(FIVE_ROWS,
                    "{'move':'up','draw':[{'cells':[[2,1],{'x':3,'y':4}]},"
                    "{'heat':[{'x':0,'y':0,'value':1}]},{'path':[[1,0],{'x':1,'y':1}]},"
                    "{'label':'a','at':{'x':6,'y':3}},{'zone':[1,0,2,2]}]}",
                    NULL);
  assert_drawn(explanation, PLY_STEP_END, "cells", "c@2,3 c@3,0");
  assert_drawn(explanation, PLY_STEP_END, "heat", "c@0,4");
  assert_drawn(explanation, PLY_STEP_END, "path", "p@1.5,3.5");
  assert_drawn(explanation, PLY_STEP_END, "label", "n@6,1a");
  assert_drawn(explanation, PLY_STEP_END, "zone", "z@1,3");
}

static PlyMatch *after(const PlyMatch *match, PlyMove move) {
  PlyMatch *next = ply_match_copy(match);
  ply_match_apply(next, &(PlyTick){{{move}, {PLY_RIGHT}}});
  return next;
}

static void test_only_the_next_position_follows(void) {
  g_autoptr(PlyMatch) start = ply_test_match(FIVE_ROWS);
  g_autoptr(PlyMatch) fed = after(start, PLY_RIGHT);
  g_autoptr(PlyMatch) later = after(fed, PLY_UP);
  g_autoptr(PlyMatch) branch = after(start, PLY_UP);
  const PlyWebProtocol *web = ply_protocol_find_web(start->state->game)->web;
  g_assert_true(web->follows(start->state, fed->state));
  g_assert_true(web->follows(start->state, branch->state));
  g_assert_true(web->follows(fed->state, later->state));
  g_assert_false(web->follows(start->state, start->state));
  g_assert_false(web->follows(start->state, later->state));
  g_assert_false(web->follows(later->state, fed->state));
  g_assert_false(web->follows(branch->state, later->state));
}

void add_web_tests(void) {
  g_test_add_func("/web/rows-count-upward", test_rows_count_upward);
  g_test_add_func("/web/only-the-next-position-follows", test_only_the_next_position_follows);
}
