/* The folder of tests that keeps its results up to date. */
#include "suite.h"

#include "session/suite/suite.h"

#include <glib/gstdio.h>

#define TEST(player) TRAP(player) "expect 1: move down\n"
#define ENDLESS "game: snake\nsize: 256x256\nplayer 1: hamilton\nexpect: survive 10000000\n"

static PlySuite *open_home(PlySession *session) {
  g_autoptr(GFile) folder = g_file_new_for_path(home);
  ply_suite_set_folder(ply_suite_of(session), folder);
  return ply_suite_of(session);
}

/* Borrowed. */
static PlyTestFile *test_at(PlySuite *suite, guint index) {
  g_autoptr(PlyTestFile) test = g_list_model_get_item(G_LIST_MODEL(suite->store), index);
  return test;
}

/* A letter for each test: Passed, Failed, Error, Skipped or Not run. */
static gboolean stands_at(PlySuite *suite, const char *letters) {
  guint count = ply_suite_tally(suite).total;
  for (guint i = 0; i < count; i++)
    if (letters[i] != "PFESN"[test_at(suite, i)->status])
      return FALSE;
  return letters[count] == '\0';
}

static void test_each_kind_of_result(PlySession *session) {
  write_at_home("a.scenario", "title: Deep\n" TEST("lookahead depth=8"));
  write_at_home("b.scenario", TEST("lookahead depth=2"));
  write_at_home("c.scenario", TEST("bot"));
  write_at_home("d.scenario", "game: tron\nplayer 1: flod-fill\n");
  write_at_home("e.scenario", "game: tron\n");
  write_at_home("f.scenario", "game: tron\nplayer 1: human\nexpect 1: survive 1\n");
  write_at_home("g.scenario", "game: tron\nplayer 2: bot\nexpect 1: avoid left\n");
  PlySuite *suite = open_home(session);
  g_assert_true(ply_suite_tally(suite).is_busy);
  WAIT_UNTIL(!ply_suite_tally(suite).is_busy);
  g_assert_true(stands_at(suite, "PFEESPP"));
  g_assert_cmpuint(ply_suite_tally(suite).counts[PLY_CHECK_ERROR], ==, 2);
  g_assert_cmpstr(test_at(suite, 0)->title, ==, "Deep");
  g_assert_null(test_at(suite, 0)->detail);
  g_assert_cmpstr(test_at(suite, 1)->title, ==, "b.scenario");
  ply_test_assert_matches(test_at(suite, 1)->detail, "Player 1 played right*");
  ply_test_assert_matches(test_at(suite, 2)->detail, "Player 1 is a bot*");
  ply_test_assert_matches(test_at(suite, 3)->detail, "d.scenario:2*did you mean flood-fill?*");
  g_assert_cmpstr(test_at(suite, 4)->detail, ==, "It expects nothing.");
  ply_test_assert_matches(test_at(suite, 5)->detail, "Player 1 is a person*");
}

static void count_call(guint *calls) {
  (*calls)++;
}

static void test_only_what_changes_is_run_again(PlySession *session) {
  write_at_home("a.scenario", TEST("lookahead depth=8"));
  write_at_home("b.scenario", TEST("lookahead depth=2"));
  PlySuite *suite = open_home(session);
  WAIT_UNTIL(stands_at(suite, "PF"));
  guint changes = 0;
  g_signal_connect_swapped(test_at(suite, 0), "changed", G_CALLBACK(count_call), &changes);
  write_at_home("b.scenario", TEST("lookahead depth=8"));
  WAIT_UNTIL(stands_at(suite, "PP"));
  write_at_home("new/deeper/c.scenario", TEST("lookahead depth=2"));
  WAIT_UNTIL(stands_at(suite, "PPF"));
  g_assert_cmpstr(test_at(suite, 2)->name, ==, "new/deeper/c.scenario");
  g_assert_cmpint(g_remove(g_file_peek_path(test_at(suite, 1)->file)), ==, 0);
  WAIT_UNTIL(stands_at(suite, "PF"));
  g_assert_cmpuint(changes, ==, 0);
}

static void test_the_seated_player_is_followed(PlySession *session) {
  write_at_home("a.scenario", TEST("lookahead depth=8"));
  write_at_home("b.scenario", "game: tron\nexpect 1: survive 1\n");
  PlySuite *suite = open_home(session);
  WAIT_UNTIL(stands_at(suite, "PP"));
  ply_suite_test_seated(suite, TRUE);
  g_assert_true(stands_at(suite, "NN") && ply_suite_tally(suite).is_busy);
  WAIT_UNTIL(stands_at(suite, "FS"));
  seat_bot(session, "echo down");
  WAIT_UNTIL(stands_at(suite, "PS"));
  write_bot("echo up");
  ply_session_emit(session, PLY_CHANGED_PROGRAM);
  WAIT_UNTIL(stands_at(suite, "FS"));
  ply_suite_test_seated(suite, FALSE);
  WAIT_UNTIL(stands_at(suite, "PP"));
  seat_agent(session, "random");
  g_assert_false(ply_suite_tally(suite).is_busy);
}

static void test_an_endless_test_is_stopped_or_mended(PlySession *session) {
  write_at_home("a.scenario", TEST("lookahead depth=8"));
  write_at_home("b.scenario", ENDLESS);
  PlySuite *suite = open_home(session);
  WAIT_UNTIL(stands_at(suite, "PN"));
  ply_suite_stop(suite);
  settle(session);
  g_assert_true(stands_at(suite, "PN") && !ply_suite_tally(suite).is_busy);
  ply_suite_run_all(suite);
  WAIT_UNTIL(stands_at(suite, "PN"));
  write_at_home("b.scenario", TEST("lookahead depth=2"));
  WAIT_UNTIL(stands_at(suite, "PF"));
  /* Closing the session must end this one. */
  write_at_home("b.scenario", ENDLESS);
  WAIT_UNTIL(stands_at(suite, "PN"));
}

static void test_a_missing_folder_is_told(PlySession *session) {
  g_autoptr(GFile) folder = g_file_new_build_filename(home, "gone", NULL);
  PlySuite *suite = ply_suite_of(session);
  ply_suite_set_folder(suite, folder);
  settle(session);
  ply_test_assert_matches(suite->error, "*gone*");
  ply_suite_set_folder(suite, NULL);
  g_assert_null(suite->error);
}

void add_folder_tests(void) {
  const char *game = TRAP("lookahead depth=2");
  add_test("/folder/results", game, test_each_kind_of_result);
  add_test("/folder/changes", game, test_only_what_changes_is_run_again);
  add_test("/folder/seated", game, test_the_seated_player_is_followed);
  add_test("/folder/endless", game, test_an_endless_test_is_stopped_or_mended);
  add_test("/folder/missing", game, test_a_missing_folder_is_told);
}
