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

static const char *const kind_names[] = {"classic", "search", NULL};
G_STATIC_ASSERT(G_N_ELEMENTS(kind_names) == PLY_N_STARTER_KINDS + 1);

gboolean ply_starter_kind_find(const char *name, PlyStarterKind *kind, GError **error) {
  for (*kind = 0; *kind < PLY_N_STARTER_KINDS; ++*kind)
    if (g_ascii_strcasecmp(name, kind_names[*kind]) == 0)
      return TRUE;
  return ply_fail_unknown(error, _("there is no kind of starter “%s”"), name, kind_names);
}

static char *bot_resource(const PlyStarter *starter) {
  return g_strdup_printf(ROOT "/%s/%s%s.%s", starter->language->name, starter->game->name,
                         starter->kind == PLY_STARTER_SEARCH ? "-search" : "",
                         starter->language->extension);
}

gboolean ply_starter_exists(const PlyStarter *starter) {
  g_autofree char *resource = bot_resource(starter);
  return g_resource_get_info(ply_starters_get_resource(), resource, 0, NULL, NULL, NULL);
}

char *ply_starter_test_commands(const PlyLanguage *language, const char *indent) {
  GString *lines = g_string_new(NULL);
  if (language->build)
    g_string_append_printf(lines, "%s%s\n", indent, language->build);
  g_string_append_printf(lines, "%splyglass-cli check tests --bot '%s'", indent, language->command);
  return g_string_free(lines, FALSE);
}

/* A bot's first comment names the agent that it plays as, unless that is the game's default. */
static char *reference_option(GBytes *bot) {
  g_autoptr(GRegex) regex = g_regex_new("built-in agent `([a-z-]+)`", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  return g_regex_match(regex, g_bytes_get_data(bot, NULL), 0, &match)
             ? g_match_info_expand_references(match, " --with \\1", NULL)
             : g_strdup("");
}

static GBytes *make_readme(const PlyGame *game, const PlyLanguage *language, GBytes *bot) {
  g_autofree char *reference = reference_option(bot);
  g_autofree char *commands = ply_starter_test_commands(language, "    ");
  g_autofree char *edit = g_strdup_printf(
      _("Your bot is in `bot.%s`. To run its tests, in this folder:"), language->extension);
  g_autofree char *watch = g_strdup_printf(
      _("To watch it think, choose “Add Bot” in Plyglass, with this folder and the command `%s`."),
      language->command);
  char *text = g_strdup_printf(
      "# %s\n\n%s\n\n%s\n\n%s\n\n    plyglass-cli diff --game %s --bot '%s'%s\n\n%s\n",
      _(game->label), edit, commands,
      _("To find where it first disagrees with the built-in agent:"), game->name, language->command,
      reference, watch);
  return g_bytes_new_take(text, strlen(text));
}

/* Takes both names. */
static GBytes *add_resource(GHashTable *files, char *path, char *resource) {
  GBytes *bytes = g_resource_lookup_data(ply_starters_get_resource(), resource, 0, NULL);
  g_hash_table_insert(files, path, bytes);
  g_free(resource);
  return bytes;
}

/* From each path to its GBytes. */
static GHashTable *list_files(const PlyStarter *starter, const char *folder) {
  const PlyGame *game = starter->game;
  const PlyLanguage *language = starter->language;
  g_autoptr(GHashTable) files =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
  GBytes *bot = add_resource(files, g_strdup_printf("%s/bot.%s", folder, language->extension),
                             bot_resource(starter));
  add_resource(files, g_build_filename(folder, language->kit, NULL),
               g_build_filename(ROOT, language->name, language->kit, NULL));
  g_hash_table_insert(files, g_build_filename(folder, "README.md", NULL),
                      make_readme(game, language, bot));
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

gboolean ply_starter_write(const PlyStarter *starter, const char *folder, GError **error) {
  if (!ply_starter_exists(starter))
    return ply_fail(error,
                    starter->kind == PLY_STARTER_SEARCH
                        ? _("There is no searching starter for %s in %s. Use the classic one.")
                        : _("There is no starter for %s in %s."),
                    _(starter->game->label), starter->language->label);
  g_autofree char *whole = g_canonicalize_filename(folder, NULL);
  g_autoptr(GHashTable) files = list_files(starter, whole);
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
