#include "bots/bot-private.h"

#include "bots/transport/program.h"
#include "model/catalog.h"

static const PlyAgent bot_agent;

PlyBot *ply_bot_of(const PlyPlayer *player) {
  return ply_player_is_bot(player) ? player->data : NULL;
}

static const PlyAgent bot_agent = {
    .name = "bot",
    .label = N_("Bot"),
    .summary = N_("Your own program."),
    .is_external = TRUE,
    .decide = ply_bot_decide,
    .finish = ply_bot_finish,
    .find_params = ply_bot_find_params,
    .tell_end = ply_bot_tell_end,
    .explain_default = ply_bot_explain_default,
};

void ply_bots_register(void) {
  ply_catalog_add_agent(&bot_agent);
}

static void free_bot(gpointer data) {
  PlyBot *bot = data;
  for (int i = 0; i < bot->spec.n_processes; i++) {
    g_clear_pointer(&bot->processes[i].channel, ply_channel_free);
    g_clear_pointer(&bot->processes[i].visit, ply_visit_free);
    g_string_free(bot->processes[i].question, TRUE);
  }
  g_free(bot->processes);
  g_free((char *)bot->spec.command);
  g_free((char *)bot->spec.folder);
  g_free((char *)bot->spec.name);
  g_free(bot->failure);
  g_free(bot->answers[0].shout);
  g_free(bot->answers[1].shout);
  g_clear_pointer(&bot->address, g_uri_unref);
  g_atomic_rc_box_release(bot->declared);
  ply_child_spec_clear(&bot->program);
  g_mutex_clear(&bot->lock);
  g_cond_clear(&bot->released);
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

/* An address implies the game's web protocol. */
static GUri *read_address(const PlyGame *game, const PlyBotSpec *spec, const PlyProtocol **protocol,
                          GError **error) {
  const PlyProtocol *web = ply_protocol_find_web(game);
  if (spec->sandbox)
    return ply_fail_null(error, _("A submission is a program to run, and cannot be an address."));
  if (!web)
    return ply_fail_null(error,
                         _("The bots of %s are not web servers, so none has an address. Give the "
                           "command that runs it, such as “python3 bot.py”."),
                         _(game->label));
  if (spec->protocol && *protocol != web)
    return ply_fail_null(error, _("A bot at an address speaks the protocol %s, and not %s."),
                         web->name, spec->protocol);
  *protocol = web;
  return ply_address_parse(spec->command, error);
}

int ply_bot_usual_timeout(const char *protocol) {
  for (const PlyGame *const *game = ply_catalog_games(); protocol && *game; game++) {
    const PlyProtocol *web = ply_protocol_find_web(*game);
    if (web && g_ascii_strcasecmp(protocol, web->name) == 0)
      return web->web->timeout_ms;
  }
  return PLY_BOT_TIMEOUT_MS;
}

PlyPlayer *ply_bot_new(const PlyGame *game, const PlyBotSpec *spec, GError **error) {
  const PlyProtocol *protocol;
  GStrv words = NULL;
  GUri *address = NULL;
  if (!ply_protocol_find(game, spec->protocol, &protocol, error) ||
      !(ply_is_address(spec->command)
            ? (address = read_address(game, spec, &protocol, error)) != NULL
            : split_command(spec->command, &words, error)))
    return NULL;
  PlyBot *bot = g_new(PlyBot, 1);
  *bot = (PlyBot){*spec,
                  game,
                  protocol,
                  protocol ? protocol->web : NULL,
                  .address = address,
                  .declared = g_atomic_rc_box_new0(PlyDeclared)};
  bot->spec.command = g_strdup(spec->command);
  bot->spec.name = g_strdup(spec->name);
  bot->spec.folder = spec->folder && *spec->folder ? g_strdup(spec->folder) : NULL;
  bot->spec.protocol = protocol ? protocol->name : PLY_BOT_JSON;
  bot->spec.timeout_ms = spec->timeout_ms == PLY_BOT_USUAL_TIMEOUT
                             ? ply_bot_usual_timeout(bot->spec.protocol)
                             : CLAMP(spec->timeout_ms, 0, PLY_BOT_MAX_TIMEOUT_MS);
  bot->spec.start_ms =
      spec->start_ms > 0 ? MIN(spec->start_ms, PLY_BOT_MAX_TIMEOUT_MS) : PLY_BOT_START_MS;
  bot->spec.n_processes = CLAMP(spec->n_processes, 1, PLY_BOT_MAX_PROCESSES);
  /* Python otherwise orders its sets anew in each process, and the bot's moves with them. */
  GStrv environment = g_environ_setenv(g_get_environ(), "PYTHONHASHSEED", "0", FALSE);
  bot->program = (PlyChildSpec){words, environment, bot->spec.folder,
                                .shares_terminal = bot->spec.timeout_ms == 0};
  g_mutex_init(&bot->lock);
  g_cond_init(&bot->released);
  bot->processes = g_new0(PlyBotProcess, bot->spec.n_processes);
  for (int i = 0; i < bot->spec.n_processes; i++)
    bot->processes[i].question = g_string_new(NULL);
  if (!spec->sandbox || ply_sandbox_wrap(spec->sandbox, &bot->program, error))
    return ply_player_new_full(&bot_agent, NULL, bot, free_bot);
  free_bot(bot);
  return NULL;
}

PlyPlayer *ply_bot_spawn(const PlyPlayer *player, gboolean is_watched, GError **error) {
  const PlyBot *original = ply_bot_of(player);
  PlyBotSpec spec = original->spec;
  spec.is_unwatched = !is_watched;
  PlyPlayer *copy = ply_bot_new(original->game, &spec, error);
  if (!copy)
    return NULL;
  g_atomic_rc_box_release(ply_bot_of(copy)->declared);
  ply_bot_of(copy)->declared = g_atomic_rc_box_acquire(original->declared);
  copy->settings = player->settings;
  return copy;
}

gboolean ply_bot_learn_params(const PlyPlayer *player, const PlyMatch *match, int seat,
                              GCancellable *cancellable, GError **error) {
  if (ply_bot_knows_params(ply_bot_of(player)))
    return TRUE;
  g_autoptr(PlyPlayer) plain = ply_bot_spawn(player, TRUE, error);
  if (!plain)
    return FALSE;
  g_autoptr(PlyMatch) rehearsal = ply_match_copy(match);
  g_auto(PlyDecision) decision = {0};
  plain->settings = NULL;
  ply_match_set_player(rehearsal, seat, plain);
  return ply_match_decide_move(rehearsal, seat, cancellable, &decision, error);
}

gboolean ply_bot_find_program(const PlyPlayer *player, GError **error) {
  const PlyBot *bot = ply_bot_of(player);
  return !bot || bot->address || ply_program_find(&bot->program, error);
}

gboolean ply_player_is_bot(const PlyPlayer *player) {
  return player && player->agent == &bot_agent;
}

const PlyBotSpec *ply_bot_get_spec(const PlyPlayer *player) {
  const PlyBot *bot = ply_bot_of(player);
  return bot ? &bot->spec : NULL;
}

gboolean ply_bot_can_draw(const PlyPlayer *player) {
  const PlyBot *bot = ply_bot_of(player);
  return bot && (bot->web || g_str_equal(bot->spec.protocol, PLY_BOT_JSON));
}

static void end_processes(const PlyPlayer *player, gboolean is_gentle) {
  PlyBot *bot = ply_bot_of(player);
  if (!bot)
    return;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bot->lock);
  g_clear_pointer(&bot->failure, g_free);
  g_atomic_int_set(&bot->declared->is_current, FALSE);
  for (PlyBotProcess *process = bot->processes; process < bot->processes + bot->spec.n_processes;
       process++) {
    if (is_gentle && !process->is_busy && process->channel && !process->channel->is_pending)
      g_clear_pointer(&process->channel, ply_channel_free);
    if (is_gentle && !process->is_busy)
      g_clear_pointer(&process->visit, ply_visit_free);
    ply_process_kill(process);
    process->is_stale = TRUE;
    if (!process->is_busy)
      ply_process_clear(process);
  }
}

void ply_bot_restart(const PlyPlayer *player) {
  end_processes(player, FALSE);
}

void ply_bot_dismiss(const PlyPlayer *player) {
  end_processes(player, TRUE);
}

int ply_bot_get_pid(const PlyPlayer *player) {
  PlyBot *bot = ply_bot_of(player);
  if (!bot)
    return 0;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bot->lock);
  for (PlyBotProcess *process = bot->processes; process < bot->processes + bot->spec.n_processes;
       process++) {
    const PlyChild *child = process->visit     ? process->visit->site->child
                            : process->channel ? process->channel->child
                                               : NULL;
    if (child && !process->is_stale)
      return child->pid;
  }
  return 0;
}

char *ply_bot_dup_failure(const PlyPlayer *player) {
  PlyBot *bot = ply_bot_of(player);
  if (!bot)
    return NULL;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bot->lock);
  return g_strdup(bot->failure);
}
