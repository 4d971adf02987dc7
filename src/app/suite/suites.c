#include "app/suite/suites.h"

#include "app/suite/tests-folder.h"

void ply_suites_show(PlyContext *context, GFile *folder) {
  ply_tests_folder_set(folder);
  ply_tests_folder_use_seated(context);
  g_action_group_activate_action(G_ACTION_GROUP(context->window), "run-tests", NULL);
  ply_show_sidebar(context, "tests");
}

static void open_graded(GSimpleAction *action, GVariant *target, gpointer context) {
  const char *game = ply_session_get_game(PLY_CONTEXT(context)->session)->name;
  g_autofree char *suites = ply_find_uninstalled("data/suites");
  if (suites == NULL)
    suites = ply_find_beside_program("../share/plyglass/suites", game);
  g_autoptr(GFile) folder =
      g_file_new_build_filename(suites != NULL ? suites : PLY_SUITES_DIR, game, NULL);
  ply_suites_show(context, folder);
}

void ply_suites_add_actions(PlyContext *context) {
  static const GActionEntry actions[] = {{"graded-suite", open_graded}};
  ply_actions_add(context, actions, G_N_ELEMENTS(actions));
}
