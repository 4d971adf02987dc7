#include "lab/hand-in/class.h"

#include "base/archive.h"
#include "base/text.h"
#include "lab/hand-in/names.h"
#include "lab/hand-in/tidy.h"

#define MAX_WRAPPINGS 4

typedef struct {
  const PlyClassSpec *spec;
  GPtrArray *hand_ins, *loose;
  GHashTable *by_key, *by_name; /* each PlyHandIn; a loose file's name leads to NULL */
} Roll;

static void clear_roll(Roll *roll) {
  g_clear_pointer(&roll->hand_ins, g_ptr_array_unref);
  g_hash_table_unref(roll->by_key);
  g_hash_table_unref(roll->by_name);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Roll, clear_roll)

static void clear_part(gpointer data) {
  PlyHandInPart *part = data;
  g_free(part->path);
  g_free(part->name);
}

static void free_hand_in(gpointer data) {
  PlyHandIn *hand_in = data;
  g_free(hand_in->name);
  g_free(hand_in->student);
  g_free(hand_in->id);
  g_array_unref(hand_in->parts);
  g_ptr_array_unref(hand_in->left_out);
  g_clear_error(&hand_in->problem);
  g_free(hand_in);
}

/* Sorting the names at the top into submissions. There, a folder's name ends in a slash. */

static gboolean is_folder(const char *top) {
  return g_str_has_suffix(top, "/");
}

static gboolean parse(const char *top, PlySiteName *parsed) {
  g_autofree char *name = g_strndup(top, strlen(top) - is_folder(top));
  return ply_site_name_parse(name, is_folder(top), parsed);
}

/* Among students' own folders or archives, a name such as marks_2026_10_01.csv only looks like one
 * of Canvas's. */
static gboolean is_from_site(const GPtrArray *tops) {
  guint n_named = 0, n_folders = 0, n_archives = 0;
  for (guint i = 0; i < tops->len; i++) {
    g_auto(PlySiteName) parsed = {0};
    if (parse(tops->pdata[i], &parsed))
      n_named++;
    else if (is_folder(tops->pdata[i]))
      n_folders++;
    else
      n_archives += ply_archive_suffix_length(tops->pdata[i]) > 0;
  }
  return n_named > n_folders && n_named >= n_archives;
}

static gboolean may_hold_code(const char *top) {
  return is_folder(top) || ply_archive_suffix_length(top) > 0 || ply_name_is_source(top) ||
         !*ply_name_extension(top);
}

static gboolean is_ignored(const char *top) {
  g_autofree char *name = g_strndup(top, strlen(top) - is_folder(top));
  return *name == '.' || ply_name_is_litter(name);
}

static PlyHandIn *find_or_add(Roll *roll, const PlySiteName *parsed) {
  PlyHandIn *hand_in = g_hash_table_lookup(roll->by_key, parsed->key);
  if (hand_in)
    return hand_in;
  hand_in = g_new(PlyHandIn, 1);
  *hand_in = (PlyHandIn){g_strdup(parsed->key),
                         g_strdup(parsed->student),
                         g_strdup(parsed->id),
                         .parts = ply_array_new(sizeof(PlyHandInPart), clear_part),
                         .left_out = g_ptr_array_new_with_free_func(g_free),
                         .quota = roll->spec->quota};
  g_hash_table_insert(roll->by_key, g_strdup(parsed->key), hand_in);
  g_ptr_array_add(roll->hand_ins, hand_in);
  return hand_in;
}

/* A folder is a student, and so is an archive, unless it is the one that the others came from. */
static gboolean parse_plain(const Roll *roll, const char *top, gboolean takes_archives,
                            PlySiteName *parsed) {
  gsize suffix = is_folder(top) ? 1 : ply_archive_suffix_length(top);
  parsed->key = g_strndup(top, strlen(top) - suffix);
  parsed->student = ply_name_to_text(parsed->key);
  parsed->file = is_folder(top) ? NULL : g_strdup(top);
  g_autofree char *twin = g_strconcat(parsed->key, "/", NULL);
  return is_folder(top) ||
         (suffix > 0 && takes_archives && !g_hash_table_contains(roll->by_name, twin));
}

static void enrol_one(Roll *roll, const char *folder, const char *top, gboolean is_plain) {
  g_auto(PlySiteName) parsed = {0};
  if ((is_plain && !may_hold_code(top)) ||
      (!parse(top, &parsed) && !parse_plain(roll, top, is_plain, &parsed))) {
    g_ptr_array_add(roll->loose, g_strdup(top));
    return;
  }
  PlyHandIn *hand_in = find_or_add(roll, &parsed);
  g_autofree char *name = g_strndup(top, strlen(top) - is_folder(top));
  PlyHandInPart part = {g_build_filename(folder, name, NULL), g_steal_pointer(&parsed.file)};
  if (!part.name && hand_in->parts->len == 0) {
    g_free(hand_in->name);
    hand_in->name = g_steal_pointer(&name);
  }
  hand_in->is_late |= parsed.is_late;
  g_array_append_val(hand_in->parts, part);
  g_hash_table_insert(roll->by_name, g_strdup(top), hand_in);
}

static void enrol(Roll *roll, const char *folder, const GPtrArray *tops) {
  gboolean is_plain = !is_from_site(tops);
  for (guint i = 0; i < tops->len; i++)
    g_hash_table_insert(roll->by_name, g_strdup(tops->pdata[i]), NULL);
  for (guint i = 0; i < tops->len; i++)
    enrol_one(roll, folder, tops->pdata[i], is_plain);
}

/* A folder. */

static gboolean is_skipped(const PlyClassSpec *spec, const char *path) {
  for (const char *const *skipped = spec->skipped; *skipped; skipped++)
    if (ply_is_same_file(path, *skipped))
      return TRUE;
  return FALSE;
}

/* A link counts as a folder, so that it gets a row that says why it is not run. */
static GPtrArray *list_folder(const PlyClassSpec *spec, const char *folder, GError **error) {
  g_autoptr(GPtrArray) names = ply_folder_list(folder, error);
  GPtrArray *tops = names ? g_ptr_array_new_with_free_func(g_free) : NULL;
  for (guint i = 0; names && i < names->len; i++) {
    g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
    gboolean is_inner = g_file_test(path, G_FILE_TEST_IS_DIR | G_FILE_TEST_IS_SYMLINK);
    if (!is_ignored(names->pdata[i]) && !is_skipped(spec, path) &&
        (is_inner || g_file_test(path, G_FILE_TEST_IS_REGULAR)))
      g_ptr_array_add(tops, g_strconcat(names->pdata[i], is_inner ? "/" : "", NULL));
  }
  return tops;
}

static gboolean may_wrap(const GPtrArray *tops) {
  return tops->len == 1 && is_folder(tops->pdata[0]) && !is_from_site(tops);
}

static gboolean read_folder(Roll *roll, GError **error) {
  const char *path = roll->spec->path;
  g_autoptr(GPtrArray) tops = list_folder(roll->spec, path, error);
  if (!tops)
    return FALSE;
  g_autofree char *inner = may_wrap(tops) ? g_build_filename(path, tops->pdata[0], NULL) : NULL;
  g_autoptr(GPtrArray) inner_tops = inner ? list_folder(roll->spec, inner, NULL) : NULL;
  gboolean is_wrapped = inner_tops && is_from_site(inner_tops);
  enrol(roll, is_wrapped ? inner : path, is_wrapped ? inner_tops : tops);
  for (guint i = 0; i < roll->hand_ins->len; i++) {
    PlyHandIn *hand_in = roll->hand_ins->pdata[i];
    hand_in->is_as_laid_out = !hand_in->id;
    if (g_file_test(g_array_index(hand_in->parts, PlyHandInPart, 0).path, G_FILE_TEST_IS_SYMLINK))
      ply_fail(&hand_in->problem, "%s",
               _("The submission is a link. Put the folder itself there."));
  }
  return TRUE;
}

/* An archive. It is read twice: for its names, and then for its contents, which are charged to the
 * submission that they belong to. */

static const char *skip_dots(const char *name) {
  while (g_str_has_prefix(name, "./") || *name == '/')
    name++;
  return name;
}

/* The first part of what follows `prefix`, with its slash; or NULL. */
static char *top_of(const char *name, const char *prefix) {
  if (!g_str_has_prefix(name, prefix) || !name[strlen(prefix)])
    return NULL;
  const char *rest = name + strlen(prefix), *slash = strchr(rest, '/');
  return slash ? g_strndup(rest, (gsize)(slash + 1 - rest)) : g_strdup(rest);
}

static GPtrArray *list_archive(const char *path, GCancellable *cancellable, GError **error) {
  g_autoptr(PlyArchive) archive = ply_archive_open(path, error);
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  GError *failure = NULL;
  for (const char *name; archive && !g_cancellable_set_error_if_cancelled(cancellable, &failure) &&
                         (name = ply_archive_next(archive, &failure));)
    g_ptr_array_add(names, g_strdup(skip_dots(name)));
  return archive && (!failure || ply_fail_with(error, failure)) ? g_steal_pointer(&names) : NULL;
}

static GPtrArray *list_tops(const GPtrArray *names, const char *prefix) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  GPtrArray *tops = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *top = top_of(names->pdata[i], prefix);
    if (!top || is_ignored(top) || g_str_equal(top, "/") || g_hash_table_contains(seen, top))
      continue;
    g_hash_table_add(seen, top);
    g_ptr_array_add(tops, g_steal_pointer(&top));
  }
  g_ptr_array_sort(tops, ply_text_compare);
  return tops;
}

/* One student's own folder would have code at its top, or else a single folder or archive. */
static gboolean is_class(const GPtrArray *tops) {
  guint n_students = 0;
  gboolean has_code = FALSE;
  for (guint i = 0; i < tops->len; i++) {
    n_students += is_folder(tops->pdata[i]) || ply_archive_suffix_length(tops->pdata[i]) > 0;
    g_auto(PlySiteName) parsed = {0};
    has_code |= ply_name_is_source(tops->pdata[i]) && !parse(tops->pdata[i], &parsed);
  }
  return is_from_site(tops) || (n_students > 1 && !has_code);
}

/* The folders that wrap the whole class, as when a teacher has zipped it. */
static char *find_wrapping(const GPtrArray *names) {
  g_autoptr(GString) prefix = g_string_new(NULL);
  for (int depth = 0; depth <= MAX_WRAPPINGS; depth++) {
    g_autoptr(GPtrArray) tops = list_tops(names, prefix->str);
    if (is_class(tops))
      return g_strdup(prefix->str);
    if (!may_wrap(tops))
      break;
    g_string_append(prefix, tops->pdata[0]);
  }
  return g_strdup("");
}

/* Where the names alone are too many, no file need be written to find that out. */
static void count_entries(const Roll *roll, const GPtrArray *names, const char *prefix) {
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *top = top_of(names->pdata[i], prefix);
    PlyHandIn *hand_in = top ? g_hash_table_lookup(roll->by_name, top) : NULL;
    if (hand_in && !hand_in->problem &&
        !ply_quota_spend(&hand_in->quota, 1, 0, 0, &hand_in->problem))
      ply_tidy_fail_unread(&hand_in->problem);
  }
  for (guint i = 0; i < roll->hand_ins->len; i++)
    ((PlyHandIn *)roll->hand_ins->pdata[i])->quota = roll->spec->quota;
}

static gboolean unpack_entry(const Roll *roll, PlyArchive *archive, const char *name,
                             const char *prefix, GError **error) {
  g_autofree char *top = top_of(name, prefix);
  PlyHandIn *hand_in = top ? g_hash_table_lookup(roll->by_name, top) : NULL;
  if (!hand_in || hand_in->problem ||
      ply_archive_save(archive, roll->spec->scratch, name + strlen(prefix), &hand_in->quota,
                       hand_in->left_out, &hand_in->problem))
    return TRUE;
  if (ply_tidy_is_our_fault(hand_in->problem))
    return ply_fail_with(error, g_steal_pointer(&hand_in->problem));
  ply_tidy_fail_unread(&hand_in->problem);
  for (guint i = 0; i < hand_in->parts->len; i++)
    ply_folder_remove(g_array_index(hand_in->parts, PlyHandInPart, i).path);
  return TRUE;
}

static gboolean read_archive(Roll *roll, GCancellable *cancellable, GError **error) {
  g_autoptr(GPtrArray) names = list_archive(roll->spec->path, cancellable, error);
  g_autoptr(PlyArchive) archive = names ? ply_archive_open(roll->spec->path, error) : NULL;
  if (!archive)
    return FALSE;
  g_autofree char *prefix = find_wrapping(names);
  g_autoptr(GPtrArray) tops = list_tops(names, prefix);
  enrol(roll, roll->spec->scratch, tops);
  count_entries(roll, names, prefix);
  GError *failure = NULL;
  for (const char *name; (name = ply_archive_next(archive, &failure));)
    if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
        !unpack_entry(roll, archive, skip_dots(name), prefix, error))
      return FALSE;
  return !failure || ply_fail_with(error, failure);
}

/* The teacher gave this path, so it may be a link. */
static gboolean read_lone(Roll *roll, GError **error) {
  g_autoptr(GPtrArray) names = ply_folder_list(roll->spec->path, error);
  if (!names)
    return FALSE;
  PlyHandIn *hand_in = find_or_add(roll, &(PlySiteName){"submission", "submission"});
  PlyHandInPart part = {g_build_filename(roll->spec->path, ".", NULL)};
  g_array_append_val(hand_in->parts, part);
  return TRUE;
}

GPtrArray *ply_class_read(const PlyClassSpec *spec, GPtrArray *loose, GCancellable *cancellable,
                          GError **error) {
  g_auto(Roll) roll = {spec, g_ptr_array_new_with_free_func(free_hand_in), loose,
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  gboolean is_read = spec->is_lone ? read_lone(&roll, error)
                     : g_file_test(spec->path, G_FILE_TEST_IS_REGULAR)
                         ? read_archive(&roll, cancellable, error)
                         : read_folder(&roll, error);
  return is_read ? g_steal_pointer(&roll.hand_ins) : NULL;
}

/* Copying. */

/* Canvas lets a student hand in two files of one name. Both get a number, so neither is chosen. */
static char *name_copy(const GArray *parts, guint index) {
  const char *name = g_array_index(parts, PlyHandInPart, index).name;
  guint n_same = 0, number = 0;
  for (guint i = 0; name && i < parts->len; i++) {
    n_same += g_strcmp0(name, g_array_index(parts, PlyHandInPart, i).name) == 0;
    number = i == index ? n_same : number;
  }
  if (n_same <= 1)
    return g_strdup(name);
  const char *extension = ply_name_extension(name);
  return g_strdup_printf("%.*s (%u)%s", (int)(extension - name), name, number, extension);
}

gboolean ply_hand_in_copy(const PlyHandIn *hand_in, const char *folder, PlyQuota *quota,
                          GError **error) {
  if (hand_in->problem)
    return ply_fail_with(error, g_error_copy(hand_in->problem));
  g_mkdir_with_parents(folder, 0700);
  for (guint i = 0; i < hand_in->parts->len; i++) {
    const char *path = g_array_index(hand_in->parts, PlyHandInPart, i).path;
    g_autofree char *name = name_copy(hand_in->parts, i);
    g_autofree char *copy = g_build_filename(folder, name, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !ply_folder_copy(path, copy, quota, error))
      return ply_tidy_fail_unread(error);
  }
  return TRUE;
}
