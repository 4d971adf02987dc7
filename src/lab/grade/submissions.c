/* Finds the submissions, how to run each, and whether it changed. Their files are not trusted:
 * no link is followed, and nothing but plain files is opened. */
#include "base/text.h"
#include "lab/grade/grade-private.h"

#include <glib/gstdio.h>

#define MAX_DEPTH 16
#define MAX_ENTRIES 20000
#define MAX_FILES_NAMED 20
#define MAX_BYTES_READ (8 << 20) /* for each submission; other files go by size and date */

typedef struct {
  GChecksum *checksum;
  guint n_entries;
  gint64 bytes_read;
} Digest;

static int compare_bytes(gconstpointer a, gconstpointer b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static GPtrArray *list_names(const char *folder, GError **error) {
  g_autoptr(GDir) dir = g_dir_open(folder, 0, error);
  if (!dir)
    return NULL;
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; (name = g_dir_read_name(dir));)
    g_ptr_array_add(names, g_strdup(name));
  g_ptr_array_sort(names, compare_bytes);
  return names;
}

static void add_text(Digest *digest, const char *text) {
  g_checksum_update(digest->checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void add_file(Digest *digest, const char *path, const GStatBuf *status) {
  g_autofree char *contents = NULL;
  gsize length = 0;
  gboolean is_read = S_ISREG(status->st_mode) &&
                     status->st_size <= MAX_BYTES_READ - digest->bytes_read &&
                     g_file_get_contents(path, &contents, &length, NULL);
  g_autofree char *facts =
      g_strdup_printf("%o %" G_GINT64_FORMAT " %" G_GINT64_FORMAT, status->st_mode,
                      (gint64)status->st_size, is_read ? 0 : (gint64)status->st_mtime);
  add_text(digest, facts);
  if (is_read)
    g_checksum_update(digest->checksum, (const guchar *)contents, (gssize)length);
  digest->bytes_read += (gint64)length;
}

static void add_folder(Digest *digest, const char *folder, int depth) {
  g_autoptr(GPtrArray) names = depth < MAX_DEPTH ? list_names(folder, NULL) : NULL;
  for (guint i = 0; names && i < names->len; i++) {
    const char *name = names->pdata[i];
    g_autofree char *path = g_build_filename(folder, name, NULL);
    GStatBuf status;
    if (g_str_equal(name, ".git") || digest->n_entries++ >= MAX_ENTRIES ||
        g_lstat(path, &status) != 0)
      continue;
    add_text(digest, name);
    if (S_ISDIR(status.st_mode))
      add_folder(digest, path, depth + 1);
    else
      add_file(digest, path, &status);
  }
  add_text(digest, "/");
}

/* All that a result depends on, but for its trial. It holds sentences, so the language counts. */
static char *digest_of(const PlySubmission *submission, const PlyGradeSpec *spec) {
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  Digest digest = {checksum};
  add_folder(&digest, submission->folder, 0);
  /* The limits go in as their bytes, among which there must be no padding. */
  G_STATIC_ASSERT(sizeof spec->sandbox.limits == 6 * sizeof(int));
  g_checksum_update(checksum, (const guchar *)&spec->sandbox.limits, sizeof spec->sandbox.limits);
  for (const char *const *path = spec->sandbox.exposed; path && *path; path++)
    add_text(&digest, *path);
  return ply_digest_printf("%s %s %d %s %s %s", PLY_VERSION, g_checksum_get_string(checksum),
                           spec->sandbox.is_off, spec->protocol ? spec->protocol : "",
                           g_get_language_names()[0], submission->command);
}

/* The first file that `words` name after "{}/" and that the folder lacks, or NULL. */
static char *find_missing(char **words, const char *folder) {
  for (char **word = words; *word; word++) {
    for (const char *at = *word; (at = strstr(at, "{}/")); at += 3) {
      /* Inside a longer word, such as a line for a shell, a name ends where a shell ends it. */
      gsize length = at == *word && !strstr(at + 3, "{}") ? strlen(at + 3)
                                                          : strcspn(at + 3, " \t\n;&|<>()'\":");
      g_autofree char *name = g_strndup(at + 3, length);
      g_autofree char *path = g_build_filename(folder, name, NULL);
      if (!strpbrk(name, "*?$") && !g_file_test(path, G_FILE_TEST_EXISTS))
        return g_filename_display_name(name);
    }
  }
  return NULL;
}

/* `commands` holds the words of each. Returns the index of the one chosen, or -1. */
static int choose_command(PlySubmission *submission, const GPtrArray *commands) {
  if (g_file_test(submission->folder, G_FILE_TEST_IS_SYMLINK)) {
    submission->problem = g_strdup(_("The submission is a link. Put the folder itself there."));
    return -1;
  }
  g_autoptr(GStrvBuilder) missing = g_strv_builder_new();
  for (guint i = 0; i < commands->len; i++) {
    g_autofree char *name = find_missing(commands->pdata[i], submission->folder);
    if (!name)
      return (int)i;
    g_strv_builder_add(missing, name);
  }
  g_auto(GStrv) names = g_strv_builder_end(missing);
  g_autofree char *list = ply_text_alternatives((const char *const *)names);
  submission->problem = g_strdup_printf(_("The submission has no file %s."), list);
  return -1;
}

static GPtrArray *split_commands(char **commands, GError **error) {
  g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  for (; commands && *commands; commands++) {
    GStrv words = NULL;
    if (!g_shell_parse_argv(*commands, NULL, &words, NULL))
      break;
    g_ptr_array_add(all, words);
  }
  if (all->len > 0 && !*commands)
    return g_steal_pointer(&all);
  return ply_fail_null(
      error, "%s",
      _("A command is empty, or ends inside quotes. Give one such as “python3 {}/bot.py”, "
        "where {} stands for a submission’s folder."));
}

static gboolean is_same_file(const char *first, const char *second) {
  GStatBuf one, other;
  return g_stat(first, &one) == 0 && g_stat(second, &other) == 0 && one.st_dev == other.st_dev &&
         one.st_ino == other.st_ino;
}

static int compare_submissions(gconstpointer a, gconstpointer b) {
  const char *names[] = {(*(PlySubmission *const *)a)->name, (*(PlySubmission *const *)b)->name};
  g_autofree char *first = g_utf8_casefold(names[0], -1);
  g_autofree char *second = g_utf8_casefold(names[1], -1);
  g_autofree char *first_key = g_str_to_ascii(first, "C");
  g_autofree char *second_key = g_str_to_ascii(second, "C");
  int order = strverscmp(first_key, second_key);
  return order != 0 ? order : strcmp(names[0], names[1]);
}

/* They get no row, so without their names a student would go missing unnoticed. */
static char *word_loose_files(GPtrArray *names, const char *where) {
  GString *text = g_string_new(NULL);
  g_string_printf(text,
                  ngettext("%u file in %s is not graded: a submission is a folder.",
                           "%u files in %s are not graded: a submission is a folder.", names->len),
                  names->len, where);
  for (guint i = 0; i < MIN(names->len, MAX_FILES_NAMED); i++) {
    g_autofree char *name = g_filename_display_name(names->pdata[i]);
    g_autofree char *line = ply_text_one_line(name);
    g_string_append_printf(text, "%s%s", i == 0 ? " (" : ", ", line);
  }
  return g_string_free(g_string_append(text, names->len > MAX_FILES_NAMED ? "…)" : ")"), FALSE);
}

static gboolean list_submissions(PlyGrading *grading, const PlyGradeSpec *spec, GError **error) {
  g_autoptr(GPtrArray) names = list_names(spec->submissions, error);
  if (!names)
    return FALSE;
  if (is_same_file(spec->results, spec->submissions) || is_same_file(spec->results, spec->tests))
    return ply_fail(error, "%s", _("the results need a folder of their own"));
  g_autoptr(GPtrArray) loose = g_ptr_array_new();
  for (guint i = 0; i < names->len; i++) {
    const char *name = names->pdata[i];
    g_autofree char *folder = g_build_filename(spec->submissions, name, NULL);
    if (name[0] == '.' || is_same_file(folder, spec->tests) || is_same_file(folder, spec->results))
      continue;
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR | G_FILE_TEST_IS_SYMLINK)) {
      g_ptr_array_add(loose, (gpointer)name);
      continue;
    }
    PlySubmission *submission = g_new0(PlySubmission, 1);
    /* Escapes keep apart the names that are not UTF-8. */
    submission->name = g_utf8_validate(name, -1, NULL) ? g_strdup(name) : g_strescape(name, NULL);
    submission->student = g_strdup(submission->name);
    submission->remarks = g_ptr_array_new_with_free_func(g_free);
    submission->folder = g_steal_pointer(&folder);
    submission->results = g_new0(PlyTrialResult, grading->trials->len);
    g_ptr_array_add(grading->submissions, submission);
  }
  g_ptr_array_sort(grading->submissions, compare_submissions);
  g_autofree char *where = g_filename_display_name(spec->submissions);
  if (loose->len > 0)
    g_ptr_array_add(grading->notices, word_loose_files(loose, where));
  return grading->submissions->len > 0 ||
         ply_fail(error, _("%s holds no submission; each must be a folder inside it"), where);
}

gboolean ply_grading_read_submissions(PlyGrading *grading, const PlyGradeSpec *spec,
                                      GCancellable *cancellable, GError **error) {
  g_autoptr(GPtrArray) commands = split_commands(spec->commands, error);
  if (!commands || !list_submissions(grading, spec, error))
    return FALSE;
  g_autofree gboolean *is_checked = g_new0(gboolean, commands->len);
  for (guint i = 0; i < grading->submissions->len; i++) {
    PlySubmission *submission = grading->submissions->pdata[i];
    int chosen = choose_command(submission, commands);
    char *notice = NULL;
    if (chosen < 0)
      continue;
    if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
        (!is_checked[chosen] &&
         !ply_sandbox_check_command(grading->sandbox, commands->pdata[chosen], &notice, error))) {
      g_free(notice);
      return FALSE;
    }
    is_checked[chosen] = TRUE;
    if (notice)
      g_ptr_array_add(grading->notices, notice);
    submission->command = g_strdup(spec->commands[chosen]);
    submission->digest = digest_of(submission, spec);
  }
  return TRUE;
}
