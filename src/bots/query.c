/* What every protocol does with a question and its answer: parameters, warnings and the record. */
#include "base/text.h"
#include "bots/bot-private.h"
#include "bots/protocol/line.h"
#include "bots/protocol/reply.h"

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
static void note_declaration(const PlyQuery *query, json_object *reply) {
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

PlyRequestTerms ply_query_terms(const PlyQuery *query, gboolean has_answered, PlyParams *params) {
  const PlyBot *bot = query->bot;
  const PlyRequest *request = query->request;
  PlyRequestTerms terms = {.wants_drawings = request->trace || !bot->spec.is_unwatched,
                           .timeout_ms = bot->spec.timeout_ms,
                           .params = params};
  if (has_answered || ply_bot_knows_params(bot) || request->settings)
    terms.declaration = g_atomic_pointer_get(&bot->declared->declaration);
  *params = apply_settings(terms.declaration, request->settings, NULL);
  query->process->has_values = terms.declaration != NULL;
  return terms;
}

/* Answers. */

void ply_pass_on_warnings(const PlyWarnings *warnings, PlyTrace *trace, PlyWarnFunc warn) {
  g_auto(GStrv) sentences = ply_warnings_list(warnings);
  for (char **sentence = sentences; sentence && *sentence; sentence++) {
    ply_trace_warn(trace, *sentence);
    if (warn)
      warn(*sentence);
  }
}

void ply_pass_on_lapse(const PlyRequest *request, PlyDecision *decision, const char *lapse,
                       PlyWarnFunc warn) {
  g_autofree char *sentence =
      g_strdup_printf(_("Player %d was given the default move. %s"), request->seat + 1, lapse);
  decision->turn.is_default = TRUE;
  ply_trace_reason(request->trace, _("The bot gave no valid answer, so this is the default move."));
  ply_trace_warn(request->trace, sentence);
  if (warn)
    warn(sentence);
}

char *ply_bot_explain_default(GBytes *output) {
  g_auto(PlyBotOutput) head = ply_bot_output_read(output);
  g_autoptr(GError) lapse = g_error_new_literal(PLY_ERROR, PLY_ERROR_AGENT, head.lapse);
  ply_log_quote(*head.log ? head.log : NULL, &lapse);
  return g_strdup(lapse->message);
}

gboolean ply_query_accept(const PlyQuery *query, const PlyBotAnswer *answer, GError **error) {
  apply_settings(g_atomic_pointer_get(&query->bot->declared->declaration), query->request->settings,
                 answer->warnings);
  g_auto(GStrv) recorded = ply_warnings_list(answer->warnings);
  if (!ply_reply_read(answer->reply, query->request, query->decision, answer->warnings, error))
    return FALSE;
  note_declaration(query, answer->reply);
  query->decision->turn.output =
      ply_bot_output_new(answer->microseconds, answer->log, recorded, answer->line);
  ply_pass_on_warnings(answer->warnings, query->request->trace, query->bot->spec.warn);
  return TRUE;
}

gboolean ply_replay_output(const PlyRequest *request, PlyDecision *decision, GError **error) {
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
  if (head.lapse)
    ply_pass_on_lapse(request, decision, head.lapse, NULL);
  for (char **sentence = head.warnings; *sentence; sentence++)
    ply_trace_warn(request->trace, *sentence);
  ply_pass_on_warnings(&warnings, request->trace, NULL);
  decision->turn.output = g_bytes_ref(output);
  return TRUE;
}

PlyQuery ply_rehearsal_init(PlyRehearsal *rehearsal, const PlyQuery *query) {
  *rehearsal = (PlyRehearsal){*query->request, *query->decision};
  rehearsal->request.settings = NULL;
  rehearsal->request.trace = ply_trace_new(query->request->seat);
  return (PlyQuery){query->bot, query->process, &rehearsal->request, &rehearsal->decision};
}

void ply_rehearsal_clear(PlyRehearsal *rehearsal) {
  ply_decision_clear(&rehearsal->decision);
  ply_trace_free(rehearsal->request.trace);
}
