#include "bots/starter.h"

#include "base/file-set.h"
#include "base/text.h"
#include "bots/protocol/request.h"
#include "starters-resource.h"

#define ROOT "/org/plyglass/Plyglass/starters"

const PlyLanguage ply_languages[] = {
    {"python", "Python", "plyglass.py", "py", NULL, "python3 bot.py",
     "\\b(from|import)\\b.*\\bplyglass\\b"},
    {"c", "C", "plyglass.h", "c", "cc -O2 -g -o bot bot.c", "./bot", "include.*plyglass\\.h"},
    {"javascript", "JavaScript", "plyglass.cjs", "cjs", NULL, "node bot.cjs", "plyglass\\.cjs"},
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

static char *bot_options(const PlyStarter *starter) {
  const PlyProtocol *web = ply_protocol_find_web(starter->game);
  return g_strdup_printf("--bot '%s'%s%s", starter->language->command, web ? " --protocol " : "",
                         web ? web->name : "");
}

char *ply_starter_test_commands(const PlyStarter *starter, const char *indent) {
  const PlyLanguage *language = starter->language;
  g_autofree char *options = bot_options(starter);
  GString *lines = g_string_new(NULL);
  if (language->build)
    g_string_append_printf(lines, "%s%s\n", indent, language->build);
  g_string_append_printf(lines, "%splyglass-cli check tests %s", indent, options);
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

static char *describe_watching(const PlyStarter *starter) {
  const PlyProtocol *web = ply_protocol_find_web(starter->game);
  const char *command = starter->language->command;
  if (!web)
    return g_strdup_printf(_("To watch it think, choose “Add Bot” in Plyglass, with this folder "
                             "and the command `%s`."),
                           command);
  return g_strdup_printf(
      _("To watch it think, choose “Add Bot” in Plyglass, with this folder, the command `%s` and "
        "the protocol `%s`.\n\nThat command also runs it by itself, as a web server at "
        "http://127.0.0.1:8000. The variables `PORT` and `HOST` change that address. To deploy it, "
        "set `HOST=0.0.0.0`."),
      command, web->name);
}

static GBytes *make_readme(const PlyStarter *starter, GBytes *bot) {
  g_autofree char *reference = reference_option(bot);
  g_autofree char *options = bot_options(starter);
  g_autofree char *commands = ply_starter_test_commands(starter, "    ");
  g_autofree char *edit =
      g_strdup_printf(_("Your bot is in `bot.%s`. To run its tests, in this folder:"),
                      starter->language->extension);
  g_autofree char *watch = describe_watching(starter);
  char *text =
      g_strdup_printf("# %s\n\n%s\n\n%s\n\n%s\n\n    plyglass-cli diff --game %s %s%s\n\n%s\n",
                      _(starter->game->label), edit, commands,
                      _("To find where it first disagrees with the built-in agent:"),
                      starter->game->name, options, reference, watch);
  return g_bytes_new_take(text, strlen(text));
}

static GBytes *load(const char *resource) {
  return g_resource_lookup_data(ply_starters_get_resource(), resource, 0, NULL);
}

GBytes *ply_language_load_kit(const PlyLanguage *language) {
  g_autofree char *resource = g_build_filename(ROOT, language->name, language->kit, NULL);
  return load(resource);
}

GBytes *ply_starter_load_bot(const PlyStarter *starter) {
  g_autofree char *resource = bot_resource(starter);
  return load(resource);
}

static PlyFileSet *list_files(const PlyStarter *starter) {
  const PlyLanguage *language = starter->language;
  PlyFileSet *files = ply_file_set_new();
  GBytes *bot = ply_starter_load_bot(starter);
  g_autofree char *bot_name = g_strconcat("bot.", language->extension, NULL);
  ply_file_set_add(files, "", bot_name, bot);
  if (!ply_protocol_find_web(starter->game))
    ply_file_set_add(files, "", language->kit, ply_language_load_kit(language));
  ply_file_set_add(files, "", "README.md", make_readme(starter, bot));
  g_autofree char *tests = g_build_filename(ROOT, "tests", starter->game->name, NULL);
  g_auto(GStrv) names = g_resource_enumerate_children(ply_starters_get_resource(), tests, 0, NULL);
  for (char **name = names; name && *name; name++) {
    g_autofree char *resource = g_build_filename(tests, *name, NULL);
    ply_file_set_add(files, "tests", *name, load(resource));
  }
  return files;
}

static gboolean refuse_missing(const PlyStarter *starter, GError **error) {
  const char *game = _(starter->game->label), *others[G_N_ELEMENTS(ply_languages)] = {NULL};
  if (starter->kind == PLY_STARTER_SEARCH)
    return ply_fail(error, _("There is no searching starter for %s in %s. Use the classic one."),
                    game, starter->language->label);
  int count = 0;
  for (const PlyLanguage *language = ply_languages; language->name; language++)
    if (ply_starter_exists(&(PlyStarter){starter->game, language}))
      others[count++] = language->label;
  if (count == 0)
    return ply_fail(error, _("There is no starter for %s in %s."), game, starter->language->label);
  g_autofree char *choices = ply_text_alternatives(others);
  return ply_fail(error, _("There is no starter for %s in %s. Choose %s."), game,
                  starter->language->label, choices);
}

gboolean ply_starter_write(const PlyStarter *starter, const char *folder, GError **error) {
  if (!ply_starter_exists(starter))
    return refuse_missing(starter, error);
  g_autoptr(PlyFileSet) files = list_files(starter);
  return ply_file_set_write(files, folder, error);
}
