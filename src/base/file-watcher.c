#include "base/file-watcher.h"

#define QUIET_MS 150
/* A log that grows in a watched folder must not put the call off for ever. */
#define MAX_BURST (2 * G_TIME_SPAN_SECOND)

struct PlyFileWatcher {
  GSourceOnceFunc changed;
  PlyFileFilter matters;
  gpointer data;
  GHashTable *monitors; /* by GFile */
  guint timer;
  gint64 burst_start;
};

static void on_quiet(gpointer data) {
  PlyFileWatcher *watcher = data;
  watcher->timer = 0;
  watcher->changed(watcher->data);
}

void ply_file_watcher_trigger(PlyFileWatcher *watcher) {
  if (watcher->timer == 0)
    watcher->burst_start = g_get_monotonic_time();
  else if (g_get_monotonic_time() - watcher->burst_start > MAX_BURST)
    return;
  g_clear_handle_id(&watcher->timer, g_source_remove);
  watcher->timer = g_timeout_add_once(QUIET_MS, on_quiet, watcher);
}

static void on_event(PlyFileWatcher *watcher, GFile *file, GFile *other, GFileMonitorEvent event) {
  if (watcher->matters == NULL || watcher->matters(watcher->data, file, event) ||
      (other != NULL && watcher->matters(watcher->data, other, event)))
    ply_file_watcher_trigger(watcher);
}

static void drop_monitor(gpointer monitor) {
  g_signal_handlers_disconnect_matched(monitor, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, on_event, NULL);
  g_file_monitor_cancel(monitor);
  g_object_unref(monitor);
}

static GHashTable *new_monitors(void) {
  return g_hash_table_new_full(g_file_hash, (GEqualFunc)g_file_equal, g_object_unref, drop_monitor);
}

gboolean ply_file_watcher_follow(PlyFileWatcher *watcher, GFile *const *files, guint n_files) {
  g_autoptr(GHashTable) former = watcher->monitors;
  gboolean has_new = FALSE;
  watcher->monitors = new_monitors();
  for (guint i = 0; i < n_files; i++) {
    gpointer file = NULL, monitor = NULL;
    if (!g_hash_table_steal_extended(former, files[i], &file, &monitor)) {
      if (g_hash_table_contains(watcher->monitors, files[i]) ||
          (monitor = g_file_monitor(files[i], G_FILE_MONITOR_WATCH_MOVES, NULL, NULL)) == NULL)
        continue;
      g_signal_connect_swapped(monitor, "changed", G_CALLBACK(on_event), watcher);
      file = g_object_ref(files[i]);
      has_new = TRUE;
    }
    g_hash_table_insert(watcher->monitors, file, monitor);
  }
  if (n_files == 0)
    g_clear_handle_id(&watcher->timer, g_source_remove);
  return has_new;
}

PlyFileWatcher *ply_file_watcher_new(GSourceOnceFunc changed, PlyFileFilter matters,
                                     gpointer data) {
  PlyFileWatcher *watcher = g_new(PlyFileWatcher, 1);
  *watcher = (PlyFileWatcher){changed, matters, data, new_monitors()};
  return watcher;
}

void ply_file_watcher_free(PlyFileWatcher *watcher) {
  g_clear_handle_id(&watcher->timer, g_source_remove);
  g_hash_table_unref(watcher->monitors);
  g_free(watcher);
}
