#include "bots/watcher.h"

#define QUIET_MS 150
/* The folder may be a whole home, so only its first few levels and entries are looked at. */
#define MAX_DEPTH 2
#define MAX_FOLDERS 64
#define MAX_ENTRIES 2000

/* Only what runs counts. A bot that writes a log or a table would otherwise restart itself. */
static const char *const SCRIPTS[] = {".py", ".js",  ".cjs", ".mjs", ".ts", ".rb",  ".lua",
                                      ".pl", ".php", ".sh",  ".jl",  ".r",  ".jar", NULL};

struct PlyBotWatcher {
  GHashTable *monitors; /* by folder */
  GHashTable *named;    /* the paths that the command's words may be */
  guint timer;
  GSourceOnceFunc changed;
  gpointer data;
};

gboolean ply_bot_is_script(const char *name) {
  const char *extension = strrchr(name, '.');
  return extension && g_strv_contains(SCRIPTS, extension);
}

static gboolean is_code(const PlyBotWatcher *watcher, GFile *file) {
  const char *path = file ? g_file_peek_path(file) : NULL;
  if (!path)
    return FALSE;
  const char *name = strrchr(path, '/') + 1;
  return g_hash_table_contains(watcher->named, path) || (name[0] != '.' && ply_bot_is_script(name));
}

static void on_quiet(gpointer data) {
  PlyBotWatcher *watcher = data;
  watcher->timer = 0;
  watcher->changed(watcher->data);
}

static void on_event(PlyBotWatcher *watcher, GFile *file, GFile *other, GFileMonitorEvent event) {
  if (!is_code(watcher, file) && !is_code(watcher, other))
    return;
  g_clear_handle_id(&watcher->timer, g_source_remove);
  watcher->timer = g_timeout_add_once(QUIET_MS, on_quiet, watcher);
}

static void watch_folder(PlyBotWatcher *watcher, const char *path) {
  if (g_hash_table_contains(watcher->monitors, path))
    return;
  g_autoptr(GFile) folder = g_file_new_for_path(path);
  GFileMonitor *monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_WATCH_MOVES, NULL, NULL);
  if (!monitor)
    return;
  g_signal_connect_swapped(monitor, "changed", G_CALLBACK(on_event), watcher);
  g_hash_table_insert(watcher->monitors, g_strdup(path), monitor);
}

static void watch_tree(PlyBotWatcher *watcher, const char *path, int depth, int *entries) {
  watch_folder(watcher, path);
  g_autoptr(GDir) folder = depth < MAX_DEPTH ? g_dir_open(path, 0, NULL) : NULL;
  const char *name;
  while (folder && (name = g_dir_read_name(folder)) && ++*entries < MAX_ENTRIES &&
         g_hash_table_size(watcher->monitors) < MAX_FOLDERS) {
    g_autofree char *inner = g_build_filename(path, name, NULL);
    if (name[0] != '.' && !g_str_equal(name, "node_modules") &&
        g_file_test(inner, G_FILE_TEST_IS_DIR))
      watch_tree(watcher, inner, depth + 1, entries);
  }
}

/* The program counts whatever its name, or else the script that an installed interpreter is given.
 * Other arguments may well be files that it writes. */
static void watch_words(PlyBotWatcher *watcher, const char *command, const char *base) {
  g_auto(GStrv) words = NULL;
  g_shell_parse_argv(command, NULL, &words, NULL);
  gboolean is_own_program = words && strchr(words[0], '/') && !g_str_has_prefix(words[0], "/usr/");
  for (char **word = words; word && *word; word++) {
    g_autofree char *path = g_canonicalize_filename(*word, base);
    g_autofree char *folder = g_path_get_dirname(path);
    if (word == words ? !is_own_program : !g_file_test(path, G_FILE_TEST_IS_REGULAR))
      continue;
    watch_folder(watcher, folder);
    if (word == words || (word == words + 1 && !is_own_program))
      g_hash_table_add(watcher->named, g_steal_pointer(&path));
  }
}

static void drop_monitor(gpointer monitor) {
  g_signal_handlers_disconnect_matched(monitor, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, on_event, NULL);
  g_file_monitor_cancel(monitor);
  g_object_unref(monitor);
}

PlyBotWatcher *ply_bot_watcher_new(const PlyBotSpec *spec, GSourceOnceFunc changed, gpointer data) {
  PlyBotWatcher *watcher = g_new(PlyBotWatcher, 1);
  *watcher = (PlyBotWatcher){
      .monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, drop_monitor),
      .named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
      .changed = changed,
      .data = data};
  g_autofree char *base = g_canonicalize_filename(spec->folder ? spec->folder : ".", NULL);
  watch_words(watcher, spec->command, base);
  watch_tree(watcher, base, 0, &(int){0});
  return watcher;
}

void ply_bot_watcher_free(PlyBotWatcher *watcher) {
  g_clear_handle_id(&watcher->timer, g_source_remove);
  g_hash_table_unref(watcher->monitors);
  g_hash_table_unref(watcher->named);
  g_free(watcher);
}
