#include "app/bot/bot-test.h"

#include "app/files/files.h"
#include "app/kit/choosers.h"
#include "app/players/bot-list.h"
#include "app/suite/tests-folder.h"
#include "document/format/scenario-io.h"

typedef struct {
  PlyContext *context;
  PlyScenario *test;
  GFile *file;
} Saving;

static void free_saving(gpointer data) {
  Saving *saving = data;
  ply_scenario_free(saving->test);
  g_clear_object(&saving->file);
  g_free(saving);
}

static void on_saved(PlyContext *context, gpointer data) {
  const Saving *saving = data;
  ply_session_mark_position_saved(context->session,
                                  ply_timeline_end(ply_scenario_main_line(saving->test)));
  ply_tests_folder_note_saved(context, saving->file);
  ply_tests_folder_use_seated(context);
  ply_show_sidebar(context, "tests");
}

static void on_chosen(GFile *file, gpointer data) {
  Saving *saving = data;
  if (g_set_object(&saving->file, file))
    ply_files_write(saving->context, ply_scenario_copy(saving->test), file, on_saved, saving,
                    free_saving);
  else
    free_saving(saving);
}

static GFile *find_folder(const PlyBotSpec *spec) {
  g_autofree char *own = spec != NULL ? g_build_filename(spec->folder, "tests", NULL) : NULL;
  if (own != NULL && g_file_test(own, G_FILE_TEST_IS_DIR))
    return g_file_new_for_path(own);
  return ply_tests_folder_dup();
}

void ply_bot_save_test(PlyContext *context, const PlyComparison *comparison) {
  const PlyMatch *ours = comparison->ours->match;
  int seat = comparison->ours->seat;
  Saving saving = {context, ply_comparison_to_test(comparison)};
  saving.test->title = g_strdup_printf(_("Agrees with %s at tick %u"),
                                       ply_player_label(comparison->theirs->match->players[seat]),
                                       ours->state->tick);
  g_autofree char *name = ply_scenario_file_name(saving.test->title);
  g_autoptr(GFile) folder = find_folder(ply_bot_get_spec(ours->players[seat]));
  ply_playback_pause(ply_playback_of(context->session));
  ply_choose(context,
             &(PlyChoosing){PLY_CHOOSE_SAVE, _("Save Test"), name, folder, PLY_SCENARIO_FILTER},
             on_chosen, g_memdup2(&saving, sizeof saving));
}
