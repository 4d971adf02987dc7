#include "app/files/file-watch.h"

#include "app/files/files.h"
#include "app/kit/errand.h"
#include "app/kit/recent.h"
#include "base/file.h"

/* Editors save in several moves, and so do we. */
#define QUIET_MS 400

typedef struct {
  PlyWindow *window;
  GHashTable *stamps; /* by GFile, since undoing can take the document back to an earlier file */
  GFile *file;        /* the document's */
  GFileMonitor *monitor;
  guint timer;
} Watch;

static Watch *watch_of(PlyWindow *window) {
  return g_object_get_data(G_OBJECT(window), "file-watch");
}

typedef struct {
  GFile *file;
  char *known, *found;
} Look;

static void free_look(gpointer data) {
  Look *look = data;
  g_object_unref(look->file);
  g_free(look->known);
  g_free(look->found);
  g_free(look);
}

static void find_stamp(gpointer data, GCancellable *cancellable) {
  Look *look = data;
  look->found = ply_file_stamp(look->file);
}

static void on_found(gpointer window, gpointer data) {
  const Look *look = data;
  PlySession *session = ply_window_get_session(window);
  GFile *shown = ply_session_get_file(session);
  if (shown == NULL || !g_file_equal(shown, look->file) ||
      !g_str_equal(look->known, ply_file_watch_get_stamp(window, shown)))
    return;
  g_autofree char *name = ply_file_display_name(shown);
  if (look->found == NULL) {
    ply_session_mark_saved(session, shown, 0);
    ply_session_notice(session, _("“%s” was removed from the disk. Save to write it again."), name);
  } else if (ply_stamp_conflicts(look->found, look->known) &&
             !g_str_equal(look->known, PLY_UNKNOWN_STAMP)) {
    g_autofree char *text = g_strdup_printf(_("Another program has changed “%s”"), name);
    ply_window_offer(window, text, _("_Reload"), "win.reload");
  }
}

static gboolean look(gpointer data) {
  static const PlyErrand errand = {find_stamp, on_found, free_look};
  Watch *watch = data;
  Look sent = {g_object_ref(watch->file),
               g_strdup(ply_file_watch_get_stamp(watch->window, watch->file))};
  watch->timer = 0;
  ply_errand_start(&errand, watch->window, g_memdup2(&sent, sizeof sent), NULL);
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
}

static void follow_document(Watch *watch) {
  GFile *file = ply_session_get_file(ply_window_get_session(watch->window));
  if (file != NULL && watch->file != NULL && g_file_equal(file, watch->file))
    return;
  forget(watch);
  if (file == NULL || !gtk_widget_get_realized(GTK_WIDGET(watch->window)))
    return;
  watch->file = g_object_ref(file);
  watch->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (watch->monitor != NULL)
    g_signal_connect_swapped(watch->monitor, "changed", G_CALLBACK(on_disturbed), watch);
}

static void on_changed(PlyWindow *window, PlyChanges changes) {
  if (changes & PLY_CHANGED_FILE)
    follow_document(watch_of(window));
}

void ply_file_watch_set_stamp(PlyWindow *window, GFile *file, const char *stamp) {
  g_hash_table_insert(watch_of(window)->stamps, g_object_ref(file), g_strdup(stamp));
}

const char *ply_file_watch_get_stamp(PlyWindow *window, GFile *file) {
  const char *stamp = g_hash_table_lookup(watch_of(window)->stamps, file);
  return stamp != NULL ? stamp : PLY_UNKNOWN_STAMP;
}

void ply_file_watch_check(PlyWindow *window) {
  Watch *watch = watch_of(window);
  follow_document(watch);
  if (watch->file != NULL)
    on_disturbed(watch);
}

static void free_watch(gpointer data) {
  Watch *watch = data;
  g_hash_table_unref(watch->stamps);
  g_free(watch);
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
  watch->stamps =
      g_hash_table_new_full(g_file_hash, (GEqualFunc)g_file_equal, g_object_unref, g_free);
  g_object_set_data_full(G_OBJECT(window), "file-watch", watch, free_watch);
  g_signal_connect_object(ply_window_get_session(window), "changed", G_CALLBACK(on_changed), window,
                          G_CONNECT_SWAPPED);
  g_signal_connect_swapped(window, "unrealize", G_CALLBACK(forget), watch);
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
}
