#include "suite.h"

PlyExplanation *explain_reply(const char *scenario, const char *reply, GError **error) {
  g_autoptr(PlyMatch) match = ply_test_match(scenario);
  ply_test_seat(match, 0, "bot");
  char *line = g_strdelimit(g_strdup_printf("{'ms':1,'reply':%s}", reply), "'", '"');
  g_autoptr(GBytes) output = g_bytes_new_take(line, strlen(line));
  return ply_explanation_new(match, 0, &(PlyTurn){.output = output}, NULL, error);
}

PlyPlayer *seat_script(PlyMatch *match, const char *script, PlyBotSpec spec) {
  g_autoptr(GError) error = NULL;
  g_autofree char *quoted = g_shell_quote(script);
  g_autofree char *command = g_strconcat("sh -c ", quoted, NULL);
  spec.command = command;
  g_autoptr(PlyPlayer) bot = ply_bot_new(match->state->game, &spec, &error);
  g_assert_no_error(error);
  ply_match_set_player(match, 0, bot);
  return match->players[0];
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  ply_bots_register();
  add_reply_tests();
  add_request_tests();
  add_contest_tests();
  add_compare_tests();
  add_process_tests();
  add_watcher_tests();
  return g_test_run();
}
