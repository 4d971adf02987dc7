#include "base/folder.h"

#include <glib/gstdio.h>

static int compare_bytes(gconstpointer a, gconstpointer b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *ply_folder_list(const char *folder, GError **error) {
  g_autoptr(GDir) dir = g_dir_open(folder, 0, error);
  if (!dir)
    return NULL;
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; (name = g_dir_read_name(dir));)
    g_ptr_array_add(names, g_strdup(name));
  g_ptr_array_sort(names, compare_bytes);
  return names;
}

gboolean ply_is_folder(const char *path) {
  GStatBuf status;
  return g_lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

void ply_folder_remove(const char *path) {
  if (ply_is_folder(path)) {
    g_chmod(path, 0700);
    g_autoptr(GPtrArray) names = ply_folder_list(path, NULL);
    for (guint i = 0; names && i < names->len; i++) {
      g_autofree char *inner = g_build_filename(path, names->pdata[i], NULL);
      ply_folder_remove(inner);
    }
  }
  g_remove(path);
}

PlyScratch *ply_scratch_new(GError **error) {
  return g_dir_make_tmp("plyglass-XXXXXX", error);
}

void ply_scratch_free(PlyScratch *scratch) {
  ply_folder_remove(scratch);
  g_free(scratch);
}
