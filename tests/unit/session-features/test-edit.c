/* Drawing on the board, and pasting over it. */
#include "document/format/scenario-io.h"
#include "document/pasted-text.h"
#include "session/edit/brush.h"
#include "session/edit/paste.h"
#include "suite.h"

enum { WALL, TRAIL, ERASE };

static void assert_board(PlySession *session, const char *board) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_autofree char *pattern = g_strconcat("*", board, "*", NULL);
  ply_state_write(ply_session_get_match(session)->state, text);
  ply_test_assert_matches(text->str, pattern);
}

static gboolean draw_to(PlyBrush *brush, float x, float y, GError **error) {
  return ply_brush_move_to(brush, (PlyPoint){x + 0.5F, y + 0.5F}, error);
}

static void test_a_stroke_fills_gaps_and_is_one_edit(void) {
  PlySession *session = open_session("game: tron\n" OPEN_BOARD);
  PlyBrush brush = {session, WALL};
  g_assert_true(draw_to(&brush, 2, 0, NULL));
  g_assert_true(draw_to(&brush, 4, 0, NULL));
  g_assert_true(draw_to(&brush, 5, 2, NULL));
  ply_brush_lift(&brush);
  assert_board(session, ". . # # # .\n> 1 . . # #\n. . . . . #\n");
  ply_session_undo(session);
  assert_board(session, OPEN_BOARD);
  g_assert_false(ply_session_can_undo(session));
  close_session(session);
}

static void test_a_stroke_passes_over_what_is_refused(void) {
  PlySession *session = open_session("game: tron\n" OPEN_BOARD);
  PlyBrush brush = {session, WALL};
  g_autoptr(GError) error = NULL;
  g_assert_true(draw_to(&brush, 1, 0, NULL));
  g_assert_false(draw_to(&brush, 1, 3, &error));
  ply_brush_lift(&brush);
  g_assert_error(error, PLY_ERROR, PLY_ERROR_INPUT);
  assert_board(session, ". # . . . .\n> 1 . . . .\n. # . . . .\n. # . . 2 <\n");
  close_session(session);
}

static void test_an_idle_stroke_keeps_the_recording(void) {
  PlySession *session = open_session("game: tron\n" OPEN_BOARD);
  PlyBrush brush = {session, ERASE};
  play_ticks(session, 1);
  g_assert_true(draw_to(&brush, 5, 0, NULL));
  ply_brush_lift(&brush);
  g_assert_false(ply_scenario_is_unplayed(ply_session_get_scenario(session)));
  close_session(session);
}

static void paste(PlySession *session, const char *text) {
  gboolean is_bare = FALSE;
  g_autoptr(GPtrArray) readings =
      ply_pasted_text_read(text, ply_session_get_game(session), &is_bare, NULL);
  g_assert_cmpuint(readings->len, ==, 1);
  ply_session_paste(session, readings->pdata[0], is_bare);
}

static void test_a_bare_board_keeps_the_test_and_its_players(void) {
  PlySession *session =
      open_session("game: tron\ntitle: Mine\nplayer 1: random\n" OPEN_BOARD "expect: win\n");
  paste(session, "> 1 . .\n. . # .\n. . 2 <\n");
  assert_board(session, "> 1 . .\n. . # .\n. . 2 <\n");
  g_assert_cmpstr(ply_session_get_scenario(session)->title, ==, "Mine");
  g_assert_cmpuint(ply_session_get_scenario(session)->expectations->len, ==, 1);
  g_assert_cmpstr(ply_session_get_match(session)->players[0]->agent->name, ==, "random");
  close_session(session);
}

static void test_a_scenario_replaces_all_and_is_one_edit(void) {
  PlySession *session = open_session("game: tron\ntitle: Mine\n" OPEN_BOARD "expect: win\n");
  paste(session, "game: snake\ntitle: Theirs\n");
  g_assert_cmpstr(ply_session_get_game(session)->name, ==, "snake");
  g_assert_cmpstr(ply_session_get_scenario(session)->title, ==, "Theirs");
  g_assert_cmpuint(ply_session_get_scenario(session)->expectations->len, ==, 0);
  ply_session_undo(session);
  assert_board(session, OPEN_BOARD);
  g_assert_cmpstr(ply_session_get_scenario(session)->title, ==, "Mine");
  close_session(session);
}

void add_edit_tests(void) {
  g_test_add_func("/brush/fills-gaps", test_a_stroke_fills_gaps_and_is_one_edit);
  g_test_add_func("/brush/passes-over", test_a_stroke_passes_over_what_is_refused);
  g_test_add_func("/brush/idle-stroke", test_an_idle_stroke_keeps_the_recording);
  g_test_add_func("/paste/bare-board", test_a_bare_board_keeps_the_test_and_its_players);
  g_test_add_func("/paste/scenario", test_a_scenario_replaces_all_and_is_one_edit);
}
