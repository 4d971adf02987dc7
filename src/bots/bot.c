#include "bots/bot.h"

#include "base/text.h"
#include "bots/protocol/output.h"
#include "bots/protocol/reply.h"
#include "bots/protocol/request.h"
#include "bots/transport/channel.h"
#include "model/catalog.h"

#define SECOND_ANSWER_MS 200

/* A place for one process. Whoever makes it busy may use its channel without the lock, but takes
 * the lock to put another there. */
typedef struct {
  PlyChannel *channel; /* NULL while nothing runs */
  GString *question;
  GThread *asker; /* the last; games that are played side by side each keep their process */
  gboolean is_busy;
  gboolean is_stale; /* a restart came while it was busy */
} Desk;

typedef struct {
  PlyBotSpec spec;
  const PlyGame *game;
  const PlyProtocol *protocol; /* NULL for JSON; its fallback, once that was needed */
  GStrv words, wrapped_words;
  PlyProcessLimits limits; /* it owns their environment */
  GMutex lock;
  GCond desk_freed;
  Desk *desks;
  gint64 last_microseconds;
  char *failure;
} Bot;

static const PlyAgent bot_agent;

static Bot *bot_of(const PlyPlayer *player) {
  return ply_player_is_bot(player) ? player->data : NULL;
}

/* Sharing the processes. */

static Desk *find_free_desk(Bot *bot) {
  Desk *found = NULL;
  for (Desk *desk = bot->desks; desk < bot->desks + bot->spec.n_processes; desk++) {
    if (!desk->is_busy && desk->asker == g_thread_self())
      return desk;
    if (!desk->is_busy && (!found || (found->asker && !desk->asker)))
      found = desk;
  }
  return found;
}

static void wake_waiters(GCancellable *cancellable, Bot *bot) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bot->lock);
  g_cond_broadcast(&bot->desk_freed);
}

static Desk *claim_desk(Bot *bot, gboolean waits, GCancellable *cancellable) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bot->lock);
  Desk *desk;
  while (!(desk = find_free_desk(bot)) && waits && !g_cancellable_is_cancelled(cancellable))
    g_cond_wait(&bot->desk_freed, &bot->lock);
  if (desk) {
    desk->is_busy = TRUE;
    desk->asker = g_thread_self();
  }
  return desk;
}

static Desk *wait_for_desk(Bot *bot, GCancellable *cancellable) {
  Desk *desk = claim_desk(bot, FALSE, NULL);
  if (desk)
    return desk;
  gulong handler =
      cancellable ? g_cancellable_connect(cancellable, G_CALLBACK(wake_waiters), bot, NULL) : 0;
  desk = claim_desk(bot, TRUE, cancellable);
  g_cancellable_disconnect(cancellable, handler);
  return desk;
}

static void kill_process(Desk *desk) {
  if (desk->channel)
    ply_child_order(desk->channel->child, PLY_KEEPER_KILL);
}

static void clear_desk(Desk *desk) {
  kill_process(desk);
  g_clear_pointer(&desk->channel, ply_channel_free);
  desk->is_stale = FALSE;
}

/* TRUE if a restart had already ended it. */
static gboolean end_process(Bot *bot, Desk *desk) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bot->lock);
  gboolean was_stale = desk->is_stale;
  clear_desk(desk);
  return was_stale;
}

static void leave_desk(Bot *bot, Desk *desk, gint64 microseconds, const GError *error) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bot->lock);
  if (desk->is_stale)
    clear_desk(desk);
  if (microseconds >= 0)
    bot->last_microseconds = microseconds;
  g_free(bot->failure);
  bot->failure =
      g_error_matches(error, PLY_ERROR, PLY_ERROR_AGENT) ? g_strdup(error->message) : NULL;
  desk->is_busy = FALSE;
  g_cond_broadcast(&bot->desk_freed);
}

static gboolean start_process(Bot *bot, Desk *desk, const PlyProtocol *protocol, GError **error) {
  const char *const *words = (const char *const *)bot->wrapped_words;
  PlyKeeperSetup setup = {.limits = bot->limits, .shares_terminal = bot->spec.timeout_ms == 0};
  if (!ply_child_find_program(words, bot->spec.folder, error))
    return FALSE;
  PlyChild *child = ply_child_start(words, bot->spec.folder, setup, bot->spec.warn, error);
  if (!child)
    return FALSE;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bot->lock);
  desk->channel = ply_channel_new(child, protocol, bot->spec.timeout_ms);
  if (desk->is_stale)
    kill_process(desk);
  return TRUE;
}

/* Asking. */

static gboolean word_question(const Bot *bot, const PlyProtocol *protocol, guint id,
                              const PlyRequest *request, const PlyDecision *decision,
                              GString *question, GError **error) {
  g_string_truncate(question, 0);
  if (!protocol) {
    ply_request_write(request, decision, id, request->trace || !bot->spec.is_unwatched, question);
    return TRUE;
  }
  if (request->state->game != bot->game)
    return ply_fail(error, _("The protocol %s is for another game. Choose %s."), protocol->name,
                    PLY_BOT_JSON);
  return protocol->write(request->state, request->seat, question, error);
}

/* Words the question as the running process's next. */
static gboolean word_next_question(Bot *bot, Desk *desk, const PlyRequest *request,
                                   const PlyDecision *decision) {
  PlyChannel *channel = desk->channel;
  return word_question(bot, channel->inbox.protocol, channel->n_answers + 1, request, decision,
                       desk->question, NULL);
}

/* FALSE if the process that is running cannot take the question. */
static gboolean can_go_on(Bot *bot, Desk *desk, const PlyRequest *request,
                          const PlyDecision *decision) {
  PlyChannel *channel = desk->channel;
  return channel && word_next_question(bot, desk, request, decision) &&
         (!channel->inbox.protocol ||
          channel->inbox.protocol->follows(channel->question->str, desk->question->str));
}

static void pass_on_warnings(const PlyWarnings *warnings, PlyTrace *trace, PlyWarnFunc warn) {
  g_auto(GStrv) sentences = ply_warnings_list(warnings);
  for (char **sentence = sentences; sentence && *sentence; sentence++) {
    ply_trace_warn(trace, *sentence);
    if (warn)
      warn(*sentence);
  }
}

static gboolean read_answer(const Bot *bot, PlyInbox *inbox, const char *log, gint64 microseconds,
                            const PlyRequest *request, PlyDecision *decision, GError **error) {
  g_autoptr(json_object) reply = ply_reply_parse(inbox->answer, &inbox->warnings, error);
  g_auto(GStrv) recorded = ply_warnings_list(&inbox->warnings);
  if (!reply || !ply_reply_read(reply, request, decision, &inbox->warnings, error)) {
    g_prefix_error(error, "%s ", _("The bot’s reply was refused."));
    return FALSE;
  }
  decision->turn.output = ply_bot_output_new(microseconds, log, recorded, inbox->answer);
  pass_on_warnings(&inbox->warnings, request->trace, bot->spec.warn);
  ply_warnings_clear(&inbox->warnings);
  return TRUE;
}

static gboolean quote_log(PlyChannel *channel, GError **error) {
  g_autofree char *log = ply_log_take(&channel->inbox.log);
  ply_log_quote(log, error);
  return FALSE;
}

static gboolean was_asked_the_same(Bot *bot, Desk *desk, const PlyRequest *request,
                                   const PlyDecision *decision) {
  return word_next_question(bot, desk, request, decision) &&
         g_string_equal(desk->question, desk->channel->question);
}

/* Leaves a process on the desk that can take the question, and the question beside it. */
static gboolean prepare(Bot *bot, Desk *desk, const PlyProtocol *protocol,
                        const PlyRequest *request, const PlyDecision *decision, GError **error) {
  if (desk->channel && !ply_channel_settle(desk->channel, request->cancellable, error)) {
    if (!was_asked_the_same(bot, desk, request, decision))
      g_prefix_error(error, "%s ", _("This happened on the position that it was asked before."));
    return !desk->channel->is_owed && quote_log(desk->channel, error);
  }
  if (can_go_on(bot, desk, request, decision))
    return TRUE;
  if (g_cancellable_set_error_if_cancelled(request->cancellable, error))
    return FALSE;
  end_process(bot, desk);
  return word_question(bot, protocol, 1, request, decision, desk->question, error) &&
         start_process(bot, desk, protocol, error);
}

/* `setback` is the failure that made us turn to this protocol, or NULL. */
static gboolean ask(Bot *bot, Desk *desk, const PlyProtocol *protocol, const GError *setback,
                    const PlyRequest *request, PlyDecision *decision, gint64 *microseconds,
                    GError **error) {
  if (!prepare(bot, desk, protocol, request, decision, error))
    return FALSE;
  PlyChannel *channel = desk->channel;
  gint64 start = g_get_monotonic_time();
  if (!ply_channel_ask(channel, desk->question, request->state->game->moves, request->cancellable,
                       error))
    return !channel->is_owed && quote_log(channel, error);
  gint64 taken = g_get_monotonic_time() - start;
  g_autofree char *log = ply_log_take(&channel->inbox.log);
  if (setback)
    ply_warn(&channel->inbox.warnings,
             _("The bot failed its first move, so it now plays under the protocol %s. %.*s"),
             protocol->name, (int)strcspn(setback->message, "\n"), setback->message);
  if (!read_answer(bot, &channel->inbox, log, taken, request, decision, error)) {
    ply_log_quote(log, error);
    return FALSE;
  }
  *microseconds = taken;
  return TRUE;
}

static const PlyProtocol *find_fallback(const Bot *bot, const Desk *desk,
                                        const PlyRequest *request) {
  const PlyChannel *channel = desk->channel;
  if (!channel || !channel->inbox.protocol || !channel->inbox.protocol->fallback ||
      channel->n_answers > 0)
    return NULL;
  const PlyProtocol *fallback = channel->inbox.protocol->fallback;
  g_autoptr(GString) reworded = g_string_new(NULL);
  gboolean differs = word_question(bot, fallback, 1, request, NULL, reworded, NULL) &&
                     !g_string_equal(reworded, desk->question);
  return differs ? fallback : NULL;
}

static gboolean consult(Bot *bot, Desk *desk, const PlyRequest *request, PlyDecision *decision,
                        gint64 *microseconds, GError **error) {
  g_autoptr(GError) setback = NULL;
  for (const PlyProtocol *protocol = g_atomic_pointer_get(&bot->protocol);;) {
    g_autoptr(GError) failure = NULL;
    if (ask(bot, desk, protocol, setback, request, decision, microseconds, &failure)) {
      g_atomic_pointer_set(&bot->protocol, desk->channel->inbox.protocol);
      return TRUE;
    }
    if (g_cancellable_set_error_if_cancelled(request->cancellable, error)) {
      if (desk->channel && !desk->channel->is_owed)
        end_process(bot, desk);
      return FALSE;
    }
    gboolean was_cut_off =
        desk->channel && desk->channel->has_ended && !desk->channel->inbox.answer->len;
    const PlyProtocol *fallback = find_fallback(bot, desk, request);
    if (end_process(bot, desk) && was_cut_off)
      continue;
    if (!fallback) {
      g_set_error_literal(error, PLY_ERROR, PLY_ERROR_AGENT, failure->message);
      return FALSE;
    }
    protocol = fallback;
    g_clear_error(&setback);
    setback = g_steal_pointer(&failure);
  }
}

static gboolean replay(const PlyRequest *request, PlyDecision *decision, GError **error) {
  GBytes *output = request->recorded->output;
  g_auto(PlyBotOutput) head = ply_bot_output_read(request->trace ? output : NULL);
  g_auto(PlyWarnings) warnings = {0};
  g_autoptr(GError) cause = NULL;
  g_autoptr(GString) line = ply_bot_output_dup_reply(output);
  g_autoptr(json_object) reply = line ? ply_reply_parse(line, &warnings, &cause) : NULL;
  if (!reply || !ply_reply_read(reply, request, decision, &warnings, &cause)) {
    g_set_error(error, PLY_ERROR, PLY_ERROR_AGENT, "%s%s%s",
                _("The bot’s recorded output is damaged. Delete that line of the file, or ask the "
                  "bot again."),
                cause ? "\n" : "", cause ? cause->message : "");
    return FALSE;
  }
  for (char **sentence = head.warnings; *sentence; sentence++)
    ply_trace_warn(request->trace, *sentence);
  pass_on_warnings(&warnings, request->trace, NULL);
  decision->turn.output = g_bytes_ref(output);
  return TRUE;
}

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  Bot *bot = request->data;
  if (request->recorded && request->recorded->output)
    return replay(request, decision, error);
  if (request->recorded) {
    decision->turn.move = request->recorded->move;
    ply_trace_reason(request->trace,
                     _("The recording holds the bot’s move here, but not its output."));
    return TRUE;
  }
  if (!bot) {
    g_set_error(error, PLY_ERROR, PLY_ERROR_AGENT,
                _("A bot played here, but a file never names a program. Give one with --bot "
                  "%d='COMMAND', or choose one from the window’s list of agents."),
                request->seat + 1);
    return FALSE;
  }
  Desk *desk = wait_for_desk(bot, request->cancellable);
  if (!desk)
    return !g_cancellable_set_error_if_cancelled(request->cancellable, error);
  gint64 microseconds = -1;
  GError *failure = NULL;
  gboolean has_decided = consult(bot, desk, request, decision, &microseconds, &failure);
  leave_desk(bot, desk, microseconds, failure);
  if (failure && request->state->n_players > 1 && failure->domain == PLY_ERROR)
    g_prefix_error(&failure, _("Player %d: "), request->seat + 1);
  if (failure)
    g_propagate_error(error, failure);
  return has_decided;
}

/* Finishing. */

/* An answer came after the input closed. Many a script writes one then, but it may also be a slow
 * second answer, or the last of a bot that has been a tick behind since it gave one. To tell these
 * apart a new process is asked the same, and is heard both before and after its input closes. */
static gboolean ask_once_more(Bot *bot, Desk *desk, int late_ms, GCancellable *cancellable,
                              GError **error) {
  PlyMoveSet moves = desk->channel->inbox.moves;
  end_process(bot, desk);
  if (!start_process(bot, desk, NULL, error) ||
      !ply_channel_ask(desk->channel, desk->question, moves, cancellable, error) ||
      !ply_channel_listen(desk->channel, 2 * late_ms + SECOND_ANSWER_MS, cancellable, error))
    return FALSE;
  return ply_channel_finish(desk->channel, cancellable) >= 0 ||
         g_cancellable_is_cancelled(cancellable) ||
         ply_channel_fail_twice(error, "%s",
                                _("It ended with an answer to spare, so from some tick on, its "
                                  "moves may have been played a tick late."));
}

static gboolean finish_process(Bot *bot, Desk *desk, GCancellable *cancellable, GError **error) {
  PlyChannel *channel = desk->channel;
  if (!ply_channel_listen(channel, 0, NULL, error))
    return FALSE;
  int late_ms = ply_channel_finish(channel, cancellable);
  pass_on_warnings(&channel->inbox.warnings, NULL, bot->spec.warn);
  return late_ms < 0 || ask_once_more(bot, desk, late_ms, cancellable, error);
}

static gboolean finish(gpointer data, GCancellable *cancellable, GError **error) {
  Bot *bot = data;
  Desk *desk = bot ? claim_desk(bot, FALSE, NULL) : NULL;
  if (!desk)
    return TRUE;
  g_autoptr(GError) failure = NULL;
  if (desk->channel && !desk->channel->is_owed)
    finish_process(bot, desk, cancellable, &failure);
  gboolean has_failed = g_error_matches(failure, PLY_ERROR, PLY_ERROR_AGENT);
  if (has_failed)
    g_propagate_error(error, g_steal_pointer(&failure));
  g_mutex_lock(&bot->lock);
  g_clear_pointer(&desk->channel, ply_channel_free);
  g_mutex_unlock(&bot->lock);
  leave_desk(bot, desk, -1, NULL);
  return !has_failed;
}

static const PlyAgent bot_agent = {
    .name = "bot",
    .label = N_("Bot"),
    .summary = N_("Your own program."),
    .is_external = TRUE,
    .decide = decide,
    .finish = finish,
};

/* The player. */

void ply_bots_register(void) {
  ply_catalog_add_agent(&bot_agent);
}

static void free_bot(gpointer data) {
  Bot *bot = data;
  for (int i = 0; i < bot->spec.n_processes; i++) {
    g_clear_pointer(&bot->desks[i].channel, ply_channel_free);
    g_string_free(bot->desks[i].question, TRUE);
  }
  g_free(bot->desks);
  g_free((char *)bot->spec.command);
  g_free((char *)bot->spec.folder);
  g_free((char *)bot->spec.name);
  g_free(bot->failure);
  g_strfreev(bot->limits.environment);
  g_strfreev(bot->words);
  g_strfreev(bot->wrapped_words);
  g_mutex_clear(&bot->lock);
  g_cond_clear(&bot->desk_freed);
  g_free(bot);
}

static gboolean split_command(const char *command, GStrv *words, GError **error) {
  if (command && g_shell_parse_argv(command, NULL, words, NULL))
    return TRUE;
  if (!command || !strpbrk(command, "'\"\\"))
    return ply_fail(error, _("The bot’s command is empty. Give one, such as “python3 bot.py”."));
  return ply_fail(error, _("The bot’s command ends inside quotes or after a backslash. Close each "
                           "quote that it opens."));
}

PlyPlayer *ply_bot_new(const PlyGame *game, const PlyBotSpec *spec, GError **error) {
  const PlyProtocol *protocol;
  g_auto(GStrv) words = NULL;
  PlyProcessLimits limits = {0};
  if (!ply_protocol_find(game, spec->protocol, &protocol, error) ||
      !split_command(spec->command, &words, error))
    return NULL;
  GStrv wrapped = spec->wrap
                      ? spec->wrap((const char *const *)words, &limits, spec->wrap_data, error)
                      : g_strdupv(words);
  if (!wrapped)
    return NULL;

  /* Python otherwise orders its sets anew in each process, and the bot's moves with them. */
  limits.environment =
      g_environ_setenv(limits.environment ? g_strdupv(limits.environment) : g_get_environ(),
                       "PYTHONHASHSEED", "0", FALSE);

  Bot *bot = g_new(Bot, 1);
  *bot = (Bot){.spec = *spec,
               .game = game,
               .protocol = protocol,
               .words = g_steal_pointer(&words),
               .wrapped_words = wrapped,
               .limits = limits,
               .last_microseconds = -1000};
  bot->spec.command = g_strdup(spec->command);
  bot->spec.name = g_strdup(spec->name);
  bot->spec.folder = spec->folder && *spec->folder ? g_strdup(spec->folder) : NULL;
  bot->spec.protocol = protocol ? protocol->name : PLY_BOT_JSON;
  bot->spec.timeout_ms = CLAMP(spec->timeout_ms, 0, PLY_BOT_MAX_TIMEOUT_MS);
  bot->spec.n_processes = CLAMP(spec->n_processes, 1, PLY_BOT_MAX_PROCESSES);
  g_mutex_init(&bot->lock);
  g_cond_init(&bot->desk_freed);
  bot->desks = g_new0(Desk, bot->spec.n_processes);
  for (int i = 0; i < bot->spec.n_processes; i++)
    bot->desks[i].question = g_string_new(NULL);
  return ply_player_new_full(&bot_agent, NULL, bot, free_bot);
}

gboolean ply_bot_find_program(const PlyPlayer *player, GError **error) {
  const Bot *bot = bot_of(player);
  return !bot || ply_child_find_program((const char *const *)bot->words, bot->spec.folder, error);
}

gboolean ply_player_is_bot(const PlyPlayer *player) {
  return player && player->agent == &bot_agent;
}

const PlyBotSpec *ply_bot_get_spec(const PlyPlayer *player) {
  const Bot *bot = bot_of(player);
  return bot ? &bot->spec : NULL;
}

static void end_processes(const PlyPlayer *player, gboolean is_gentle) {
  Bot *bot = bot_of(player);
  if (!bot)
    return;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bot->lock);
  g_clear_pointer(&bot->failure, g_free);
  for (Desk *desk = bot->desks; desk < bot->desks + bot->spec.n_processes; desk++) {
    if (is_gentle && !desk->is_busy && desk->channel && !desk->channel->is_owed)
      g_clear_pointer(&desk->channel, ply_channel_free);
    kill_process(desk);
    desk->is_stale = TRUE;
    if (!desk->is_busy)
      clear_desk(desk);
  }
}

void ply_bot_restart(const PlyPlayer *player) {
  end_processes(player, FALSE);
}

void ply_bot_dismiss(const PlyPlayer *player) {
  end_processes(player, TRUE);
}

int ply_bot_get_pid(const PlyPlayer *player) {
  Bot *bot = bot_of(player);
  if (!bot)
    return 0;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bot->lock);
  for (Desk *desk = bot->desks; desk < bot->desks + bot->spec.n_processes; desk++)
    if (desk->channel && !desk->is_stale)
      return desk->channel->child->pid;
  return 0;
}

double ply_bot_get_last_ms(const PlyPlayer *player) {
  Bot *bot = bot_of(player);
  if (!bot)
    return -1;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bot->lock);
  return (double)bot->last_microseconds / 1000;
}

char *ply_bot_dup_failure(const PlyPlayer *player) {
  Bot *bot = bot_of(player);
  if (!bot)
    return NULL;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bot->lock);
  return g_strdup(bot->failure);
}
