#include "teach/assignment/shipped.h"

#include "assignments-resource.h"
#include "base/text.h"
#include "bots/protocol/request.h"
#include "bots/starter.h"

char *ply_shipped_load(const char *folder, const char *name) {
  g_autofree char *path = g_build_filename(PLY_ASSIGNMENTS_ROOT, folder, name, NULL);
  g_autoptr(GBytes) bytes = g_resource_lookup_data(ply_assignments_get_resource(), path, 0, NULL);
  return bytes ? g_strdup(g_bytes_get_data(bytes, NULL)) : NULL;
}

static char *load_kind(const char *folder, const char *name, const char *extension) {
  g_autofree char *file = g_strconcat(name, extension, NULL);
  return ply_shipped_load(folder, file);
}

static GStrv list_folder(const char *folder) {
  g_autofree char *path = g_build_filename(PLY_ASSIGNMENTS_ROOT, folder, NULL);
  GStrv names = g_resource_enumerate_children(ply_assignments_get_resource(), path, 0, NULL);
  qsort(names, g_strv_length(names), sizeof *names, ply_text_compare);
  return names;
}

/* The folders of tests are listed as "1-name/", "2-name/" and so on. */
GStrv ply_shipped_names(void) {
  GStrv names = list_folder("tests");
  for (char **name = names; *name; name++) {
    g_autofree char *folder = *name;
    const char *start = strchr(folder, '-') + 1;
    *name = g_strndup(start, strcspn(start, "/"));
  }
  return names;
}

static char *find_tests(const char *name) {
  g_auto(GStrv) names = ply_shipped_names();
  int index = 0;
  while (!g_str_equal(names[index], name))
    index++;
  return g_strdup_printf("tests/%d-%s", index + 1, name);
}

static gboolean translate_line(const GMatchInfo *match, GString *out, gpointer translation) {
  g_autofree char *english = g_match_info_fetch(match, 0);
  g_string_append(out, ply_translate(translation, english));
  return FALSE;
}

GArray *ply_shipped_tests(const char *name, const PlyTranslation *translation) {
  g_autoptr(GRegex) words = g_regex_new("(?<=^title: |^note: ).+", G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *folder = find_tests(name);
  g_auto(GStrv) files = list_folder(folder);
  GArray *tests = ply_test_list_new();
  for (char **file = files; *file; file++) {
    g_autofree char *english = ply_shipped_load(folder, *file);
    char *text =
        g_regex_replace_eval(words, english, -1, 0, 0, translate_line, (gpointer)translation, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    ply_test_list_add(tests, *file, bytes, *file, NULL);
  }
  return tests;
}

char *ply_shipped_title(const char *name, const char *language) {
  g_autofree char *task = load_kind(language, name, ".md");
  GString *title = g_string_new_len(task + 2, (gssize)strcspn(task + 2, "\n"));
  g_string_replace(title, "\\", "", 0);
  return g_string_free(title, FALSE);
}

char *ply_shipped_handout(const char *name, const PlyGame *game, const char *language) {
  g_autofree char *games = g_build_filename(language, "games", NULL);
  g_autofree char *task = load_kind(language, name, ".md");
  g_autofree char *rules = load_kind(games, game->name, ".md");
  g_autofree char *common = ply_shipped_load(language, "common.md");
  const char *section = strstr(task, "\n## ");
  return g_strdup_printf("%.*s\n%s%s\n%s", (int)(section - task), task, rules ? rules : "", section,
                         common);
}

static char *replace(const char *pattern, const char *text, const char *replacement) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, NULL);
  return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

void ply_shipped_add_bots(const char *name, const PlyGame *game, const char *language,
                          PlyFileSet *starter_files, PlyFileSet *solution_files) {
  const PlyLanguage *python = ply_language_find("python", NULL);
  g_autofree char *source = load_kind(language, name, ".py");
  char *starter = NULL, *solution = NULL;
  if (g_str_equal(name, PLY_OWN_ASSIGNMENT) && ply_protocol_find_web(game)) {
    /* The kit reads only what every game has, and the game's classic bot does not use it. */
    starter = replace("\\bBoard\\b", source, "Position");
    solution = replace("raise NotImplementedError", starter,
                       "return position.pick(position.safe or position.options)");
  } else if (g_str_equal(name, PLY_OWN_ASSIGNMENT)) {
    /* The game's classic bot stands in for a solution, and knows which class holds a position. */
    g_autoptr(GBytes) classic = ply_starter_load_bot(&(PlyStarter){game, python});
    solution = g_strdup(classic ? g_bytes_get_data(classic, NULL) : source);
    g_autofree char *class = replace("^.*play\\((\\w+), decide.*$", solution, "\\1");
    starter = replace("\\bBoard\\b", source, class);
  } else {
    starter = replace("# BEGIN SOLUTION.*?# END SOLUTION", source, "raise NotImplementedError");
    solution = replace(" *# (BEGIN|END) SOLUTION\n", source, "");
  }
  ply_file_set_add_text(starter_files, "", "bot.py", starter);
  ply_file_set_add_text(solution_files, "", "bot.py", solution);
  ply_file_set_add(starter_files, "", python->kit, ply_language_load_kit(python));
  ply_file_set_add(solution_files, "", python->kit, ply_language_load_kit(python));
}
