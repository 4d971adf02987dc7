#include "lab/hand-in/search.h"

#include "bots/starter.h"
#include "lab/hand-in/names.h"

#include <sys/stat.h>

#define MAX_CANDIDATES 100

static gboolean holds_packages(const char *folder, const PlyFolderEntry *entry) {
  g_autofree char *marker = g_build_filename(folder, entry->path, "pyvenv.cfg", NULL);
  return g_str_equal(entry->name, "node_modules") || g_file_test(marker, G_FILE_TEST_EXISTS);
}

GArray *ply_search_list(const char *folder, GError **error) {
  GArray *entries = ply_folder_walk(folder, &PLY_NO_QUOTA, error);
  g_autofree char *skipped = NULL;
  guint count = 0;
  for (guint i = 0; entries && i < entries->len; i++) {
    PlyFolderEntry *all = (PlyFolderEntry *)entries->data, entry = all[i];
    if (skipped && g_str_has_prefix(entry.path, skipped))
      continue;
    if (S_ISDIR(entry.mode) && (*entry.name == '.' || holds_packages(folder, &entry))) {
      g_free(skipped);
      skipped = g_strconcat(entry.path, "/", NULL);
      continue;
    }
    all[i] = all[count];
    all[count++] = entry;
  }
  return entries ? g_array_set_size(entries, count) : NULL;
}

/* A kit, or the checker that an assignment comes with. */
static gboolean is_ours(const char *name) {
  for (const PlyLanguage *language = ply_languages; language->name; language++)
    if (g_ascii_strcasecmp(name, language->kit) == 0)
      return TRUE;
  return g_str_equal(name, "check.py");
}

static PlyLikeness compare_names(const PlyFolderEntry *entry, const char *wanted) {
  if (g_pattern_match_simple(wanted, entry->name))
    return PLY_LIKENESS_SAME;
  if (!S_ISREG(entry->mode) || entry->size == 0 || strpbrk(wanted, "*?"))
    return PLY_LIKENESS_NONE;
  g_autofree char *plain = ply_name_unnumbered(entry->name);
  g_autofree char *as_text = g_strconcat(wanted, ".txt", NULL);
  if (g_ascii_strcasecmp(entry->name, wanted) == 0 || g_ascii_strcasecmp(plain, wanted) == 0 ||
      g_ascii_strcasecmp(plain, as_text) == 0)
    return PLY_LIKENESS_ALIKE;
  return ply_name_is_source(wanted) && !is_ours(plain) && *plain != '.' &&
                 g_ascii_strcasecmp(ply_name_extension(plain), ply_name_extension(wanted)) == 0
             ? PLY_LIKENESS_KIND
             : PLY_LIKENESS_NONE;
}

/* The folders that `need` goes through must end the entry's own. */
static PlyLikeness compare(const PlyFolderEntry *entry, const PlyRecipe *recipe, const char *need,
                           gsize *base_length) {
  const char *slash = strrchr(need, '/'), *wanted = slash ? slash + 1 : need;
  gsize within = (gsize)(wanted - need), parent = (gsize)(entry->name - entry->path);
  *base_length = parent - within;
  if (within > parent || strncmp(entry->path + *base_length, need, within) != 0 ||
      (*base_length > 0 && entry->path[*base_length - 1] != '/') ||
      (S_ISDIR(entry->mode) && (need == recipe->program || ply_name_is_source(need))))
    return PLY_LIKENESS_NONE;
  return compare_names(entry, wanted);
}

const char *ply_search_beside(const GArray *entries, const PlyCandidate *candidate,
                              const char *need) {
  const char *found = NULL;
  int count = 0;
  for (guint i = 0; i < entries->len; i++) {
    const PlyFolderEntry *entry = &g_array_index(entries, PlyFolderEntry, i);
    gsize base_length = 0;
    PlyLikeness likeness = compare(entry, candidate->recipe, need, &base_length);
    if (likeness > PLY_LIKENESS_ALIKE || base_length != candidate->base_length ||
        strncmp(entry->path, candidate->path, base_length) != 0)
      continue;
    if (likeness == PLY_LIKENESS_SAME)
      return entry->path;
    found = entry->path;
    count++;
  }
  return count == 1 ? found : NULL;
}

static gboolean has_the_rest(const GArray *entries, const PlyCandidate *candidate) {
  for (guint i = 1; i < candidate->recipe->needs->len; i++)
    if (!ply_search_beside(entries, candidate, candidate->recipe->needs->pdata[i]))
      return FALSE;
  return TRUE;
}

static gboolean is_at_or_above(const PlyCandidate *one, const PlyCandidate *other) {
  return one->base_length <= other->base_length &&
         strncmp(one->path, other->path, one->base_length) == 0;
}

static gboolean outdoes(const PlyCandidate *one, const PlyCandidate *other) {
  if (other->likeness == PLY_LIKENESS_KIND)
    return one->path == other->path && one->rank < other->rank;
  if (!is_at_or_above(one, other) || one->likeness > other->likeness)
    return FALSE;
  return one->base_length < other->base_length || one->likeness < other->likeness ||
         one->rank < other->rank;
}

/* The many files that match a pattern in one folder make one candidate. */
static gboolean repeats(const GArray *candidates, const PlyCandidate *candidate) {
  for (guint i = 0; candidate->likeness == PLY_LIKENESS_SAME && i < candidates->len; i++) {
    const PlyCandidate *other = &g_array_index(candidates, PlyCandidate, i);
    if (other->recipe == candidate->recipe && other->likeness == PLY_LIKENESS_SAME &&
        other->base_length == candidate->base_length && is_at_or_above(other, candidate))
      return TRUE;
  }
  return FALSE;
}

static void add_candidates(GArray *candidates, const GArray *entries, const PlyRecipe *recipe,
                           guint rank, PlyLikeness worst) {
  for (guint i = 0, tried = 0; i < entries->len && tried < MAX_CANDIDATES; i++) {
    const PlyFolderEntry *entry = &g_array_index(entries, PlyFolderEntry, i);
    PlyCandidate candidate = {recipe, rank, entry->path};
    candidate.likeness = compare(entry, recipe, recipe->needs->pdata[0], &candidate.base_length);
    if (candidate.likeness > worst || repeats(candidates, &candidate))
      continue;
    tried++;
    if (has_the_rest(entries, &candidate))
      g_array_append_val(candidates, candidate);
  }
}

GArray *ply_search(const GArray *entries, const GPtrArray *recipes, PlyLikeness worst) {
  GArray *candidates = g_array_new(FALSE, FALSE, sizeof(PlyCandidate));
  for (guint rank = 0; rank < recipes->len; rank++) {
    const PlyRecipe *recipe = recipes->pdata[rank];
    if (recipe->needs->len > 0 && !recipe->is_built)
      add_candidates(candidates, entries, recipe, rank, worst);
  }
  PlyCandidate *all = (PlyCandidate *)candidates->data;
  for (guint i = 0; i < candidates->len; i++)
    for (guint j = 0; j < candidates->len; j++)
      all[i].is_outdone |= outdoes(&all[j], &all[i]);
  return candidates;
}
