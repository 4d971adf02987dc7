/* Putting a position to one of a bot's processes, and ending the conversation. */
#include "base/text.h"
#include "bots/bot-private.h"
#include "bots/protocol/line.h"
#include "bots/protocol/reply.h"

#define SECOND_ANSWER_MS 200

/* A decision that is being asked of a busy process. */
typedef struct {
  PlyBot *bot;
  PlyBotProcess *process;
  const PlyRequest *request;
  PlyDecision *decision;
} Query;

/* Parameters. */

const PlyParamSpec *ply_bot_find_params(gpointer data) {
  const PlyBot *bot = data;
  const PlyDeclaration *declaration =
      bot ? g_atomic_pointer_get(&bot->declared->declaration) : NULL;
  return declaration ? declaration->specs : NULL;
}

gboolean ply_bot_knows_params(const PlyBot *bot) {
  return g_atomic_int_get(&bot->declared->is_current);
}

/* A reply to a request that has values may only be echoing them, so it declares nothing. */
static void note_declaration(const Query *query, json_object *reply) {
  PlyDeclared *declared = query->bot->declared;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&query->bot->lock);
  if (query->process->is_stale || query->process->has_values)
    return;
  const PlyDeclaration *declaration = ply_declaration_intern(ply_json_member(reply, "params"));
  if (declaration || !ply_bot_knows_params(query->bot))
    g_atomic_pointer_set(&declared->declaration, declaration);
  g_atomic_int_set(&declared->is_current, TRUE);
}

/* A setting that does not fit was made for the bot as it was before an edit. */
static PlyParams apply_settings(const PlyDeclaration *declaration, const char *settings,
                                PlyWarnings *warnings) {
  PlyParams params = ply_params_defaults(declaration ? declaration->specs : NULL);
  g_auto(GStrv) words = settings ? ply_text_words(settings) : NULL;
  for (char **word = words; word && *word; word++)
    if (!ply_params_parse(&params, *word, NULL) && warnings)
      ply_warn(warnings, _("“%s” was not sent, since the bot no longer takes it."), *word);
  return params;
}

static void write_request(const Query *query, guint id, GString *question) {
  const PlyBot *bot = query->bot;
  const PlyRequest *request = query->request;
  PlyRequestTerms terms = {id, request->trace || !bot->spec.is_unwatched, bot->spec.timeout_ms};
  if (id > 1 || ply_bot_knows_params(bot) || request->settings)
    terms.declaration = g_atomic_pointer_get(&bot->declared->declaration);
  PlyParams params = apply_settings(terms.declaration, request->settings, NULL);
  terms.params = &params;
  query->process->has_values = terms.declaration != NULL;
  ply_request_write(request, query->decision, &terms, question);
}

/* Asking. */

static gboolean write_question(const Query *query, const PlyProtocol *protocol, guint id,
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
static gboolean write_next_question(const Query *query) {
  const PlyChannel *channel = query->process->channel;
  return write_question(query, channel->inbox.protocol, channel->n_answers + 1,
                        query->process->question, NULL);
}

/* FALSE if no process is running, or it cannot take the question. */
static gboolean can_go_on(const Query *query) {
  const PlyChannel *channel = query->process->channel;
  return channel && write_next_question(query) &&
         (!channel->inbox.protocol ||
          channel->inbox.protocol->follows(channel->question->str, query->process->question->str));
}

static void pass_on_warnings(const PlyWarnings *warnings, PlyTrace *trace, PlyWarnFunc warn) {
  g_auto(GStrv) sentences = ply_warnings_list(warnings);
  for (char **sentence = sentences; sentence && *sentence; sentence++) {
    ply_trace_warn(trace, *sentence);
    if (warn)
      warn(*sentence);
  }
}

static gboolean read_answer(const Query *query, const char *log, gint64 microseconds,
                            GError **error) {
  PlyInbox *inbox = &query->process->channel->inbox;
  g_autoptr(json_object) reply = ply_reply_parse(inbox->answer, &inbox->warnings, error);
  apply_settings(g_atomic_pointer_get(&query->bot->declared->declaration), query->request->settings,
                 &inbox->warnings);
  g_auto(GStrv) recorded = ply_warnings_list(&inbox->warnings);
  if (!reply || !ply_reply_read(reply, query->request, query->decision, &inbox->warnings, error)) {
    g_prefix_error(error, "%s ", _("The bot’s reply was refused."));
    ply_log_quote(log, error);
    return FALSE;
  }
  note_declaration(query, reply);
  query->process->channel->wants_end |= ply_json_is_true(ply_json_member(reply, "tell_end"));
  query->decision->turn.output = ply_bot_output_new(microseconds, log, recorded, inbox->answer);
  pass_on_warnings(&inbox->warnings, query->request->trace, query->bot->spec.warn);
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
static gboolean prepare(const Query *query, const PlyProtocol *protocol, GError **error) {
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
static gboolean ask(const Query *query, const PlyProtocol *protocol, const GError *earlier,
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
static gboolean rehearse(const Query *query, const PlyProtocol *protocol, GError **error) {
  const PlyChannel *channel = query->process->channel;
  if (!query->request->settings || ply_bot_knows_params(query->bot) ||
      (channel && !channel->knows_end))
    return TRUE;
  g_autoptr(PlyTrace) trace = ply_trace_new(query->request->seat);
  g_auto(PlyDecision) decision = *query->decision;
  PlyRequest request = *query->request;
  request.settings = NULL;
  request.trace = trace;
  if (!ask(&(Query){query->bot, query->process, &request, &decision}, protocol, NULL, error))
    return FALSE;
  ply_process_dismiss(query->bot, query->process);
  return TRUE;
}

/* The protocol to try after a first move failed, if it would put the question differently. */
static const PlyProtocol *find_fallback(const Query *query) {
  const PlyChannel *channel = query->process->channel;
  if (!channel || !channel->inbox.protocol || channel->n_answers > 0)
    return NULL;
  const PlyProtocol *fallback = channel->inbox.protocol->fallback;
  g_autoptr(GString) reworded = g_string_new(NULL);
  gboolean differs = fallback && write_question(query, fallback, 1, reworded, NULL) &&
                     !g_string_equal(reworded, query->process->question);
  return differs ? fallback : NULL;
}

/* Asks again if a restart cut the answer off, or if there is a protocol to fall back on. */
static gboolean ask_with_retries(const Query *query, GError **error) {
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
    if (ply_process_end(bot, process) && was_cut_off)
      continue;
    if (!fallback)
      return ply_fail_as(error, PLY_ERROR_AGENT, "%s", failure->message);
    protocol = fallback;
    g_clear_error(&earlier);
    earlier = g_steal_pointer(&failure);
  }
}

static gboolean replay(const PlyRequest *request, PlyDecision *decision, GError **error) {
  GBytes *output = request->recorded->output;
  g_auto(PlyBotOutput) head = ply_bot_output_read(request->trace ? output : NULL);
  g_auto(PlyWarnings) warnings = {0};
  g_autoptr(GError) cause = NULL;
  g_autoptr(GString) line = ply_bot_output_dup_reply(output);
  g_autoptr(json_object) reply = line ? ply_reply_parse(line, &warnings, &cause) : NULL;
  if (!reply || !ply_reply_read(reply, request, decision, &warnings, &cause))
    return ply_fail_as(
        error, PLY_ERROR_AGENT, "%s%s%s",
        _("The bot’s recorded output is damaged. Delete that line of the file, or ask the "
          "bot again."),
        cause ? "\n" : "", cause ? cause->message : "");
  for (char **sentence = head.warnings; *sentence; sentence++)
    ply_trace_warn(request->trace, *sentence);
  pass_on_warnings(&warnings, request->trace, NULL);
  decision->turn.output = g_bytes_ref(output);
  return TRUE;
}

gboolean ply_bot_decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  PlyBot *bot = request->data;
  if (request->recorded && request->recorded->output)
    return replay(request, decision, error);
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
  gboolean has_decided = ask_with_retries(&(Query){bot, process, request, decision}, &failure);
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
  pass_on_warnings(&channel->inbox.warnings, NULL, bot->spec.warn);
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
  g_mutex_lock(&bot->lock);
  ply_process_vacate(bot, process);
  g_mutex_unlock(&bot->lock);
  return is_in_step;
}
