#include "bots/transport/watchdog.h"

#include <poll.h>
#include <unistd.h>

#define CHUNK_BYTES 65536 /* all that a pipe holds */
#define NEVER G_MAXINT64

struct PlyWatchdog {
  GThread *thread;
  GCancellable *bell; /* wakes the thread */
  GMutex lock;        /* for all that follows */
  GCancellable *request;
  gint64 deadline;
  gint64 alarm; /* when the thread will next wake by itself */
  gboolean is_late, is_done;
  int pipes[2]; /* -1 for none */
  PlyLog log;
};

static void read_pipes(PlyWatchdog *watchdog) {
  char chunk[CHUNK_BYTES];
  for (int *pipe = watchdog->pipes; pipe < watchdog->pipes + 2; pipe++) {
    ssize_t length = *pipe >= 0 ? read(*pipe, chunk, sizeof chunk) : 0;
    if (length > 0)
      ply_log_add(&watchdog->log, chunk, (gsize)length);
    if (length == 0)
      *pipe = -1;
  }
}

/* It gives the lock up meanwhile. */
static void sleep_until_needed(PlyWatchdog *watchdog, int bell) {
  struct pollfd events[] = {
      {bell, POLLIN}, {watchdog->pipes[0], POLLIN}, {watchdog->pipes[1], POLLIN}};
  gint64 left = MAX(watchdog->deadline - g_get_monotonic_time(), 0);
  watchdog->alarm = watchdog->deadline;
  g_mutex_unlock(&watchdog->lock);
  poll(events, G_N_ELEMENTS(events), (int)MIN(left / 1000 + 1, G_MAXINT));
  g_mutex_lock(&watchdog->lock);
  g_cancellable_reset(watchdog->bell);
}

static gpointer keep_watch(gpointer data) {
  PlyWatchdog *watchdog = data;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&watchdog->lock);
  int bell = g_cancellable_get_fd(watchdog->bell);
  while (!watchdog->is_done) {
    sleep_until_needed(watchdog, bell);
    read_pipes(watchdog);
    if (g_get_monotonic_time() >= watchdog->deadline) {
      watchdog->is_late = TRUE;
      watchdog->deadline = NEVER;
      g_cancellable_cancel(watchdog->request);
    }
  }
  g_cancellable_release_fd(watchdog->bell);
  return NULL;
}

PlyWatchdog *ply_watchdog_new(int output, int errors) {
  PlyWatchdog *watchdog = g_new(PlyWatchdog, 1);
  *watchdog =
      (PlyWatchdog){.bell = g_cancellable_new(), .deadline = NEVER, .pipes = {output, errors}};
  g_mutex_init(&watchdog->lock);
  watchdog->thread = g_thread_new("watchdog", keep_watch, watchdog);
  return watchdog;
}

void ply_watchdog_free(PlyWatchdog *watchdog) {
  g_mutex_lock(&watchdog->lock);
  watchdog->is_done = TRUE;
  g_cancellable_cancel(watchdog->bell);
  g_mutex_unlock(&watchdog->lock);
  g_thread_join(watchdog->thread);
  g_free(ply_log_take(&watchdog->log));
  g_object_unref(watchdog->bell);
  g_mutex_clear(&watchdog->lock);
  g_free(watchdog);
}

/* The thread is left asleep if it will wake in time, which spares a quick bot two task switches. */
void ply_watchdog_arm(PlyWatchdog *watchdog, GCancellable *request, int ms) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&watchdog->lock);
  watchdog->request = request;
  watchdog->is_late = FALSE;
  watchdog->deadline = ms > 0 ? g_get_monotonic_time() + ms * G_TIME_SPAN_MILLISECOND : NEVER;
  if (watchdog->deadline < watchdog->alarm)
    g_cancellable_cancel(watchdog->bell);
}

gboolean ply_watchdog_disarm(PlyWatchdog *watchdog) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&watchdog->lock);
  watchdog->deadline = NEVER;
  return watchdog->is_late;
}

char *ply_watchdog_take_log(PlyWatchdog *watchdog) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&watchdog->lock);
  read_pipes(watchdog);
  return ply_log_take(&watchdog->log);
}
