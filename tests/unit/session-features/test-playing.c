/* People's seats, and the pace of playing and of stepping. */
#include "session/playback/people.h"
#include "session/playback/stepping.h"
#include "suite.h"

static guint count_branches(PlySession *session) {
  return ply_session_get_scenario(session)->branches->len;
}

static void test_a_seat_is_taken_in_place_at_the_end(void) {
  PlySession *session = open_session("game: tron\n" OPEN_BOARD);
  play_ticks(session, 1);
  g_assert_false(ply_session_is_persons_turn(session));
  g_assert_true(ply_session_take_seat(session, 1, NULL));
  g_assert_cmpuint(ply_seats_of_people(ply_session_get_match(session)), ==, 1U << 1);
  g_assert_true(ply_session_is_persons_turn(session));
  g_assert_cmpuint(count_branches(session), ==, 1);
  close_session(session);
}

static void test_a_test_keeps_its_player(void) {
  PlySession *session = open_session("game: tron\n" OPEN_BOARD "expect: win\n");
  g_assert_true(ply_session_take_seat(session, 0, NULL));
  g_assert_cmpstr(ply_session_get_branch(session)->name, ==, "You from tick 0");
  ply_session_show_branch(session, 0);
  g_assert_false(ply_has_person_playing(ply_session_get_match(session)));
  close_session(session);
}

static void test_a_finished_game_is_played_again_on_a_branch(void) {
  PlySession *session = open_session("game: tron\n" OPEN_BOARD);
  ply_playback_last(ply_playback_of(session));
  settle(session);
  guint32 last = ply_session_get_tick(session);
  g_assert_true(ply_session_take_seat(session, 0, NULL));
  g_assert_cmpuint(ply_session_get_tick(session), ==, 0);
  g_assert_cmpuint(count_branches(session), ==, 2);
  g_assert_cmpuint(ply_timeline_last(ply_scenario_main_line(ply_session_get_scenario(session))), ==,
                   last);
  close_session(session);
}

static void assert_joins(PlySession *session, guint people, int watched) {
  g_assert_true(ply_session_join_game(session, NULL));
  g_assert_cmpuint(ply_seats_of_people(ply_session_get_match(session)), ==, people);
  g_assert_cmpint(ply_session_get_seat(session), ==, watched);
  g_assert_true(ply_session_is_persons_turn(session));
}

static void test_a_person_joins_against_the_watched_player(void) {
  PlySession *session = open_session("game: tron\n" OPEN_BOARD);
  ply_session_set_seat(session, 1);
  assert_joins(session, 1U << 0, 1);
  ply_session_set_seat(session, 0);
  assert_joins(session, 1U << 0, 0);
  close_session(session);

  session = open_session("game: snake\n");
  assert_joins(session, 1U << 0, 0);
  close_session(session);
}

/* Player 2 is walled in, and out after one tick. */
static void test_a_person_joins_among_the_living(void) {
  const char *game = "game: tron\nboard:\n1 . . . # 2\n. . . . # #\n. . . . . 3\n";
  PlySession *session = open_session(game);
  play_ticks(session, 1);
  assert_joins(session, 1U << 2, 0);
  g_assert_cmpuint(ply_session_get_tick(session), ==, 1);
  close_session(session);

  session = open_session(game);
  play_ticks(session, 1);
  ply_session_set_seat(session, 1);
  assert_joins(session, 1U << 2, 1);
  g_assert_cmpuint(ply_session_get_tick(session), ==, 0);
  close_session(session);
}

static int playable_speed(const char *text) {
  g_autoptr(PlyMatch) match = ply_test_match(text);
  return ply_playable_speed(match->state);
}

static void test_small_grids_are_played_slowest(void) {
  g_assert_cmpint(playable_speed("game: tron\nsize: 16x16\n"), ==, 4);
  g_assert_cmpint(playable_speed("game: tron\nsize: 10x17\n"), ==, 8);
  g_assert_cmpint(playable_speed("game: pong\n"), ==, 60);
}

static void test_an_animation_is_neither_endless_nor_a_flash(void) {
  PlySession *session = open_session("game: tron\nsize: 20x20\nplayer 1: flood-fill\n");
  double count = ply_session_count_steps(session);
  g_assert_cmpfloat(count, >, 240);
  g_assert_cmpfloat_with_epsilon(count / ply_session_steps_a_second(session), 240 / 8.0, 1e-6);
  ply_playback_set_speed(ply_playback_of(session), PLY_FULL_SPEED);
  g_assert_cmpfloat_with_epsilon(count / ply_session_steps_a_second(session), 3, 1e-6);
  close_session(session);
}

static void test_strides_halt_on_the_last_step(void) {
  PlySession *session = open_session("game: tron\nplayer 1: flood-fill\n" OPEN_BOARD);
  ply_session_stride_inside(session, PLY_STRIDE_OPTION, TRUE);
  g_assert_cmpuint(ply_session_get_step(session), ==, 0);
  guint last_seen = 0;
  while (ply_session_get_step(session) != PLY_STEP_END) {
    last_seen = ply_session_get_step(session);
    ply_session_stride_inside(session, PLY_STRIDE_OPTION, TRUE);
  }
  g_assert_cmpuint(last_seen, ==, ply_session_count_steps(session) - 1);
  close_session(session);
}

void add_playing_tests(void) {
  g_test_add_func("/people/at-the-end", test_a_seat_is_taken_in_place_at_the_end);
  g_test_add_func("/people/in-a-test", test_a_test_keeps_its_player);
  g_test_add_func("/people/after-the-game", test_a_finished_game_is_played_again_on_a_branch);
  g_test_add_func("/people/against", test_a_person_joins_against_the_watched_player);
  g_test_add_func("/people/among-the-living", test_a_person_joins_among_the_living);
  g_test_add_func("/people/speed", test_small_grids_are_played_slowest);
  g_test_add_func("/stepping/pace", test_an_animation_is_neither_endless_nor_a_flash);
  g_test_add_func("/stepping/last-step", test_strides_halt_on_the_last_step);
}
