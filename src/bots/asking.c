/* Putting a position to one of a bot's processes, and ending the conversation. */
#include "bots/bot-private.h"
#include "bots/protocol/line.h"

#define SECOND_ANSWER_MS 200

/* Asking. */

static void write_request(const PlyQuery *query, guint id, GString *question) {
  PlyParams params;
  PlyRequestTerms terms = ply_query_terms(query, id > 1, &params);
  terms.id = id;
  ply_request_write(query->request, query->decision, &terms, question);
}

static gboolean write_question(const PlyQuery *query, const PlyProtocol *protocol, guint id,
                               GString *question, GError **error) {
  const PlyRequest *request = query->request;
  g_string_truncate(question, 0);
  if (!protocol) {
    write_request(query, id, question);
    return TRUE;
  }
  if (request->state->game != query->bot->game)
    return ply_fail(error, _("The protocol %s is for another game. Choose %s."), protocol->name,
                    PLY_BOT_JSON);
  return protocol->write(request->state, request->seat, question, error);
}

/* Writes the question as the next one for the process that is running. */
static gboolean write_next_question(const PlyQuery *query) {
  const PlyChannel *channel = query->process->channel;
  return write_question(query, channel->inbox.protocol, channel->n_answers + 1,
                        query->process->question, NULL);
}

/* FALSE if no process is running, or it cannot take the question. */
static gboolean can_go_on(const PlyQuery *query) {
  const PlyChannel *channel = query->process->channel;
  return channel && write_next_question(query) &&
         (!channel->inbox.protocol ||
          channel->inbox.protocol->follows(channel->question->str, query->process->question->str));
}

static gboolean read_answer(const PlyQuery *query, const char *log, gint64 microseconds,
                            GError **error) {
  PlyInbox *inbox = &query->process->channel->inbox;
  g_autoptr(json_object) reply = ply_reply_parse(inbox->answer, &inbox->warnings, error);
  PlyBotAnswer answer = {reply, inbox->answer, &inbox->warnings, log, microseconds};
  if (!reply || !ply_query_accept(query, &answer, error)) {
    g_prefix_error(error, "%s ", _("The bot’s reply was refused."));
    ply_log_quote(log, error);
    return FALSE;
  }
  query->process->channel->wants_end |= ply_json_is_true(ply_json_member(reply, "tell_end"));
  ply_warnings_clear(&inbox->warnings);
  return TRUE;
}

/* Adds the log to the channel's error, unless it is still to answer. Returns FALSE. */
static gboolean quote_log(PlyChannel *channel, GError **error) {
  g_autofree char *log = channel->is_pending ? NULL : ply_log_take(&channel->inbox.log);
  ply_log_quote(log, error);
  return FALSE;
}

/* Writes the question, and starts a new process unless the one that is running can take it. */
static gboolean prepare(const PlyQuery *query, const PlyProtocol *protocol, GError **error) {
  PlyBotProcess *process = query->process;
  GCancellable *cancellable = query->request->cancellable;
  if (process->channel && process->channel->knows_end)
    ply_process_dismiss(query->bot, process);
  if (process->channel && !ply_channel_settle(process->channel, cancellable, error)) {
    if (!write_next_question(query) ||
        !g_string_equal(process->question, process->channel->question))
      g_prefix_error(error, "%s ", _("This happened on the position that it was asked before."));
    return quote_log(process->channel, error);
  }
  if (can_go_on(query))
    return TRUE;
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return FALSE;
  ply_process_end(query->bot, process);
  return write_question(query, protocol, 1, process->question, error) &&
         ply_process_start(query->bot, process, protocol, error);
}

/* `earlier` is the failure that made us fall back on this protocol, or NULL. */
static gboolean ask(const PlyQuery *query, const PlyProtocol *protocol, const GError *earlier,
                    GError **error) {
  if (!prepare(query, protocol, error))
    return FALSE;
  PlyChannel *channel = query->process->channel;
  gint64 start = g_get_monotonic_time();
  if (!ply_channel_ask(channel, query->process->question, query->request->state->game->moves,
                       query->request->cancellable, error))
    return quote_log(channel, error);
  gint64 taken = g_get_monotonic_time() - start;
  g_autofree char *log = ply_log_take(&channel->inbox.log);
  if (earlier)
    ply_warn(&channel->inbox.warnings,
             _("The bot failed its first move, so it now plays under the protocol %s. %.*s"),
             protocol->name, (int)strcspn(earlier->message, "\n"), earlier->message);
  return read_answer(query, log, taken, error);
}

/* Values cannot be sent to a bot that is yet to declare them, so it first answers with its
 * defaults. That answer is dropped, and so is the process, which may remember it. */
static gboolean rehearse(const PlyQuery *query, const PlyProtocol *protocol, GError **error) {
  const PlyChannel *channel = query->process->channel;
  if (!query->request->settings || ply_bot_knows_params(query->bot) ||
      (channel && !channel->knows_end))
    return TRUE;
  g_auto(PlyRehearsal) rehearsal = {0};
  PlyQuery plain = ply_rehearsal_init(&rehearsal, query);
  if (!ask(&plain, protocol, NULL, error))
    return FALSE;
  ply_process_dismiss(query->bot, query->process);
  return TRUE;
}

/* The protocol to try after a first move failed, if it would put the question differently. */
static const PlyProtocol *find_fallback(const PlyQuery *query) {
  const PlyChannel *channel = query->process->channel;
  if (!channel || !channel->inbox.protocol || channel->n_answers > 0)
    return NULL;
  const PlyProtocol *fallback = channel->inbox.protocol->fallback;
  g_autoptr(GString) reworded = g_string_new(NULL);
  gboolean differs = fallback && write_question(query, fallback, 1, reworded, NULL) &&
                     !g_string_equal(reworded, query->process->question);
  return differs ? fallback : NULL;
}

/* A web server that is taken for a bot of ours fails its first move. The advice goes before the
 * log. */
static void suggest_web(const PlyQuery *query, GError *failure) {
  const PlyProtocol *web = ply_protocol_find_web(query->bot->game);
  const PlyChannel *channel = query->process->channel;
  if (!web || !channel || channel->n_answers > 0)
    return;
  g_autofree char *message = failure->message;
  g_autofree char *advice =
      g_strdup_printf(_("If the bot is a web server, give --protocol %s."), web->name);
  int length = (int)strcspn(message, "\n");
  failure->message = g_strdup_printf("%.*s %s%s", length, message, advice, message + length);
}

/* Asks again if a restart cut the answer off, or if there is a protocol to fall back on. */
static gboolean ask_with_retries(const PlyQuery *query, GError **error) {
  PlyBot *bot = query->bot;
  PlyBotProcess *process = query->process;
  g_autoptr(GError) earlier = NULL;
  for (const PlyProtocol *protocol = g_atomic_pointer_get(&bot->protocol);;) {
    g_autoptr(GError) failure = NULL;
    if (rehearse(query, protocol, &failure) && ask(query, protocol, earlier, &failure)) {
      g_atomic_pointer_set(&bot->protocol, process->channel->inbox.protocol);
      return TRUE;
    }
    if (g_cancellable_set_error_if_cancelled(query->request->cancellable, error)) {
      if (process->channel && !process->channel->is_pending)
        ply_process_end(bot, process);
      return FALSE;
    }
    gboolean was_cut_off =
        process->channel && process->channel->has_ended && !process->channel->inbox.answer->len;
    const PlyProtocol *fallback = find_fallback(query);
    suggest_web(query, failure);
    if (ply_process_end(bot, process) && was_cut_off)
      continue;
    if (!fallback)
      return ply_fail_as(error, PLY_ERROR_AGENT, "%s", failure->message);
    protocol = fallback;
    g_clear_error(&earlier);
    earlier = g_steal_pointer(&failure);
  }
}

gboolean ply_bot_decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  PlyBot *bot = request->data;
  if (request->recorded && request->recorded->output)
    return ply_replay_output(request, decision, error);
  if (request->recorded) {
    decision->turn.move = request->recorded->move;
    ply_trace_reason(request->trace,
                     _("The recording holds the bot’s move here, but not its output."));
    return TRUE;
  }
  if (!bot)
    return ply_fail_as(error, PLY_ERROR_AGENT,
                       _("A bot played here, but a file never names a program. Give one with --bot "
                         "%d='COMMAND', or choose one from the window’s list of agents."),
                       request->seat + 1);
  PlyBotProcess *process = ply_process_wait_for(bot, request->cancellable);
  if (!process)
    return !g_cancellable_set_error_if_cancelled(request->cancellable, error);
  GError *failure = NULL;
  PlyQuery query = {bot, process, request, decision};
  gboolean has_decided =
      bot->web ? ply_query_ask_web(&query, &failure) : ask_with_retries(&query, &failure);
  ply_process_release(bot, process, failure);
  if (failure && request->state->n_players > 1 && failure->domain == PLY_ERROR)
    g_prefix_error(&failure, _("Player %d: "), request->seat + 1);
  if (failure)
    g_propagate_error(error, failure);
  return has_decided;
}

/* Finishing. */

/* An answer came after the input closed. Many scripts write one then, which is harmless. But it may
 * also be a slow second answer, or the bot may have been a tick behind since it answered twice. To
 * tell which, a new process is asked the same question, and we listen both before and after its
 * input closes. */
static gboolean ask_once_more(PlyBot *bot, PlyBotProcess *process, int late_ms,
                              GCancellable *cancellable, GError **error) {
  PlyMoveSet moves = process->channel->inbox.moves;
  ply_process_end(bot, process);
  if (!ply_process_start(bot, process, NULL, error) ||
      !ply_channel_ask(process->channel, process->question, moves, cancellable, error) ||
      !ply_channel_listen(process->channel, 2 * late_ms + SECOND_ANSWER_MS, cancellable, error))
    return FALSE;
  return ply_channel_finish(process->channel, cancellable) >= 0 ||
         g_cancellable_is_cancelled(cancellable) ||
         ply_channel_fail_twice(error, "%s",
                                _("It ended with an answer to spare, so from some tick on, its "
                                  "moves may have been played a tick late."));
}

static gboolean finish_process(PlyBot *bot, PlyBotProcess *process, GCancellable *cancellable,
                               GError **error) {
  PlyChannel *channel = process->channel;
  if (!channel->knows_end && !ply_channel_listen(channel, 0, NULL, error))
    return FALSE;
  int late_ms = ply_channel_finish(channel, cancellable);
  ply_pass_on_warnings(&channel->inbox.warnings, NULL, bot->spec.warn);
  return late_ms < 0 || ask_once_more(bot, process, late_ms, cancellable, error);
}

gboolean ply_bot_finish(gpointer data, GCancellable *cancellable, GError **error) {
  PlyBot *bot = data;
  PlyBotProcess *process = bot ? ply_process_claim(bot, FALSE, NULL) : NULL;
  if (!process)
    return TRUE;
  g_autoptr(GError) failure = NULL;
  if (process->channel && !process->channel->is_pending)
    finish_process(bot, process, cancellable, &failure);
  if (process->visit)
    ply_visit_end(process->visit, NULL, cancellable);
  gboolean has_failed = g_error_matches(failure, PLY_ERROR, PLY_ERROR_AGENT);
  if (has_failed)
    g_propagate_error(error, g_steal_pointer(&failure));
  ply_process_dismiss(bot, process);
  ply_process_release(bot, process, NULL);
  return !has_failed;
}

/* A second answer is looked for first, since afterwards it could be an answer to this line. */
gboolean ply_bot_tell_end(gpointer data, const PlyState *state, int seat, PlyOutcome outcome,
                          GCancellable *cancellable, GError **error) {
  PlyBot *bot = data;
  PlyBotProcess *process = bot ? ply_process_wait_for(bot, cancellable) : NULL;
  if (!process)
    return TRUE;
  PlyChannel *channel = process->channel;
  gboolean is_in_step = TRUE;
  if (channel && channel->wants_end && !channel->knows_end) {
    g_autoptr(GString) line = g_string_new(NULL);
    ply_request_write_end(state, seat, outcome, line);
    is_in_step = channel->is_pending || ply_channel_listen(channel, 0, NULL, error);
    ply_channel_tell_end(channel, line->str);
  }
  PlyVisit *visit = process->visit;
  if (visit && visit->seat == seat && state->game == bot->game)
    ply_visit_end(visit, state, cancellable);
  g_mutex_lock(&bot->lock);
  ply_process_vacate(bot, process);
  g_mutex_unlock(&bot->lock);
  return is_in_step;
}
