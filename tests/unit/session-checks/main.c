#include "suite.h"

#include <glib/gstdio.h>

char *home;

typedef struct {
  const char *scenario;
  void (*test)(PlySession *session);
} Case;

static void run_case(gconstpointer data) {
  const Case *each = data;
  home = g_dir_make_tmp("plyglass-XXXXXX", NULL);
  PlySession *session = ply_session_new(ply_test_scenario(each->scenario));
  settle(session);
  each->test(session);
  ply_session_close(session);
  g_autoptr(PlyJobGroup) jobs = g_object_ref(ply_session_get_jobs(session));
  g_object_add_weak_pointer(G_OBJECT(session), (gpointer *)&session);
  g_object_unref(session);
  WAIT_UNTIL(!ply_job_group_is_busy(jobs) && !g_main_context_pending(NULL));
  g_assert_null(session);
  ply_test_remove_folder(home);
  g_free(home);
}

void add_test(const char *path, const char *scenario, void (*test)(PlySession *session)) {
  Case each = {scenario, test};
  g_test_add_data_func_full(path, g_memdup2(&each, sizeof each), run_case, g_free);
}

void settle(PlySession *session) {
  WAIT_UNTIL(!ply_job_group_is_busy(ply_session_get_jobs(session)));
}

void write_at_home(const char *name, const char *text) {
  g_autofree char *path = g_build_filename(home, name, NULL);
  g_autofree char *folder = g_path_get_dirname(path);
  g_mkdir_with_parents(folder, 0700);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

void write_bot(const char *action) {
  g_autofree char *code = g_strdup_printf("while read -r line; do %s; done\n", action);
  write_at_home("bot.sh", code);
}

static void seat(PlySession *session, PlyPlayer *player) {
  ply_session_set_player(session, 0, player);
  ply_player_unref(player);
  settle(session);
}

PlyPlayer *seat_bot(PlySession *session, const char *action) {
  PlyBotSpec spec = {"sh bot.sh", home, .name = "Mine"};
  write_bot(action);
  seat(session, ply_bot_new(ply_session_get_game(session), &spec, NULL));
  return ply_session_get_watched_player(session);
}

void seat_agent(PlySession *session, const char *text) {
  seat(session, ply_player_parse(ply_session_get_game(session), text, NULL));
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  ply_bots_register();
  add_bot_tests();
  add_folder_tests();
  add_lockstep_tests();
  add_position_tests();
  return g_test_run();
}
