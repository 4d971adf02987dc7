#include "app/file-watch.h"

#include "app/files.h"
#include "app/recent.h"

/* Editors save in several moves, and so do we. */
#define QUIET_MS 400

typedef struct {
  PlyWindow *window;
  GFile *file;
  char *stamp;
  GFileMonitor *monitor;
  guint timer;
} Watch;

static Watch *watch_of(PlyWindow *window) {
  return g_object_get_data(G_OBJECT(window), "file-watch");
}

char *ply_file_query_stamp(GFile *file) {
  g_autoptr(GFileInfo) info = g_file_query_info(file, G_FILE_ATTRIBUTE_ETAG_VALUE, 0, NULL, NULL);
  return info != NULL ? g_strdup(g_file_info_get_etag(info)) : NULL;
}

static void on_queried(GObject *file, GAsyncResult *result, gpointer data) {
  g_autoptr(PlyWindow) window = data;
  g_autoptr(GFileInfo) info = g_file_query_info_finish(G_FILE(file), result, NULL);
  PlySession *session = ply_window_get_session(window);
  GFile *shown = ply_session_get_file(session);
  const char *stamp = ply_file_watch_get_stamp(window, G_FILE(file));
  if (shown == NULL || !g_file_equal(shown, G_FILE(file)) || stamp == NULL ||
      !gtk_widget_get_realized(GTK_WIDGET(window)))
    return;
  g_autofree char *name = ply_file_display_name(shown);
  if (info == NULL) {
    ply_session_mark_saved(session, shown, 0);
    ply_session_notice(session, _("“%s” was removed from the disk. Save to write it again."), name);
  } else if (g_strcmp0(g_file_info_get_etag(info), stamp) != 0) {
    g_autofree char *text = g_strdup_printf(_("Another program has changed “%s”"), name);
    ply_window_offer(window, text, _("_Reload"), "win.reload");
  }
}

static gboolean look(gpointer data) {
  Watch *watch = data;
  watch->timer = 0;
  g_file_query_info_async(watch->file, G_FILE_ATTRIBUTE_ETAG_VALUE, 0, G_PRIORITY_DEFAULT, NULL,
                          on_queried, g_object_ref(watch->window));
  return G_SOURCE_REMOVE;
}

static void on_disturbed(Watch *watch) {
  g_clear_handle_id(&watch->timer, g_source_remove);
  watch->timer = g_timeout_add(QUIET_MS, look, watch);
}

static void forget(Watch *watch) {
  g_clear_handle_id(&watch->timer, g_source_remove);
  if (watch->monitor != NULL)
    g_file_monitor_cancel(watch->monitor);
  g_clear_object(&watch->monitor);
  g_clear_object(&watch->file);
  g_clear_pointer(&watch->stamp, g_free);
}

void ply_file_watch_set_stamp(PlyWindow *window, GFile *file, const char *stamp) {
  Watch *watch = watch_of(window);
  forget(watch);
  if (!gtk_widget_get_realized(GTK_WIDGET(window)))
    return;
  watch->file = g_object_ref(file);
  watch->stamp = g_strdup(stamp);
  watch->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (watch->monitor != NULL)
    g_signal_connect_swapped(watch->monitor, "changed", G_CALLBACK(on_disturbed), watch);
}

const char *ply_file_watch_get_stamp(PlyWindow *window, GFile *file) {
  Watch *watch = watch_of(window);
  return watch->file != NULL && g_file_equal(watch->file, file) ? watch->stamp : NULL;
}

static void reload(GSimpleAction *action, GVariant *parameter, gpointer window) {
  GFile *file = ply_session_get_file(ply_window_get_session(window));
  if (file != NULL)
    ply_files_open(window, file);
}

void ply_file_watch_add(PlyWindow *window) {
  static const GActionEntry actions[] = {{"reload", reload}};
  Watch *watch = g_new0(Watch, 1);
  watch->window = window;
  g_object_set_data_full(G_OBJECT(window), "file-watch", watch, g_free);
  g_signal_connect_swapped(window, "unrealize", G_CALLBACK(forget), watch);
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
}
