/* A bot's replies, in each game; and the same bytes as a request to a served agent. */
#include "fuzz/fuzz.h"

#include "bots/bot.h"
#include "bots/protocol/line.h"
#include "bots/protocol/node-trim.h"
#include "bots/protocol/reply.h"
#include "bots/protocol/web-reply.h"
#include "games/registry.h"
#include "model/catalog.h"
#include "model/explanation.h"

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  ply_games_register();
  ply_bots_register();
  return 0;
}

static void look_at(const PlyExplanation *explanation) {
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  g_autoptr(PlyMoment) first = ply_moment_new(explanation->trace, 0);
  ply_scene_free(ply_explanation_describe(explanation, first));
  ply_scene_free(ply_explanation_describe(explanation, NULL));
  if (!tree)
    return;
  g_free(ply_tree_future(tree, ply_tree_size(tree) - 1, explanation->match->state));
  g_autoptr(PlyScene) scene = ply_scene_new(0, 0, TRUE);
  ply_trace_describe_node(explanation->trace, ply_tree_size(tree) - 1, scene);
}

/* Whatever is accepted from a bot must be accepted from its recording, with the same move. */
static void try_reply(const GString *line, gboolean is_web, PlyMatch *match) {
  g_autoptr(GError) error = NULL;
  PlyDecision decision = {0};
  g_auto(PlyWarnings) warnings = {0};
  g_autoptr(GString) reply = g_string_new_len(line->str, (gssize)line->len);
  if (!is_web && !ply_reply_recognises((PlyJsonSpan){line->str, line->str + line->len},
                                       match->state->game->moves))
    return;
  g_autoptr(json_object) root =
      is_web ? ply_web_reply_parse(reply, match->state->game->moves, &warnings, &error)
             : ply_reply_parse(reply, &warnings, &error);
  if (!root ||
      !ply_reply_read(root, &(PlyRequest){.state = match->state}, &decision, &warnings, &error)) {
    g_assert_true(g_utf8_validate(error->message, -1, NULL));
    return;
  }
  g_auto(GStrv) sentences = ply_warnings_list(&warnings);
  for (char **sentence = sentences; sentence && *sentence; sentence++)
    g_assert_true(g_utf8_validate(*sentence, -1, NULL));
  g_autoptr(GBytes) output = ply_bot_output_new(1, ",\"reply\":", sentences, reply);
  g_autoptr(PlyPlayer) bot = ply_player_parse(match->state->game, "bot", NULL);
  ply_match_set_player(match, 0, bot);
  g_autoptr(PlyExplanation) explanation =
      ply_explanation_new(match, 0, &(PlyTurn){.output = output}, NULL, &error);
  g_assert_no_error(error);
  g_assert_cmpint(explanation->decision.turn.move, ==, decision.turn.move);
  look_at(explanation);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GString) line = g_string_new_len((const char *)data, (gssize)size);
  for (const PlyGame *const *game = ply_catalog_games(); *game; game++) {
    PlySetup setup = ply_setup_defaults(*game);
    g_autoptr(PlyMatch) match = ply_match_new(ply_state_start(&setup, 1, NULL), 1);
    try_reply(line, FALSE, match);
    if (ply_protocol_find_web(*game))
      try_reply(line, TRUE, match);
  }
  for (PlyNodeDetail detail = 0; detail < PLY_N_DETAILS; detail++)
    g_string_free(ply_node_trim(ply_span_of(line), detail), TRUE);
  g_autoptr(GBytes) damaged = g_bytes_new(data, size);
  PlyBotOutput output = ply_bot_output_read(damaged);
  ply_bot_output_clear(&output);
  g_auto(PlyBotRequest) question = {0};
  if (ply_bot_request_read(line->str, line->len, &question, NULL))
    ply_scene_free(ply_state_describe(question.state, question.seat));
  return 0;
}
