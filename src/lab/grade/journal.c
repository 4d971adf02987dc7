/* One line a result, only ever appended, so that a kill can spoil the last line at worst. */
#include "lab/grade/grade-private.h"

#include <glib/gstdio.h>
#include <sys/file.h>

#define DIGEST_LENGTH 24

/* A line is the digest of the pair's names, a space, and this: the digest of their contents, the
 * outcome, the score, and the four texts. A named mistake adds its cause and its sentence. */
#define ENTRY "(siissss)"
#define NAMED_ENTRY "(siissssss)"

struct PlyJournal {
  char *path;
  FILE *file;
  GHashTable *entries; /* the latest text of each pair, as the file was found */
};

char *ply_digest_printf(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
  digest[DIGEST_LENGTH] = '\0';
  return digest;
}

static gboolean fail_to_write(const char *path, GError **error) {
  const char *cause = g_strerror(errno);
  g_autofree char *name = g_filename_display_name(path);
  return ply_fail(error, _("%s cannot be written: %s"), name, cause);
}

static void read_entries(PlyJournal *journal) {
  char *line = NULL;
  size_t room = 0;
  gboolean is_torn = FALSE;
  for (ssize_t length; (length = getline(&line, &room, journal->file)) > 0;) {
    is_torn = line[length - 1] != '\n';
    if (!is_torn && strlen(line) > DIGEST_LENGTH)
      g_hash_table_insert(journal->entries, g_strndup(line, DIGEST_LENGTH),
                          g_strdup(line + DIGEST_LENGTH));
  }
  free(line);
  if (is_torn)
    fputc('\n', journal->file);
}

static gboolean open_file(PlyJournal *journal, const char *folder, gboolean forgets,
                          GError **error) {
  if (g_mkdir_with_parents(folder, 0700) != 0)
    return fail_to_write(folder, error);
  journal->file = g_fopen(journal->path, "a+e");
  if (!journal->file)
    return fail_to_write(journal->path, error);
  if (flock(fileno(journal->file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    g_autofree char *name = g_filename_display_name(folder);
    return ply_fail(error, _("another grading is writing to %s; wait until it ends"), name);
  }
  if (forgets && ftruncate(fileno(journal->file), 0) != 0)
    return fail_to_write(journal->path, error);
  return TRUE;
}

PlyJournal *ply_journal_open(const char *folder, gboolean forgets, GError **error) {
  PlyJournal *journal = g_new0(PlyJournal, 1);
  journal->path = g_build_filename(folder, ".journal", NULL);
  journal->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  if (!open_file(journal, folder, forgets, error)) {
    ply_journal_close(journal);
    return NULL;
  }
  read_entries(journal);
  return journal;
}

void ply_journal_close(PlyJournal *journal) {
  g_clear_pointer(&journal->file, fclose);
  g_hash_table_unref(journal->entries);
  g_free(journal->path);
  g_free(journal);
}

static char *digest_names(const PlySubmission *submission, const PlyTrial *trial) {
  return ply_digest_printf("%s/%s", submission->name, trial->name);
}

/* A crash or a timeout may be due to how bots are run, and so to more than other results are. The
 * number here goes up when that is mended, so that those of older journals are tried again. */
static char *digest_contents(const PlySubmission *submission, const PlyTrial *trial,
                             const PlyTrialResult *result) {
  const char *unbuffered = g_getenv("PYTHONUNBUFFERED");
  return *result->problem ? ply_digest_printf("%s/%s/2/%s", submission->digest, trial->digest,
                                              unbuffered ? unbuffered : "")
                          : ply_digest_printf("%s/%s", submission->digest, trial->digest);
}

gboolean ply_journal_find(const PlyJournal *journal, const PlySubmission *submission,
                          const PlyTrial *trial, PlyTrialResult *result) {
  g_autofree char *pair = digest_names(submission, trial);
  const char *text = g_hash_table_lookup(journal->entries, pair);
  g_autoptr(GVariant) entry = text && g_utf8_validate(text, -1, NULL)
                                  ? g_variant_parse(NULL, text, NULL, NULL, NULL)
                                  : NULL;
  gboolean is_named = entry && g_variant_is_of_type(entry, G_VARIANT_TYPE(NAMED_ENTRY));
  if (!is_named && !(entry && g_variant_is_of_type(entry, G_VARIANT_TYPE(ENTRY))))
    return FALSE;
  g_autofree char *then = NULL;
  int outcome = 0;
  g_variant_get(entry, is_named ? NAMED_ENTRY : ENTRY, &then, &outcome, &result->score,
                &result->problem, &result->expected, &result->actual, &result->board,
                &result->cause, &result->mistake);
  if (!is_named) {
    result->cause = g_strdup("");
    result->mistake = g_strdup("");
  }
  result->outcome = (PlyOutcome)outcome;
  g_autofree char *now = digest_contents(submission, trial, result);
  return g_str_equal(then, now) && outcome > PLY_RUNNING && outcome < PLY_N_OUTCOMES;
}

gboolean ply_journal_add(PlyJournal *journal, const PlySubmission *submission,
                         const PlyTrial *trial, const PlyTrialResult *result, GError **error) {
  g_autofree char *pair = digest_names(submission, trial);
  g_autofree char *contents = digest_contents(submission, trial, result);
  g_autoptr(GVariant) entry =
      g_variant_new(result->cause && *result->cause ? NAMED_ENTRY : ENTRY, contents,
                    (int)result->outcome, result->score, result->problem, result->expected,
                    result->actual, result->board, result->cause, result->mistake);
  g_autofree char *text = g_variant_print(entry, FALSE);
  return (fprintf(journal->file, "%s %s\n", pair, text) > 0 && fflush(journal->file) == 0) ||
         fail_to_write(journal->path, error);
}
