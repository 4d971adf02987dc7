#include "teach/gradescope/licences.h"

#include "base/folder.h"
#include "teach/gradescope/files.h"

#define COMMON_LICENCES "/usr/share/common-licenses"

/* The lines that it prints. There are none on a system that has no such packages. */
static GStrv ask_dpkg(GStrvBuilder *command) {
  g_auto(GStrv) words = g_strv_builder_end(command);
  g_autofree char *answer = NULL;
  g_spawn_sync(NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
               &answer, NULL, NULL, NULL);
  return g_strsplit(answer ? answer : "", "\n", -1);
}

/* A package may list a file under /lib or under /usr/lib, which are one folder. */
static const char *ending_of(const char *path) {
  return path + (g_str_has_prefix(path, "/usr/") ? strlen("/usr") : 0);
}

/* Lines of the form "PACKAGE:ARCHITECTURE: PATH". */
static GStrv find_owners(const GPtrArray *libraries) {
  g_autoptr(GStrvBuilder) command = g_strv_builder_new();
  g_strv_builder_add_many(command, "dpkg-query", "--search", NULL);
  for (guint i = 0; i < libraries->len; i++) {
    g_autofree char *usual = g_strconcat("/usr", ending_of(libraries->pdata[i]), NULL);
    g_strv_builder_add_many(command, usual, ending_of(libraries->pdata[i]), NULL);
  }
  return ask_dpkg(command);
}

/* NULL if there is none. */
static char *package_of(const char *library, GStrv owners) {
  for (; *owners; owners++) {
    const char *path = strstr(*owners, ": /");
    gsize length = strcspn(*owners, ": ");
    if (path && (*owners)[length] == ':' && g_str_equal(ending_of(path + 2), ending_of(library)))
      return g_strndup(*owners, length);
  }
  return NULL;
}

static void append_versions(GString *index, GHashTable *packages) {
  g_autoptr(GStrvBuilder) command = g_strv_builder_new();
  g_autofree gpointer *names = g_hash_table_get_keys_as_array(packages, NULL);
  g_strv_builder_add_many(command, "dpkg-query", "--show",
                          "--showformat=${Package} is built from ${source:Package} "
                          "${source:Version}\n",
                          NULL);
  g_strv_builder_addv(command, (const char **)names);
  g_auto(GStrv) lines = ask_dpkg(command);
  for (char **line = lines; *line; line++)
    g_string_append_printf(index, "\n%s", *line);
}

static gboolean copy_common_licences(const char *folder, GError **error) {
  g_autoptr(GPtrArray) names = ply_folder_list(COMMON_LICENCES, error);
  g_autofree char *common = g_build_filename(folder, "common-licenses", NULL);
  for (guint i = 0; names && i < names->len; i++) {
    g_autofree char *source = g_build_filename(COMMON_LICENCES, names->pdata[i], NULL);
    if (!ply_packing_copy(common, names->pdata[i], source, error))
      return FALSE;
  }
  return names != NULL;
}

static gboolean copy_licence(const char *folder, const char *package) {
  g_autofree char *source = g_build_filename("/usr/share/doc", package, "copyright", NULL);
  g_autofree char *name = g_strconcat(package, ".txt", NULL);
  return ply_packing_copy(folder, name, source, NULL);
}

gboolean ply_licences_gather(const char *folder, const GPtrArray *libraries, GPtrArray *notices,
                             GError **error) {
  g_auto(GStrv) owners = find_owners(libraries);
  g_autoptr(GHashTable) packages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GString) index = g_string_new(ply_packing_template("licenses.txt"));
  guint n_missing = 0;
  for (guint i = 0; i < libraries->len; i++) {
    g_autofree char *name = g_path_get_basename(libraries->pdata[i]);
    g_autofree char *package = package_of(libraries->pdata[i], owners);
    gboolean is_found = package && copy_licence(folder, package);
    g_string_append_printf(index, "%-44s %s\n", i == 0 ? "ld.so" : name,
                           is_found ? package : "(licence not found)");
    n_missing += !is_found;
    if (is_found)
      g_hash_table_add(packages, g_steal_pointer(&package));
  }
  if (n_missing > 0)
    g_ptr_array_add(notices,
                    g_strdup_printf(_("Libraries whose licence was not found: %u. They are listed "
                                      "in plyglass/licenses/README.txt. Add their licences before "
                                      "you pass this on."),
                                    n_missing));
  gboolean has_some = n_missing < libraries->len;
  if (has_some)
    append_versions(index, packages);
  return (!has_some || copy_common_licences(folder, error)) &&
         ply_packing_write(folder, "plyglass.txt", ply_packing_template("LICENSE"), 0644, error) &&
         ply_packing_write(folder, "README.txt", index->str, 0644, error);
}
