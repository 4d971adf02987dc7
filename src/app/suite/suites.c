#include "app/suite/suites.h"

#include "app/suite/tests-folder.h"

void ply_suites_show(PlyWindow *window, GFile *folder) {
  ply_tests_folder_set(folder);
  ply_tests_folder_use_seated(window);
  g_action_group_activate_action(G_ACTION_GROUP(window), "run-tests", NULL);
  ply_window_show_sidebar(window, "tests");
}

static void open_graded(GSimpleAction *action, GVariant *target, gpointer window) {
  const char *game = ply_session_get_game(ply_window_get_session(window))->name;
  g_autofree char *suites = ply_find_uninstalled("data/suites");
  if (suites == NULL)
    suites = ply_find_beside_program("../share/plyglass/suites", game);
  g_autoptr(GFile) folder =
      g_file_new_build_filename(suites != NULL ? suites : PLY_SUITES_DIR, game, NULL);
  ply_suites_show(window, folder);
}

void ply_suites_add_actions(PlyWindow *window) {
  static const GActionEntry actions[] = {{"graded-suite", open_graded}};
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
}
