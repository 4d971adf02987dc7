/* The expectations of the document on screen, and the tests that are made of its position. */
#include "suite.h"

#include "session/playback/playback.h"
#include "session/suite/live-check.h"
#include "session/suite/new-test.h"

/* The badges that a check of the document puts on the board. */
static void assert_badges(PlySession *session, const char *pattern) {
  PlyLiveCheck *check = ply_live_check_new(ply_session_get_scenario(session));
  g_autoptr(PlyScene) scene = ply_scene_new(6, 6, TRUE);
  g_autoptr(GString) badges = g_string_new(NULL);
  ply_live_check_run(check, NULL);
  ply_live_check_describe(check, scene);
  for (guint i = 0; i < scene->shapes->len; i++)
    if (ply_scene_shape(scene, i)->kind == PLY_SHAPE_BADGE)
      g_string_append_printf(badges, "%s;", ply_scene_shape(scene, i)->text);
  ply_test_assert_matches(badges->str, pattern);
  ply_live_check_unref(check);
}

static void test_a_wrong_move_is_drawn(PlySession *session) {
  assert_badges(session, "↓ Expected;→ Played;");
  seat_agent(session, "lookahead depth=8");
  assert_badges(session, "");
}

static void test_a_death_is_drawn(PlySession *session) {
  g_autoptr(PlyMatch) plain = ply_match_copy(ply_session_get_match(session));
  ply_test_play(plain, 30);
  g_autofree char *badge = g_strdup_printf("Fails at tick %u;", plain->state->tick);
  assert_badges(session, badge);
}

static void test_what_a_check_is_about(PlySession *session) {
  PlyLiveCheck *check = ply_live_check_new(ply_session_get_scenario(session));
  g_assert_true(ply_session_is_at_judged_position(session));
  ply_playback_forward(ply_playback_of(session));
  WAIT_UNTIL(ply_session_get_tick(session) == 1);
  g_assert_false(ply_session_is_at_judged_position(session));
  g_assert_true(ply_live_check_is_about(check, ply_session_get_scenario(session)));
  ply_session_seek(session, 0);
  g_assert_true(ply_session_is_at_judged_position(session));
  seat_agent(session, "random");
  g_assert_false(ply_live_check_is_about(check, ply_session_get_scenario(session)));
  ply_live_check_unref(check);
}

static void assert_expects(const PlyScenario *test, const char *expected) {
  g_autofree char *text =
      ply_expectation_format(&g_array_index(test->expectations, PlyExpectation, 0));
  g_assert_cmpuint(test->expectations->len, ==, 1);
  g_assert_cmpstr(text, ==, expected);
}

static void test_a_position_becomes_a_test(PlySession *session) {
  g_autoptr(PlyScenario) usual = ply_new_test_of_position(session, 0, NULL, NULL);
  assert_expects(usual, "move right");
  g_assert_cmpstr(usual->title, ==, "Untitled, tick 0");
  g_autoptr(PlyScenario) own = ply_new_test_of_position(session, PLY_MOVE_BIT(PLY_UP), "Up", "Why");
  assert_expects(own, "move up");
  g_assert_cmpstr(own->title, ==, "Up");
  g_assert_cmpstr(own->notes->pdata[0], ==, "Why");
}

static void test_a_disagreement_becomes_a_test(PlySession *session) {
  g_autoptr(PlyPlayer) reference = ply_player_ref(ply_session_get_watched_player(session));
  PlyPlayer *bot = seat_bot(session, "echo up");
  g_autoptr(PlyComparison) comparison =
      ply_compare_with(ply_session_get_explanation(session), reference, NULL, NULL);
  g_autoptr(PlyScenario) test = ply_new_test_of_disagreement(comparison);
  assert_expects(test, "move right");
  g_assert_cmpstr(test->title, ==, "Agrees with Flood-fill at tick 0");
  g_assert_null(ply_bot_find_tests_folder(bot));
  write_at_home("tests/a.scenario", ROOMS);
  g_autoptr(GFile) folder = ply_bot_find_tests_folder(bot);
  g_assert_true(g_str_has_suffix(g_file_peek_path(folder), "/tests"));
}

void add_position_tests(void) {
  const char *move = TRAP("lookahead depth=2") "expect 1: move down\n";
  add_test("/position/wrong-move", move, test_a_wrong_move_is_drawn);
  add_test("/position/death", TRAP("lookahead depth=2") "expect 1: survive 30\n",
           test_a_death_is_drawn);
  add_test("/position/about", move, test_what_a_check_is_about);
  add_test("/position/new-test", ROOMS, test_a_position_becomes_a_test);
  add_test("/position/disagreement", ROOMS, test_a_disagreement_becomes_a_test);
}
