/* What the window's panels work out, with no window. */
#include "suite.h"

void settle(PlySession *session) {
  while (ply_playback_is_busy(ply_playback_of(session)) || !ply_session_is_settled(session) ||
         ply_job_group_is_busy(ply_session_get_jobs(session)))
    g_main_context_iteration(NULL, TRUE);
  while (g_main_context_iteration(NULL, FALSE))
    continue;
}

PlySession *open_session(const char *text) {
  PlySession *session = ply_session_new(ply_test_scenario(text));
  settle(session);
  return session;
}

void close_session(PlySession *session) {
  ply_session_close(session);
  settle(session);
  g_assert_finalize_object(session);
}

void play_ticks(PlySession *session, int ticks) {
  for (int i = 0; i < ticks; i++)
    ply_playback_forward(ply_playback_of(session));
  settle(session);
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  add_coach_tests();
  add_course_tests();
  add_edit_tests();
  add_example_tests();
  add_figure_tests();
  add_node_tests();
  add_playing_tests();
  add_plot_tests();
  add_tree_tests();
  return g_test_run();
}
