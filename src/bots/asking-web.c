/* Putting a position to a bot that is a web server. As under the game's own engine, one that is
 * late or wrong in the middle of a game does not fail: the default move is played. */
#include "bots/bot-private.h"
#include "bots/protocol/web-reply.h"

#define MAX_SHOUT 256 /* in characters */

/* What each bot said on the tick before. */

static void note_answer(const PlyQuery *query, gint64 microseconds, const char *shout) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&query->bot->lock);
  guint32 tick = query->request->state->tick;
  PlyAnswerNote *note = &query->bot->answers[tick % 2];
  g_free(note->shout);
  *note = (PlyAnswerNote){
      tick, query->request->seat, (int)(microseconds / 1000),
      shout ? g_utf8_substring(shout, 0, MIN(g_utf8_strlen(shout, -1), MAX_SHOUT)) : NULL};
}

/* `texts` holds the shouts. */
static PlyWebTerms recall_answers(const PlyQuery *query, GPtrArray *texts) {
  const PlyRequest *request = query->request;
  guint32 tick = request->state->tick - 1;
  PlyWebTerms terms = {0};
  for (int seat = 0; seat < request->state->n_players; seat++) {
    PlyBot *bot = seat == request->seat ? query->bot : ply_bot_of(request->players[seat]);
    g_autoptr(GMutexLocker) locker = bot ? g_mutex_locker_new(&bot->lock) : NULL;
    const PlyAnswerNote *note = bot ? &bot->answers[tick % 2] : NULL;
    if (!note || note->tick != tick || note->seat != seat)
      continue;
    terms.latencies_ms[seat] = note->latency_ms;
    terms.shouts[seat] = g_strdup(note->shout);
    g_ptr_array_add(texts, (char *)terms.shouts[seat]);
  }
  return terms;
}

/* Starting. */

static gboolean open_visit(const PlyQuery *query, GError **error) {
  PlyBot *bot = query->bot;
  PlySite *site = bot->address ? ply_site_new(bot->address) : ply_site_start(&bot->program, error);
  if (!site)
    return FALSE;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bot->lock);
  query->process->visit = ply_visit_new(site, bot->web, bot->spec.timeout_ms);
  if (query->process->is_stale)
    ply_site_kill(site);
  return TRUE;
}

/* A program that was still starting when a question was cancelled is waited for again. */
static gboolean prepare(const PlyQuery *query, GError **error) {
  PlyBotProcess *process = query->process;
  const PlyBotSpec *spec = &query->bot->spec;
  if (process->visit && process->visit->site->has_ended)
    ply_process_end(query->bot, process);
  return (process->visit || open_visit(query, error)) &&
         ply_site_greet(process->visit->site,
                        spec->timeout_ms > 0 ? spec->timeout_ms + spec->start_ms : 0,
                        query->request->cancellable, error);
}

/* The engine ignores the reply to /start, so only a bot that is not there fails. */
static gboolean start_game(const PlyQuery *query, PlyWarnings *warnings, GError **error) {
  const PlyRequest *request = query->request;
  g_autoptr(GError) cause = NULL;
  PlyHttpResult result = ply_visit_start(query->process->visit, request->state, request->seat,
                                         request->cancellable, &cause);
  if (result == PLY_HTTP_LOST || result == PLY_HTTP_CANCELLED)
    return ply_fail_with(error, g_steal_pointer(&cause));
  if (cause)
    ply_warn(warnings, _("%s That was /start, so the game goes on."), cause->message);
  return TRUE;
}

/* Asking. */

static char *write_extra(const PlyQuery *query) {
  PlyParams params;
  PlyRequestTerms terms = ply_query_terms(query, FALSE, &params);
  GString *json = g_string_new("\"plyglass\":{\"draw\":");
  g_string_append(json, terms.wants_drawings ? "true" : "false");
  if (terms.declaration)
    ply_declaration_write(terms.declaration, &params, g_string_append(json, ",\"params\":"));
  return g_string_free(g_string_append_c(json, '}'), FALSE);
}

static void play_default(const PlyQuery *query, const PlyBotAnswer *answer, const char *lapse) {
  const PlyRequest *request = query->request;
  PlyTurn *turn = &query->decision->turn;
  g_auto(GStrv) recorded = ply_warnings_list(answer->warnings);
  turn->move = query->bot->web->default_move(request->state, request->seat);
  turn->output =
      ply_bot_output_new_lapse(answer->microseconds, answer->log, recorded, lapse, turn->move);
  ply_pass_on_lapse(request, query->decision, lapse, query->bot->spec.warn);
  ply_pass_on_warnings(answer->warnings, request->trace, query->bot->spec.warn);
}

static gboolean ask_move(const PlyQuery *query, gboolean goes_on, PlyWarnings *warnings,
                         GError **error) {
  const PlyRequest *request = query->request;
  PlyVisit *visit = query->process->visit;
  g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
  PlyWebTerms terms = goes_on ? recall_answers(query, texts) : (PlyWebTerms){0};
  g_autofree char *extra = write_extra(query);
  g_autoptr(GError) lapse = NULL;
  gint64 start = g_get_monotonic_time();
  if (ply_visit_move(visit, request->state, terms, extra, request->cancellable, &lapse) ==
      PLY_HTTP_CANCELLED)
    return ply_fail_with(error, g_steal_pointer(&lapse));
  gint64 taken = g_get_monotonic_time() - start;
  g_autofree char *log = ply_http_take_log(visit->site->http);
  GString *line = visit->site->reply;
  g_autoptr(json_object) reply =
      lapse ? NULL : ply_web_reply_parse(line, request->state->game->moves, warnings, &lapse);
  PlyBotAnswer answer = {reply, line, warnings, log, taken};
  note_answer(query, taken, ply_json_text(ply_json_member(reply, "shout")));
  if (reply)
    return ply_query_accept(query, &answer, error);
  play_default(query, &answer, lapse->message);
  return TRUE;
}

static gboolean ask(const PlyQuery *query, GError **error) {
  PlyBotProcess *process = query->process;
  g_auto(PlyWarnings) warnings = {0};
  if (!prepare(query, error))
    return FALSE;
  gboolean goes_on = ply_visit_goes_on(process->visit, query->request->state, query->request->seat);
  return (goes_on || start_game(query, &warnings, error)) &&
         ask_move(query, goes_on, &warnings, error);
}

/* Values cannot be sent to a bot that is yet to declare them, so it first answers with its
 * defaults, in a game of its own. */
static gboolean rehearse(const PlyQuery *query, GError **error) {
  if (!query->request->settings || ply_bot_knows_params(query->bot) ||
      (query->process->visit &&
       ply_visit_goes_on(query->process->visit, query->request->state, query->request->seat)))
    return TRUE;
  g_auto(PlyRehearsal) rehearsal = {0};
  PlyQuery plain = ply_rehearsal_init(&rehearsal, query);
  return ask(&plain, error);
}

gboolean ply_query_ask_web(const PlyQuery *query, GError **error) {
  PlyBotProcess *process = query->process;
  if (query->request->state->game != query->bot->game)
    return ply_fail_as(error, PLY_ERROR_AGENT, _("The protocol %s is for another game. Choose %s."),
                       query->bot->protocol->name, PLY_BOT_JSON);
  for (;;) {
    g_autoptr(GError) failure = NULL;
    if (rehearse(query, &failure) && ask(query, &failure))
      return TRUE;
    if (g_cancellable_set_error_if_cancelled(query->request->cancellable, error))
      return FALSE;
    g_autofree char *log = process->visit ? ply_http_take_log(process->visit->site->http) : NULL;
    ply_log_quote(log, &failure);
    if (!ply_process_end(query->bot, process)) /* or else a restart cut the answer off */
      return ply_fail_as(error, PLY_ERROR_AGENT, "%s", failure->message);
  }
}
