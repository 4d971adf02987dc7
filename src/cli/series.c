#include "cli/series.h"

/* A finished game is played again from its start. */
static void rewind_if_over(PlyScenario *scenario) {
  PlyBranch *line = ply_scenario_branch(scenario, 0);
  if (!ply_state_is_over(ply_timeline_end(line->timeline)->state))
    return;
  g_autoptr(PlyTimeline) whole = line->timeline;
  line->timeline = ply_timeline_fork(whole, ply_timeline_first(whole));
  ply_timeline_set_coming(line->timeline, NULL);
}

PlyScenario *ply_input_load_series(const PlyInput *input, const char *path, PlySeries *series,
                                   GError **error) {
  g_autoptr(PlyScenario) scenario = ply_input_load(input, path, error);
  if (!scenario || !ply_input_seat(input, scenario, &series->seat, error))
    return NULL;
  rewind_if_over(scenario);
  if (!ply_input_set_players(input, scenario, error))
    return NULL;
  series->start = ply_scenario_end(scenario);
  series->is_standard = scenario->has_standard_start && series->start->state->tick == 0;
  return g_steal_pointer(&scenario);
}

gboolean ply_check_output_folder(const char *folder, GError **error) {
  if (!folder || !g_file_test(folder, G_FILE_TEST_EXISTS) ||
      g_file_test(folder, G_FILE_TEST_IS_DIR))
    return TRUE;
  g_autofree char *name = g_filename_display_name(folder);
  return ply_fail(error, _("%s is a file; give -o a folder"), name);
}
