/* What the timeline plots, and on what scale. */
#include "bots/bot.h"
#include "session/plot.h"
#include "suite.h"

#include <math.h>

static PlyPlot *plot_whole(const PlyTimeline *timeline, const char *name, guint seats) {
  PlyPlot *plot = ply_plot_new(&(PlyName){name, .needs = PLY_NEEDS_DECISION}, seats);
  while (!ply_plot_is_whole(plot, timeline))
    ply_plot_extend(plot, timeline, NULL);
  return plot;
}

/* Each player runs down a corridor of its own, of 4 cells and of 2. */
static void test_each_players_score_is_plotted(void) {
  g_autoptr(PlyMatch) start =
      ply_test_match("game: tron\nboard:\n> 1 . . . .\n# # # # # #\n> 2 . . # #\n");
  g_autoptr(PlyTimeline) timeline = ply_timeline_new(start);
  while (!ply_state_is_over(ply_timeline_end(timeline)->state))
    ply_timeline_play(timeline, NULL, NULL);
  g_autoptr(PlyPlot) both = plot_whole(timeline, "move_score", 3);
  g_autoptr(PlyPlot) second = plot_whole(timeline, "move_score", 2);
  for (guint32 tick = 0; tick < 2; tick++) {
    g_assert_cmpfloat(ply_plot_find(both, tick)->values[0], ==, 4 - tick);
    g_assert_cmpfloat(ply_plot_find(both, tick)->values[1], ==, 2 - tick);
    g_assert_true(isnan(ply_plot_find(second, tick)->values[0]));
  }
  g_assert_true(isnan(ply_plot_find(both, 2)->values[1])); /* a fatal move */
  g_assert_null(ply_plot_find(both, 4));
  g_assert_cmpfloat_with_epsilon(both->range.least, 1, 1e-9);
  g_assert_cmpfloat_with_epsilon(both->range.most, 4, 1e-9);
}

/* The bot's program does not exist, so only the recording can answer. */
static void test_a_bots_time_comes_from_the_recording(void) {
  g_autoptr(PlyMatch) start = ply_test_match("game: tron\nplayer 2: human\n" OPEN_BOARD);
  g_autoptr(PlyPlayer) bot = ply_bot_new(start->state->game, &(PlyBotSpec){"./absent"}, NULL);
  g_autoptr(GString) reply = g_string_new("{\"move\":\"right\"}");
  g_autoptr(GBytes) output = ply_bot_output_new(12500, NULL, NULL, reply);
  ply_match_set_player(start, 0, bot);
  g_autoptr(PlyTimeline) timeline = ply_timeline_new(start);
  ply_timeline_append(timeline, &(PlyTick){{{PLY_RIGHT, .output = output}, {PLY_LEFT}}});
  ply_timeline_append(timeline, &(PlyTick){{{PLY_RIGHT}, {PLY_LEFT}}});
  g_autoptr(PlyPlot) plot = plot_whole(timeline, PLY_MOVE_TIME, 3);
  g_assert_cmpfloat(ply_plot_find(plot, 0)->values[0], ==, 12.5);
  g_assert_true(isnan(ply_plot_find(plot, 1)->values[0]));
  g_assert_true(isnan(ply_plot_find(plot, 0)->values[1]));
  g_autofree char *failure = ply_bot_dup_failure(bot);
  g_assert_null(failure);
  g_autofree char *text = ply_plot_format(plot, 12.5);
  g_assert_cmpstr(text, ==, "12.5 ms");
}

static void test_only_what_dwarfs_the_rest_is_off_the_scale(void) {
  static const struct {
    double values[8], least, most;
  } cases[] = {
      {{3, -5, 8, 12, 9, NAN, INFINITY, -INFINITY}, -5, 12},
      {{3, -5, 8, 12, 9, 7, 1e9, -1e300}, -5, 12},
      {{3, -5, 8, 9995, 9996, 9997, 9998, 9999}, -5, 8}, /* a win seen from afar */
      {{600, 598, 596, 594, 592, 20, 19, 18}, 18, 600},  /* a player that is walled in */
      {{0, 1, 1, 10, 20, 40, 60, 80}, 0, 80},
      {{0, 0, 0, 0, 0, 0, 0, 7}, 0, 7},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    PlyPlotRange range = {NAN, NAN};
    ply_plot_range_add_usual(&range, cases[i].values, G_N_ELEMENTS(cases[i].values));
    g_assert_cmpfloat(range.least, ==, cases[i].least);
    g_assert_cmpfloat(range.most, ==, cases[i].most);
  }
}

static void test_a_range_is_rounded_outwards(void) {
  static const PlyPlotRange cases[][2] = {{{-37, 623}, {-40, 630}},
                                          {{0.5591, 0.5662}, {0.559, 0.567}},
                                          {{5, 5}, {5, 5}},
                                          {{-1e308, 1e308}, {-1e308, 1e308}}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    PlyPlotRange range = ply_plot_range_round(cases[i][0]);
    g_assert_cmpfloat_with_epsilon(range.least, cases[i][1].least, 1e-9);
    g_assert_cmpfloat_with_epsilon(range.most, cases[i][1].most, 1e-9);
  }
}

void add_plot_tests(void) {
  g_test_add_func("/plot/scores", test_each_players_score_is_plotted);
  g_test_add_func("/plot/bot-time", test_a_bots_time_comes_from_the_recording);
  g_test_add_func("/plot/outliers", test_only_what_dwarfs_the_rest_is_off_the_scale);
  g_test_add_func("/plot/rounding", test_a_range_is_rounded_outwards);
}
