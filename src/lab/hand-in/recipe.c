#include "lab/hand-in/recipe.h"

#include "base/folder.h"
#include "base/text.h"
#include "lab/hand-in/names.h"

#include <glib/gstdio.h>

#define FIRST_LINE_BYTES 256

/* Programs that look for a file that the command does not name. */
static const struct {
  const char *program, *need;
} implied[] = {{"cargo", "Cargo.toml"},
               {"cmake", "CMakeLists.txt"},
               {"go", "*.go"},
               {"make", "Makefile"},
               {"mvn", "pom.xml"}};

static gboolean has(const GPtrArray *paths, const char *path) {
  return g_ptr_array_find_with_equal_func((GPtrArray *)paths, path, g_str_equal, NULL);
}

/* Takes `path`. */
static void add_path(GPtrArray *paths, char *path) {
  g_autofree char *whole = g_canonicalize_filename(path, "/");
  if (whole[1] && !strchr(path, '$') && !strstr(path, "..") && !has(paths, whole + 1))
    g_ptr_array_add(paths, g_strdup(whole + 1));
  g_free(path);
}

/* Whether what stands before a path, in its word or else in the word before, makes it an output. */
static gboolean is_output(char **words, int index, const char *at) {
  g_autofree char *before = at > words[index] ? g_strndup(words[index], (gsize)(at - words[index]))
                                              : g_strdup(index > 0 ? words[index - 1] : "");
  return g_regex_match_simple("((^|\\s)(-o|-d|--out[a-z-]*=?)|>)\\s*$", before, G_REGEX_RAW, 0);
}

static void read_word(PlyRecipe *recipe, int index, GPtrArray *outputs) {
  const char *word = recipe->words[index];
  for (const char *at = word; (at = strstr(at, "{}/")); at += 3) {
    /* Inside a longer word, such as a line for a shell, a name ends where a shell ends it. */
    gsize length = at == word && !strstr(at + 3, "{}") && !strchr(at, ':')
                       ? strlen(at + 3)
                       : strcspn(at + 3, " \t\n;&|<>()'\":");
    add_path(is_output(recipe->words, index, at) ? outputs : recipe->needs,
             g_strndup(at + 3, length));
  }
  /* A command runs in the folder, so it may do without "{}". */
  if (!strstr(recipe->text, "{}") && !strpbrk(word, " =:") && *word != '/' && *word != '-') {
    if (is_output(recipe->words, index, word))
      add_path(outputs, g_strdup(word));
    else if (index == 0 ? strchr(word, '/') != NULL : ply_name_is_source(word))
      add_path(recipe->needs, g_strdup(word));
  }
}

/* The file of the class in "java -cp {} Bot", or NULL. */
static char *find_java_class(char **words) {
  guint count = g_strv_length(words);
  const char *const own[] = {"{}", ".", NULL};
  if (!g_str_has_suffix(words[0], "java") || count < 2 || strpbrk(words[count - 1], "/-{") ||
      !(count == 2 || g_strv_contains(own, words[count - 2])))
    return NULL;
  g_autofree char *path = g_strdelimit(g_strdup(words[count - 1]), ".", '/');
  return g_strconcat(path, ".class", NULL);
}

static void imply_needs(PlyRecipe *recipe) {
  char *class = find_java_class(recipe->words);
  if (class)
    add_path(recipe->needs, class);
  gboolean looks_elsewhere = FALSE;
  for (char **word = recipe->words + 1; *word; word++)
    looks_elsewhere |= g_path_is_absolute(*word);
  g_autofree char *program = g_path_get_basename(recipe->words[0]);
  for (gsize i = 0; i < G_N_ELEMENTS(implied); i++)
    if (g_str_equal(program, implied[i].program) && !looks_elsewhere)
      add_path(recipe->needs, g_strdup(implied[i].need));
}

/* `made` holds what the builds so far make, and gets what this one does. */
static void find_needs(PlyRecipe *recipe, GPtrArray *made) {
  g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func(g_free);
  read_word(recipe, 0, outputs);
  const char *program = recipe->needs->len > 0 ? recipe->needs->pdata[0] : NULL;
  for (int i = 1; recipe->words[i]; i++)
    read_word(recipe, i, outputs);
  for (guint i = recipe->needs->len; i-- > 0;)
    if (recipe->needs->pdata[i] != program && has(outputs, recipe->needs->pdata[i]))
      g_ptr_array_remove_index(recipe->needs, i);
  recipe->program = program;
  if (recipe->needs->len == 0)
    imply_needs(recipe);
  for (guint i = 0; i < recipe->needs->len; i++) {
    const char *need = recipe->needs->pdata[i];
    if (recipe->is_build && g_str_has_suffix(need, ".java"))
      add_path(outputs, g_strdup("*.class"));
    recipe->is_built |=
        !recipe->is_build &&
        (has(made, need) || (has(made, "*.class") && g_str_has_suffix(need, ".class")));
  }
  if (recipe->is_build)
    g_ptr_array_extend_and_steal(made, g_steal_pointer(&outputs));
}

static void free_recipe(gpointer data) {
  PlyRecipe *recipe = data;
  g_free(recipe->text);
  g_strfreev(recipe->words);
  g_ptr_array_unref(recipe->needs);
  g_free(recipe);
}

static gboolean add_recipes(GPtrArray *recipes, const char *const *texts, gboolean is_build,
                            GPtrArray *made) {
  for (; texts && *texts; texts++) {
    PlyRecipe *recipe = g_new(PlyRecipe, 1);
    *recipe = (PlyRecipe){g_strdup(*texts), .needs = g_ptr_array_new_with_free_func(g_free),
                          .is_build = is_build};
    g_ptr_array_add(recipes, recipe);
    if (!g_shell_parse_argv(*texts, NULL, &recipe->words, NULL))
      return FALSE;
    find_needs(recipe, made);
  }
  return TRUE;
}

GPtrArray *ply_recipes_new(const char *const *commands, const char *const *builds, GError **error) {
  g_autoptr(GPtrArray) recipes = g_ptr_array_new_with_free_func(free_recipe);
  g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
  if (commands && *commands && add_recipes(recipes, builds, TRUE, made) &&
      add_recipes(recipes, commands, FALSE, made))
    return g_steal_pointer(&recipes);
  return ply_fail_null(
      error, "%s",
      _("A command is empty, or ends inside quotes. Give one such as “python3 {}/bot.py”, "
        "where {} stands for a submission’s folder."));
}

/* Matching a folder. */

static gboolean has_match(const char *pattern) {
  g_autofree char *folder = g_path_get_dirname(pattern);
  g_autofree char *name = g_path_get_basename(pattern);
  g_autoptr(GPtrArray) names = ply_folder_list(folder, NULL);
  for (guint i = 0; names && i < names->len; i++)
    if (g_pattern_match_simple(name, names->pdata[i]))
      return TRUE;
  return FALSE;
}

static const char *find_missing(const PlyRecipe *recipe, const char *folder) {
  for (guint i = 0; i < recipe->needs->len; i++) {
    const char *need = recipe->needs->pdata[i], *star = strpbrk(need, "*?");
    g_autofree char *path = g_build_filename(folder, need, NULL);
    GFileTest test = need == recipe->program ? G_FILE_TEST_IS_REGULAR : G_FILE_TEST_EXISTS;
    if (star ? !strchr(star, '/') && !has_match(path) : !g_file_test(path, test))
      return need;
  }
  return NULL;
}

gboolean ply_recipe_fits(const PlyRecipe *recipe, const char *folder) {
  return recipe->needs->len > 0 && !find_missing(recipe, folder);
}

const PlyRecipe *ply_recipes_find_general(const GPtrArray *recipes, gboolean is_build) {
  for (guint i = 0; i < recipes->len; i++) {
    const PlyRecipe *recipe = recipes->pdata[i];
    if (recipe->is_build == is_build && recipe->needs->len == 0)
      return recipe;
  }
  return NULL;
}

static const PlyRecipe *find_command(const GPtrArray *recipes, const char *folder,
                                     gboolean is_built) {
  for (guint i = 0; i < recipes->len; i++) {
    const PlyRecipe *recipe = recipes->pdata[i];
    if (!recipe->is_build && recipe->is_built == is_built && ply_recipe_fits(recipe, folder))
      return recipe;
  }
  return NULL;
}

const PlyRecipe *ply_recipes_choose_built(const GPtrArray *recipes, const char *folder,
                                          GError **error) {
  const PlyRecipe *command = find_command(recipes, folder, TRUE);
  if (!command)
    command = find_command(recipes, folder, FALSE);
  if (!command)
    command = ply_recipes_find_general(recipes, FALSE);
  gboolean can_run = command ? ply_recipe_check_program(command, folder, error)
                             : ply_recipes_fail_missing(recipes, folder, TRUE, error);
  return can_run ? command : NULL;
}

static gboolean has_windows_shebang(const char *path) {
  char line[FIRST_LINE_BYTES] = "";
  FILE *file = g_fopen(path, "re");
  gboolean is_read = file && fgets(line, sizeof line, file);
  g_clear_pointer(&file, fclose);
  return is_read && g_str_has_prefix(line, "#!") && g_str_has_suffix(line, "\r\n");
}

gboolean ply_recipe_check_program(const PlyRecipe *recipe, const char *folder, GError **error) {
  if (!recipe->program)
    return TRUE;
  g_autofree char *path = g_build_filename(folder, recipe->program, NULL);
  g_autofree char *name = g_filename_display_name(recipe->program);
  GStatBuf status;
  if (g_lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
    return TRUE;
  if (!(status.st_mode & S_IXUSR))
    return ply_fail(error, _("The file %s is not executable."), name);
  return !has_windows_shebang(path) ||
         ply_fail(error, _("The file %s has Windows line ends, so it cannot be run."), name);
}

gboolean ply_recipes_fail_missing(const GPtrArray *recipes, const char *folder, gboolean is_built,
                                  GError **error) {
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  for (guint i = 0; i < recipes->len; i++) {
    const PlyRecipe *recipe = recipes->pdata[i];
    const char *need = find_missing(recipe, folder);
    if (need && !(is_built ? recipe->is_build : recipe->is_built) && !has(names, need))
      g_ptr_array_add(names, g_filename_display_name(need));
  }
  g_autofree char *list = ply_text_alternatives((const char *const *)names->pdata);
  return ply_fail(error,
                  is_built ? _("The build made no file %s.") : _("The submission has no file %s."),
                  list);
}
