#include "bots/server.h"

#include "base/text.h"
#include "bots/protocol/request.h"
#include "model/catalog.h"
#include "model/match.h"

#include <math.h>

struct PlyServer {
  char *player;                /* may be NULL */
  const PlyProtocol *protocol; /* NULL for JSON */
  GString *frame;              /* the lines so far of a foreign position */
  int rows_to_come;
  PlyMatch *last; /* with the memory that its decision left */
};

static PlyPlayer *new_player(const char *text, const PlyGame *game, int seat, GError **error) {
  g_autoptr(PlyPlayer) player =
      text ? ply_player_parse(game, text, error) : ply_player_new_default(game, seat);
  if (player && (player->agent->is_human || player->agent->is_external))
    return ply_fail_null(error, _("“%s” cannot be served. Choose an agent that decides by itself."),
                         player->agent->name);
  return g_steal_pointer(&player);
}

/* Two games may each have an agent of that name, with different parameters. */
static int count_named_params(const PlyAgent *agent, const char *player) {
  int count = 0;
  for (const PlyParamSpec *spec = agent->params; spec && spec->name; spec++)
    count += strstr(player, spec->name) != NULL;
  return count;
}

/* The game is not known until the first position, so any game that has both the agent and the
 * protocol will do. If none has, the error is that of the game that came closest. */
static gboolean check_choice(const char *player, const char *name, const PlyProtocol **protocol,
                             GError **error) {
  g_autoptr(GError) refusal = NULL;
  int furthest = 0;
  g_autofree char *folded = ply_text_fold(player ? player : "");
  folded[strcspn(folded, " ")] = '\0';
  for (const PlyGame *const *game = ply_catalog_games(); *game; game++) {
    g_autoptr(GError) problem = NULL;
    gboolean speaks = ply_protocol_find(*game, name, protocol, &problem);
    g_autoptr(PlyPlayer) parsed = speaks ? new_player(player, *game, 0, &problem) : NULL;
    if (parsed)
      return TRUE;
    const PlyAgent *agent = ply_catalog_find_agent(*game, folded, NULL);
    int named = speaks && agent && player ? count_named_params(agent, player) : 0;
    int result = 1 + 2 * speaks + (agent != NULL) + named;
    if (result > furthest) {
      g_clear_error(&refusal);
      refusal = g_steal_pointer(&problem);
      furthest = result;
    }
  }
  return ply_fail_with(error, g_steal_pointer(&refusal));
}

PlyServer *ply_server_new(const char *player, const char *protocol, GError **error) {
  PlyServer server = {0};
  if (!check_choice(player, protocol, &server.protocol, error))
    return NULL;
  server.player = g_strdup(player);
  server.frame = g_string_new(NULL);
  return g_memdup2(&server, sizeof server);
}

void ply_server_free(PlyServer *server) {
  g_free(server->player);
  g_string_free(server->frame, TRUE);
  g_clear_pointer(&server->last, ply_match_free);
  g_free(server);
}

const PlyWebProtocol *ply_server_get_web(const PlyServer *server) {
  return server->protocol ? server->protocol->web : NULL;
}

/* Takes the question's state. */
static PlyMatch *new_match(const PlyServer *server, PlyBotRequest *question, GError **error) {
  g_autoptr(PlyPlayer) player =
      new_player(server->player, question->state->game, question->seat, error);
  if (!player)
    return NULL;
  PlyMatch *match = ply_match_new(g_steal_pointer(&question->state), question->seed);
  ply_match_set_player(match, question->seat, player);
  return match;
}

static gboolean decide(PlyServer *server, PlyBotRequest *question, PlyTrace *trace,
                       PlyDecision *decision, GError **error) {
  int seat = question->seat;
  g_autoptr(PlyMatch) before = server->last;
  PlyMatch *match = server->last = new_match(server, question, error);
  if (!match)
    return FALSE;
  if (before && before->state->game == match->state->game &&
      before->state->tick + 1 == match->state->tick)
    match->memory[seat] = before->memory[seat];
  if (!ply_match_decide(match, seat, NULL, trace, NULL, decision, error))
    return FALSE;
  match->memory[seat] = decision->turn.memory;
  return TRUE;
}

static void write_reply(const PlyDecision *decision, const PlyTrace *trace, GString *reply) {
  g_autoptr(json_object) root = json_object_new_object();
  json_object *scores = json_object_new_object();
  ply_json_set_text(root, "move", ply_move_name(decision->turn.move));
  json_object_object_add(root, "scores", scores);
  for (const PlyOption *option = decision->options;
       option < decision->options + decision->n_options; option++)
    if (!isnan(option->score) && !option->is_bound) /* not every reader knows `at_most` */
      json_object_object_add(scores, ply_move_name(option->move),
                             ply_json_new_score(option->score));
  ply_json_set_number(root, "nodes", (double)decision->nodes);
  if (trace && ply_trace_get_reason(trace))
    ply_json_set_text(root, "note", ply_trace_get_reason(trace));
  g_string_append(reply, ply_json_line(root));
}

gboolean ply_server_answer(const PlyServer *server, PlyBotRequest *question,
                           GCancellable *cancellable, GString *reply, GError **error) {
  g_auto(PlyDecision) decision = {0};
  g_autoptr(PlyTrace) trace = question->wants_drawings ? ply_trace_new(question->seat) : NULL;
  g_autoptr(PlyMatch) match = new_match(server, question, error);
  if (!match ||
      !ply_match_decide(match, question->seat, NULL, trace, cancellable, &decision, error))
    return FALSE;
  write_reply(&decision, trace, reply);
  return TRUE;
}

static gboolean answer_request(PlyServer *server, const char *line, gsize length, GString *reply,
                               GError **error) {
  g_auto(PlyBotRequest) question = {0};
  g_auto(PlyDecision) decision = {0};
  if (!ply_bot_request_read(line, length, &question, error)) {
    g_prefix_error(error, "%s ", _("The request was refused."));
    return FALSE;
  }
  g_autoptr(PlyTrace) trace = question.wants_drawings ? ply_trace_new(question.seat) : NULL;
  if (!decide(server, &question, trace, &decision, error))
    return FALSE;
  write_reply(&decision, trace, reply);
  return TRUE;
}

static gboolean answer_frame(PlyServer *server, GString *reply, GError **error) {
  g_autofree char *text = g_utf8_make_valid(server->frame->str, (gssize)server->frame->len);
  g_string_truncate(server->frame, 0);
  g_auto(PlyDecision) decision = {0};
  g_auto(PlyBotRequest) question = {
      .state = server->protocol->read(text, _("position"),
                                      server->last ? server->last->state : NULL, error),
      .seed = 1};
  if (!question.state || !decide(server, &question, NULL, &decision, error))
    return FALSE;
  g_string_append_c(reply, server->protocol->replies[decision.turn.move]);
  return TRUE;
}

gboolean ply_server_feed(PlyServer *server, const char *line, gsize length, GString *reply,
                         GError **error) {
  g_string_truncate(reply, 0);
  if (server->frame->len == 0 && strspn(line, " \t") == length)
    return TRUE;
  if (!server->protocol)
    return answer_request(server, line, length, reply, error);
  server->rows_to_come =
      server->frame->len == 0 ? server->protocol->count_rows(line) : server->rows_to_come - 1;
  g_string_append_c(g_string_append_len(server->frame, line, (gssize)length), '\n');
  return server->rows_to_come > 0 || answer_frame(server, reply, error);
}

gboolean ply_server_finish(PlyServer *server, GError **error) {
  return server->frame->len == 0 ||
         ply_fail(error, _("The input ended inside a position. Send each one whole."));
}
