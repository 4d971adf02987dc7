#include "teach/gradescope/files.h"

#include "gradescope-resource.h"

/* A resource that is not compressed lies in the program itself, and ends with a zero. */
const char *ply_packing_template(const char *name) {
  g_autofree char *path = g_strconcat("/org/plyglass/gradescope/", name, NULL);
  g_autoptr(GBytes) bytes = g_resource_lookup_data(ply_gradescope_get_resource(), path, 0, NULL);
  return g_bytes_get_data(bytes, NULL);
}

static char *make_way(const char *folder, const char *name) {
  char *path = g_build_filename(folder, name, NULL);
  g_autofree char *parent = g_path_get_dirname(path);
  g_mkdir_with_parents(parent, 0755);
  return path;
}

gboolean ply_packing_write(const char *folder, const char *name, const char *text, int mode,
                           GError **error) {
  g_autofree char *path = make_way(folder, name);
  return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, mode, error);
}

gboolean ply_packing_copy(const char *folder, const char *name, const char *source,
                          GError **error) {
  g_autofree char *path = make_way(folder, name);
  g_autoptr(GFile) from = g_file_new_for_path(source);
  g_autoptr(GFile) to = g_file_new_for_path(path);
  return g_file_copy(from, to, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, error);
}
