/* The window's model, with no window. */
#include "document/format/scenario-io.h"
#include "games/pong/court.h"
#include "session/playback/playback.h"
#include "session/plot.h"
#include "support/support.h"

/* Two ticks of lookahead go right and are dead by tick 4. Eight go down. */
#define TRAP                                                                                       \
  "game: snake\nseed: 7\nplayer 1: lookahead depth=2\nboard:\n"                                    \
  ". . . . . .\n"                                                                                  \
  ". > v . . .\n"                                                                                  \
  ". . > v . .\n"                                                                                  \
  "> 1 * v . .\n"                                                                                  \
  "^ . . v . .\n"                                                                                  \
  "^ < < < . .\n"

static void settle(PlySession *session) {
  while (ply_playback_is_busy(ply_playback_of(session)) || !ply_session_is_settled(session))
    g_main_context_iteration(NULL, TRUE);
  while (g_main_context_iteration(NULL, FALSE))
    continue;
}

static PlySession *open_text(const char *text) {
  g_autoptr(GFile) file = g_file_new_for_path("game.scenario");
  PlySession *session = ply_session_new(ply_test_scenario(text));
  ply_session_open(session, ply_test_scenario(text), file, PLY_OPEN_FILE);
  settle(session);
  return session;
}

/* Stale workers hold the session until they are back. */
static void close_session(PlySession *session) {
  ply_playback_pause(ply_playback_of(session));
  settle(session);
  g_object_add_weak_pointer(G_OBJECT(session), (gpointer *)&session);
  g_object_unref(session);
  while (session != NULL)
    g_main_context_iteration(NULL, FALSE);
}

static void forward(PlySession *session, int ticks) {
  for (int i = 0; i < ticks; i++)
    ply_playback_forward(ply_playback_of(session));
  settle(session);
}

static void set_depth(PlySession *session, const char *depth) {
  g_assert_true(ply_session_set_param(session, "depth", depth, NULL));
  settle(session);
}

static PlyMove move_shown(PlySession *session) {
  return ply_session_get_explanation(session)->decision.turn.move;
}

static guint count_branches(PlySession *session) {
  return ply_session_get_scenario(session)->branches->len;
}

static char *picture_of(const PlyState *state) {
  GString *text = g_string_new(NULL);
  ply_state_write(state, text);
  return g_string_free(text, FALSE);
}

static void test_plays_the_same_game_as_a_plain_loop(void) {
  const char *const games[] = {"game: tron\nsize: 12x12\n", "game: snake\nsize: 5x5\n",
                               "game: pong\nrules: points=1\n"};
  for (gsize i = 0; i < G_N_ELEMENTS(games); i++) {
    g_autoptr(PlyMatch) plain = ply_test_match(games[i]);
    PlySession *session = open_text(games[i]);
    ply_test_play(plain, PLY_MAX_TICKS);
    forward(session, 3);
    ply_playback_last(ply_playback_of(session));
    settle(session);
    g_autofree char *expected = picture_of(plain->state);
    g_autofree char *actual = picture_of(ply_session_get_match(session)->state);
    g_assert_cmpstr(actual, ==, expected);
    g_assert_true(ply_session_is_modified(session));
    close_session(session);
  }
}

static void test_quick_keys_all_count(void) {
  PlySession *session = open_text("game: tron\n");
  PlyPlayback *playback = ply_playback_of(session);
  for (int i = 0; i < 5; i++)
    ply_playback_forward(playback);
  ply_playback_back(playback);
  settle(session);
  g_assert_cmpuint(ply_session_get_tick(session), ==, 4);
  close_session(session);
}

static void test_a_trial_forks_only_when_played(void) {
  PlySession *session = open_text(TRAP);
  forward(session, 4);
  ply_session_seek(session, 0);
  set_depth(session, "8");
  g_assert_cmpint(move_shown(session), ==, PLY_DOWN);
  g_assert_cmpint(ply_session_get_explanation(session)->played, ==, PLY_RIGHT);
  g_assert_cmpuint(count_branches(session), ==, 1);
  forward(session, 10);
  g_assert_cmpuint(count_branches(session), ==, 2);
  g_assert_true(ply_state_is_playing(ply_session_get_match(session)->state, 0));
  ply_session_show_branch(session, 0);
  g_assert_cmpint(ply_session_get_match(session)->state->players[0].outcome, ==, PLY_LOST);
  close_session(session);
}

static void test_playing_on_leaves_a_test_as_it_is(void) {
  PlySession *session = open_text(TRAP "expect: move down\n");
  forward(session, 2);
  ply_session_show_branch(session, 0);
  forward(session, 3);
  const PlyScenario *scenario = ply_session_get_scenario(session);
  g_assert_cmpuint(count_branches(session), ==, 2);
  g_assert_cmpuint(ply_timeline_last(ply_scenario_main_line(scenario)), ==, 0);
  g_assert_false(ply_session_is_modified(session));
  ply_session_seek(session, 0);
  set_depth(session, "8");
  g_autoptr(PlyMatch) judged = ply_timeline_seek(ply_scenario_main_line(scenario), 0);
  g_assert_cmpint(ply_test_decide(judged, 0).turn.move, ==, PLY_DOWN);
  close_session(session);
}

static void test_an_edit_never_overwrites_the_recording(void) {
  PlySession *session = open_text(TRAP "moves: RU\n");
  g_autoptr(PlyMatch) here = ply_match_copy(ply_session_get_match(session));
  ply_session_restart_from(session, here, NULL);
  g_assert_null(ply_session_get_file(session));
  g_assert_cmpuint(ply_timeline_first(ply_session_get_timeline(session)), ==, 2);
  ply_session_undo(session);
  g_assert_nonnull(ply_session_get_file(session));
  g_assert_false(ply_session_is_modified(session));
  g_assert_cmpuint(ply_timeline_first(ply_session_get_timeline(session)), ==, 0);
  ply_session_redo(session);
  g_assert_null(ply_session_get_file(session));
  close_session(session);
}

/* Line 6 scores an option: 2 cells going up, and then 3 going right. */
static void test_a_line_breakpoint_stops_inside_the_decision(void) {
  PlySession *session = open_text("game: tron\nbreak: line = 6\nboard:\n"
                                  ". # # # #\n"
                                  ". # # # #\n"
                                  "1 . . . #\n"
                                  "^ # # # #\n");
  PlyPlayback *playback = ply_playback_of(session);
  ply_playback_run_to_breakpoint(playback, FALSE);
  settle(session);
  g_assert_cmpint(ply_session_get_moment(session)->option, ==, PLY_RIGHT);
  g_assert_cmpfloat(ply_session_get_moment(session)->scores[PLY_RIGHT], ==, 3);
  ply_playback_run_to_breakpoint(playback, FALSE);
  settle(session);
  g_assert_cmpint(ply_session_get_moment(session)->option, ==, PLY_UP);
  g_assert_cmpfloat(ply_session_get_moment(session)->scores[PLY_UP], ==, 2);
  ply_playback_run_to_breakpoint(playback, TRUE);
  settle(session);
  g_assert_cmpint(ply_session_get_moment(session)->option, ==, PLY_RIGHT);
  g_assert_cmpuint(ply_session_get_tick(session), ==, 0);
  close_session(session);
}

static void test_a_line_breakpoint_starts_with_the_decision_on_screen(void) {
  PlySession *session = open_text("game: tron\nbreak: line = 6\nboard:\n> 1 . . .\n# # # # #\n");
  for (guint32 tick = 0; tick < 2; tick++) {
    ply_playback_run_to_breakpoint(ply_playback_of(session), TRUE);
    settle(session);
    g_assert_cmpuint(ply_session_get_tick(session), ==, tick);
    g_assert_cmpuint(ply_session_get_step(session), !=, PLY_STEP_END);
    g_assert_cmpfloat(ply_session_get_moment(session)->scores[PLY_RIGHT], ==, 3 - tick);
    ply_session_set_step(session, PLY_STEP_END);
  }
  close_session(session);
}

static void test_two_quick_keys_make_a_u_turn(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: snake\nboard:\n> > 1 .\n. . . .\n* . . .\n");
  PlySteering steering = {0};
  ply_steering_press(&steering, PLY_LEFT);
  ply_steering_release(&steering, PLY_LEFT);
  ply_steering_press(&steering, PLY_DOWN);
  ply_steering_press(&steering, PLY_LEFT);
  g_assert_cmpint(ply_steering_take(&steering, match->state, 0), ==, PLY_DOWN);
  ply_state_advance(match->state, (PlyMove[PLY_MAX_PLAYERS]){PLY_DOWN}, NULL);
  g_assert_cmpint(ply_steering_take(&steering, match->state, 0), ==, PLY_LEFT);
  g_assert_cmpint(ply_steering_take(&steering, match->state, 0), ==, PLY_NO_MOVE);
}

static void test_a_plot_is_thinned_and_stays_true(void) {
  g_autoptr(PlyMatch) start = ply_test_match("game: pong\nrules: points=99\n");
  g_autoptr(PlyTimeline) timeline = ply_timeline_new(start);
  g_autoptr(PlyPlot) plot = ply_plot_new(&(PlyName){"score"}, 1U << 0 | 1U << 1);
  for (int tick = 1; tick <= 9001; tick++) {
    g_assert_true(ply_timeline_play(timeline, NULL, NULL));
    while (tick % 1000 == 1 && !ply_plot_is_whole(plot, timeline))
      ply_plot_extend(plot, timeline, NULL);
  }
  int points = 0;
  g_assert_cmpuint(plot->samples->len, <=, PLY_MAX_PLOT_SAMPLES);
  for (guint i = 0; i < plot->samples->len; i++) {
    const PlySample *sample = &g_array_index(plot->samples, PlySample, i);
    g_assert_cmpuint(sample->tick, ==, MIN(i * plot->stride, 9001));
    ply_test_play(start, sample->tick - start->state->tick);
    points += (sample->events[0] & PLY_EVENT_POINT) != 0;
    g_assert_cmpfloat(sample->values[0], ==, start->state->players[0].score);
    g_assert_cmpfloat(sample->values[1], ==, start->state->players[1].score);
    g_assert_cmpint(points, ==, start->state->players[0].score);
  }
  g_assert_cmpint(points, >, 0);
}

static void act_at_random(PlySession *session, PlyRng *rng) {
  PlyPlayback *playback = ply_playback_of(session);
  g_autofree char *depth = g_strdup_printf("%d", 1 + ply_rng_below(rng, 6));
  int number = ply_rng_below(rng, 12);
  void (*const motions[])(PlyPlayback *) = {ply_playback_forward, ply_playback_forward,
                                            ply_playback_back, ply_playback_last};
  switch (ply_rng_below(rng, 10)) {
  case 0:
    ply_session_seek(session, number);
    break;
  case 1:
    ply_session_set_param(session, "depth", depth, NULL);
    break;
  case 2:
    ply_playback_force(playback, number % 4);
    break;
  case 3:
    ply_session_show_branch(session, number);
    break;
  case 4:
    ply_session_remove_branch(session, number);
    break;
  case 5:
    (number % 2 == 0 ? ply_session_undo : ply_session_redo)(session);
    break;
  case 6:
    ply_session_stride(session, number % 3, number < 6);
    break;
  default:
    motions[number % G_N_ELEMENTS(motions)](playback);
  }
}

/* Half of the actions come while workers are out. */
static void test_whatever_is_done_can_be_saved_and_opened(void) {
  PlySession *session = open_text("game: snake\nsize: 5x5\nplayer: lookahead depth=4\n");
  PlyRng rng = {1};
  for (int round = 0; round < 600; round++) {
    act_at_random(session, &rng);
    g_main_context_iteration(NULL, FALSE);
    if (ply_rng_below(&rng, 2) == 0)
      continue;
    settle(session);
    g_autoptr(PlyScenario) saved = ply_session_snapshot(session, NULL);
    g_autofree char *text = ply_scenario_write(saved, NULL, NULL);
    g_autoptr(PlyScenario) read = ply_test_scenario(text);
    g_autoptr(PlyMatch) reopened =
        ply_timeline_seek(ply_scenario_branch(read, read->branch)->timeline, (guint32)read->tick);
    g_autofree char *expected = picture_of(ply_session_get_match(session)->state);
    g_autofree char *actual = picture_of(reopened->state);
    g_assert_cmpstr(actual, ==, expected);
    const PlyExplanation *explanation = ply_session_get_explanation(session);
    g_autofree char *explained = explanation ? picture_of(explanation->match->state) : NULL;
    g_assert_cmpstr(explained, ==, ply_state_is_over(reopened->state) ? NULL : expected);
  }
  close_session(session);
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  g_test_add_func("/session/same-game", test_plays_the_same_game_as_a_plain_loop);
  g_test_add_func("/session/quick-keys", test_quick_keys_all_count);
  g_test_add_func("/session/trial", test_a_trial_forks_only_when_played);
  g_test_add_func("/session/test-stays", test_playing_on_leaves_a_test_as_it_is);
  g_test_add_func("/session/edit", test_an_edit_never_overwrites_the_recording);
  g_test_add_func("/session/line-breakpoint", test_a_line_breakpoint_stops_inside_the_decision);
  g_test_add_func("/session/line-breakpoint-from-outside",
                  test_a_line_breakpoint_starts_with_the_decision_on_screen);
  g_test_add_func("/session/steering", test_two_quick_keys_make_a_u_turn);
  g_test_add_func("/session/plot", test_a_plot_is_thinned_and_stays_true);
  g_test_add_func("/session/random-actions", test_whatever_is_done_can_be_saved_and_opened);
  return g_test_run();
}
