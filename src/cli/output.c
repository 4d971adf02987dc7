#include "cli/output.h"

#include "base/file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <unistd.h>

/* When progress goes to a log, a line this often is enough. */
#define LOGGED_PROGRESS_INTERVAL (10 * G_TIME_SPAN_SECOND)
#define SHOWN_PROGRESS_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)

#define MAX_WARNINGS 40

static int write_errno;
static char *guarded_stamp; /* of the output, when that is also the input */
static gboolean progress_is_shown;
G_LOCK_DEFINE_STATIC(standard_error);

char *ply_printable(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  GString *out = g_string_sized_new(strlen(valid));
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    if (character < ' ' && character != '\n' && character != '\t')
      character += 0x2400; /* ␛ for escape */
    else if ((character >= 0x7F && character < 0xA0) || character == 0xFFFE || character == 0xFFFF)
      character = 0xFFFD;
    g_string_append_unichar(out, character);
  }
  return g_string_free(out, FALSE);
}

static void wipe_progress(void) {
  if (progress_is_shown)
    fputs("\r\033[K", stderr);
  progress_is_shown = FALSE;
}

void ply_wipe_progress(void) {
  G_LOCK(standard_error);
  wipe_progress();
  G_UNLOCK(standard_error);
}

/* Flushing each time keeps results and notices in order when both go to one place. */
void ply_print_bytes(const void *bytes, gsize length) {
  ply_wipe_progress();
  if ((fwrite(bytes, 1, length, stdout) != length || fflush(stdout) != 0) && !write_errno)
    write_errno = errno;
}

void ply_print(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *printable = ply_printable(text);
  ply_print_bytes(printable, strlen(printable));
}

void ply_print_line(const char *line) {
  ply_print("%s\n", line);
}

void ply_print_json(json_object *object) {
  g_autofree char *text = ply_format_json(object);
  ply_print_bytes(text, strlen(text));
}

gboolean ply_print_flush(GError **error) {
  if (fflush(stdout) != 0 && !write_errno)
    write_errno = errno;
  return !write_errno ||
         ply_fail(error, _("the results could not be written to standard output: %s"),
                  g_strerror(write_errno));
}

static void write_notice(gboolean once, const char *format, va_list arguments) {
  static GHashTable *said;
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  g_autofree char *printable = ply_printable(text);
  G_LOCK(standard_error);
  if (!said)
    said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  if (!once || g_hash_table_add(said, g_strdup(text))) {
    wipe_progress();
    fprintf(stderr, "%s\n", printable);
  }
  G_UNLOCK(standard_error);
}

void ply_notice(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  write_notice(FALSE, format, arguments);
  va_end(arguments);
}

void ply_notice_once(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  write_notice(TRUE, format, arguments);
  va_end(arguments);
}

void ply_print_warning(const char *sentence) {
  static GHashTable *kinds;
  g_auto(GStrv) pieces = g_strsplit_set(sentence, "-0123456789", -1);
  G_LOCK(standard_error);
  if (!kinds)
    kinds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  gboolean is_new =
      g_hash_table_size(kinds) < MAX_WARNINGS && g_hash_table_add(kinds, g_strjoinv("", pieces));
  gboolean is_last = g_hash_table_size(kinds) == MAX_WARNINGS;
  G_UNLOCK(standard_error);
  if (is_new)
    ply_notice(_("Warning: %s"), sentence);
  if (is_new && is_last)
    ply_notice("%s", _("No more warnings will be shown."));
}

void ply_complain(const GError *error) {
  gboolean is_located =
      g_regex_match_simple("^[^\\n]*?[^ ]:[0-9]+: ", error->message, G_REGEX_RAW, 0);
  ply_notice("%s%s", is_located ? "" : "plyglass-cli: ", error->message);
}

static void show_progress(gpointer format, guint64 done, guint64 total) {
  static gint64 last;
  static gboolean is_terminal;
  G_LOCK(standard_error);
  gint64 now = g_get_monotonic_time();
  if (!last) {
    last = now;
    is_terminal = isatty(STDERR_FILENO);
  }
  if (now - last >= (is_terminal ? SHOWN_PROGRESS_INTERVAL : LOGGED_PROGRESS_INTERVAL)) {
    g_autofree char *line = g_strdup_printf(format, (int)done, (int)total);
    fprintf(stderr, is_terminal ? "\r\033[K%s" : "%s\n", line);
    last = now;
    progress_is_shown = is_terminal;
  }
  G_UNLOCK(standard_error);
}

PlyProgress ply_print_progress(const char *format) {
  return (PlyProgress){show_progress, (gpointer)format};
}

gboolean ply_check_output(const char *path, GError **error) {
  if (!path || g_str_equal(path, "-"))
    return TRUE;
  if (!*path || g_file_test(path, G_FILE_TEST_IS_DIR))
    return ply_fail(error, _("“%s” is a folder; give the name of a file"), path);
  g_autofree char *folder = g_path_get_dirname(path);
  if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
    return ply_fail(error, _("%s cannot be written: there is no folder “%s”"), path, folder);
  if (access(g_file_test(path, G_FILE_TEST_EXISTS) ? path : folder, W_OK) != 0)
    return ply_fail(error, _("%s cannot be written: %s"), path, g_strerror(errno));
  return TRUE;
}

gboolean ply_guard_output(const char *output, const char *input) {
  GStatBuf one, other;
  if (!output || !input || g_stat(output, &one) != 0 || g_stat(input, &other) != 0 ||
      one.st_dev != other.st_dev || one.st_ino != other.st_ino)
    return FALSE;
  g_autoptr(GFile) file = g_file_new_for_path(output);
  guarded_stamp = ply_file_stamp(file);
  return TRUE;
}

char *ply_find_free_path(const char *path,
                         gboolean (*is_taken)(const char *path, gconstpointer data),
                         gconstpointer data) {
  const char *dot = strrchr(path, '.');
  const char *extension = dot && !strchr(dot, '/') ? dot : path + strlen(path);
  char *other = g_strdup(path);
  for (int number = 2; is_taken(other, data); number++) {
    g_free(other);
    other = g_strdup_printf("%.*s-%d%s", (int)(extension - path), path, number, extension);
  }
  return other;
}

static gboolean exists(const char *path, gconstpointer data) {
  return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* Always FALSE, since it is not what was asked for. */
static gboolean write_beside(const char *path, const void *bytes, gsize length, GError **error) {
  g_autofree char *other = ply_find_free_path(path, exists, NULL);
  g_autoptr(GFile) file = g_file_new_for_path(other);
  return ply_file_save(file, bytes, length, error) &&
         ply_fail(error,
                  _("%s has changed since it was read, so the result is saved in %s instead"), path,
                  other);
}

gboolean ply_write_output(const char *path, const void *bytes, gsize length, GError **error) {
  if (g_str_equal(path, "-")) {
    ply_print_bytes(bytes, length);
    return TRUE;
  }
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *stamp = guarded_stamp ? ply_file_stamp(file) : NULL;
  if (ply_stamp_conflicts(stamp, guarded_stamp))
    return write_beside(path, bytes, length, error);
  return ply_file_save(file, bytes, length, error);
}

gboolean ply_write_text(const char *path, char *text, GError **error) {
  g_autofree char *taken = text;
  return taken && ply_write_output(path, taken, strlen(taken), error);
}
