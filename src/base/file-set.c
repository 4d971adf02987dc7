#include "base/file-set.h"

#include "base/archive.h"

#include <glib/gstdio.h>

PlyFileSet *ply_file_set_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

void ply_file_set_add(PlyFileSet *files, const char *folder, const char *name, GBytes *bytes) {
  g_hash_table_insert(files, g_build_filename(folder, name, NULL), bytes);
}

void ply_file_set_add_text(PlyFileSet *files, const char *folder, const char *name, char *text) {
  ply_file_set_add(files, folder, name, g_bytes_new_take(text, strlen(text)));
}

void ply_file_set_merge(PlyFileSet *files, const char *folder, PlyFileSet *more) {
  GHashTableIter each;
  g_hash_table_iter_init(&each, more);
  for (gpointer name, bytes; g_hash_table_iter_next(&each, &name, &bytes);)
    ply_file_set_add(files, folder, name, g_bytes_ref(bytes));
}

static gboolean check_none_exists(GList *paths, GError **error) {
  for (; paths; paths = paths->next) {
    GStatBuf status;
    g_autofree char *shown = g_filename_display_name(paths->data);
    if (g_lstat(paths->data, &status) == 0)
      return ply_fail(error, _("%s exists already, so nothing was written. Choose a new folder."),
                      shown);
  }
  return TRUE;
}

/* These three add to `made` the path of all that they make, so that it can be taken back. */

static gboolean make_folder(const char *path, GPtrArray *made, GError **error) {
  if (g_file_test(path, G_FILE_TEST_IS_DIR))
    return TRUE;
  g_autofree char *parent = g_path_get_dirname(path);
  g_autofree char *shown = g_filename_display_name(path);
  if (!make_folder(parent, made, error))
    return FALSE;
  if (g_mkdir(path, 0777) < 0)
    return ply_fail(error, _("The folder %s cannot be made: %s. Choose another."), shown,
                    g_strerror(errno));
  g_ptr_array_add(made, g_strdup(path));
  return TRUE;
}

static gboolean create(const char *path, GBytes *bytes, GPtrArray *made, GError **error) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFileOutputStream) stream = g_file_create(file, G_FILE_CREATE_NONE, NULL, error);
  if (!stream)
    return FALSE;
  g_ptr_array_add(made, g_strdup(path));
  return g_output_stream_write_all(G_OUTPUT_STREAM(stream), g_bytes_get_data(bytes, NULL),
                                   g_bytes_get_size(bytes), NULL, NULL, error) &&
         g_output_stream_close(G_OUTPUT_STREAM(stream), NULL, error);
}

static gboolean create_all(GList *paths, GHashTable *files, GPtrArray *made, GError **error) {
  for (; paths; paths = paths->next) {
    g_autofree char *folder = g_path_get_dirname(paths->data);
    g_autofree char *shown = g_filename_display_name(paths->data);
    g_autoptr(GError) cause = NULL;
    if (!make_folder(folder, made, error))
      return FALSE;
    if (!create(paths->data, g_hash_table_lookup(files, paths->data), made, &cause))
      return ply_fail(error, _("%s could not be written, so nothing was kept. %s"), shown,
                      cause->message);
  }
  return TRUE;
}

static gboolean write_all(PlyFileSet *files, const char *folder, GPtrArray *made, GError **error) {
  g_autofree char *whole = g_canonicalize_filename(folder, NULL);
  g_autoptr(PlyFileSet) placed = ply_file_set_new();
  ply_file_set_merge(placed, whole, files);
  g_autoptr(GList) paths = g_list_sort(g_hash_table_get_keys(placed), (GCompareFunc)strcmp);
  return check_none_exists(paths, error) && create_all(paths, placed, made, error);
}

gboolean ply_file_set_write(PlyFileSet *files, const char *folder, GError **error) {
  g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
  if (write_all(files, folder, made, error))
    return TRUE;
  for (guint i = made->len; i > 0; i--)
    g_remove(made->pdata[i - 1]);
  return FALSE;
}

static void make_scripts_executable(gpointer name, gpointer bytes, gpointer folder) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  if (g_bytes_get_size(bytes) > 2 && memcmp(g_bytes_get_data(bytes, NULL), "#!", 2) == 0)
    g_chmod(path, 0755);
}

GBytes *ply_file_set_zip(PlyFileSet *files, const char *top, GError **error) {
  g_autoptr(PlyScratch) scratch = ply_scratch_new(error);
  g_autofree char *folder = scratch ? g_build_filename(scratch, "files", NULL) : NULL;
  if (!folder || !ply_file_set_write(files, folder, error))
    return NULL;
  g_hash_table_foreach(files, make_scripts_executable, folder);
  g_autoptr(GFile) zip = g_file_new_build_filename(scratch, "files.zip", NULL);
  return ply_archive_write(g_file_peek_path(zip), folder, top, error)
             ? g_file_load_bytes(zip, NULL, NULL, error)
             : NULL;
}
