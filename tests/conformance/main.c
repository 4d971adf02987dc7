#include "suite.h"

#include "model/catalog.h"

static const struct {
  const char *name;
  GTestDataFunc run;
} agent_tests[] = {
    {"replays-from-seed", test_replays_from_seed},
    {"saved-position-continues", test_saved_position_continues},
    {"recording-reopens", test_recording_reopens},
    {"trace-changes-nothing", test_trace_changes_nothing},
    {"recorded-turn-repeats", test_recorded_turn_repeats},
    {"audit-finds-planted-score", test_audit_finds_planted_score},
    {"any-memory-is-safe", test_any_memory_is_safe},
    {"plays-edited-boards", test_plays_edited_boards},
};

/* GLib would free only the data of the tests that run. */
static GPtrArray *test_data;

gconstpointer keep(gpointer data) {
  g_ptr_array_add(test_data, data);
  return data;
}

static void add_agent_tests(Subject subject) {
  for (guint i = 0; i < G_N_ELEMENTS(agent_tests); i++) {
    g_autofree char *path = g_strdup_printf("/conformance/%s/%s/%s", subject.game->name,
                                            subject.agent->name, agent_tests[i].name);
    g_test_add_data_func(path, keep(g_memdup2(&subject, sizeof subject)), agent_tests[i].run);
  }
}

static void add_game_tests(const PlyGame *game) {
  g_autofree char *path = g_strdup_printf("/conformance/%s/edits-can-be-saved", game->name);

  if (game->editor != NULL)
    g_test_add_data_func(path, game, test_edits_can_be_saved);
  for (const PlyAgent *const *agent = ply_catalog_agents(game); *agent; agent++)
    if (!(*agent)->is_external)
      add_agent_tests((Subject){game, *agent});
}

int main(int argc, char **argv) {
  g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);

  test_data = owned;
  ply_test_init(&argc, &argv);
  for (const PlyGame *const *game = ply_catalog_games(); *game; game++)
    add_game_tests(*game);
  add_example_tests();
  return g_test_run();
}
