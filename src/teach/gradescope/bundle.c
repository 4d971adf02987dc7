#include "teach/gradescope/bundle.h"

#include "base/archive.h"
#include "base/folder.h"
#include "teach/gradescope/files.h"
#include "teach/gradescope/licences.h"

#include <libintl.h>

#define PROGRAM "plyglass-cli"

static char *find_program(GError **error) {
  g_autofree char *folder = ply_find_beside_program("../cli", PROGRAM); /* in a build folder */
  if (!folder)
    folder = ply_find_beside_program(".", PROGRAM);
  if (!folder)
    return ply_fail_null(error, _("%s was not found beside this program; install it"), PROGRAM);
  return g_build_filename(folder, PROGRAM, NULL);
}

/* The paths of its libraries. That of the loader comes first. */
static GPtrArray *list_libraries(const char *program, GError **error) {
  g_autofree char *listing = NULL;
  g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "LD_PRELOAD");
  int status = 0;
  if (!g_spawn_sync(NULL, (char *[]){"ldd", (char *)program, NULL}, environment,
                    G_SPAWN_SEARCH_PATH, NULL, NULL, &listing, NULL, &status, error) ||
      !g_spawn_check_wait_status(status, error))
    return NULL;
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  g_auto(GStrv) lines = g_strsplit(listing, "\n", -1);
  for (char **line = lines; *line; line++) {
    const char *path = strchr(*line, '/'), *end = g_strrstr(*line, " (0x");
    if (path && end)
      g_ptr_array_insert(paths, strstr(*line, " => ") ? -1 : 0, g_strndup(path, end - path));
  }
  return paths;
}

/* The C library loads these only when it meets a file that is not UTF-8. */
static gboolean add_encodings(const char *folder, const char *libc, GError **error) {
  static const char *const modules[] = {"gconv/UTF-16.so", "gconv/CP1252.so"};
  g_autofree char *home = g_path_get_dirname(libc);
  for (gsize i = 0; i < G_N_ELEMENTS(modules); i++) {
    g_autofree char *source = g_build_filename(home, modules[i], NULL);
    if (!ply_packing_copy(folder, modules[i], source, error))
      return FALSE;
  }
  return ply_packing_write(folder, "gconv/gconv-modules", ply_packing_template("gconv-modules"),
                           0644, error);
}

static gboolean add_libraries(const char *folder, const GPtrArray *paths, GError **error) {
  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];
    g_autofree char *name = i == 0 ? g_strdup("ld.so") : g_path_get_basename(path);
    if (!ply_packing_copy(folder, name, path, error) ||
        (g_str_has_prefix(name, "libc.so") && !add_encodings(folder, path, error)))
      return FALSE;
  }
  return TRUE;
}

static gboolean add_translations(const char *folder, GError **error) {
  const char *home = bindtextdomain(GETTEXT_PACKAGE, NULL);
  g_autoptr(GPtrArray) languages = ply_folder_list(home, NULL);
  for (guint i = 0; languages && i < languages->len; i++) {
    g_autofree char *name =
        g_build_filename(languages->pdata[i], "LC_MESSAGES", GETTEXT_PACKAGE ".mo", NULL);
    g_autofree char *source = g_build_filename(home, name, NULL);
    if (g_file_test(source, G_FILE_TEST_EXISTS) && !ply_packing_copy(folder, name, source, error))
      return FALSE;
  }
  return TRUE;
}

gboolean ply_bundle_lay_out(const char *folder, GPtrArray *notices, GError **error) {
  g_autofree char *own = ply_find_beside_program("..", "lib/ld.so");
  if (own) /* this program is such a copy already */
    return ply_folder_copy(own, folder, &PLY_NO_QUOTA, error);
  g_autofree char *program = find_program(error);
  g_autoptr(GPtrArray) libraries = program ? list_libraries(program, error) : NULL;
  g_autofree char *lib = g_build_filename(folder, "lib", NULL);
  g_autofree char *locale = g_build_filename(folder, "share", "locale", NULL);
  g_autofree char *licences = g_build_filename(folder, "licenses", NULL);
  return libraries && ply_packing_copy(lib, PROGRAM, program, error) &&
         add_libraries(lib, libraries, error) && add_translations(locale, error) &&
         ply_licences_gather(licences, libraries, notices, error) &&
         ply_packing_write(folder, "bin/" PROGRAM, ply_packing_template("launcher.sh"), 0755,
                           error);
}

gboolean ply_bundle_write(const char *path, GPtrArray *notices, GCancellable *cancellable,
                          GError **error) {
  g_autoptr(PlyScratch) folder = ply_scratch_new(error);
  return folder && ply_bundle_lay_out(folder, notices, error) &&
         !g_cancellable_set_error_if_cancelled(cancellable, error) &&
         ply_archive_write(path, folder, "plyglass", error);
}
