#include "unit/document/document.h"

#include "document/check.h"

/* It eats at tick 2, and leaves the board at tick 4. */
#define RUNNER                                                                                     \
  "game: snake\n"                                                                                  \
  "player: script moves=R\n"                                                                       \
  "apples: 0,1\n"                                                                                  \
  "board:\n"                                                                                       \
  "> 1 . * .\n"                                                                                    \
  ". . . . .\n"

/* It goes round until it stalls, after 20 × 8 ticks. */
#define CIRCLER                                                                                    \
  "game: snake\n"                                                                                  \
  "player: script moves=URDL\n"                                                                    \
  "board:\n"                                                                                       \
  "> v . .\n"                                                                                      \
  "1 < . *\n"

#define LAST_APPLE                                                                                 \
  "game: snake\n"                                                                                  \
  "board:\n"                                                                                       \
  "> v\n"                                                                                          \
  "* 1\n"

/* Player 1's three options reach the same 11 cells, and both players take the middle one. */
#define HEAD_ON                                                                                    \
  "game: tron\n"                                                                                   \
  "board:\n"                                                                                       \
  ". . . . .\n"                                                                                    \
  "> 1 . 2 <\n"                                                                                    \
  ". . . . .\n"

#define RALLY                                                                                      \
  "game: pong\n"                                                                                   \
  "player 2: script moves=S\n"                                                                     \
  "ball: 140,94\n"                                                                                 \
  "velocity: 1,0\n"

typedef enum { FAILS, PASSES, RESTS_ON_TIE } Result;

static const struct {
  const char *text;
  Result result;
  const char *actual;
} cases[] = {
    {HEAD_ON "expect: move right", RESTS_ON_TIE, "*played right, which scored the same as up or*"},
    {HEAD_ON "expect: move up or right or down", PASSES, "*played right*"},
    {HEAD_ON "expect: move up", FAILS, "*played right*"},
    {HEAD_ON "expect: avoid up", RESTS_ON_TIE, "*"},
    {HEAD_ON "expect: avoid left", PASSES, "*"},
    {HEAD_ON "expect: avoid right or up", FAILS, "*"},
    {HEAD_ON "expect: score up 11.05", PASSES, "Player 1 gave up a score of 11."},
    {HEAD_ON "expect: score up 10.95", PASSES, "*"},
    {HEAD_ON "expect: score up 11.06", FAILS, "*"},
    {HEAD_ON "expect: score left 0", FAILS, "*not one of its options."},
    {HEAD_ON "expect 2: draw", PASSES,
     "Player 2 drew: *head-on. That was at tick 1, after 1 tick."},
    {HEAD_ON "expect: lose", FAILS, "Player 1 drew*"},
    {HEAD_ON "expect: survive 1", FAILS, "Player 1 drew*"},
    {RUNNER "expect: move right", PASSES, "Player 1 played right."},
    {RUNNER "expect: score right 0", FAILS, "Player 1 gave right no score."},
    {RUNNER "expect: survive 3", PASSES, "Player 1 was still playing at tick 3."},
    {RUNNER "expect: survive 4", FAILS, "Player 1 lost: *at tick 4, after 4 ticks."},
    {RUNNER "expect: eat within 2", PASSES, "Player 1 ate at tick 2, after 2 ticks."},
    {RUNNER "expect: eat within 1", FAILS, "Player 1 had not eaten by tick 1."},
    {RUNNER "moves: RR\nexpect: eat within 9", FAILS, "Player 1 lost: *tick 4, after 2 ticks."},
    {RUNNER "expect: lose", PASSES, "*"},
    {RUNNER "expect: win", FAILS, "*"},
    {RUNNER "moves: U\nexpect: lose", PASSES, "The game was already over at tick 1. *lost*"},
    {RUNNER "moves: U\nexpect: survive 1", FAILS, "The game was already over*"},
    {RUNNER "moves: U\nexpect: avoid up", FAILS, "The game was already over*"},
    {CIRCLER "expect: survive 159", PASSES, "*"},
    {CIRCLER "expect: survive 160", FAILS, "Player 1 stalled*"},
    {CIRCLER "expect: win", FAILS, "Player 1 stalled*"},
    {CIRCLER "expect: lose", FAILS, "Player 1 stalled*"},
    {CIRCLER "expect: draw", FAILS, "Player 1 stalled*"},
    {LAST_APPLE "expect: survive 50", PASSES, "Player 1 won*"},
    {LAST_APPLE "expect: eat within 1", PASSES, "*"},
    {LAST_APPLE "player: human\nexpect: win", PASSES, "*"},
    {RALLY "paddle 2: 84\nexpect 2: return", PASSES, "Player 2 returned the ball at tick *"},
    {RALLY "paddle 2: 84\nexpect 2: miss", FAILS, "Player 2 returned*"},
    {RALLY "paddle 2: 0\nexpect 2: miss", PASSES, "Player 2 missed*"},
    {RALLY "paddle 2: 0\nexpect 2: return", FAILS, "Player 2 missed*"},
    {RALLY "paddle 2: 0\npoints 1: 4\nexpect 1: return", FAILS, "Player 1 won*"},
    {HEAD_ON "player 1: bot\nexpect: move up", FAILS, "No move was made at tick 0: *"},
    {HEAD_ON "player 2: bot\nexpect: avoid left", PASSES, "*"},
    {HEAD_ON "player 2: bot\nexpect: survive 1", FAILS, "No move was made at tick 0: *"},
};

static void test_verdicts(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PlyScenario) scenario = ply_test_scenario(cases[i].text);
    g_autoptr(GError) error = NULL;
    g_autoptr(PlyCheckResult) report = ply_check_scenario(scenario, NULL, &error);
    g_assert_no_error(error);
    const PlyVerdict *verdict = &g_array_index(report->verdicts, PlyVerdict, 0);
    if (verdict->passed != (cases[i].result != FAILS) ||
        verdict->rests_on_tie != (cases[i].result == RESTS_ON_TIE) ||
        ply_check_result_passed(report) != verdict->passed ||
        !g_pattern_match_simple(cases[i].actual, verdict->actual))
      g_error("Judged wrongly, with “%s”:\n%s", verdict->actual, cases[i].text);
  }
}

static gboolean count_and_go_right(PlyRequest *request, PlyDecision *decision, GError **error) {
  ++*(int *)request->data;
  decision->turn.move = PLY_RIGHT;
  return TRUE;
}

static void test_one_playout(void) {
  static const PlyAgent counter = {.name = "counter", .decide = count_and_go_right};
  g_autoptr(PlyScenario) scenario = ply_test_scenario(
      RUNNER "expect: survive 3\nexpect: move right\nexpect: eat within 9\nexpect: survive 1");
  int decisions = 0;
  g_autoptr(PlyPlayer) player = ply_player_new_full(&counter, NULL, &decisions, NULL);
  ply_timeline_set_player(ply_scenario_main_line(scenario), 0, player);
  g_autoptr(PlyCheckResult) report = ply_check_scenario(scenario, NULL, NULL);
  g_assert_true(ply_check_result_passed(report));
  g_assert_cmpint(decisions, ==, 3);
  g_assert_cmpuint(ply_timeline_last(report->play), ==, 3);
  const guint32 ticks[] = {3, 0, 2, 1};
  for (guint i = 0; i < G_N_ELEMENTS(ticks); i++)
    g_assert_cmpuint(g_array_index(report->verdicts, PlyVerdict, i).tick, ==, ticks[i]);
}

static void assert_check_refused(const char *text, GCancellable *cancellable, GQuark domain,
                                 int code) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario(text);
  g_autoptr(GError) error = NULL;
  g_assert_null(ply_check_scenario(scenario, cancellable, &error));
  g_assert_error(error, domain, code);
}

static void test_errors(void) {
  g_autoptr(GCancellable) cancelled = g_cancellable_new();
  g_cancellable_cancel(cancelled);
  assert_check_refused(RUNNER, NULL, PLY_ERROR, PLY_ERROR_INPUT);
  assert_check_refused(RUNNER "expect: win", cancelled, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  assert_check_refused(RALLY "tick: 9999999\nexpect: win", NULL, PLY_ERROR, PLY_ERROR_LIMIT);
  assert_check_refused(RALLY "tick: 10000000\nexpect: survive 1", NULL, PLY_ERROR, PLY_ERROR_LIMIT);
}

static void test_wording(void) {
  const char *const texts[][2] = {
      {"move up or left", "Player 2 plays up or left"},
      {"avoid down", "Player 2 does not play down"},
      {"score left -33.333", "Player 2 gives left a score of -33.3"},
      {"survive 1", "Player 2 survives 1 tick"},
      {"eat within 6", "Player 2 eats within 6 ticks"},
      {"draw", "Player 2 draws"},
  };
  g_autoptr(PlyScenario) scenario = ply_test_scenario(RUNNER);
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    PlyExpectation expectation = {.seat = 1};
    g_assert_true(
        ply_expectation_parse(&expectation, ply_scenario_game(scenario), texts[i][0], NULL));
    g_autofree char *formatted = ply_expectation_format(&expectation);
    g_autofree char *described = ply_expectation_describe(&expectation);
    g_assert_cmpstr(formatted, ==, texts[i][0]);
    g_assert_cmpstr(described, ==, texts[i][1]);
  }
}

void add_check_tests(void) {
  g_test_add_func("/check/verdicts", test_verdicts);
  g_test_add_func("/check/one-playout", test_one_playout);
  g_test_add_func("/check/errors", test_errors);
  g_test_add_func("/check/wording", test_wording);
}
