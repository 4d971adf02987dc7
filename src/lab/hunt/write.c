/* Writes a hunt's tests, beside whatever the folder holds. */
#include "lab/hunt/hunt.h"

#include "base/text.h"
#include "document/format/scenario-io.h"
#include "lab/hunt/new-file.h"

char *ply_hunt_test_label(const PlyHuntTest *test) {
  return g_strdup_printf(test->basis == PLY_BASIS_ESTIMATE ? _("%s (estimate)") : "%s",
                         _(test->diagnosis.kind->label));
}

static char *tell_origin(const PlyHuntTest *test) {
  if (test->basis != PLY_BASIS_PROVEN)
    return g_strdup_printf(_("From tick %u of the game with seed %lu."), test->tick,
                           (unsigned long)test->seed);
  g_autofree char *line = ply_line_format(&test->judgement.line, test->seat);
  return g_strdup_printf(_("Proven; a saving line is %s. Shrunk from tick %u of the game with seed "
                           "%lu."),
                         line, test->tick, (unsigned long)test->seed);
}

static PlyScenario *make_scenario(const PlyHuntTest *test, guint number) {
  g_autoptr(PlyMatch) match = ply_match_copy(test->match);
  /* No test needs an opponent, so it asks for no program but the player's. */
  for (int seat = 0; seat < match->state->n_players; seat++) {
    g_autoptr(PlyPlayer) plain = ply_player_new_default(match->state->game, seat);
    if (seat != test->seat)
      ply_match_set_player(match, seat, plain);
  }
  ply_match_set_coming(match, NULL);
  PlyScenario *scenario = ply_scenario_new(match);
  g_autofree char *label = ply_hunt_test_label(test);
  scenario->title = g_strdup_printf("%s %u", label, number);
  g_auto(GStrv) reason = g_strsplit(test->diagnosis.reason, "\n", -1);
  for (char **line = reason; *line != NULL; line++)
    g_ptr_array_add(scenario->notes, ply_text_trim(*line));
  if (test->grounds != NULL)
    g_ptr_array_add(scenario->notes, g_strdup(test->grounds));
  g_ptr_array_add(scenario->notes, tell_origin(test));
  g_array_append_val(scenario->expectations, test->expectation);
  return scenario;
}

static char *save_test(const PlyHuntTest *test, const char *folder, GError **error) {
  guint number = 0;
  g_autofree char *stem = g_strconcat(test->diagnosis.kind->label,
                                      test->basis == PLY_BASIS_ESTIMATE ? " estimate" : "", NULL);
  g_autoptr(GFile) file = ply_claim_file(folder, stem, &number, error);
  g_autoptr(PlyScenario) scenario = make_scenario(test, number);
  return file != NULL ? ply_fill_file(file, scenario, error) : NULL;
}

static GHashTable *list_tested(const char *folder) {
  GHashTable *tested =
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  g_autoptr(GPtrArray) paths = ply_scenario_find_files(folder, NULL);
  for (guint i = 0; paths != NULL && i < paths->len; i++) {
    g_autoptr(GFile) file = g_file_new_for_path(paths->pdata[i]);
    g_autoptr(PlyScenario) scenario = ply_scenario_load(file, paths->pdata[i], NULL, NULL);
    if (scenario != NULL && scenario->expectations->len > 0)
      g_hash_table_add(tested, ply_state_identify(ply_scenario_end(scenario)->state,
                                                  ply_scenario_default_seat(scenario)));
  }
  return tested;
}

gboolean ply_hunt_write(PlyHunt *hunt, const char *folder, GError **error) {
  if (!ply_make_folder(folder, error))
    return FALSE;
  g_autoptr(GHashTable) tested = list_tested(folder);
  for (guint i = 0; i < hunt->tests->len;) {
    PlyHuntTest *test = hunt->tests->pdata[i];
    if (!g_hash_table_add(tested, ply_state_identify(test->match->state, test->seat))) {
      g_ptr_array_remove_index(hunt->tests, i);
      hunt->counts[PLY_HUNT_KEPT]--;
      hunt->counts[PLY_HUNT_DUPLICATE]++;
      continue;
    }
    test->file = save_test(test, folder, error);
    if (test->file == NULL)
      return FALSE;
    i++;
  }
  return TRUE;
}
