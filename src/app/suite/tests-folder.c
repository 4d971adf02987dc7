#include "app/suite/tests-folder.h"

#include "app/kit/recent.h"
#include "app/kit/settings.h"

GFile *ply_tests_folder_dup(void) {
  g_autofree char *uri = g_settings_get_string(ply_settings(), PLY_TESTS_FOLDER_KEY);
  return *uri != '\0' ? g_file_new_for_uri(uri) : NULL;
}

void ply_tests_folder_set(GFile *folder) {
  g_autofree char *uri = g_file_get_uri(folder);
  g_settings_set_string(ply_settings(), PLY_TESTS_FOLDER_KEY, uri);
}

void ply_tests_folder_note_saved(PlyContext *context, GFile *test) {
  g_autoptr(GFile) present = ply_tests_folder_dup(), parent = g_file_get_parent(test);
  g_autofree char *name = ply_file_display_name(test);
  if (present == NULL || !g_file_has_prefix(test, present))
    ply_tests_folder_set(parent);
  ply_session_notice(context->session, _("Saved the test “%s”"), name);
}

void ply_tests_folder_use_seated(PlyContext *context) {
  g_action_group_change_action_state(G_ACTION_GROUP(context->window), "test-seated",
                                     g_variant_new_boolean(TRUE));
}
