#include "base/file.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define CHUNK_BYTES 65536
#define MAX_LINKS 40

char *ply_file_display_name(GFile *file) {
  g_autofree char *name = g_file_get_basename(file);
  return g_filename_display_name(name != NULL ? name : "");
}

char *ply_path_from_home(const char *typed) {
  gboolean is_at_home = typed[0] == '~' && (typed[1] == '/' || typed[1] == '\0');
  return g_canonicalize_filename(is_at_home ? typed + 1 + strspn(typed + 1, "/") : typed,
                                 g_get_home_dir());
}

char *ply_path_propose(const char *name) {
  for (int number = 1;; number++) {
    g_autofree char *typed =
        number == 1 ? g_strdup_printf("~/%s", name) : g_strdup_printf("~/%s-%d", name, number);
    g_autofree char *path = ply_path_from_home(typed);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
      return g_steal_pointer(&typed);
  }
}

gboolean ply_file_check_size(gsize length, const char *source, GError **error) {
  if (length > PLY_MAX_FILE_BYTES)
    g_set_error(error, PLY_ERROR, PLY_ERROR_LIMIT,
                _("%s: this file is larger than the limit of %d MiB"), source, PLY_MAX_FILE_MIB);
  return length <= PLY_MAX_FILE_BYTES;
}

GBytes *ply_stream_load(GInputStream *stream, const char *source, GCancellable *cancellable,
                        GError **error) {
  g_autoptr(GByteArray) all = g_byte_array_new();
  g_autofree guint8 *chunk = g_malloc(CHUNK_BYTES);
  for (;;) {
    gssize count = g_input_stream_read(stream, chunk, CHUNK_BYTES, cancellable, error);
    if (count < 0)
      g_prefix_error(error, "%s: ", source);
    if (count < 0 || !ply_file_check_size(all->len + (gsize)count, source, error))
      return NULL;
    if (count == 0)
      return g_byte_array_free_to_bytes(g_steal_pointer(&all));
    g_byte_array_append(all, chunk, (guint)count);
  }
}

GBytes *ply_file_load(GFile *file, const char *source, GCancellable *cancellable, GError **error) {
  g_autoptr(GFileInputStream) stream = g_file_read(file, cancellable, error);
  return stream ? ply_stream_load(G_INPUT_STREAM(stream), source, cancellable, error) : NULL;
}

/* /dev/stdout leads to such a name, which stands for an open file even when that is on a disk. */
static gboolean names_descriptor(const char *path) {
  return g_str_has_prefix(path, "/dev/fd/") || g_str_has_prefix(path, "/proc/self/fd/");
}

static int descriptor_of(const char *path) {
  int descriptor = -1;
  ply_text_to_int(strrchr(path, '/') + 1, 0, G_MAXINT, &descriptor, NULL);
  return descriptor;
}

/* These three leave the cause of a failure in errno. */

static gboolean write_and_close(int descriptor, const char *bytes, gsize length,
                                gboolean is_on_disk) {
  gboolean is_fine = TRUE;
  while (is_fine && length > 0) {
    gssize count = write(descriptor, bytes, length);
    is_fine = count >= 0 || errno == EINTR;
    bytes += MAX(count, 0);
    length -= MAX(count, 0);
  }
  is_fine = is_fine && (!is_on_disk || fsync(descriptor) == 0 || errno == EINVAL);
  int cause = errno;
  if (close(descriptor) != 0 && is_fine)
    return FALSE;
  errno = cause;
  return is_fine;
}

static gboolean write_through(const char *path, const void *bytes, gsize length) {
  int descriptor = names_descriptor(path) ? fcntl(descriptor_of(path), F_DUPFD_CLOEXEC, 0)
                                          : g_open(path, O_WRONLY | O_CLOEXEC, 0);
  return descriptor >= 0 && write_and_close(descriptor, bytes, length, FALSE);
}

/* `old` is NULL for a new file. */
static gboolean replace(const char *path, const GStatBuf *old, const void *bytes, gsize length) {
  if (old && g_access(path, W_OK) != 0)
    return FALSE;
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *draft = g_build_filename(folder, ".plyglass-XXXXXX", NULL);
  int descriptor = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);
  if (descriptor < 0)
    return FALSE;
  if (old) {
    /* Not every user may give a file away, and not every disk keeps permissions. */
    if (fchown(descriptor, old->st_uid, old->st_gid) != 0)
      g_debug("%s changes owner", path);
    fchmod(descriptor, old->st_mode & 0777);
  }
  if (write_and_close(descriptor, bytes, length, TRUE) && g_rename(draft, path) == 0)
    return TRUE;
  int cause = errno;
  g_unlink(draft);
  errno = cause;
  return FALSE;
}

/* Where the links lead, whether or not a file is there yet. NULL if they go round. */
static char *follow_links(const char *path) {
  g_autofree char *current = g_strdup(path);
  for (int i = 0; i < MAX_LINKS; i++) {
    g_autofree char *target = names_descriptor(current) ? NULL : g_file_read_link(current, NULL);
    if (!target)
      return g_steal_pointer(&current);
    g_autofree char *folder = g_path_get_dirname(current);
    g_free(current);
    current = g_build_filename(g_path_is_absolute(target) ? "" : folder, target, NULL);
  }
  return NULL;
}

/* 0, or the errno of the failure. */
static int save_path(const char *given, const void *bytes, gsize length) {
  g_autofree char *path = follow_links(given);
  if (!path)
    return ELOOP;
  GStatBuf old;
  gboolean exists = g_stat(path, &old) == 0;
  gboolean is_saved = names_descriptor(path) || (exists && !S_ISREG(old.st_mode))
                          ? write_through(path, bytes, length)
                          : replace(path, exists ? &old : NULL, bytes, length);
  return is_saved ? 0 : errno;
}

gboolean ply_file_save(GFile *file, const void *bytes, gsize length, GError **error) {
  if (!g_file_is_native(file))
    return g_file_replace_contents(file, length ? bytes : "", length, NULL, FALSE,
                                   G_FILE_CREATE_NONE, NULL, NULL, error);
  int cause = save_path(g_file_peek_path(file), bytes, length);
  if (cause != 0) {
    g_autofree char *name = g_file_get_parse_name(file);
    g_set_error(error, G_IO_ERROR, g_io_error_from_errno(cause), _("%s could not be saved: %s"),
                name, g_strerror(cause));
  }
  return cause == 0;
}

char *ply_file_stamp(GFile *file) {
  g_autoptr(GFileInfo) info = g_file_query_info(
      file, G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_ETAG_VALUE, 0, NULL, NULL);
  if (!info)
    return NULL;
  /* Reading a pipe would take its contents from whoever they are for. */
  if (g_file_info_get_file_type(info) != G_FILE_TYPE_REGULAR)
    return g_strdup("special");
  g_autoptr(GBytes) bytes = ply_file_load(file, "", NULL, NULL);
  return bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, bytes)
               : g_strconcat("unread-", g_file_info_get_etag(info), NULL);
}
