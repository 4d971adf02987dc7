#include "document/format/scenario-io.h"

#include "base/text.h"

#include <glib/gstdio.h>

#define EXTENSION ".scenario"
#define MAX_NAME_CHARACTERS 60

char *ply_scenario_split_path(const char *path, guint *number) {
  const char *mark = strrchr(path, '#');
  guint64 parsed = 0;
  gboolean has_number = mark &&
                        g_ascii_string_to_unsigned(mark + 1, 10, 1, G_MAXINT, &parsed, NULL) &&
                        !g_file_test(path, G_FILE_TEST_EXISTS);
  if (number)
    *number = has_number ? (guint)parsed : 0;
  return has_number ? g_strndup(path, mark - path) : g_strdup(path);
}

static const void *data_of(GBytes *bytes) {
  return g_bytes_get_size(bytes) ? g_bytes_get_data(bytes, NULL) : "";
}

/* The file that a part was last taken from. A suite takes each part in turn, and would otherwise
 * parse the whole file once for each. */
static struct {
  GMutex lock;
  GBytes *bytes;
  char *source;
  GPtrArray *parts;
} last;

static gboolean keep_parts(GBytes *bytes, const char *source, GError **error) {
  if (last.parts && g_bytes_equal(bytes, last.bytes) && g_str_equal(source, last.source))
    return TRUE;
  g_clear_pointer(&last.parts, g_ptr_array_unref);
  g_clear_pointer(&last.bytes, g_bytes_unref);
  g_free(last.source);
  last.bytes = g_bytes_ref(bytes);
  last.source = g_strdup(source);
  last.parts = ply_scenario_read_all(data_of(bytes), g_bytes_get_size(bytes), source, error);
  return last.parts != NULL;
}

static PlyScenario *read_part(GBytes *bytes, guint number, const char *source, GError **error) {
  g_autofree char *whole = ply_scenario_split_path(source, NULL);
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&last.lock);
  if (!keep_parts(bytes, whole, error))
    return NULL;
  if (number > last.parts->len)
    return ply_fail_null(error, _("%s: the last one in this file is #%u"), source, last.parts->len);
  return ply_scenario_copy(last.parts->pdata[number - 1]);
}

PlyScenario *ply_scenario_load(GFile *file, const char *source, GCancellable *cancellable,
                               GError **error) {
  guint number = 0;
  g_autofree char *path =
      g_file_peek_path(file) ? ply_scenario_split_path(g_file_peek_path(file), &number) : NULL;
  g_autoptr(GFile) whole = number > 0 ? g_file_new_for_path(path) : g_object_ref(file);
  g_autoptr(GBytes) bytes = ply_file_load(whole, source, cancellable, error);
  if (!bytes)
    return NULL;
  return number > 0 ? read_part(bytes, number, source, error)
                    : ply_scenario_read(data_of(bytes), g_bytes_get_size(bytes), source, error);
}

gboolean ply_scenario_save(const PlyScenario *scenario, GFile *file, gboolean *trimmed,
                           GError **error) {
  g_autofree char *text = ply_scenario_write(scenario, trimmed, error);
  return text && ply_file_save(file, text, strlen(text), error);
}

static gboolean has_extension(const char *name, const char *extension) {
  gsize length = strlen(name);
  return length > strlen(extension) &&
         g_ascii_strcasecmp(name + length - strlen(extension), extension) == 0;
}

/* 0 for a file that is in no game's format, and 1 for one that is damaged, so that it is refused.
 */
static guint count_imports(const char *path) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  gboolean may_be_one =
      !has_extension(path, EXTENSION) && g_file_test(path, G_FILE_TEST_IS_REGULAR);
  g_autoptr(GBytes) bytes = may_be_one ? ply_file_load(file, "", NULL, NULL) : NULL;
  gsize length = bytes ? g_bytes_get_size(bytes) : 0;
  g_autofree char *text =
      length ? ply_text_decode(g_bytes_get_data(bytes, NULL), length, "", NULL, NULL) : NULL;
  const PlyFormat *format = text ? ply_format_recognise(text) : NULL;
  if (!format || !format->translate)
    return 0;
  g_autoptr(GPtrArray) all = ply_scenario_read_all(text, strlen(text), "", NULL);
  return all ? all->len : 1;
}

static void add_parts(GPtrArray *paths, const char *path, guint count) {
  for (guint number = 1; number <= count; number++)
    g_ptr_array_add(paths, count > 1 ? g_strdup_printf("%s#%u", path, number) : g_strdup(path));
}

GPtrArray *ply_scenario_list_parts(const char *path) {
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  guint count = count_imports(path);
  add_parts(paths, path, MAX(count, 1));
  return paths;
}

/* `seen` holds the folders already entered, so that links may form a loop. */
static gboolean find_files(const char *folder, gboolean with_imports, GHashTable *seen,
                           GPtrArray *paths, GError **error) {
  GStatBuf status;
  if (g_stat(folder, &status) == 0 &&
      !g_hash_table_add(seen, g_strdup_printf("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT,
                                              (guint64)status.st_dev, (guint64)status.st_ino)))
    return TRUE;
  g_autoptr(GDir) dir = g_dir_open(folder, 0, error);
  if (!dir)
    return FALSE;
  for (const char *name; (name = g_dir_read_name(dir));) {
    /* Hidden files are editors' locks, version control and the like. */
    if (name[0] == '.')
      continue;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
      if (!find_files(path, with_imports, seen, paths, error))
        return FALSE;
    } else if (has_extension(name, EXTENSION)) {
      g_ptr_array_add(paths, g_steal_pointer(&path));
    } else if (with_imports && (has_extension(name, ".json") || has_extension(name, ".jsonl"))) {
      add_parts(paths, path, count_imports(path));
    }
  }
  return TRUE;
}

static char *sort_key(const char *path) {
  g_autofree char *name = g_filename_display_name(path);
  g_autofree char *folded = g_utf8_casefold(name, -1);
  return g_utf8_collate_key_for_filename(folded, -1);
}

static int compare_paths(gconstpointer a, gconstpointer b, gpointer keys) {
  const char *first = *(const char *const *)a;
  const char *second = *(const char *const *)b;
  int order = strcmp(g_hash_table_lookup(keys, first), g_hash_table_lookup(keys, second));
  return order != 0 ? order : strcmp(first, second);
}

static GPtrArray *find_sorted(const char *folder, gboolean with_imports, GError **error) {
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  if (!find_files(folder, with_imports, seen, paths, error))
    return NULL;
  g_autoptr(GHashTable) keys = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  for (guint i = 0; i < paths->len; i++)
    g_hash_table_insert(keys, paths->pdata[i], sort_key(paths->pdata[i]));
  g_ptr_array_sort_with_data(paths, compare_paths, keys);
  return g_steal_pointer(&paths);
}

GPtrArray *ply_scenario_find_files(const char *folder, GError **error) {
  return find_sorted(folder, FALSE, error);
}

GPtrArray *ply_scenario_find_all(const char *folder, GError **error) {
  return find_sorted(folder, TRUE, error);
}

char *ply_scenario_file_name(const char *title) {
  g_autofree char *valid = g_utf8_make_valid(title ? title : "", -1);
  g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
  GString *name = g_string_new(NULL);
  gboolean follows_gap = FALSE;
  int count = 0;
  for (const char *at = composed; *at && count < MAX_NAME_CHARACTERS; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    if (g_unichar_isalnum(character)) {
      if (follows_gap && name->len > 0)
        g_string_append_c(name, '-');
      g_string_append_unichar(name, g_unichar_tolower(character));
      count += 1 + follows_gap;
    }
    follows_gap = !g_unichar_isalnum(character);
  }
  if (name->len == 0)
    g_string_append(name, C_("file name", "untitled"));
  return g_string_free(g_string_append(name, EXTENSION), FALSE);
}
