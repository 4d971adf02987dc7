#include "bots/sandboxed.h"
#include "base/parallel.h"
#include "bots/transport/log.h"

#define INSPECTION_MS 40

typedef struct {
  PlyPlayer *bot;
  const PlySandbox *sandbox;
  gint64 microseconds;
  guint64 output_bytes;
  guint n_decisions;
  GCancellable *stop; /* ends the question that is under way */
  char *breach;       /* atomic: about the first limit that was passed */
  char *failure;
  gboolean is_lapse; /* that is only why a default move was played, so a real one replaces it */
  gboolean was_late; /* so its last words say where it was stopped, and not why */
  GAsyncQueue *quit; /* an item here ends the thread */
  GThread *thread;
} Guard;

/* Takes `message`. */
static void stop(Guard *guard, char *message) {
  if (!g_atomic_pointer_compare_and_exchange(&guard->breach, NULL, message))
    g_free(message);
  g_cancellable_cancel(guard->stop);
  ply_bot_restart(guard->bot);
}

static void inspect(Guard *guard) {
  int pid = ply_bot_get_pid(guard->bot);
  const PlySandboxLimits *limits = ply_sandbox_limits(guard->sandbox);
  PlyExcess excess = pid ? ply_sandbox_inspect(guard->sandbox, pid) : PLY_EXCESS_NONE;
  if (excess == PLY_EXCESS_PROCESSES)
    stop(guard, g_strdup_printf(_("The bot went past the limit on processes and threads (%d)."),
                                limits->n_processes));
  else if (excess == PLY_EXCESS_MEMORY)
    stop(guard,
         g_strdup_printf(_("The bot went past the limit on memory (%d MiB)."), limits->memory_mib));
}

static gpointer keep_inspecting(gpointer data) {
  Guard *guard = data;
  while (!g_async_queue_timeout_pop(guard->quit, INSPECTION_MS * G_TIME_SPAN_MILLISECOND))
    inspect(guard);
  return NULL;
}

static void charge(Guard *guard, gint64 microseconds, GBytes *output) {
  const PlySandboxLimits *limits = ply_sandbox_limits(guard->sandbox);
  guard->microseconds += microseconds;
  guard->output_bytes += output ? g_bytes_get_size(output) : 0;
  if (guard->microseconds > limits->seconds * G_TIME_SPAN_SECOND)
    stop(guard, g_strdup_printf(_("The bot went past the limit on time for all its moves (%d s)."),
                                limits->seconds));
  else if (guard->output_bytes > (guint64)limits->output_mib << 20)
    stop(guard,
         g_strdup_printf(_("The bot went past the limit on output (%d MiB)."), limits->output_mib));
  else if (guard->n_decisions++ == 0) /* many tests are over before the thread first looks */
    inspect(guard);
}

static gboolean is_late(const Guard *guard, gint64 microseconds) {
  const PlyBotSpec *spec = ply_bot_get_spec(guard->bot);
  return microseconds >= (spec->timeout_ms + (guard->n_decisions == 0 ? spec->start_ms : 0)) *
                             G_TIME_SPAN_MILLISECOND;
}

static void keep_lapse(Guard *guard, GBytes *output) {
  g_auto(PlyBotOutput) head = ply_bot_output_read(output);
  guard->failure = ply_bot_explain_default(output);
  guard->is_lapse = TRUE;
  guard->was_late = head.ms >= ply_bot_get_spec(guard->bot)->timeout_ms;
}

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  Guard *guard = request->data;
  PlyRequest own = *request;
  own.data = guard->bot->data;
  own.cancellable = guard->stop;
  gulong link = ply_cancellable_link(request->cancellable, guard->stop);
  g_autoptr(GError) failure = NULL;
  gint64 start = g_get_monotonic_time();
  if (guard->bot->agent->decide(&own, decision, &failure))
    charge(guard, g_get_monotonic_time() - start, decision->turn.output);
  g_cancellable_disconnect(request->cancellable, link);
  const char *breach = g_atomic_pointer_get(&guard->breach);
  gboolean has_decided = !breach && !failure;
  if (has_decided && decision->turn.is_default && !guard->failure)
    keep_lapse(guard, decision->turn.output);
  if (!has_decided && (!guard->failure || guard->is_lapse)) {
    g_free(guard->failure);
    guard->failure = breach ? g_strdup(breach) : ply_bot_dup_failure(guard->bot);
    guard->is_lapse = FALSE;
    guard->was_late = is_late(guard, g_get_monotonic_time() - start);
  }
  if (breach)
    return ply_fail_as(error, PLY_ERROR_AGENT, "%s", breach);
  return has_decided || ply_fail_with(error, g_steal_pointer(&failure));
}

static gboolean keep_failure(Guard *guard, GError *failure, GError **error) {
  if (!guard->failure)
    guard->failure = g_strdup(failure->message);
  return ply_fail_with(error, failure);
}

static gboolean finish(gpointer data, GCancellable *cancellable, GError **error) {
  Guard *guard = data;
  g_autoptr(GError) failure = NULL;
  return guard->bot->agent->finish(guard->bot->data, cancellable, &failure) ||
         keep_failure(guard, g_steal_pointer(&failure), error);
}

static gboolean tell_end(gpointer data, const PlyState *state, int seat, PlyOutcome outcome,
                         GCancellable *cancellable, GError **error) {
  Guard *guard = data;
  g_autoptr(GError) failure = NULL;
  return guard->bot->agent->tell_end(guard->bot->data, state, seat, outcome, cancellable,
                                     &failure) ||
         keep_failure(guard, g_steal_pointer(&failure), error);
}

static void free_guard(gpointer data) {
  Guard *guard = data;
  g_async_queue_push(guard->quit, guard);
  g_thread_join(guard->thread);
  g_async_queue_unref(guard->quit);
  ply_player_unref(guard->bot);
  g_object_unref(guard->stop);
  g_free(guard->breach);
  g_free(guard->failure);
  g_free(guard);
}

PlyPlayer *ply_sandbox_new_bot(const PlySandbox *sandbox, const PlyGame *game, const char *command,
                               const char *folder, const char *protocol, GError **error) {
  /* It has the same name as any bot, so that its recordings read as theirs do. */
  static const PlyAgent guarded = {.name = "bot",
                                   .is_external = TRUE,
                                   .decide = decide,
                                   .finish = finish,
                                   .tell_end = tell_end,
                                   .explain_default = ply_bot_explain_default};
  PlyBotSpec spec = {command,
                     folder,
                     protocol,
                     ply_sandbox_limits(sandbox)->timeout_ms,
                     .is_unwatched = TRUE,
                     .sandbox = sandbox};
  PlyPlayer *bot = ply_bot_new(game, &spec, error);
  if (!bot)
    return NULL;
  Guard *guard = g_new(Guard, 1);
  *guard = (Guard){bot, sandbox, .stop = g_cancellable_new(), .quit = g_async_queue_new()};
  guard->thread = g_thread_new("guard", keep_inspecting, guard);
  return ply_player_new_full(&guarded, NULL, guard, free_guard);
}

/* A failure's first sentence says what went wrong, and the rest of that line is advice for the
 * bot's author. Then comes a line that introduces the log. */
char *ply_sandbox_dup_problem(const PlyPlayer *bot) {
  const Guard *guard = bot->data;
  g_autofree char *failure = g_utf8_make_valid(guard->failure ? guard->failure : "", -1);
  g_auto(GStrv) parts = g_strsplit(failure, "\n", 3);
  if (!parts[0])
    return g_strdup("");
  char *stop = strstr(parts[0], ". ");
  if (stop)
    stop[1] = '\0';
  g_autofree char *cause =
      parts[1] && parts[2] && !guard->was_late ? ply_log_find_cause(parts[2]) : NULL;
  return g_strjoin(" ", parts[0], cause, NULL);
}
