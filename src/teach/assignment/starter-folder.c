#include "teach/assignment/starter-folder.h"

#include "document/format/scenario-io.h"

typedef struct {
  char *starter;
  GPtrArray *solutions; /* GBytes */
  PlyFileSet *files;
  GCancellable *cancellable;
} StarterReader;

static GBytes *load(const char *path, GCancellable *cancellable, GError **error) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *shown = g_filename_display_name(path);
  return ply_file_load(file, shown, cancellable, error);
}

/* Only the bots: a kit or another helper is rightly in both folders. */
static GPtrArray *load_solutions(const char *assignment) {
  GPtrArray *solutions = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_autofree char *folder = g_build_filename(assignment, "solution", NULL);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  for (const char *name; dir && (name = g_dir_read_name(dir));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    GBytes *bytes = g_ascii_strncasecmp(name, "bot.", 4) == 0 ? load(path, NULL, NULL) : NULL;
    if (bytes)
      g_ptr_array_add(solutions, bytes);
  }
  return solutions;
}

/* Under any name, since an editor's backup has another. */
static gboolean is_hidden_test(GBytes *bytes) {
  gsize length = g_bytes_get_size(bytes);
  g_autoptr(PlyScenario) scenario =
      length > 0 ? ply_scenario_read(g_bytes_get_data(bytes, NULL), length, "", NULL) : NULL;
  return scenario && scenario->is_hidden;
}

static gboolean read_file(StarterReader *reader, const char *name, const char *path,
                          GError **error) {
  g_autofree char *shown = g_filename_display_name(path);
  if (g_file_test(path, G_FILE_TEST_IS_SYMLINK) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return ply_fail(error, _("%s is a link or a special file. Put a plain file in its place."),
                    shown);
  g_autoptr(GBytes) bytes = load(path, reader->cancellable, error);
  if (!bytes)
    return FALSE;
  if (g_ptr_array_find_with_equal_func(reader->solutions, bytes, g_bytes_equal, NULL))
    return ply_fail(error, _("%s is the same as the solution, and students would get it."), shown);
  if (is_hidden_test(bytes))
    return ply_fail(error, _("%s is a hidden test, and students would get it."), shown);
  ply_file_set_add(reader->files, "", name, g_steal_pointer(&bytes));
  return TRUE;
}

static gboolean read_folder(StarterReader *reader, const char *inner, GError **error) {
  g_autofree char *folder = g_build_filename(reader->starter, inner, NULL);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, error);
  for (const char *entry; dir && (entry = g_dir_read_name(dir));) {
    g_autofree char *name = g_build_filename(inner, entry, NULL);
    g_autofree char *path = g_build_filename(folder, entry, NULL);
    if (*entry == '.' || g_str_has_suffix(entry, "~") || g_str_equal(entry, "__pycache__"))
      continue;
    gboolean is_folder =
        g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    if (!(is_folder ? read_folder(reader, name, error) : read_file(reader, name, path, error)))
      return FALSE;
  }
  return dir != NULL;
}

PlyFileSet *ply_starter_folder_load(const char *assignment, GCancellable *cancellable,
                                    GError **error) {
  g_autofree char *starter = g_build_filename(assignment, "starter", NULL);
  g_autoptr(GPtrArray) solutions = load_solutions(assignment);
  g_autoptr(PlyFileSet) files = ply_file_set_new();
  StarterReader reader = {starter, solutions, files, cancellable};
  if (g_file_test(starter, G_FILE_TEST_EXISTS) && !read_folder(&reader, "", error))
    return NULL;
  return g_steal_pointer(&files);
}
