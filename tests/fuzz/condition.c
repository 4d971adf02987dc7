/* Conditions, about each game's default agent and about a bot. */
#include "fuzz/fuzz.h"

#include "document/condition/condition.h"
#include "games/registry.h"
#include "model/catalog.h"

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  ply_games_register();
  return 0;
}

static void try_condition(const char *text, const PlyMatch *match, const PlyAgent *agent) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PlyCondition) condition = ply_condition_parse(text, match->state->game, agent, &error);
  if (!condition) {
    g_assert_true(g_utf8_validate(error->message, -1, NULL));
    return;
  }
  g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(guint));
  gboolean holds = ply_condition_test(condition, match, 0, NULL, steps, NULL, &error);
  g_assert_no_error(error);
  g_assert_cmpint(holds, ==, steps->len > 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const PlyAgent bot = {.name = "bot", .is_external = TRUE};
  g_autofree char *text = g_strndup((const char *)data, size);
  for (const PlyGame *const *game = ply_catalog_games(); text && *game; game++) {
    PlySetup setup = ply_setup_defaults(*game);
    if ((*game)->is_grid)
      setup.width = setup.height = 4;
    g_autoptr(PlyMatch) match = ply_match_new(ply_state_start(&setup, 1, NULL), 1);
    try_condition(text, match, match->players[0]->agent);
    try_condition(text, match, &bot);
  }
  return 0;
}
