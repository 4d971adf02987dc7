/* Reloading a seated bot, and finding where it disagrees with a reference. */
#include "suite.h"

#include "session/bot/disagreement.h"
#include "session/bot/reloader.h"
#include "session/playback/playback.h"
#include "session/playback/try-again.h"

static PlyMove move_shown(PlySession *session) {
  const PlyExplanation *shown = ply_session_get_explanation(session);
  return shown != NULL ? shown->decision.turn.move : PLY_NO_MOVE;
}

static void test_an_edit_restarts_the_bot(PlySession *session) {
  PlyPlayer *bot = seat_bot(session, "echo right");
  PlyBotReloader *reloader = ply_bot_reloader_new(session);
  int first = ply_bot_get_pid(bot);
  g_assert_null(ply_bot_reloader_get_before(reloader));
  write_bot("exit 1");
  WAIT_UNTIL(ply_session_get_error(session) != NULL);
  write_bot("echo up");
  WAIT_UNTIL(move_shown(session) == PLY_UP);
  g_assert_cmpint(ply_bot_get_pid(bot), !=, first);
  g_assert_cmpint(ply_bot_reloader_get_before(reloader)->decision.turn.move, ==, PLY_RIGHT);
  ply_session_set_seat(session, 1);
  g_assert_null(ply_bot_reloader_get_before(reloader));
}

static void test_a_bot_is_restarted_and_dismissed(PlySession *session) {
  PlyPlayer *bot = seat_bot(session, "echo right");
  PlyBotReloader *reloader = ply_bot_reloader_new(session);
  int first = ply_bot_get_pid(bot);
  ply_bot_reloader_restart_all(reloader);
  settle(session);
  g_assert_true(ply_bot_get_pid(bot) > 0 && ply_bot_get_pid(bot) != first);
  seat_agent(session, "random");
  g_assert_cmpint(ply_bot_get_pid(bot), ==, 0);
  ply_session_undo(session);
  settle(session);
  g_assert_cmpint(ply_bot_get_pid(bot), >, 0);
}

static void test_trying_again_runs_the_new_code(PlySession *session) {
  seat_bot(session, "echo right");
  g_autoptr(PlyBlunder) blunder = ply_blunder_new(ply_session_get_match(session), 0, PLY_RIGHT);
  ply_playback_forward(ply_playback_of(session));
  WAIT_UNTIL(ply_session_get_tick(session) == 1);
  settle(session);
  write_bot("echo up");
  g_assert_true(ply_try_again(session, blunder, NULL));
  settle(session);
  g_assert_cmpuint(ply_session_get_tick(session), ==, 0);
  g_assert_cmpint(move_shown(session), ==, PLY_UP);
}

static void on_searched(gpointer session) {
  ply_session_notice(session, "From %u. ", ply_session_get_tick(session));
}

static void on_notice(GString *notices, const char *text) {
  g_string_append(notices, text);
}

static void search(PlySession *session, gboolean from_start, const char *told) {
  g_autoptr(PlyPlayer) reference = ply_player_new_default(ply_session_get_game(session), 0);
  g_autoptr(GString) notices = g_string_new(NULL);
  gulong link = g_signal_connect_swapped(session, "notice", G_CALLBACK(on_notice), notices);
  static PlyScope moves = {PLY_DIFFERS_MOVE};
  ply_session_find_disagreement(session, reference, &moves, from_start, session, NULL, on_searched);
  settle(session);
  g_signal_handler_disconnect(session, link);
  ply_test_assert_matches(notices->str, told);
}

#define AT_TICK_2(action) "case $line in *'\"tick\":2,'*) " action ";; *) echo right;; esac"

static void test_the_game_is_played_on_to_a_disagreement(PlySession *session) {
  seat_bot(session, AT_TICK_2("echo up"));
  search(session, TRUE, "From 0. ");
  g_assert_cmpuint(ply_session_get_tick(session), ==, 2);
  g_assert_cmpint(move_shown(session), ==, PLY_UP);
  g_assert_cmpuint(ply_session_get_scenario(session)->branch, ==, 0);
}

static void test_a_test_keeps_its_main_line(PlySession *session) {
  seat_bot(session, "echo right");
  search(session, TRUE, "From 0. ");
  g_assert_cmpuint(ply_session_get_tick(session), ==, 2);
  g_assert_cmpuint(ply_timeline_last(ply_scenario_main_line(ply_session_get_scenario(session))), ==,
                   0);
  search(session, FALSE, "From 2. They do not disagree after this tick.");
}

static void test_a_crash_ends_the_search(PlySession *session) {
  seat_bot(session, AT_TICK_2("exit 1"));
  search(session, TRUE, "From 0. *crashed*");
  g_assert_cmpuint(ply_session_get_failure(session)->tick, ==, 2);
}

void add_bot_tests(void) {
  add_test("/bots/edit", ROOMS, test_an_edit_restarts_the_bot);
  add_test("/bots/restart", ROOMS, test_a_bot_is_restarted_and_dismissed);
  add_test("/bots/try-again", ROOMS, test_trying_again_runs_the_new_code);
  add_test("/bots/disagreement", ROOMS, test_the_game_is_played_on_to_a_disagreement);
  add_test("/bots/main-line", ROOMS "expect 1: move right\n", test_a_test_keeps_its_main_line);
  add_test("/bots/crash", ROOMS, test_a_crash_ends_the_search);
}
