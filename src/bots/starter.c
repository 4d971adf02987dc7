#include "bots/starter.h"

#include "base/text.h"
#include "starters-resource.h"

#include <glib/gstdio.h>

#define ROOT "/org/plyglass/Plyglass/starters"

const PlyLanguage ply_languages[] = {
    {"python", "Python", "plyglass.py", "py", NULL, "python3 bot.py"},
    {"c", "C", "plyglass.h", "c", "cc -O2 -g -o bot bot.c", "./bot"},
    {"javascript", "JavaScript", "plyglass.cjs", "cjs", NULL, "node bot.cjs"},
    {NULL},
};

const PlyLanguage *ply_language_find(const char *name, GError **error) {
  const char *names[G_N_ELEMENTS(ply_languages)] = {NULL};
  for (const PlyLanguage *language = ply_languages; language->name; language++) {
    if (g_ascii_strcasecmp(name, language->name) == 0)
      return language;
    names[language - ply_languages] = language->name;
  }
  ply_fail_unknown(error, _("there is no starter in “%s”"), name, names);
  return NULL;
}

char *ply_starter_test_commands(const PlyLanguage *language, const char *indent) {
  GString *lines = g_string_new(NULL);
  if (language->build)
    g_string_append_printf(lines, "%s%s\n", indent, language->build);
  g_string_append_printf(lines, "%splyglass-cli check tests --bot '%s'", indent, language->command);
  return g_string_free(lines, FALSE);
}

static GBytes *make_readme(const PlyGame *game, const PlyLanguage *language) {
  g_autofree char *commands = ply_starter_test_commands(language, "    ");
  g_autofree char *edit = g_strdup_printf(
      _("Your bot is in `bot.%s`. To run its tests, in this folder:"), language->extension);
  g_autofree char *watch = g_strdup_printf(
      _("To watch it think, choose “Add Bot” in Plyglass, with this folder and the command `%s`."),
      language->command);
  char *text = g_strdup_printf(
      "# %s\n\n%s\n\n%s\n\n%s\n\n    plyglass-cli diff --game %s --bot '%s'\n\n%s\n",
      _(game->label), edit, commands,
      _("To find where it first disagrees with the built-in agent:"), game->name, language->command,
      watch);
  return g_bytes_new_take(text, strlen(text));
}

/* Takes both names. */
static gboolean add_resource(GHashTable *files, char *path, char *resource) {
  GBytes *bytes = g_resource_lookup_data(ply_starters_get_resource(), resource, 0, NULL);
  g_hash_table_insert(files, path, bytes);
  g_free(resource);
  return bytes != NULL;
}

/* From each path to its GBytes. */
static GHashTable *list_files(const PlyGame *game, const PlyLanguage *language,
                              const char *folder) {
  g_autoptr(GHashTable) files =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
  if (!add_resource(
          files, g_strdup_printf("%s/bot.%s", folder, language->extension),
          g_strdup_printf(ROOT "/%s/%s.%s", language->name, game->name, language->extension)))
    return NULL;
  add_resource(files, g_build_filename(folder, language->kit, NULL),
               g_build_filename(ROOT, language->name, language->kit, NULL));
  g_hash_table_insert(files, g_build_filename(folder, "README.md", NULL),
                      make_readme(game, language));
  g_autofree char *tests = g_build_filename(ROOT, "tests", game->name, NULL);
  g_auto(GStrv) names = g_resource_enumerate_children(ply_starters_get_resource(), tests, 0, NULL);
  for (char **name = names; name && *name; name++)
    add_resource(files, g_build_filename(folder, "tests", *name, NULL),
                 g_build_filename(tests, *name, NULL));
  return g_steal_pointer(&files);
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

gboolean ply_starter_write(const PlyGame *game, const PlyLanguage *language, const char *folder,
                           GError **error) {
  g_autofree char *whole = g_canonicalize_filename(folder, NULL);
  g_autoptr(GHashTable) files = list_files(game, language, whole);
  if (!files)
    return ply_fail(error, _("There is no starter for %s in %s."), _(game->label), language->label);
  g_autoptr(GList) paths = g_list_sort(g_hash_table_get_keys(files), (GCompareFunc)strcmp);
  if (!check_none_exists(paths, error))
    return FALSE;
  g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
  if (create_all(paths, files, made, error))
    return TRUE;
  for (guint i = made->len; i > 0; i--)
    g_remove(made->pdata[i - 1]);
  return FALSE;
}
