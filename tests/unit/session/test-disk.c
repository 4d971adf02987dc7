/* A session's file: reading, saving, changes by others, and the draft of unsaved work. */
#include "document/format/scenario-io.h"
#include "session/files/autosave.h"
#include "session/files/disk.h"
#include "session/files/watch.h"
#include "support/support.h"

typedef struct {
  PlySession *session;
  GFile *file;
  gboolean has_ended, is_in_conflict;
  PlyOffer offer;
} Fixture;

static void on_notice(Fixture *fixture, const char *text, PlyOffer offer) {
  fixture->offer = offer;
}

static void on_saved(PlyTransfer *transfer, gpointer data) {
  Fixture *fixture = data;
  g_assert_no_error(transfer->error);
  fixture->is_in_conflict = transfer->is_in_conflict;
  fixture->has_ended = TRUE;
}

static void on_read(PlyTransfer *transfer, gpointer data) {
  Fixture *fixture = data;
  ply_session_open_read(fixture->session, g_steal_pointer(&transfer->scenario), transfer->file,
                        transfer->stamp, PLY_OPEN_FILE);
}

static void overwrite(Fixture *fixture, const char *text) {
  g_assert_true(g_file_set_contents(g_file_peek_path(fixture->file), text, -1, NULL));
}

static void assert_file(Fixture *fixture, const char *pattern) {
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(g_file_peek_path(fixture->file), &text, NULL, NULL));
  ply_test_assert_matches(text, pattern);
}

static void add_note(PlySession *session) {
  g_ptr_array_add(ply_session_begin_edit(session, NULL)->notes, g_strdup("Mine"));
  ply_session_end_edit(session, PLY_CHANGED_MARKS);
}

static void start_saving(Fixture *fixture) {
  fixture->has_ended = FALSE;
  ply_session_save(fixture->session, fixture->file,
                   ply_session_get_stamp(fixture->session, fixture->file), on_saved, fixture);
}

static void set_up(Fixture *fixture, gconstpointer data) {
  fixture->file = g_file_new_build_filename(g_get_user_state_dir(), "mine.scenario", NULL);
  fixture->session = ply_session_new(ply_test_scenario("game: snake"));
  g_signal_connect_swapped(fixture->session, "notice", G_CALLBACK(on_notice), fixture);
  ply_autosave_start(fixture->session);
  overwrite(fixture, "game: tron\nsize: 5x5\n");
  ply_session_read(fixture->session, fixture->file, on_read, fixture);
  WAIT_UNTIL(ply_session_get_file(fixture->session) != NULL);
}

static void tear_down(Fixture *fixture, gconstpointer data) {
  ply_session_close(fixture->session);
  g_object_add_weak_pointer(G_OBJECT(fixture->session), (gpointer *)&fixture->session);
  g_object_unref(fixture->session);
  while (g_main_context_iteration(NULL, FALSE) || fixture->session != NULL)
    continue;
  g_object_unref(fixture->file);
}

static void test_a_save_outlives_the_session(Fixture *fixture, gconstpointer data) {
  add_note(fixture->session);
  start_saving(fixture);
  ply_session_close(fixture->session);
  WAIT_UNTIL(fixture->has_ended);
  assert_file(fixture, "*note: Mine\n*game: tron*");
  g_assert_false(ply_session_is_modified(fixture->session));
}

static void test_anothers_change_is_kept(Fixture *fixture, gconstpointer data) {
  add_note(fixture->session);
  overwrite(fixture, "game: pong\n");
  WAIT_UNTIL(fixture->offer == PLY_OFFER_RELOAD);
  start_saving(fixture);
  WAIT_UNTIL(fixture->has_ended);
  g_assert_true(fixture->is_in_conflict && ply_session_is_modified(fixture->session));
  assert_file(fixture, "game: pong\n");
}

static void test_a_removed_file_is_unsaved_work(Fixture *fixture, gconstpointer data) {
  g_assert_false(ply_session_is_modified(fixture->session));
  g_assert_true(g_file_delete(fixture->file, NULL, NULL));
  WAIT_UNTIL(ply_session_is_modified(fixture->session));
}

static int count_drafts(void) {
  g_autofree char *path = g_build_filename(g_get_user_state_dir(), "plyglass", "unsaved", NULL);
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  int count = 0;
  for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;)
    count += g_str_has_suffix(name, ".scenario");
  return count;
}

static void test_a_draft_lasts_until_the_save(Fixture *fixture, gconstpointer data) {
  add_note(fixture->session);
  while (count_drafts() == 0)
    if (!g_main_context_iteration(NULL, FALSE))
      g_usleep(10000);
  g_autoptr(GPtrArray) orphans = ply_draft_find_orphans();
  g_assert_cmpuint(orphans->len, ==, 0);
  start_saving(fixture);
  WAIT_UNTIL(count_drafts() == 0);
  assert_file(fixture, "*note: Mine\n*");
}

static void test_a_restored_draft_is_unsaved(Fixture *fixture, gconstpointer data) {
  g_autoptr(PlyScenario) lost = ply_test_scenario("title: Lost\ngame: pong");
  PlyDraft *killed = ply_draft_new();
  g_assert_true(ply_draft_write(killed, lost, fixture->file, "older", NULL));
  ply_draft_free(killed);

  g_autoptr(GPtrArray) orphans = ply_draft_find_orphans();
  g_autoptr(GFile) origin = NULL;
  g_autofree char *stamp = NULL;
  PlyDraft *draft = g_ptr_array_steal_index(orphans, 0);
  PlyScenario *scenario = ply_draft_read(draft, &origin, &stamp, NULL);
  ply_autosave_restore(fixture->session, draft, scenario, origin, stamp);
  g_assert_cmpstr(ply_session_get_scenario(fixture->session)->title, ==, "Lost");
  g_assert_true(ply_session_is_modified(fixture->session));
  WAIT_UNTIL(fixture->offer == PLY_OFFER_RELOAD);
  ply_session_close(fixture->session);
  WAIT_UNTIL(count_drafts() == 0);
}

int main(int argc, char **argv) {
  g_autofree char *folder = g_dir_make_tmp("plyglass-XXXXXX", NULL);
  g_setenv("XDG_STATE_HOME", folder, TRUE);
  ply_test_init(&argc, &argv);
  g_test_add("/disk/a-save-outlives-the-session", Fixture, NULL, set_up,
             test_a_save_outlives_the_session, tear_down);
  g_test_add("/disk/anothers-change-is-kept", Fixture, NULL, set_up, test_anothers_change_is_kept,
             tear_down);
  g_test_add("/disk/a-removed-file-is-unsaved-work", Fixture, NULL, set_up,
             test_a_removed_file_is_unsaved_work, tear_down);
  g_test_add("/disk/a-draft-lasts-until-the-save", Fixture, NULL, set_up,
             test_a_draft_lasts_until_the_save, tear_down);
  g_test_add("/disk/a-restored-draft-is-unsaved", Fixture, NULL, set_up,
             test_a_restored_draft_is_unsaved, tear_down);
  int status = g_test_run();
  ply_test_remove_folder(folder);
  return status;
}
