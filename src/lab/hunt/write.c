/* Writes a hunt's tests, beside whatever the folder holds. */
#include "lab/hunt/hunt.h"

#include "base/text.h"
#include "document/format/scenario-io.h"

#include <errno.h>

static PlyMoveSet find_accepted(const PlyHuntTest *test) {
  if (test->played != PLY_NO_MOVE)
    return ply_rulings_find(test->judgement.rulings, PLY_SAVES);
  PlyMoveSet safe = ply_state_safe_moves(test->match->state, test->seat);
  return safe != 0 ? safe : test->match->state->game->moves;
}

static char *tell_origin(const PlyHuntTest *test) {
  if (test->played == PLY_NO_MOVE)
    return g_strdup_printf(_("From tick %u of the game with seed %lu."), test->tick,
                           (unsigned long)test->seed);
  g_autofree char *line = ply_line_format(&test->judgement.line, test->seat);
  return g_strdup_printf(_("Proven; a saving line is %s. Shrunk from tick %u of the game with seed "
                           "%lu."),
                         line, test->tick, (unsigned long)test->seed);
}

static char *write_test(const PlyHuntTest *test, guint number, GError **error) {
  g_autoptr(PlyMatch) match = ply_match_copy(test->match);
  /* One decision needs no opponent, so the test asks for no program but the player's. */
  for (int seat = 0; seat < match->state->n_players; seat++) {
    g_autoptr(PlyPlayer) plain = ply_player_new_default(match->state->game, seat);
    if (seat != test->seat)
      ply_match_set_player(match, seat, plain);
  }
  ply_match_set_coming(match, NULL);
  g_autoptr(PlyScenario) scenario = ply_scenario_new(match);
  PlyExpectation expectation = {PLY_EXPECT_MOVE, test->seat, find_accepted(test)};
  scenario->title = g_strdup_printf("%s %u", _(test->diagnosis.kind->label), number);
  g_auto(GStrv) reason = g_strsplit(test->diagnosis.reason, "\n", -1);
  for (char **line = reason; *line != NULL; line++)
    g_ptr_array_add(scenario->notes, ply_text_trim(*line));
  g_ptr_array_add(scenario->notes, tell_origin(test));
  g_array_append_val(scenario->expectations, expectation);
  return ply_scenario_write(scenario, NULL, error);
}

/* Creating fails where anything has that name already, so nothing can be overwritten. */
static char *save_test(const PlyHuntTest *test, const char *folder, GError **error) {
  for (guint number = 1;; number++) {
    g_autofree char *title = g_strdup_printf("%s %02u", test->diagnosis.kind->label, number);
    g_autofree char *name = ply_scenario_file_name(title);
    g_autoptr(GFile) file = g_file_new_build_filename(folder, name, NULL);
    g_autoptr(GError) problem = NULL;
    g_autoptr(GFileOutputStream) claim = g_file_create(file, G_FILE_CREATE_NONE, NULL, &problem);
    if (g_error_matches(problem, G_IO_ERROR, G_IO_ERROR_EXISTS) ||
        g_error_matches(problem, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY))
      continue;
    if (claim == NULL) {
      g_propagate_error(error, g_steal_pointer(&problem));
      return NULL;
    }
    g_autofree char *text = write_test(test, number, error);
    if (text != NULL && ply_file_save(file, text, strlen(text), error))
      return g_steal_pointer(&name);
    g_file_delete(file, NULL, NULL);
    return NULL;
  }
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
  if (g_mkdir_with_parents(folder, 0777) != 0) {
    const char *cause = g_strerror(errno);
    g_autofree char *name = g_filename_display_name(folder);
    return ply_fail(error, _("the folder %s cannot be made: %s"), name, cause);
  }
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
