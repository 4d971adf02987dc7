#include "bots/watcher.h"

#include "base/file-watcher.h"

/* The folder may be a whole home, so only its first few levels and entries are looked at. */
#define MAX_DEPTH 2
#define MAX_FOLDERS 64
#define MAX_ENTRIES 2000

/* Only what runs counts. A bot that writes a log or a table would otherwise restart itself. */
static const char *const SCRIPTS[] = {".py", ".js",  ".cjs", ".mjs", ".ts", ".rb",  ".lua",
                                      ".pl", ".php", ".sh",  ".jl",  ".r",  ".jar", NULL};

struct PlyBotWatcher {
  PlyFileWatcher *files;
  GHashTable *named; /* the paths that the command's words may be */
  GSourceOnceFunc changed;
  gpointer data;
};

gboolean ply_bot_is_script(const char *name) {
  const char *extension = strrchr(name, '.');
  return extension && g_strv_contains(SCRIPTS, extension);
}

static gboolean is_code(gpointer data, GFile *file, GFileMonitorEvent event) {
  const PlyBotWatcher *watcher = data;
  const char *path = g_file_peek_path(file);
  const char *name = strrchr(path, '/') + 1;
  return g_hash_table_contains(watcher->named, path) || (name[0] != '.' && ply_bot_is_script(name));
}

static void on_changed(gpointer data) {
  const PlyBotWatcher *watcher = data;
  watcher->changed(watcher->data);
}

static void add_tree(GPtrArray *folders, const char *path, int depth, int *entries) {
  g_ptr_array_add(folders, g_file_new_for_path(path));
  g_autoptr(GDir) folder = depth < MAX_DEPTH ? g_dir_open(path, 0, NULL) : NULL;
  const char *name;
  while (folder && (name = g_dir_read_name(folder)) && ++*entries < MAX_ENTRIES &&
         folders->len < MAX_FOLDERS) {
    g_autofree char *inner = g_build_filename(path, name, NULL);
    if (name[0] != '.' && !g_str_equal(name, "node_modules") &&
        g_file_test(inner, G_FILE_TEST_IS_DIR))
      add_tree(folders, inner, depth + 1, entries);
  }
}

/* The program counts whatever its name, or else the script that an installed interpreter is given.
 * Other arguments may well be files that it writes. */
static void add_words(GPtrArray *folders, GHashTable *named, const char *command,
                      const char *base) {
  g_auto(GStrv) words = NULL;
  g_shell_parse_argv(command, NULL, &words, NULL);
  gboolean is_own_program = words && strchr(words[0], '/') && !g_str_has_prefix(words[0], "/usr/");
  for (char **word = words; word && *word; word++) {
    g_autofree char *path = g_canonicalize_filename(*word, base);
    g_autofree char *folder = g_path_get_dirname(path);
    if (word == words ? !is_own_program : !g_file_test(path, G_FILE_TEST_IS_REGULAR))
      continue;
    g_ptr_array_add(folders, g_file_new_for_path(folder));
    if (word == words || (word == words + 1 && !is_own_program))
      g_hash_table_add(named, g_steal_pointer(&path));
  }
}

PlyBotWatcher *ply_bot_watcher_new(const PlyBotSpec *spec, GSourceOnceFunc changed, gpointer data) {
  PlyBotWatcher *watcher = g_new(PlyBotWatcher, 1);
  *watcher =
      (PlyBotWatcher){ply_file_watcher_new(on_changed, is_code, watcher),
                      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), changed, data};
  g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_object_unref);
  g_autofree char *base = g_canonicalize_filename(spec->folder ? spec->folder : ".", NULL);
  if (ply_is_address(spec->command) && !spec->folder) /* its files could be anywhere */
    return watcher;
  add_words(folders, watcher->named, spec->command, base);
  add_tree(folders, base, 0, &(int){0});
  ply_file_watcher_follow(watcher->files, (GFile **)folders->pdata, folders->len);
  return watcher;
}

void ply_bot_watcher_free(PlyBotWatcher *watcher) {
  ply_file_watcher_free(watcher->files);
  g_hash_table_unref(watcher->named);
  g_free(watcher);
}
