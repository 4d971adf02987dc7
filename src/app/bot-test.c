#include "app/bot-test.h"

#include "app/bot-list.h"
#include "app/choosers.h"
#include "app/files.h"
#include "app/recent.h"
#include "app/settings.h"
#include "core/scenario-io.h"

typedef struct {
  PlyWindow *window;
  PlyScenario *test;
} Saving;

void ply_bot_test_seated(PlyWindow *window) {
  g_action_group_change_action_state(G_ACTION_GROUP(window), "test-seated",
                                     g_variant_new_boolean(TRUE));
}

/* The sidebar then shows the folder that holds it. */
static void on_saved(PlyWindow *window, gpointer file) {
  g_autofree char *known = g_settings_get_string(ply_settings(), "tests-folder");
  g_autoptr(GFile) suite = g_file_new_for_uri(known), folder = g_file_get_parent(file);
  g_autofree char *uri = g_file_get_uri(folder), *name = ply_file_display_name(file);
  if (!g_file_has_prefix(file, suite))
    g_settings_set_string(ply_settings(), "tests-folder", uri);
  ply_bot_test_seated(window);
  ply_window_show_sidebar(window, "tests");
  ply_session_notice(ply_window_get_session(window), _("Saved the test “%s”"), name);
}

static void on_chosen(GFile *file, gpointer data) {
  g_autofree Saving *saving = data;
  if (file != NULL)
    ply_files_write(saving->window, saving->test, file, on_saved, g_object_ref(file),
                    g_object_unref);
  else
    ply_scenario_free(saving->test);
}

static GFile *find_folder(const PlyBotSpec *spec) {
  g_autofree char *own = spec != NULL ? g_build_filename(spec->folder, "tests", NULL) : NULL;
  if (own != NULL && g_file_test(own, G_FILE_TEST_IS_DIR))
    return g_file_new_for_path(own);
  g_autofree char *uri = g_settings_get_string(ply_settings(), "tests-folder");
  return *uri != '\0' ? g_file_new_for_uri(uri) : NULL;
}

void ply_bot_save_test(PlyWindow *window, const PlyComparison *comparison) {
  const PlyMatch *ours = comparison->ours->match;
  int seat = comparison->ours->seat;
  Saving saving = {window, ply_comparison_to_test(comparison)};
  saving.test->title = g_strdup_printf(_("Agrees with %s at tick %u"),
                                       ply_player_label(comparison->theirs->match->players[seat]),
                                       ours->state->tick);
  g_autofree char *name = ply_scenario_file_name(saving.test->title);
  g_autoptr(GFile) folder = find_folder(ply_bot_get_spec(ours->players[seat]));
  ply_transport_pause(ply_transport_of(ply_window_get_session(window)));
  ply_choose(window,
             &(PlyChoosing){PLY_CHOOSE_SAVE, _("Save Test"), name, folder, PLY_SCENARIO_FILTER},
             on_chosen, g_memdup2(&saving, sizeof saving));
}
