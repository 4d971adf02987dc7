/* When leaving a document would lose work, and when a document counts as opened. */
#include "session/playback/playback.h"
#include "support/support.h"

#define EXAMPLE "title: Room\nnote: Look\ngame: tron\nsize: 9x9\nplayer 1: flood-fill\n"

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  decision->turn.move = PLY_UP;
  return TRUE;
}

static const PlyAgent bot_agent = {.name = "bot", .is_external = TRUE, .decide = decide};

static void settle(PlySession *session) {
  while (ply_playback_is_busy(ply_playback_of(session)) || !ply_session_is_settled(session))
    g_main_context_iteration(NULL, TRUE);
}

/* Stale workers hold the session until they are back. */
static void close_session(PlySession *session) {
  settle(session);
  g_object_add_weak_pointer(G_OBJECT(session), (gpointer *)&session);
  g_object_unref(session);
  while (g_main_context_iteration(NULL, FALSE) || session != NULL)
    continue;
}

static void seat_bot(PlySession *session) {
  g_autoptr(PlyPlayer) bot = ply_player_new(&bot_agent, NULL);
  ply_session_set_player(session, 0, bot);
}

static void seat(PlySession *session, const char *text) {
  g_autoptr(PlyPlayer) player = ply_player_parse(ply_session_get_game(session), text, NULL);
  ply_session_set_player(session, 0, player);
}

static void edit_board(PlySession *session) {
  g_autoptr(PlyMatch) other = ply_test_match("game: tron\nsize: 7x7\n");
  ply_session_restart_from(session, other, NULL);
}

static void play(PlySession *session) {
  ply_playback_forward(ply_playback_of(session));
  settle(session);
}

static void add_note(PlySession *session) {
  g_ptr_array_add(ply_session_begin_edit(session, NULL)->notes, g_strdup("Mine"));
  ply_session_end_edit(session, PLY_CHANGED_MARKS);
}

static void add_bookmark(PlySession *session) {
  ply_branch_set_bookmark(ply_scenario_branch(ply_session_begin_edit(session, NULL), 0), 0, "");
  ply_session_end_edit(session, PLY_CHANGED_MARKS);
}

static void add_breakpoint(PlySession *session) {
  ply_scenario_add_breakpoint(ply_session_begin_edit(session, NULL), "death", TRUE);
  ply_session_end_edit(session, PLY_CHANGED_MARKS);
}

static void add_expectation(PlySession *session) {
  PlyExpectation win = {PLY_EXPECT_WIN};
  g_array_append_val(ply_session_begin_edit(session, NULL)->expectations, win);
  ply_session_end_edit(session, PLY_CHANGED_MARKS);
}

static void save_as_test(PlySession *session) {
  ply_session_mark_position_saved(session, ply_session_get_match(session));
}

static void test_seating_is_no_work_but_a_bot_s_play_is(void) {
  PlySession *session = ply_session_new(ply_test_scenario(EXAMPLE));
  seat(session, "random");
  seat_bot(session);
  g_assert_false(ply_session_is_modified(session));
  ply_session_undo(session);
  g_assert_false(ply_session_is_modified(session));
  ply_session_redo(session);
  play(session);
  g_assert_true(ply_session_is_modified(session));
  seat(session, "random");
  g_assert_true(ply_session_is_modified(session));
  close_session(session);
}

static void test_the_agent_that_a_file_names_is_work(void) {
  g_autoptr(GFile) file = g_file_new_for_path("game.scenario");
  PlySession *session = ply_session_new(ply_test_scenario(EXAMPLE));
  ply_session_mark_saved(session, file, 1);
  seat(session, "random");
  g_assert_true(ply_session_is_modified(session));
  ply_session_undo(session);
  seat_bot(session);
  g_assert_false(ply_session_is_modified(session));
  ply_session_mark_saved(session, file, 0);
  g_assert_true(ply_session_is_modified(session));
  close_session(session);
}

static void test_a_test_holds_an_edited_board(void) {
  PlySession *session = ply_session_new(ply_test_scenario(EXAMPLE));
  g_autoptr(PlyMatch) former = ply_match_copy(ply_session_get_match(session));
  edit_board(session);
  ply_session_mark_position_saved(session, former);
  g_assert_true(ply_session_is_modified(session));
  g_autoptr(PlyMatch) with_reference = ply_match_copy(ply_session_get_match(session));
  seat_bot(session);
  ply_session_mark_position_saved(session, with_reference);
  g_assert_false(ply_session_is_modified(session));
  edit_board(session);
  g_assert_true(ply_session_is_modified(session));
  close_session(session);
}

static void test_a_test_holds_no_other_work(void) {
  void (*const works[])(PlySession *) = {play, add_note, add_bookmark, add_breakpoint,
                                         add_expectation};
  PlySession *session = ply_session_new(ply_test_scenario(EXAMPLE));
  for (gsize i = 0; i < G_N_ELEMENTS(works); i++) {
    ply_session_open(session, ply_test_scenario(EXAMPLE), NULL, PLY_OPEN_EXAMPLE);
    edit_board(session);
    works[i](session);
    save_as_test(session);
    g_assert_true(ply_session_is_modified(session));
  }
  ply_session_open(session, ply_test_scenario(EXAMPLE), NULL, PLY_OPEN_UNSAVED);
  save_as_test(session);
  g_assert_true(ply_session_is_modified(session));
  close_session(session);
}

static void count_openings(int *count, PlyChanges changes) {
  *count += (changes & PLY_CHANGED_OPENED) != 0;
}

static void test_only_opening_is_an_opening(void) {
  int count = 0;
  PlySession *session = ply_session_new(ply_test_scenario(EXAMPLE));
  g_signal_connect_swapped(session, "changed", G_CALLBACK(count_openings), &count);
  edit_board(session);
  ply_session_undo(session);
  ply_session_redo(session);
  g_assert_cmpint(count, ==, 0);
  ply_session_open(session, ply_test_scenario(EXAMPLE), NULL, PLY_OPEN_FILE);
  g_assert_cmpint(count, ==, 1);
  close_session(session);
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  g_test_add_func("/unsaved/seating", test_seating_is_no_work_but_a_bot_s_play_is);
  g_test_add_func("/unsaved/file-agent", test_the_agent_that_a_file_names_is_work);
  g_test_add_func("/unsaved/test-holds-board", test_a_test_holds_an_edited_board);
  g_test_add_func("/unsaved/test-holds-no-more", test_a_test_holds_no_other_work);
  g_test_add_func("/unsaved/opened", test_only_opening_is_an_opening);
  return g_test_run();
}
