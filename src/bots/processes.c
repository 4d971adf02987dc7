/* A bot's processes, and how threads share them. */
#include "bots/bot-private.h"
#include "bots/transport/program.h"

static PlyBotProcess *find_idle_process(PlyBot *bot) {
  PlyBotProcess *found = NULL;
  for (PlyBotProcess *process = bot->processes; process < bot->processes + bot->spec.n_processes;
       process++) {
    if (!process->is_busy && process->thread == g_thread_self())
      return process;
    if (!process->is_busy && (!found || (found->thread && !process->thread)))
      found = process;
  }
  return found;
}

static void wake_waiters(GCancellable *cancellable, PlyBot *bot) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bot->lock);
  g_cond_broadcast(&bot->released);
}

PlyBotProcess *ply_process_claim(PlyBot *bot, gboolean waits, GCancellable *cancellable) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bot->lock);
  PlyBotProcess *process;
  while (!(process = find_idle_process(bot)) && waits && !g_cancellable_is_cancelled(cancellable))
    g_cond_wait(&bot->released, &bot->lock);
  if (process) {
    process->is_busy = TRUE;
    process->thread = g_thread_self();
  }
  return process;
}

PlyBotProcess *ply_process_wait_for(PlyBot *bot, GCancellable *cancellable) {
  PlyBotProcess *process = ply_process_claim(bot, FALSE, NULL);
  if (process)
    return process;
  gulong handler =
      cancellable ? g_cancellable_connect(cancellable, G_CALLBACK(wake_waiters), bot, NULL) : 0;
  process = ply_process_claim(bot, TRUE, cancellable);
  g_cancellable_disconnect(cancellable, handler);
  return process;
}

void ply_process_kill(PlyBotProcess *process) {
  if (process->channel)
    ply_child_order(process->channel->child, PLY_KEEPER_KILL);
  if (process->visit)
    ply_site_kill(process->visit->site);
}

void ply_process_clear(PlyBotProcess *process) {
  ply_process_kill(process);
  g_clear_pointer(&process->channel, ply_channel_free);
  g_clear_pointer(&process->visit, ply_visit_free);
  process->is_stale = FALSE;
}

/* TRUE if a restart had already ended it. */
gboolean ply_process_end(PlyBot *bot, PlyBotProcess *process) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bot->lock);
  gboolean was_stale = process->is_stale;
  ply_process_clear(process);
  return was_stale;
}

void ply_process_dismiss(PlyBot *bot, PlyBotProcess *process) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bot->lock);
  g_clear_pointer(&process->channel, ply_channel_free);
  g_clear_pointer(&process->visit, ply_visit_free);
}

void ply_process_vacate(PlyBot *bot, PlyBotProcess *process) {
  if (process->is_stale)
    ply_process_clear(process);
  process->is_busy = FALSE;
  g_cond_broadcast(&bot->released);
}

void ply_process_release(PlyBot *bot, PlyBotProcess *process, const GError *error) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bot->lock);
  g_free(bot->failure);
  bot->failure =
      g_error_matches(error, PLY_ERROR, PLY_ERROR_AGENT) ? g_strdup(error->message) : NULL;
  if (bot->failure)
    g_atomic_int_set(&bot->declared->is_current, FALSE);
  ply_process_vacate(bot, process);
}

gboolean ply_process_start(PlyBot *bot, PlyBotProcess *process, const PlyProtocol *protocol,
                           GError **error) {
  PlyChild *child = ply_program_start(&bot->program, bot->spec.warn, error);
  if (!child)
    return FALSE;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bot->lock);
  process->channel = ply_channel_new(child, protocol, bot->spec.timeout_ms, bot->spec.start_ms);
  process->channel->has_fixed_times = bot->spec.sandbox != NULL;
  if (process->is_stale)
    ply_process_kill(process);
  return TRUE;
}
