/* No link is followed: every path that is changed comes from a walk of the folder. */
#include "lab/hand-in/tidy.h"

#include "base/archive.h"
#include "lab/hand-in/code.h"
#include "lab/hand-in/names.h"
#include "lab/hand-in/search.h"

#include <glib/gstdio.h>

typedef struct {
  const char *folder;
  PlyTidying *tidying;
  GCancellable *cancellable;
  GArray *entries; /* as the folder was last listed */
} Tidier;

static void clear_tidier(Tidier *tidier) {
  g_clear_pointer(&tidier->entries, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tidier, clear_tidier)

gboolean ply_tidy_is_our_fault(const GError *error) {
  return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ||
         g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE) ||
         g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOSPC);
}

gboolean ply_tidy_fail_unread(GError **error) {
  if (!error || ply_tidy_is_our_fault(*error))
    return FALSE;
  g_autoptr(GError) cause = g_steal_pointer(error);
  g_autofree char *valid = g_utf8_make_valid(cause->message, -1);
  return ply_fail(error, _("The submission cannot be read: %s."), valid);
}

static gboolean fail_with_errno(GError **error) {
  g_set_error_literal(error, G_FILE_ERROR, (int)g_file_error_from_errno(errno), g_strerror(errno));
  return FALSE;
}

/* `format` has one %s, for the names. */
static void remark_on(GPtrArray *remarks, const char *format, const GPtrArray *names) {
  g_autofree char *list = ply_names_join(names);
  if (names->len > 0)
    g_ptr_array_add(remarks, g_strdup_printf(format, list));
}

static void remark(const Tidier *tidier, const char *format, const char *path) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  g_ptr_array_add(names, (gpointer)path);
  remark_on(tidier->tidying->remarks, format, names);
}

void ply_tidy_remark_left_out(GPtrArray *remarks, const GPtrArray *left_out) {
  remark_on(remarks, _("Links, and paths that lead outside the folder, were not unpacked: %s."),
            left_out);
}

static const PlyFolderEntry *entry_at(const Tidier *tidier, guint index) {
  return &g_array_index(tidier->entries, PlyFolderEntry, index);
}

static gboolean relist(Tidier *tidier, GError **error) {
  g_clear_pointer(&tidier->entries, g_array_unref);
  tidier->entries = ply_search_list(tidier->folder, error);
  return tidier->entries || ply_tidy_fail_unread(error);
}

static gboolean sweep(Tidier *tidier, GError **error) {
  g_autoptr(GPtrArray) litter = g_ptr_array_new();
  if (!relist(tidier, error))
    return FALSE;
  for (guint i = 0; i < tidier->entries->len; i++) {
    g_autofree char *path = g_build_filename(tidier->folder, entry_at(tidier, i)->path, NULL);
    if (!ply_name_is_litter(entry_at(tidier, i)->name) || !g_file_test(path, G_FILE_TEST_EXISTS))
      continue;
    g_ptr_array_add(litter, entry_at(tidier, i)->path);
    ply_folder_remove(path);
  }
  remark_on(tidier->tidying->remarks, _("What macOS or Windows added was left out: %s."), litter);
  return litter->len == 0 || relist(tidier, error);
}

/* Archives. */

static gboolean is_packed(const PlyFolderEntry *entry) {
  return S_ISREG(entry->mode) && ply_archive_suffix_length(entry->name) > 0;
}

static guint count_packed(const Tidier *tidier) {
  guint count = 0;
  for (guint i = 0; i < tidier->entries->len; i++)
    count += is_packed(entry_at(tidier, i));
  return count;
}

/* An archive becomes a folder of the same name, which is therefore sure to be new. */
static gboolean unpack(Tidier *tidier, const char *within, GError **error) {
  g_autoptr(GPtrArray) left_out = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *path = g_build_filename(tidier->folder, within, NULL);
  g_autofree char *draft = g_strconcat(path, "-XXXXXX", NULL);
  if (!g_mkdtemp(draft))
    return fail_with_errno(error);
  if (!ply_archive_extract(path, draft, &tidier->tidying->quota, left_out, tidier->cancellable,
                           error))
    return FALSE;
  g_unlink(path);
  g_rename(draft, path);
  tidier->tidying->is_as_laid_out = FALSE;
  remark(tidier, _("%s was unpacked."), within);
  ply_tidy_remark_left_out(tidier->tidying->remarks, left_out);
  return TRUE;
}

static gboolean unpack_all(Tidier *tidier, GError **error) {
  for (guint i = 0; i < tidier->entries->len; i++)
    if (is_packed(entry_at(tidier, i)) && !unpack(tidier, entry_at(tidier, i)->path, error))
      return ply_tidy_fail_unread(error);
  return sweep(tidier, error);
}

/* Folders. */

/* Moves all that the folder `within` holds to the top, in place of what has the same name. */
static gboolean hoist(Tidier *tidier, const char *within, GError **error) {
  g_autofree char *inner = g_build_filename(tidier->folder, within, NULL);
  g_autofree char *aside = g_build_filename(tidier->folder, ".XXXXXX", NULL);
  g_autoptr(GPtrArray) names = ply_folder_list(inner, error);
  if (!names)
    return FALSE;
  if (!g_mkdtemp(aside) || g_rename(inner, aside) != 0)
    return fail_with_errno(error);
  for (char *slash; (slash = strrchr(inner + strlen(tidier->folder) + 1, '/'));) {
    *slash = '\0';
    g_rmdir(inner);
  }
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *from = g_build_filename(aside, names->pdata[i], NULL);
    g_autofree char *to = g_build_filename(tidier->folder, names->pdata[i], NULL);
    ply_folder_remove(to);
    g_rename(from, to);
  }
  g_rmdir(aside);
  if (ply_archive_suffix_length(within) == 0)
    remark(tidier, _("The files were taken out of the folder %s."), within);
  return TRUE;
}

/* With no file to look for, only a folder or an archive that is all there is can be a wrapping.
 * In a folder that the teacher laid out, a lone folder may be just what the command expects. */
static gboolean unwrap_blindly(Tidier *tidier, const PlyRecipe *recipe, GError **error) {
  for (int round = 0; round < 2 * PLY_HAND_IN_MAX_NESTING; round++) {
    guint n_top = 0;
    for (guint i = 0; i < tidier->entries->len; i++)
      n_top += entry_at(tidier, i)->name == entry_at(tidier, i)->path;
    const PlyFolderEntry *only = n_top == 1 ? entry_at(tidier, 0) : NULL;
    if (!only || strstr(recipe->text, only->name) ||
        !(S_ISDIR(only->mode) ? !tidier->tidying->is_as_laid_out : is_packed(only)))
      return TRUE;
    if (!(S_ISDIR(only->mode) ? hoist(tidier, only->path, error) && relist(tidier, error)
                              : unpack_all(tidier, error)))
      return FALSE;
  }
  return TRUE;
}

/* Choosing. */

static const PlyRecipe *find_fitting(const Tidier *tidier) {
  const GPtrArray *recipes = tidier->tidying->recipes;
  for (guint i = 0; i < recipes->len; i++) {
    const PlyRecipe *recipe = recipes->pdata[i];
    if (!recipe->is_built && ply_recipe_fits(recipe, tidier->folder))
      return recipe;
  }
  return NULL;
}

/* Other copies, and archives that may hold one, since the student may have meant those. */
static void remark_unused(const Tidier *tidier, const GArray *candidates, const PlyRecipe *recipe) {
  g_autoptr(GPtrArray) unused = g_ptr_array_new();
  for (guint i = 0; i < candidates->len && !strchr(recipe->needs->pdata[0], '*'); i++) {
    const PlyCandidate *other = &g_array_index(candidates, PlyCandidate, i);
    if (other->is_outdone && other->likeness < PLY_LIKENESS_KIND)
      g_ptr_array_add(unused, (gpointer)other->path);
  }
  for (guint i = 0; i < tidier->entries->len; i++)
    if (is_packed(entry_at(tidier, i)))
      g_ptr_array_add(unused, entry_at(tidier, i)->path);
  remark_on(tidier->tidying->remarks, _("Also handed in, but not run: %s."), unused);
}

static const PlyCandidate *find_best(const GArray *candidates, GError **error) {
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  const PlyCandidate *best = NULL;
  for (guint i = 0; i < candidates->len; i++) {
    const PlyCandidate *candidate = &g_array_index(candidates, PlyCandidate, i);
    if (candidate->is_outdone)
      continue;
    best = best ? best : candidate;
    g_ptr_array_add(paths, (gpointer)candidate->path);
  }
  if (paths->len <= 1)
    return best;
  g_autofree char *list = ply_names_join(paths);
  g_autofree char *need = g_filename_display_name(best->recipe->needs->pdata[0]);
  return ply_fail_null(error, _("Several files could be %s, so none was chosen: %s."), need, list);
}

static gboolean put_in_place(Tidier *tidier, const PlyCandidate *best, GError **error) {
  g_autofree char *base = g_strndup(best->path, MAX(best->base_length, 1) - 1);
  if (*base && !hoist(tidier, base, error))
    return FALSE;
  for (guint i = 0; i < best->recipe->needs->len; i++) {
    const char *need = best->recipe->needs->pdata[i];
    const char *found = i == 0 ? best->path : ply_search_beside(tidier->entries, best, need);
    if (!g_pattern_match_simple(need, found + best->base_length) &&
        !ply_code_rename(tidier->folder, found + best->base_length, need, best->recipe->is_build,
                         tidier->tidying->remarks, error))
      return FALSE;
  }
  return TRUE;
}

/* Archives are opened only while nothing better is in sight, since a bot may read one itself. Where
 * a command needs no file, what is unlike the others' files is left to it. */
static GArray *search_deeper(Tidier *tidier, GError **error) {
  const GPtrArray *recipes = tidier->tidying->recipes;
  gboolean has_general = ply_recipes_find_general(recipes, FALSE) != NULL;
  for (int nesting = 0;; nesting++) {
    g_autoptr(GArray) candidates = ply_search(tidier->entries, recipes, PLY_LIKENESS_ALIKE);
    guint n_packed = count_packed(tidier);
    if (candidates->len > 0 || (has_general && (n_packed == 0 || n_packed < tidier->entries->len)))
      return g_steal_pointer(&candidates);
    if (n_packed == 0)
      return ply_search(tidier->entries, recipes, PLY_LIKENESS_KIND);
    if (nesting == PLY_HAND_IN_MAX_NESTING)
      return ply_fail_null(
          error, _("The submission has archives inside archives, past the limit of %d."), nesting);
    if (!unpack_all(tidier, error))
      return NULL;
  }
}

static const PlyRecipe *choose_general(Tidier *tidier, GError **error) {
  const GPtrArray *recipes = tidier->tidying->recipes;
  const PlyRecipe *recipe = ply_recipes_find_general(recipes, TRUE);
  if (!recipe)
    recipe = ply_recipes_find_general(recipes, FALSE);
  gboolean is_chosen = recipe ? unwrap_blindly(tidier, recipe, error)
                              : ply_recipes_fail_missing(recipes, tidier->folder, FALSE, error);
  return is_chosen ? recipe : NULL;
}

static const PlyRecipe *choose(Tidier *tidier, GError **error) {
  const PlyRecipe *fitting = find_fitting(tidier);
  g_autoptr(GArray) candidates =
      fitting ? ply_search(tidier->entries, tidier->tidying->recipes, PLY_LIKENESS_ALIKE)
              : search_deeper(tidier, error);
  if (!candidates)
    return NULL;
  if (fitting) {
    remark_unused(tidier, candidates, fitting);
    return fitting;
  }
  if (candidates->len == 0)
    return choose_general(tidier, error);
  const PlyCandidate *best = find_best(candidates, error);
  if (!best || !put_in_place(tidier, best, error))
    return NULL;
  remark_unused(tidier, candidates, best->recipe);
  return best->recipe;
}

static void make_executable(const Tidier *tidier, const char *program) {
  for (guint i = 0; i < tidier->entries->len; i++) {
    const PlyFolderEntry *entry = entry_at(tidier, i);
    g_autofree char *path = g_build_filename(tidier->folder, entry->path, NULL);
    if (g_str_equal(entry->path, program) && S_ISREG(entry->mode) && !(entry->mode & S_IXUSR) &&
        g_chmod(path, 0755) == 0)
      remark(tidier, _("%s was made executable."), program);
  }
}

/* Whether the recipe compiles Java for a command that runs a class of no package. */
static gboolean needs_plain_class(const GPtrArray *recipes, const PlyRecipe *recipe) {
  gboolean is_java = recipe->is_build && recipe->needs->len > 0 &&
                     g_str_has_suffix(recipe->needs->pdata[0], ".java");
  for (guint i = 0; is_java && i < recipes->len; i++) {
    const PlyRecipe *command = recipes->pdata[i];
    const char *need = command->is_built ? command->needs->pdata[0] : "";
    if (g_str_has_suffix(need, ".class") && !strchr(need, '/'))
      return TRUE;
  }
  return FALSE;
}

/* Completes the top, or the folder of the first file that is needed if the walk reached that. */
static gboolean complete(const Tidier *tidier, const PlyRecipe *recipe, GError **error) {
  g_autofree char *within =
      g_path_get_dirname(recipe->needs->len > 0 ? recipe->needs->pdata[0] : ".");
  gboolean is_reached = FALSE;
  for (guint i = 0; i < tidier->entries->len; i++)
    is_reached |=
        S_ISDIR(entry_at(tidier, i)->mode) && g_str_equal(entry_at(tidier, i)->path, within);
  g_autofree char *folder = g_build_filename(tidier->folder, is_reached ? within : NULL, NULL);
  GPtrArray *remarks = tidier->tidying->remarks;
  return ply_code_complete(folder, remarks, error) &&
         (!needs_plain_class(tidier->tidying->recipes, recipe) ||
          ply_code_unpackage(folder, remarks, error));
}

const PlyRecipe *ply_tidy(const char *folder, PlyTidying *tidying, GCancellable *cancellable,
                          GError **error) {
  g_auto(Tidier) tidier = {folder, tidying, cancellable};
  const PlyRecipe *recipe = sweep(&tidier, error) ? choose(&tidier, error) : NULL;
  if (!recipe || !relist(&tidier, error) || !complete(&tidier, recipe, error))
    return NULL;
  if (recipe->program && !tidying->is_as_laid_out)
    make_executable(&tidier, recipe->program);
  const PlyRecipe *build =
      recipe->is_build ? NULL : ply_recipes_find_general(tidying->recipes, TRUE);
  if (build)
    return build;
  return ply_recipe_check_program(recipe, folder, error) ? recipe : NULL;
}
