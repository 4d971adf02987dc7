#include "suite.h"

#include "document/check.h"
#include "lab/compare/compare.h"

static PlyComparison *compare(const char *scenario, const char *reply) {
  g_autoptr(PlyMatch) match = ply_test_match(scenario);
  g_autoptr(PlyExplanation) ours = explain_reply(scenario, reply, NULL);
  g_autoptr(PlyExplanation) theirs = ply_test_explain(match, 0);
  return ply_comparison_new(ours, theirs);
}

static void assert_told(const char *scenario, const char *reply, PlyDifferences differences,
                        const char *pattern) {
  g_autoptr(PlyComparison) comparison = compare(scenario, reply);
  g_autofree char *told = ply_comparison_tell(comparison, TRUE);
  g_assert_cmpint(comparison->differences, ==, differences);
  ply_test_assert_matches(told, pattern);
}

static void test_differences(void) {
  assert_told(TWO_ROOMS, "down", 0, "They agree: both choose down.");
  assert_told(TWO_ROOMS, "{'move':'down','scores':{'up':2.05,'down':9}}", 0, "They agree*");
  assert_told(TWO_ROOMS, "up", PLY_DIFFERS_MOVE, "It chooses up, and the reference down.");
  assert_told(TWO_ROOMS, "{'move':'down','scores':{'up':2,'down':8}}", PLY_DIFFERS_SCORES,
              "Both choose down.\nDown: it scores 8, and the reference 9.");
  assert_told(TWO_ROOMS, "{'move':'down','draw':[{'cells':[[1,0],[2,0],[3,0]]}]}",
              PLY_DIFFERS_CELLS, "*draws 1 cell*(3,0)\nIt misses 9 cells*(0,2 1,2 2,2 3,2 …)");
  assert_told("game: tron\nboard:\n...\n>1.\n..2", "up", PLY_DIFFERS_TIE,
              "*a tie, so it is not a bug.");
}

static void assert_in_common(const char *reply, PlyDifferences differences, PlyDifferences unlike) {
  g_autoptr(PlyComparison) comparison = compare(TWO_ROOMS, reply);
  PlyScope scope = PLY_SCOPE_IN_COMMON;
  ply_comparison_narrow(comparison, &scope);
  g_assert_cmpint(comparison->differences, ==, differences);
  g_assert_cmpint(scope.unlike, ==, unlike);
}

/* The reference scores 2 going up and 9 going down, and tints those 11 cells. */
static void test_what_is_in_common(void) {
  assert_in_common("up", PLY_DIFFERS_MOVE, 0);
  assert_in_common("{'move':'down','scores':{'up':1,'down':8}}", PLY_DIFFERS_SCORES, 0);
  assert_in_common("{'move':'down','scores':{'up':2,'down':0}}", PLY_DIFFERS_SCORES, 0);
  assert_in_common("{'move':'down','scores':{'up':0.18,'down':0.82}}", 0, PLY_DIFFERS_SCORES);
  assert_in_common("{'move':'down','draw':[{'cells':[[1,0]]}]}", 0, PLY_DIFFERS_CELLS);
  assert_in_common("{'move':'down','draw':[{'cells':[[1,0],[2,0],[0,2],[1,2],[2,2],[3,2]]}]}",
                   PLY_DIFFERS_CELLS, 0);
}

static void test_saved_test(void) {
  g_autoptr(PlyComparison) comparison = compare(TWO_ROOMS, "{'move':'down','scores':{'down':8}}");
  g_autoptr(PlyScenario) test = ply_comparison_to_test(comparison);
  g_autoptr(PlyCheckResult) report = ply_check_scenario(test, NULL, NULL);
  g_autofree char *second =
      ply_expectation_format(&g_array_index(test->expectations, PlyExpectation, 1));
  g_assert_cmpuint(test->expectations->len, ==, 2);
  g_assert_cmpstr(second, ==, "score down 9");
  g_assert_true(ply_check_result_passed(report));
}

/* The script's first move is a tie, and its third runs into the wall. */
static void test_first_disagreement(void) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario("game: tron\nplayer 1: script moves=UR\n"
                                                      "board:\n"
                                                      ". . . . . . .\n"
                                                      "> 1 . . . . .\n"
                                                      ". . . # # # #\n"
                                                      "# # # . . . 2\n");
  g_autoptr(PlyPlayer) reference = ply_player_new_default(ply_scenario_game(scenario), 0);
  PlyDisagreementSearch search = {ply_scenario_main_line(scenario), .count = 100,
                                  .reference = reference, .scope = {PLY_DISAGREES}};
  g_assert_true(ply_find_disagreement(&search, NULL, NULL));
  g_autoptr(PlyComparison) found = search.found;
  g_assert_cmpuint(found->ours->match->state->tick, ==, 2);
  g_assert_cmpuint(ply_timeline_last(search.timeline), ==, 2);
  g_assert_cmpuint(search.n_ties, ==, 1);
}

void add_compare_tests(void) {
  g_test_add_func("/bots/compare/differences", test_differences);
  g_test_add_func("/bots/compare/in-common", test_what_is_in_common);
  g_test_add_func("/bots/compare/saved-test", test_saved_test);
  g_test_add_func("/bots/compare/first-disagreement", test_first_disagreement);
}
