#include "app/suite/suites.h"

#include "app/files/files.h"
#include "app/kit/choosers.h"
#include "app/kit/settings.h"
#include "base/file.h"
#include "document/format/scenario-io.h"
#include "session/suite/suite.h"

GFile *ply_suites_dup_folder(void) {
  g_autofree char *uri = g_settings_get_string(ply_settings(), PLY_TESTS_FOLDER_KEY);
  return *uri != '\0' ? g_file_new_for_uri(uri) : NULL;
}

void ply_suites_set_folder(GFile *folder) {
  g_autofree char *uri = g_file_get_uri(folder);
  g_settings_set_string(ply_settings(), PLY_TESTS_FOLDER_KEY, uri);
}

void ply_suites_show(PlyContext *context, GFile *folder) {
  ply_suites_set_folder(folder);
  ply_suite_test_seated(ply_suite_of(context->session), TRUE);
  ply_show_sidebar(context, "tests");
  ply_suite_run_all(ply_suite_of(context->session));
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

typedef struct {
  GObject *parent;
  PlyScenario *test;
  GSourceOnceFunc saved;
  GFile *file;
} UnsavedTest;

static void free_unsaved(gpointer data) {
  UnsavedTest *unsaved = data;
  g_object_unref(unsaved->parent);
  ply_scenario_free(unsaved->test);
  g_clear_object(&unsaved->file);
  g_free(unsaved);
}

/* The sidebar turns to the test's folder, unless its own holds that. */
static void on_saved(PlyContext *context, gpointer data) {
  const UnsavedTest *unsaved = data;
  g_autoptr(GFile) shown = ply_suites_dup_folder(), folder = g_file_get_parent(unsaved->file);
  g_autofree char *name = ply_file_display_name(unsaved->file);
  ply_session_mark_position_saved(context->session, ply_scenario_end(unsaved->test));
  if (shown == NULL || !g_file_has_prefix(unsaved->file, shown))
    ply_suites_set_folder(folder);
  ply_session_notice(context->session, _("Saved the test “%s”"), name);
  unsaved->saved(unsaved->parent);
}

static void on_chosen(GFile *file, gpointer data) {
  UnsavedTest *unsaved = data;
  if (g_set_object(&unsaved->file, file))
    ply_files_write(ply_context_of(unsaved->parent), ply_scenario_copy(unsaved->test), file,
                    on_saved, unsaved, free_unsaved);
  else
    free_unsaved(unsaved);
}

void ply_suites_save_test(gpointer parent, PlyScenario *test, GFile *folder,
                          GSourceOnceFunc saved) {
  UnsavedTest unsaved = {g_object_ref(parent), test, saved};
  g_autofree char *name = ply_scenario_file_name(test->title);
  g_autoptr(GFile) start = folder != NULL ? g_object_ref(folder) : ply_suites_dup_folder();
  ply_choose(parent,
             &(PlyChoosing){PLY_CHOOSE_SAVE, _("Save Test"), name, start, PLY_SCENARIO_FILTER},
             on_chosen, g_memdup2(&unsaved, sizeof unsaved));
}
