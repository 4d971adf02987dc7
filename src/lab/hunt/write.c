/* Writes a hunt's finds as tests, beside whatever the folder holds. */
#include "lab/hunt/hunt.h"

#include "base/text.h"
#include "document/format/scenario-io.h"

#include <errno.h>

static PlyMoveSet find_accepted(const PlyFind *find) {
  if (find->played != PLY_NO_MOVE)
    return ply_rulings_find(find->judgement.rulings, PLY_SAVES);
  PlyMoveSet safe = ply_state_safe_moves(find->match->state, find->seat);
  return safe != 0 ? safe : find->match->state->game->moves;
}

static char *tell_origin(const PlyFind *find) {
  if (find->played == PLY_NO_MOVE)
    return g_strdup_printf(_("From tick %u of the game with seed %lu."), find->tick,
                           (unsigned long)find->seed);
  g_autofree char *line = ply_line_format(&find->judgement.line, find->seat);
  return g_strdup_printf(_("Proven; a saving line is %s. Shrunk from tick %u of the game with seed "
                           "%lu."),
                         line, find->tick, (unsigned long)find->seed);
}

static char *write_test(const PlyFind *find, guint number, GError **error) {
  g_autoptr(PlyMatch) match = ply_match_copy(find->match);
  /* One decision needs no opponent, so the test asks for no program but the player's. */
  for (int seat = 0; seat < match->state->n_players; seat++) {
    g_autoptr(PlyPlayer) plain = ply_player_new_default(match->state->game, seat);
    if (seat != find->seat)
      ply_match_set_player(match, seat, plain);
  }
  ply_match_set_coming(match, NULL);
  g_autoptr(PlyScenario) test = ply_scenario_new(match);
  PlyExpectation expectation = {PLY_EXPECT_MOVE, find->seat, find_accepted(find)};
  test->title = g_strdup_printf("%s %u", _(find->diagnosis.kind->label), number);
  g_auto(GStrv) reason = g_strsplit(find->diagnosis.reason, "\n", -1);
  for (char **line = reason; *line != NULL; line++)
    g_ptr_array_add(test->notes, ply_text_trim(*line));
  g_ptr_array_add(test->notes, tell_origin(find));
  g_array_append_val(test->expectations, expectation);
  return ply_scenario_write(test, NULL, error);
}

/* Creating fails where anything has that name already, so nothing can be overwritten. */
static char *save_test(const PlyFind *find, const char *folder, GError **error) {
  for (guint number = 1;; number++) {
    g_autofree char *title = g_strdup_printf("%s %02u", find->diagnosis.kind->label, number);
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
    g_autofree char *text = write_test(find, number, error);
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
    g_autoptr(PlyScenario) test = ply_scenario_load(file, paths->pdata[i], NULL, NULL);
    if (test != NULL && test->expectations->len > 0)
      g_hash_table_add(tested,
                       ply_state_identify(ply_timeline_end(ply_scenario_main_line(test))->state,
                                          ply_scenario_default_seat(test)));
  }
  return tested;
}

GPtrArray *ply_hunt_write(PlyHunt *hunt, const char *folder, GError **error) {
  if (g_mkdir_with_parents(folder, 0777) != 0) {
    const char *cause = g_strerror(errno);
    g_autofree char *name = g_filename_display_name(folder);
    ply_fail(error, _("the folder %s cannot be made: %s"), name, cause);
    return NULL;
  }
  g_autoptr(GHashTable) tested = list_tested(folder);
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  while (names->len < hunt->finds->len) {
    const PlyFind *find = hunt->finds->pdata[names->len];
    if (!g_hash_table_add(tested, ply_state_identify(find->match->state, find->seat))) {
      g_ptr_array_remove_index(hunt->finds, names->len);
      hunt->counts[PLY_HUNT_KEPT]--;
      hunt->counts[PLY_HUNT_DUPLICATE]++;
      continue;
    }
    char *name = save_test(find, folder, error);
    if (name == NULL)
      return NULL;
    g_ptr_array_add(names, name);
  }
  return g_steal_pointer(&names);
}
