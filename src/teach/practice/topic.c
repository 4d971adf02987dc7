#include "teach/practice/topic.h"

#include "base/text.h"
#include "bots/bot.h"
#include "model/catalog.h"

#define MAX_POSITIONS_TRIED 200
/* A player whose settings are far too large is given up on after one position. */
#define MAX_NODES_TRIED 100000

static void clear_topic(gpointer data) {
  ply_player_unref(((PlyTopic *)data)->player);
}

GArray *ply_topics_new(void) {
  return ply_array_new(sizeof(PlyTopic), clear_topic);
}

GArray *ply_topics_list(void) {
  GArray *topics = ply_topics_new();
  for (const PlyGame *const *game = ply_catalog_games(); *game != NULL; game++) {
    const PlyPracticeSource *source = (*game)->practice;
    for (int i = 0; source != NULL && source->players[i] != NULL; i++) {
      PlyTopic topic = {*game, ply_player_parse(*game, source->players[i], NULL)};
      g_array_append_val(topics, topic);
    }
  }
  return topics;
}

static PlyParams small_params(const PlyGame *game, const PlyAgent *agent) {
  g_autoptr(GArray) offered = ply_topics_list();
  for (guint i = 0; i < offered->len; i++) {
    PlyTopic topic = g_array_index(offered, PlyTopic, i);
    if (topic.game == game && topic.player->agent == agent)
      return topic.player->params;
  }
  return ply_params_defaults(agent->params);
}

gboolean ply_topics_parse(GArray *topics, const char *text, GError **error) {
  g_autofree char *folded = ply_text_fold(text);
  g_auto(GStrv) words = g_strsplit(folded, " ", 3);
  if (g_strv_length(words) < 2)
    return ply_fail(error, "%s", _("give a game and then an agent, with a space between them"));
  const PlyGame *game = ply_catalog_find_game(words[0], error);
  const PlyAgent *agent = game != NULL ? ply_catalog_find_agent(game, words[1], error) : NULL;
  if (agent == NULL)
    return FALSE;
  if (agent->is_external || agent->is_human)
    return ply_fail(error, _("“%s” is no agent of Plyglass’s own"), agent->name);
  PlyParams params = small_params(game, agent);
  if (words[2] != NULL && !ply_params_parse(&params, words[2], error))
    return FALSE;
  PlyTopic topic = {game, ply_player_new(agent, &params)};
  g_array_append_val(topics, topic);
  return TRUE;
}

char *ply_topic_label(PlyTopic topic) {
  return g_strconcat(_(topic.game->label), " · ", ply_player_label(topic.player), NULL);
}

static PlyExplanation *explain_position(PlyTopic topic, guint64 seed, guint32 number,
                                        GCancellable *cancellable, GError **error) {
  PlyRng rng = ply_rng_stream(seed, number, PLY_STREAM_START);
  g_autoptr(PlyMatch) match = ply_match_new(topic.game->practice->position(&rng), seed);
  ply_match_set_player(match, 0, topic.player);
  return ply_explanation_new(match, 0, NULL, cancellable, error);
}

/* Keeps the more interesting of the two. */
static PlyPractice *choose(PlyPractice *best, PlyPractice *other) {
  if (best == NULL || other == NULL)
    return best != NULL ? best : other;
  gboolean is_better = ply_practice_interest(other) > ply_practice_interest(best);
  ply_practice_free(is_better ? best : other);
  return is_better ? other : best;
}

PlyPractice *ply_topic_draw(PlyTopic topic, guint64 seed, GCancellable *cancellable,
                            GError **error) {
  if (topic.game->practice == NULL)
    return ply_fail_null(error, _("%s has no positions to practise on"), _(topic.game->label));
  g_autoptr(PlyPractice) best = NULL;
  g_autoptr(GError) refusal = NULL;
  guint64 nodes = 0;
  for (guint32 i = 0; i < MAX_POSITIONS_TRIED && nodes < MAX_NODES_TRIED; i++) {
    g_autoptr(PlyExplanation) explanation = explain_position(topic, seed, i, cancellable, error);
    if (explanation == NULL)
      return NULL;
    nodes += MAX(explanation->decision.nodes, ply_trace_count_steps(explanation->trace));
    best = choose(best, ply_practice_new(explanation, cancellable, refusal ? NULL : &refusal));
    if (best != NULL && ply_practice_interest(best) == 1)
      break;
  }
  if (best == NULL)
    ply_fail_with(error, g_steal_pointer(&refusal));
  return g_steal_pointer(&best);
}
