#include "teach/assignment/starter-folder.h"

#include "base/folder.h"
#include "document/format/scenario-io.h"

#include <sys/stat.h>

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
  g_autoptr(GPtrArray) names = ply_folder_list(folder, NULL);
  for (guint i = 0; names && i < names->len; i++) {
    const char *name = names->pdata[i];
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

static gboolean read_file(StarterReader *reader, const PlyFolderEntry *entry, GError **error) {
  g_autofree char *path = g_build_filename(reader->starter, entry->path, NULL);
  g_autofree char *shown = g_filename_display_name(path);
  if (!S_ISREG(entry->mode))
    return ply_fail(error, _("%s is a link or a special file. Put a plain file in its place."),
                    shown);
  g_autoptr(GBytes) bytes = load(path, reader->cancellable, error);
  if (!bytes)
    return FALSE;
  if (g_ptr_array_find_with_equal_func(reader->solutions, bytes, g_bytes_equal, NULL))
    return ply_fail(error, _("%s is the same as the solution, and students would get it."), shown);
  if (is_hidden_test(bytes))
    return ply_fail(error, _("%s is a hidden test, and students would get it."), shown);
  ply_file_set_add(reader->files, "", entry->path, g_steal_pointer(&bytes));
  return TRUE;
}

static gboolean is_left_out(const char *path) {
  return g_regex_match_simple("(^|/)(\\.|__pycache__(/|$))|~(/|$)", path, G_REGEX_RAW, 0);
}

static gboolean read_folder(StarterReader *reader, GError **error) {
  g_autoptr(GArray) entries = ply_folder_walk(reader->starter, &PLY_NO_QUOTA, error);
  for (guint i = 0; entries && i < entries->len; i++) {
    const PlyFolderEntry *entry = &g_array_index(entries, PlyFolderEntry, i);
    if (!S_ISDIR(entry->mode) && !is_left_out(entry->path) && !read_file(reader, entry, error))
      return FALSE;
  }
  return entries != NULL;
}

PlyFileSet *ply_starter_folder_load(const char *assignment, GCancellable *cancellable,
                                    GError **error) {
  g_autofree char *starter = g_build_filename(assignment, "starter", NULL);
  g_autoptr(GPtrArray) solutions = load_solutions(assignment);
  g_autoptr(PlyFileSet) files = ply_file_set_new();
  StarterReader reader = {starter, solutions, files, cancellable};
  if (g_file_test(starter, G_FILE_TEST_EXISTS) && !read_folder(&reader, error))
    return NULL;
  return g_steal_pointer(&files);
}
