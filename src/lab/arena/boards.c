/* The files that a path stands for in an arena. */
#include "lab/arena/arena.h"

#include "document/format/scenario-io.h"

static int compare_paths(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

/* A folder with no scenario may hold a contest's maps. */
static void find_maps(const char *folder, GPtrArray *files) {
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    if (name[0] != '.' && (g_str_has_suffix(lower, ".txt") || g_str_has_suffix(lower, ".map")))
      g_ptr_array_add(files, g_build_filename(folder, name, NULL));
  }
  g_ptr_array_sort(files, compare_paths);
}

gboolean ply_arena_find_boards(const char *path, GPtrArray *files, GError **error) {
  if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
    g_ptr_array_add(files, g_strdup(path));
    return TRUE;
  }
  g_autoptr(GPtrArray) found = ply_scenario_find_files(path, error);
  if (found == NULL)
    return FALSE;
  if (found->len == 0)
    find_maps(path, found);
  g_autofree char *name = g_filename_display_name(path);
  if (found->len == 0)
    return ply_fail(error, _("the folder %s holds no scenario and no map"), name);
  for (guint i = 0; i < found->len; i++)
    g_ptr_array_add(files, g_strdup(found->pdata[i]));
  return TRUE;
}
