/* The coach, and trying again. */
#include "session/findings.h"
#include "session/playback/people.h"
#include "session/playback/try-again.h"
#include "suite.h"

/* At tick 1, left leads to two cells and right to five. Player 2 has four. */
#define POCKET(player)                                                                             \
  "game: tron\nplayer 1: " player "\nplayer 2: script moves=R\nboard:\n"                           \
  ". . v . . . . .\n"                                                                              \
  "# # 1 # # # # #\n"                                                                              \
  ". . . . . . . .\n"                                                                              \
  "# # # # # # # #\n"                                                                              \
  "2 . . . . # # #\n"
#define LOST "moves 1: D3L\nmoves 2: 4R\n"

static PlySession *steer(const char *text, const char *keys) {
  static const char letters[] = "URDL";
  PlySession *session = open_session(text);
  PlyPlayback *playback = ply_playback_of(session);
  ply_playback_set_coached(playback, TRUE);
  ply_playback_set_speed(playback, 500);
  ply_playback_wait_for_key(playback);
  for (const char *key = keys; *key != '\0'; key++)
    ply_playback_press(playback, 0, (PlyMove)(strchr(letters, *key) - letters));
  return session;
}

static const PlyBlunder *await_advice(PlySession *session) {
  settle(session);
  return ply_playback_get_advice(ply_playback_of(session));
}

static void test_a_blunder_is_held_back(void) {
  PlySession *session = steer(POCKET("human"), "DLU");
  PlyPlayback *playback = ply_playback_of(session);
  const PlyBlunder *blunder = await_advice(session);
  g_assert_cmpint(blunder->played, ==, PLY_LEFT);
  g_assert_cmpuint(blunder->better, ==, PLY_MOVE_BIT(PLY_RIGHT));
  g_assert_cmpuint(ply_timeline_last(ply_session_get_timeline(session)), ==, 1);

  /* The Up that was typed ahead would crash. */
  ply_playback_wait_for_key(playback);
  g_assert_null(ply_playback_get_advice(playback));
  ply_playback_press(playback, 0, PLY_RIGHT);
  g_assert_null(await_advice(session));
  g_assert_cmpint(ply_session_get_match(session)->state->players[0].outcome, ==, PLY_WON);
  g_assert_cmpuint(ply_session_get_scenario(session)->branches->len, ==, 1);
  close_session(session);
}

static void test_advice_can_be_ignored(void) {
  PlySession *session = steer(POCKET("human"), "DL");
  ply_session_set_seat(session, 1);
  g_assert_nonnull(await_advice(session));
  ply_playback_ignore_advice(ply_playback_of(session));
  g_assert_null(await_advice(session));
  g_assert_cmpuint(ply_session_get_tick(session), ==, 2);
  g_assert_cmpint(ply_session_get_match(session)->state->players[0].last_move, ==, PLY_LEFT);
  g_assert_cmpint(ply_playback_get_motion(ply_playback_of(session)), ==, PLY_WAITING_FOR_KEY);
  close_session(session);
}

/* The snake has one cell before the wall. The paddle is far above the ball's path. */
static void test_pressing_no_key_can_be_a_blunder(void) {
  PlySession *snake =
      steer("game: snake\nplayer 1: human\nboard:\n* . . .\n. > 1 .\n. . . .\n", "R");
  PlySession *pong =
      steer("game: pong\nplayer 1: human\nball: 48,83\nvelocity: -1,0\npaddle 1: 0\n", "");
  ply_playback_play(ply_playback_of(pong));
  g_assert_true(await_advice(snake)->is_fatal);
  g_assert_cmpuint(ply_session_get_tick(snake), ==, 1);
  g_assert_cmpint(await_advice(pong)->played, ==, PLY_STAY);
  g_assert_cmpuint(await_advice(pong)->better, ==, PLY_MOVE_BIT(PLY_DOWN));
  close_session(snake);
  close_session(pong);
}

static void test_the_coach_is_silent_while_the_decision_is_concealed(void) {
  PlySession *session = steer(POCKET("human"), "DL");
  g_assert_nonnull(await_advice(session));
  ply_session_set_concealed(session, TRUE);
  g_assert_null(await_advice(session));
  ply_playback_play(ply_playback_of(session));
  g_assert_null(await_advice(session));
  g_assert_cmpint(ply_session_get_match(session)->state->players[0].outcome, ==, PLY_LOST);
  close_session(session);
}

static PlyBlunder *find_blunder(PlySession *session) {
  ply_findings_blame(session, PLY_BLAME_BUDGET);
  settle(session);
  return ply_findings_find_blunder(session);
}

static void test_an_agent_is_asked_again_on_a_branch(void) {
  PlySession *session = open_session(POCKET("flood-fill") LOST);
  g_autoptr(PlyBlunder) blunder = find_blunder(session);
  g_autoptr(GString) notices = g_string_new(NULL);
  g_signal_connect_swapped(session, "notice", G_CALLBACK(g_string_append), notices);
  g_assert_true(ply_try_again(session, blunder, NULL));
  settle(session);
  g_assert_cmpstr(notices->str, ==, "Asked again, it finds a better move: right");
  g_assert_cmpuint(ply_timeline_last(ply_session_get_timeline(session)), ==, 1);
  g_assert_null(ply_findings_get_forecast(session));

  ply_session_show_branch(session, 0);
  g_assert_cmpuint(ply_timeline_last(ply_session_get_timeline(session)), ==, 4);
  g_assert_true(ply_findings_of(session)->blame->blunder == blunder);
  close_session(session);
}

static void test_a_person_can_take_the_seat(void) {
  PlySession *session = open_session(POCKET("random") LOST);
  g_autoptr(PlyBlunder) blunder = find_blunder(session);
  g_assert_true(ply_try_in_person(session, blunder, NULL));
  g_assert_true(ply_session_is_persons_turn(session));
  g_assert_cmpuint(ply_session_get_tick(session), ==, 1);
  g_assert_cmpint(ply_playback_get_motion(ply_playback_of(session)), ==, PLY_WAITING_FOR_KEY);
  g_assert_cmpuint(ply_session_get_scenario(session)->branches->len, ==, 2);
  close_session(session);
}

void add_coach_tests(void) {
  g_test_add_func("/coach/held-back", test_a_blunder_is_held_back);
  g_test_add_func("/coach/ignored", test_advice_can_be_ignored);
  g_test_add_func("/coach/no-key", test_pressing_no_key_can_be_a_blunder);
  g_test_add_func("/coach/concealed", test_the_coach_is_silent_while_the_decision_is_concealed);
  g_test_add_func("/try-again/agent", test_an_agent_is_asked_again_on_a_branch);
  g_test_add_func("/try-again/person", test_a_person_can_take_the_seat);
}
