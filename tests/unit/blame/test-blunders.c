/* Expected points and blunders, on worked boards and against a search of everything. */
#include "suite.h"

#include <math.h>

/* Enough for these boards, and quick under the sanitizers. */
#define BUDGET 1500000

static PlyBlame *blame_game(const char *text, int seat, guint64 budget) {
  g_autoptr(PlyScenario) scenario = play_out(text);
  return ply_blame(ply_scenario_main_line(scenario), seat, &(PlyBlameOptions){budget}, NULL);
}

static void test_off_the_edge(void) {
  for (int seed = 1; seed <= 10; seed++) {
    g_autofree char *text = g_strdup_printf(
        "game: tron\nseed: %d\nplayer 1: script moves=U\nplayer 2: flood-fill\n", seed);
    g_autoptr(PlyScenario) scenario = play_out(text);
    const PlyTimeline *timeline = ply_scenario_main_line(scenario);
    if (ply_timeline_end(timeline)->state->players[0].outcome != PLY_LOST)
      continue;
    g_autoptr(PlyBlame) blame = ply_blame(timeline, 0, &(PlyBlameOptions){BUDGET / 5}, NULL);
    g_assert_cmpint(blame->result, ==, PLY_BLAME_MISTAKE);
    g_autoptr(PlyBlunder) crash =
        ply_forecast_get_blunder(blame->forecast, ply_timeline_last(timeline) - 1, 0);
    g_assert_true(crash->is_fatal);
    g_assert_cmpfloat(crash->after, ==, 0);
    g_assert_true(blame->blunder == crash || ply_blame_is_proven(blame));
    g_assert_false(ply_moves_have(blame->saving, PLY_UP));
  }
}

/* The last steps up to the edge give up much ground, but leave 200 cells to play in. */
static void test_crash_after_giving_ground(void) {
  g_autoptr(PlyBlame) blame =
      blame_game("game: tron\nseed: 4\nmoves 1: 6R10U\nmoves 2: 16L\n", 0, PLY_BLAME_BUDGET);
  g_autoptr(PlyBlunder) last_step = ply_forecast_get_blunder(blame->forecast, 14, 0);
  g_assert_true(last_step != NULL && ply_blunder_is_clear(last_step));
  g_assert_cmpuint(blame->match->state->tick, ==, 15);
  g_assert_true(blame->blunder->is_fatal);
}

/* The lone cell at the top is a dead end, so the crash that follows was not what lost. */
static void test_pocket_before_crash(void) {
  g_autoptr(PlyBlame) blame = blame_game("game: tron\nboard:\n"
                                         "# # . . . # # # # # # # # # # #\n"
                                         "# # # . # # # # # # # # # # # #\n"
                                         "# # > 1 . . . . . . . . . . . .\n"
                                         ". . . . . . . . . . . . . . . .\n"
                                         ". . . . . . . . . . . . . . . .\n"
                                         ". . . . . . . . . . . . . . . .\n"
                                         ". . . . . . . . . . . . . 2 < .\n"
                                         ". . . . . . . . . . . . . . . .\n"
                                         "moves 1: 3U\nmoves 2: 3L\n",
                                         0, BUDGET);
  g_autoptr(GPtrArray) blunders = ply_forecast_list_blunders(blame->forecast, 0);
  g_assert_cmpuint(blame->match->state->tick, ==, 0);
  g_assert_cmpstr(blame->diagnosis.kind->name, ==, "pocket");
  g_assert_cmpuint(blunders->len, ==, 2);
  g_assert_true(blunders->pdata[0] == blame->blunder);
  const PlyBlunder *crash = blunders->pdata[1];
  g_assert_true(crash->is_fatal && !crash->is_proven);
  g_assert_cmpuint(ply_blunder_tick(crash), ==, 2);
  g_assert_cmpfloat(crash->before, ==, 0);
  g_assert_cmphex(crash->better, ==, PLY_MOVE_BIT(PLY_LEFT) | PLY_MOVE_BIT(PLY_RIGHT));
  g_assert_cmpfloat(ply_forecast_points(blame->forecast, 1, 1), ==, 1);
}

/* Rooms of 4 and 7 cells against 5, which player 2 then cuts to 3. */
static void test_both_players_blunder(void) {
  g_autoptr(PlyBlame) blame = blame_game("game: tron\nboard:\n"
                                         ". . . . 1 . . . . . . .\n"
                                         "# # # # # # # # # # # #\n"
                                         ". . . 2 . . . . . # # #\n"
                                         "moves 1: 4L\nmoves 2: 4L\n",
                                         0, BUDGET);
  g_assert_cmpint(blame->result, ==, PLY_BLAME_NOT_LOST);
  g_autoptr(GPtrArray) mine = ply_forecast_list_blunders(blame->forecast, 0);
  g_autoptr(GPtrArray) theirs = ply_forecast_list_blunders(blame->forecast, 1);
  g_assert_cmpuint(mine->len, ==, 1);
  const PlyBlunder *blunder = mine->pdata[0];
  g_assert_true(blunder->is_proven);
  g_assert_cmphex(blunder->better, ==, PLY_MOVE_BIT(PLY_RIGHT));
  g_assert_cmpfloat(blunder->before, >, 0.9);
  g_assert_cmpfloat(blunder->after, ==, 0);
  g_assert_cmpuint(theirs->len, ==, 0); /* it was lost by force when it chose */
  g_assert_cmpfloat(ply_forecast_points(blame->forecast, 1, 0), >, 0.8);
  g_assert_cmpfloat(ply_forecast_points(blame->forecast, 4, 0), ==, 1);
}

/* Weak players lose slowly, or to a cut that a small search does not see coming. */
static void test_every_loss_has_an_answer(void) {
  for (int seed = 1; seed <= 12; seed++) {
    g_autofree char *text = g_strdup_printf(
        "game: tron\nsize: 13x13\nseed: %d\nplayer 1: flood-fill\nplayer 2: voronoi\n", seed);
    g_autoptr(PlyBlame) blame = blame_game(text, 0, BUDGET / 5);
    g_assert_cmpint(blame->result, !=, PLY_BLAME_UNDECIDED);
    g_assert_true(blame->result != PLY_BLAME_ALREADY_LOST || blame->is_exact);
    g_assert_true(blame->result != PLY_BLAME_MISTAKE ||
                  (blame->saving != 0 && !ply_moves_have(blame->saving, blame->played)));
  }
}

static void test_points_agree_with_exhaustive_search(void) {
  guint n_saved = 0, n_lost = 0;
  for (int seed = 1; seed <= 40; seed++) {
    g_autofree char *text = g_strdup_printf(
        "game: tron\nsize: 4x4\nseed: %d\nplayer 1: random\nplayer 2: random\n", seed);
    g_autoptr(PlyMatch) match = ply_test_match(text);
    ply_test_play(match, 2);
    if (ply_state_is_over(match->state))
      continue;
    g_auto(PlyEstimates) estimates = ply_state_estimate(match->state, &(PlyEffort){0, BUDGET});
    const PlyEstimate *mine = &estimates.seats[0];
    g_assert_cmpfloat_with_epsilon(
        ply_estimate_best(mine, 0) + ply_estimate_best(&estimates.seats[1], 0), 1, 1e-9);
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
      if (!ply_moves_have(ply_state_safe_moves(match->state, 0), move))
        continue;
      gboolean saves = exhaustive_saves(match->state, 0, move);
      g_assert_cmpint(mine->points[move] >= 0.3, ==, saves);
      n_saved += saves;
      n_lost += !saves;
    }
  }
  g_assert_cmpuint(MIN(n_saved, n_lost), >, 10);
}

static double toss_to_the_end(int mine, int theirs) {
  if (mine == 0 || theirs == 0)
    return mine == 0;
  return (toss_to_the_end(mine - 1, theirs) + toss_to_the_end(mine, theirs - 1)) / 2;
}

static void test_pong(void) {
  g_autoptr(PlyScenario) scenario =
      play_out("game: pong\nrules: points=3\nplayer 1: script moves=S\nplayer 2: predict\n");
  const PlyTimeline *timeline = ply_scenario_main_line(scenario);
  g_autoptr(PlyReview) review = ply_review(timeline, 0, &(PlyBlameOptions){PLY_BLAME_BUDGET}, NULL);
  g_autoptr(GPtrArray) blunders = ply_forecast_list_blunders(review->forecast, 0);
  g_assert_cmpuint(review->n_unsettled, ==, 0);
  g_assert_cmpuint(blunders->len, >, 0);
  g_assert_cmpuint(blunders->len, ==, review->mistakes->len);
  for (guint i = 0; i < blunders->len; i++) {
    const PlyBlunder *miss = blunders->pdata[i];
    int mine = 3 - miss->match->state->players[0].score;
    int theirs = 3 - miss->match->state->players[1].score;
    g_assert_true(miss->is_proven);
    g_assert_cmpfloat_with_epsilon(miss->before, toss_to_the_end(mine, theirs), 1e-6);
    g_assert_cmpfloat_with_epsilon(miss->after, toss_to_the_end(mine, theirs - 1), 1e-6);
  }
}

static void cancel_soon(gpointer cancellable, guint64 done, guint64 total) {
  if (done == 3)
    g_cancellable_cancel(cancellable);
}

static void test_filling_resumes(void) {
  g_autoptr(PlyScenario) scenario = play_out("game: tron\nsize: 9x9\nplayer 2: voronoi\n");
  const PlyTimeline *timeline = ply_scenario_main_line(scenario);
  g_autoptr(PlyForecast) whole = ply_forecast_new(timeline);
  g_autoptr(PlyForecast) resumed = ply_forecast_new(timeline);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  PlyBlameOptions options = {BUDGET / 5};
  ply_forecast_fill(whole, timeline, &options);
  ply_forecast_fill(resumed, timeline,
                    &(PlyBlameOptions){options.budget, cancellable, {cancel_soon, cancellable}});
  g_assert_true(isnan(ply_forecast_points(resumed, ply_timeline_last(timeline), 0)));
  ply_forecast_fill(resumed, timeline, &options);
  for (guint32 tick = 0; tick <= ply_timeline_last(timeline); tick++)
    g_assert_cmpfloat(ply_forecast_points(resumed, tick, 0), ==,
                      ply_forecast_points(whole, tick, 0));
}

static void test_only_certainty_is_round(void) {
  const struct {
    double points;
    const char *text;
  } cases[] = {{0, "0%"}, {0.001, "1%"}, {0.624, "62%"}, {0.999, "99%"}, {1, "100%"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = ply_points_format(cases[i].points);
    g_assert_cmpstr(text, ==, cases[i].text);
  }
}

void add_blunder_tests(void) {
  g_test_add_func("/blame/blunders/off-the-edge", test_off_the_edge);
  g_test_add_func("/blame/blunders/ground-before-crash", test_crash_after_giving_ground);
  g_test_add_func("/blame/blunders/pocket-before-crash", test_pocket_before_crash);
  g_test_add_func("/blame/blunders/both-players", test_both_players_blunder);
  g_test_add_func("/blame/blunders/every-loss", test_every_loss_has_an_answer);
  g_test_add_func("/blame/blunders/exhaustive", test_points_agree_with_exhaustive_search);
  g_test_add_func("/blame/blunders/pong", test_pong);
  g_test_add_func("/blame/blunders/resumes", test_filling_resumes);
  g_test_add_func("/blame/blunders/format", test_only_certainty_is_round);
}
