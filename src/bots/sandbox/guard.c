/* Holds a bot to limits that the system cannot: its own count each process apart, miss shared
 * memory, and spare the superuser. A thread adds up the bot's processes, a few times a second. */
#include "bots/sandbox/sandbox-private.h"

#define ROUND_MS 40

typedef struct {
  PlyPlayer *bot;
  PlySandboxLimits limits;
  int n_own_processes;
  gint64 microseconds;
  guint64 output_bytes;
  guint n_decisions;
  GCancellable *stop; /* ends the question that is under way */
  char *breach;       /* atomic: the first */
  char *failure;
  GAsyncQueue *dismissal;
  GThread *watch;
} Guard;

typedef struct {
  guint64 kib, n_threads;
} Usage;

static guint64 read_field(const char *status, const char *name) {
  const char *line = strstr(status, name);
  return line ? g_ascii_strtoull(line + strlen(name), NULL, 10) : 0;
}

static void queue_children(const char *pid, const char *thread, GPtrArray *queue) {
  g_autofree char *path = g_build_filename("/proc", pid, "task", thread, "children", NULL);
  g_autofree char *text = NULL;
  if (!g_file_get_contents(path, &text, NULL, NULL))
    return;
  g_auto(GStrv) children = g_strsplit(g_strstrip(text), " ", -1);
  for (char **child = children; *child; child++)
    g_ptr_array_add(queue, g_strdup(*child));
}

/* The peak of memory is what counts, so that a spike between two rounds is not missed. */
static void add_process(const char *pid, Usage *usage, GPtrArray *queue) {
  g_autofree char *folder = g_build_filename("/proc", pid, "task", NULL);
  g_autoptr(GDir) threads = g_dir_open(folder, 0, NULL);
  guint64 kib = 0;
  for (const char *thread; threads && (thread = g_dir_read_name(threads));) {
    g_autofree char *path = g_build_filename(folder, thread, "status", NULL);
    g_autofree char *status = NULL;
    if (kib == 0 && g_file_get_contents(path, &status, NULL, NULL))
      kib = read_field(status, "\nVmHWM:");
    usage->n_threads++;
    queue_children(pid, thread, queue);
  }
  usage->kib += kib;
}

/* Takes `message`. */
static void stop(Guard *guard, char *message) {
  if (!g_atomic_pointer_compare_and_exchange(&guard->breach, NULL, message))
    g_free(message);
  g_cancellable_cancel(guard->stop);
  ply_bot_restart(guard->bot);
}

static void inspect(Guard *guard) {
  int pid = ply_bot_get_pid(guard->bot);
  if (pid == 0)
    return;
  const PlySandboxLimits *limits = &guard->limits;
  guint64 most_threads = (guint64)limits->n_processes + (guint64)guard->n_own_processes;
  g_autoptr(GPtrArray) queue = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(queue, g_strdup_printf("%d", pid));
  Usage usage = {0};
  for (guint i = 0; i < queue->len && usage.n_threads <= most_threads; i++)
    add_process(queue->pdata[i], &usage, queue);
  if (usage.n_threads > most_threads)
    stop(guard, g_strdup_printf(_("The bot went past the limit on processes and threads (%d)."),
                                limits->n_processes));
  else if (usage.kib > (guint64)limits->memory_mib << 10)
    stop(guard,
         g_strdup_printf(_("The bot went past the limit on memory (%d MiB)."), limits->memory_mib));
}

static gpointer keep_watch(gpointer data) {
  Guard *guard = data;
  while (!g_async_queue_timeout_pop(guard->dismissal, ROUND_MS * G_TIME_SPAN_MILLISECOND))
    inspect(guard);
  return NULL;
}

static void charge(Guard *guard, gint64 microseconds, GBytes *output) {
  const PlySandboxLimits *limits = &guard->limits;
  guard->microseconds += microseconds;
  guard->output_bytes += output ? g_bytes_get_size(output) : 0;
  if (guard->microseconds > limits->seconds * G_TIME_SPAN_SECOND)
    stop(guard, g_strdup_printf(_("The bot went past the limit on time for all its moves (%d s)."),
                                limits->seconds));
  else if (guard->output_bytes > (guint64)limits->output_mib << 20)
    stop(guard,
         g_strdup_printf(_("The bot went past the limit on output (%d MiB)."), limits->output_mib));
  else if (guard->n_decisions++ == 0) /* many tests are over before the first round */
    inspect(guard);
}

static void pass_on_cancel(GCancellable *cancellable, gpointer own) {
  g_cancellable_cancel(own);
}

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  Guard *guard = request->data;
  PlyRequest own = *request;
  own.data = guard->bot->data;
  own.cancellable = guard->stop;
  gulong link = request->cancellable
                    ? g_cancellable_connect(request->cancellable, G_CALLBACK(pass_on_cancel),
                                            guard->stop, NULL)
                    : 0;
  g_autoptr(GError) failure = NULL;
  gint64 start = g_get_monotonic_time();
  if (guard->bot->agent->decide(&own, decision, &failure))
    charge(guard, g_get_monotonic_time() - start, decision->turn.output);
  g_cancellable_disconnect(request->cancellable, link);
  const char *breach = g_atomic_pointer_get(&guard->breach);
  gboolean has_decided = !breach && !failure;
  if (!has_decided && !guard->failure)
    guard->failure = breach ? g_strdup(breach) : ply_bot_dup_failure(guard->bot);
  if (breach)
    g_set_error_literal(error, PLY_ERROR, PLY_ERROR_AGENT, breach);
  else if (failure)
    g_propagate_error(error, g_steal_pointer(&failure));
  return has_decided;
}

static gboolean finish(gpointer data, GCancellable *cancellable, GError **error) {
  Guard *guard = data;
  g_autoptr(GError) failure = NULL;
  if (guard->bot->agent->finish(guard->bot->data, cancellable, &failure))
    return TRUE;
  if (!guard->failure)
    guard->failure = g_strdup(failure->message);
  g_propagate_error(error, g_steal_pointer(&failure));
  return FALSE;
}

static void free_guard(gpointer data) {
  Guard *guard = data;
  g_async_queue_push(guard->dismissal, guard);
  g_thread_join(guard->watch);
  g_async_queue_unref(guard->dismissal);
  ply_player_unref(guard->bot);
  g_object_unref(guard->stop);
  g_free(guard->breach);
  g_free(guard->failure);
  g_free(guard);
}

PlyPlayer *ply_guard_new(PlyPlayer *bot, const PlySandboxLimits *limits, int n_own_processes) {
  /* Under this name, a recording reads as that of any bot. */
  static const PlyAgent guarded = {
      .name = "bot", .is_external = TRUE, .decide = decide, .finish = finish};
  Guard *guard = g_new(Guard, 1);
  *guard = (Guard){.bot = bot,
                   .limits = *limits,
                   .n_own_processes = n_own_processes,
                   .stop = g_cancellable_new(),
                   .dismissal = g_async_queue_new()};
  guard->watch = g_thread_new("guard", keep_watch, guard);
  return ply_player_new_full(&guarded, NULL, guard, free_guard);
}

char *ply_sandbox_dup_failure(const PlyPlayer *bot) {
  Guard *guard = bot->data;
  return g_strdup(guard->failure);
}
