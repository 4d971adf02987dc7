/* Verdicts on worked boards. */
#include "suite.h"

static PlyBlame *blame_with(const char *text, int seat, guint64 budget) {
  g_autoptr(PlyScenario) scenario = play_out(text);
  return ply_blame(ply_scenario_main_line(scenario), seat, &(PlyBlameOptions){budget}, NULL);
}

static void assert_reason(const PlyBlame *blame, const char *expected) {
  g_autofree char *reason = ply_blame_reason(blame);
  g_assert_cmpstr(reason, ==, expected);
}

static void test_pocket(void) {
  g_autoptr(PlyBlame) blame = blame_with("game: tron\nboard:\n"
                                         ". . v . . . . .\n"
                                         "# # 1 # # # # #\n"
                                         ". . . . . . . .\n"
                                         "# # # # # # # #\n"
                                         "2 . . . . # # #\n"
                                         "moves 1: D3L\nmoves 2: 4R\n",
                                         0, PLY_BLAME_BUDGET);
  g_assert_true(ply_blame_is_proven(blame));
  g_assert_cmpuint(blame->match->state->tick, ==, 1);
  g_assert_cmphex(blame->saving, ==, PLY_MOVE_BIT(PLY_RIGHT));
  assert_reason(blame, "Left enters a pocket of 2 cells; right keeps 5.");
}

/* Player 1 throws the game at tick 0, player 2 throws it back at tick 1, and player 1 errs again.
 */
static void test_second_chance(void) {
  g_autoptr(PlyScenario) scenario = play_out("game: tron\nboard:\n"
                                             ". . . . 1 . . . . . . .\n"
                                             "# # # # # # # # # # # #\n"
                                             "# # # 2 # # # # # # # #\n"
                                             ". . . . . . . . . # # #\n"
                                             "moves 1: 3LU\nmoves 2: D3L\n");
  const PlyTimeline *timeline = ply_scenario_main_line(scenario);
  PlyBlameOptions options = {PLY_BLAME_BUDGET};
  g_autoptr(PlyBlame) blame = ply_blame(timeline, 0, &options, NULL);
  g_autoptr(PlyReview) review = ply_review(timeline, 0, &options, NULL);
  g_assert_true(ply_blame_is_proven(blame));
  g_assert_cmpuint(blame->match->state->tick, ==, 3);
  assert_reason(blame, "Up crashes at once; left was open.");
  g_assert_cmpmem(review->mistakes->data, review->mistakes->len * sizeof(guint32),
                  ((guint32[]){0, 3}), 2 * sizeof(guint32));
  g_assert_cmpuint(review->n_unsettled, ==, 0);
}

static void test_plain_answers(void) {
  const char *doomed = "game: tron\nboard:\n1 . # 2 . . .\n";
  g_autoptr(PlyBlame) loser = blame_with(doomed, 0, PLY_BLAME_BUDGET);
  g_autoptr(PlyBlame) winner = blame_with(doomed, 1, PLY_BLAME_BUDGET);
  g_autoptr(PlyBlame) poor = blame_with("game: snake\nplayer 1: bfs\n", 0, 1);
  g_assert_cmpint(loser->result, ==, PLY_BLAME_ALREADY_LOST);
  g_assert_true(loser->is_exact);
  g_assert_cmpint(winner->result, ==, PLY_BLAME_NOT_LOST);
  g_assert_cmpint(poor->result, ==, PLY_BLAME_UNDECIDED);
  g_assert_false(ply_blame_is_proven(poor));
}

static void test_cancel(void) {
  g_autoptr(PlyScenario) scenario = play_out("game: snake\nplayer 1: bfs\n");
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  g_cancellable_cancel(cancellable);
  g_assert_null(ply_blame(ply_scenario_main_line(scenario), 0,
                          &(PlyBlameOptions){PLY_BLAME_BUDGET, cancellable}, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void test_loop(void) {
  g_autoptr(PlyBlame) blame = blame_with("game: snake\nplayer 1: script moves=RDLU\nboard:\n"
                                         "> 1 . .\n"
                                         ". . . .\n"
                                         ". . . *\n",
                                         0, PLY_BLAME_BUDGET);
  g_autofree char *loop = ply_line_format(&blame->judgement.line, 0);
  g_assert_cmpint(blame->result, ==, PLY_BLAME_STALLED);
  g_assert_cmpuint(blame->match->state->tick, ==, 1);
  g_assert_cmpstr(loop, ==, "DLUR");
}

/* The ball lands 60 px below the paddle's reach in 100 ticks, and then 130 px below. */
static void test_dead_zone(void) {
  g_autoptr(PlyBlame) late = blame_with("game: pong\nrules: points=1\nball: 48,83\nvelocity: 1,0\n"
                                        "paddle 2: 0\nplayer 2: dead-zone zone=5/6\n",
                                        1, PLY_BLAME_BUDGET);
  g_autoptr(PlyBlame) far = blame_with("game: pong\nrules: points=1\nball: 48,153\nvelocity: 1,0\n"
                                       "paddle 2: 0\n",
                                       1, PLY_BLAME_BUDGET);
  g_assert_true(ply_blame_is_proven(late));
  g_assert_cmpuint(late->match->state->tick, ==, 40);
  g_assert_cmphex(late->saving, ==, PLY_MOVE_BIT(PLY_DOWN));
  g_assert_cmpstr(late->diagnosis.cause->name, ==, "dead-zone");
  g_assert_cmpint(far->result, ==, PLY_BLAME_ALREADY_LOST);
  assert_reason(far,
                "This ball was out of reach as soon as it set off: 130 px away, with 100 ticks "
                "to go.");
}

/* The ball is returned at tick 50 and lands at tick 190, 150 px below the paddle's reach. */
static void test_hindsight(void) {
  g_autoptr(PlyBlame) blame =
      blame_with("game: pong\nrules: points=1\nball: 58,173\nvelocity: -1,0\n"
                 "paddle 1: 163\npaddle 2: 0\nplayer 1: script moves=S\n",
                 1, PLY_BLAME_BUDGET);
  g_assert_true(ply_blame_is_proven(blame) && blame->needs_foresight);
  g_assert_cmpuint(blame->match->state->tick, ==, 40);
  g_assert_cmphex(blame->saving, ==, PLY_MOVE_BIT(PLY_DOWN));
  g_assert_null(blame->diagnosis.cause);
}

static GBytes *identify(const char *board) {
  g_autofree char *text = g_strconcat("game: snake\nboard:\n", board, NULL);
  g_autoptr(PlyMatch) match = ply_test_match(text);
  return ply_state_identify(match->state, 0);
}

static void test_symmetry(void) {
  g_autoptr(GBytes) plain = identify("> v *\n1 < .\n");
  g_autoptr(GBytes) mirrored = identify("* v <\n. > 1\n");
  g_autoptr(GBytes) turned = identify("1 v\n^ <\n. *\n");
  g_autoptr(GBytes) rewound = identify("v < *\n1 ^ .\n");
  g_assert_true(g_bytes_equal(plain, mirrored));
  g_assert_true(g_bytes_equal(plain, turned));
  g_assert_false(g_bytes_equal(plain, rewound));
}

void add_verdict_tests(void) {
  g_test_add_func("/blame/verdicts/pocket", test_pocket);
  g_test_add_func("/blame/verdicts/second-chance", test_second_chance);
  g_test_add_func("/blame/verdicts/plain-answers", test_plain_answers);
  g_test_add_func("/blame/verdicts/cancel", test_cancel);
  g_test_add_func("/blame/verdicts/loop", test_loop);
  g_test_add_func("/blame/verdicts/dead-zone", test_dead_zone);
  g_test_add_func("/blame/verdicts/hindsight", test_hindsight);
  g_test_add_func("/blame/verdicts/symmetry", test_symmetry);
}
