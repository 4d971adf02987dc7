#include "base/archive.h"

#include "base/file.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <locale.h>

#define CHUNK_BYTES 65536

typedef struct archive Writer;
typedef struct archive_entry Entry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Writer, archive_write_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, archive_entry_free)

struct PlyArchive {
  struct archive *reader;
  Entry *entry;
  char *source, *name;
  GHashTable *folders; /* the paths that have been counted */
};

/* libarchive converts names to the locale's encoding, and ours are UTF-8 in any locale. */
static locale_t enter_utf8(void) {
  return uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL));
}

static void leave_utf8(locale_t before) {
  locale_t utf8 = uselocale(before);
  if (utf8 != before)
    freelocale(utf8);
}

gsize ply_archive_suffix_length(const char *name) {
  static const char *const suffixes[] = {".zip",    ".tar",     ".tar.gz", ".tgz", ".tar.bz2",
                                         ".tar.xz", ".tar.zst", ".7z",     ".rar"};
  g_autofree char *lower = g_ascii_strdown(name, -1);
  for (gsize i = 0; i < G_N_ELEMENTS(suffixes); i++)
    if (g_str_has_suffix(lower, suffixes[i]))
      return strlen(suffixes[i]);
  return 0;
}

/* Reading. */

static gboolean fail_to_read(const PlyArchive *archive, GError **error) {
  const char *cause = archive_error_string(archive->reader);
  g_autofree char *valid = g_utf8_make_valid(cause ? cause : _("it is damaged"), -1);
  return ply_fail(error, _("%s cannot be unpacked: %s"), archive->source, g_strstrip(valid));
}

/* Names that clash or are too long are the archive's fault, and anything else is the disk's. */
static gboolean fail_to_save(const PlyArchive *archive, GError **error) {
  int cause = errno;
  gboolean is_name = cause == ENOTDIR || cause == EISDIR || cause == ENAMETOOLONG || cause == ELOOP;
  g_set_error(error, is_name ? PLY_ERROR : G_FILE_ERROR,
              is_name ? PLY_ERROR_INPUT : (int)g_file_error_from_errno(cause),
              _("%s cannot be unpacked: %s"), archive->source, g_strerror(cause));
  return FALSE;
}

PlyArchive *ply_archive_open(const char *path, GError **error) {
  g_autoptr(PlyArchive) archive = g_new0(PlyArchive, 1);
  struct archive *reader = archive->reader = archive_read_new();
  archive->folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  archive->source = g_filename_display_basename(path);
  archive_read_support_format_zip(reader);
  archive_read_support_format_tar(reader);
  archive_read_support_format_7zip(reader);
  archive_read_support_format_rar(reader);
  archive_read_support_format_rar5(reader);
  archive_read_support_filter_gzip(reader);
  archive_read_support_filter_bzip2(reader);
  archive_read_support_filter_xz(reader);
  archive_read_support_filter_zstd(reader);
  if (archive_read_open_filename(reader, path, CHUNK_BYTES) == ARCHIVE_OK)
    return g_steal_pointer(&archive);
  fail_to_read(archive, error);
  return NULL;
}

void ply_archive_close(PlyArchive *archive) {
  archive_read_free(archive->reader);
  g_hash_table_unref(archive->folders);
  g_free(archive->source);
  g_free(archive->name);
  g_free(archive);
}

const char *ply_archive_next(PlyArchive *archive, GError **error) {
  locale_t before = enter_utf8();
  int status = archive_read_next_header(archive->reader, &archive->entry);
  gboolean is_read = status == ARCHIVE_OK || status == ARCHIVE_WARN;
  const char *name = is_read ? archive_entry_pathname(archive->entry) : NULL;
  leave_utf8(before);
  if (!name) {
    if (status != ARCHIVE_EOF)
      fail_to_read(archive, error);
    return NULL;
  }
  gboolean lacks_slash =
      archive_entry_filetype(archive->entry) == AE_IFDIR && !g_str_has_suffix(name, "/");
  g_free(archive->name);
  archive->name = g_strconcat(name, lacks_slash ? "/" : "", NULL);
  /* Some of Windows's programs write their own separator. */
  return g_strdelimit(archive->name, "\\", '/');
}

/* How many folders down a path ends, or -1 if it may lead outside. */
static int depth_of(const char *name) {
  g_auto(GStrv) parts = g_strsplit(name, "/", -1);
  int depth = 0;
  for (char **part = parts; *part; part++)
    depth += **part != '\0' || part[1] != NULL;
  return g_path_is_absolute(name) || g_strv_contains((const char *const *)parts, "..") ? -1 : depth;
}

/* The size that an entry declares may be missing or false, so the bytes are counted as they come.
 */
static gboolean save_contents(PlyArchive *archive, FILE *file, PlyQuota *quota, GError **error) {
  g_autofree char *chunk = g_malloc(CHUNK_BYTES);
  gboolean is_declared = archive_entry_size_is_set(archive->entry);
  la_int64_t left = is_declared ? archive_entry_size(archive->entry) : G_MAXINT64;
  for (la_ssize_t count; (count = archive_read_data(archive->reader, chunk, CHUNK_BYTES)) != 0;) {
    if (count < 0 || count > left)
      return fail_to_read(archive, error);
    left -= count;
    if (!is_declared && !ply_quota_spend(quota, 0, (guint64)count, 0, error))
      return FALSE;
    if (fwrite(chunk, (gsize)count, 1, file) != 1)
      return fail_to_save(archive, error);
  }
  return fflush(file) == 0 || fail_to_save(archive, error);
}

static gboolean save_file(PlyArchive *archive, const char *path, PlyQuota *quota, GError **error) {
  g_autofree char *parent = g_path_get_dirname(path);
  int mode = archive_entry_perm(archive->entry) & S_IXUSR ? 0755 : 0644;
  int descriptor = g_mkdir_with_parents(parent, 0755) == 0
                       ? g_open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, mode)
                       : -1;
  FILE *file = descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
  if (!file)
    return fail_to_save(archive, error);
  gboolean is_saved = save_contents(archive, file, quota, error);
  struct timespec date = {archive_entry_mtime(archive->entry)};
  futimens(descriptor, (struct timespec[]){date, date});
  fclose(file);
  return is_saved;
}

/* An archive need not list the folders that its paths go through, but they count. */
static int count_new_entries(PlyArchive *archive, const char *name) {
  g_autofree char *path = g_strdup(name);
  int count = !g_str_has_suffix(name, "/");
  for (char *slash; (slash = strrchr(path, '/')); count++) {
    *slash = '\0';
    if (!g_hash_table_add(archive->folders, g_strdup(path)))
      break;
  }
  return MAX(count, 1);
}

/* Spends the entry, with the size that it declares. */
static gboolean spend(PlyArchive *archive, const char *name, PlyQuota *quota, GError **error) {
  int depth = depth_of(name);
  return ply_quota_spend(quota, 0, (guint64)MAX(archive_entry_size(archive->entry), 0), depth,
                         error) &&
         ply_quota_spend(quota, depth > 0 ? count_new_entries(archive, name) : 1, 0, 0, error);
}

gboolean ply_archive_save(PlyArchive *archive, const char *folder, const char *name,
                          PlyQuota *quota, GPtrArray *left_out, GError **error) {
  int depth = depth_of(name);
  mode_t type = archive_entry_filetype(archive->entry);
  gboolean is_file = depth > 0 && !g_str_has_suffix(name, "/") && type == AE_IFREG &&
                     !archive_entry_hardlink(archive->entry);
  if (!spend(archive, name, quota, error))
    return FALSE;
  g_autofree char *path = g_build_filename(folder, name, NULL);
  if (is_file)
    return save_file(archive, path, quota, error);
  if (depth >= 0 && type == AE_IFDIR)
    return g_mkdir_with_parents(path, 0755) == 0 || fail_to_save(archive, error);
  if (left_out)
    g_ptr_array_add(left_out, g_filename_display_name(name));
  return TRUE;
}

/* Most archives that are too large say so, and then nothing need be written. */
static gboolean check_declared(const char *path, PlyQuota quota, GError **error) {
  g_autoptr(PlyArchive) archive = ply_archive_open(path, error);
  for (const char *name; archive && (name = ply_archive_next(archive, NULL));)
    if (!spend(archive, name, &quota, error))
      return FALSE;
  return archive != NULL;
}

gboolean ply_archive_extract(const char *path, const char *folder, PlyQuota *quota,
                             GPtrArray *left_out, GCancellable *cancellable, GError **error) {
  g_autoptr(PlyArchive) archive =
      check_declared(path, *quota, error) ? ply_archive_open(path, error) : NULL;
  if (!archive || (g_mkdir_with_parents(folder, 0755) != 0 && !fail_to_save(archive, error)))
    return FALSE;
  GError *failure = NULL;
  for (const char *name; (name = ply_archive_next(archive, &failure));)
    if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
        !ply_archive_save(archive, folder, name, quota, left_out, error))
      return FALSE;
  return !failure || ply_fail_with(error, failure);
}

/* Writing. */

static la_ssize_t append(Writer *writer, void *bytes, const void *more, size_t length) {
  g_byte_array_append(bytes, more, (guint)length);
  return (la_ssize_t)length;
}

static gboolean fail_to_pack(const char *path, const char *cause, GError **error) {
  g_autofree char *name = g_filename_display_name(path);
  return ply_fail(error, _("%s cannot be packed: %s"), name, cause);
}

static gboolean pack_entry(Writer *writer, const char *path, const char *name, GError **error) {
  GStatBuf status;
  g_autofree char *contents = NULL;
  gsize length = 0;
  if (g_lstat(path, &status) != 0)
    return fail_to_pack(path, g_strerror(errno), error);
  if (S_ISREG(status.st_mode) && !g_file_get_contents(path, &contents, &length, error))
    return FALSE;
  g_autofree char *target = g_file_read_link(path, NULL);
  g_autoptr(Entry) entry = archive_entry_new();
  archive_entry_set_mode(entry,
                         (status.st_mode & S_IFMT) | (status.st_mode & S_IXUSR ? 0755 : 0644));
  archive_entry_set_mtime(entry, status.st_mtime, 0);
  archive_entry_set_size(entry, (la_int64_t)length);
  locale_t before = enter_utf8();
  archive_entry_set_pathname(entry, name);
  archive_entry_set_symlink(entry, target);
  gboolean is_packed = archive_write_header(writer, entry) >= ARCHIVE_WARN &&
                       (length == 0 || archive_write_data(writer, contents, length) >= 0);
  leave_utf8(before);
  return is_packed || fail_to_pack(path, archive_error_string(writer), error);
}

/* The root has an empty name, and no entry. */
static gboolean pack(Writer *writer, const char *path, const char *name, GError **error) {
  if (*name && !pack_entry(writer, path, name, error))
    return FALSE;
  if (*name && !ply_is_folder(path))
    return TRUE;
  g_autoptr(GPtrArray) names = ply_folder_list(path, error);
  for (guint i = 0; names && i < names->len; i++) {
    g_autofree char *inner_path = g_build_filename(path, names->pdata[i], NULL);
    g_autofree char *inner_name = g_build_filename(name, names->pdata[i], NULL);
    if (!pack(writer, inner_path, inner_name, error))
      return FALSE;
  }
  return names != NULL;
}

gboolean ply_archive_write(const char *path, const char *folder, const char *top, GError **error) {
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  g_autoptr(Writer) writer = archive_write_new();
  g_autofree char *lower = g_ascii_strdown(path, -1);
  locale_t before = enter_utf8();
  archive_write_set_format_filter_by_ext(writer,
                                         g_str_has_suffix(lower, ".zip") ? "a.zip" : "a.tar.gz");
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open(writer, bytes, NULL, append, NULL);
  leave_utf8(before);
  if (!pack(writer, folder, top ? top : "", error))
    return FALSE;
  if (archive_write_close(writer) != ARCHIVE_OK)
    return fail_to_pack(folder, archive_error_string(writer), error);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  return ply_file_save(file, bytes->data, bytes->len, error);
}
