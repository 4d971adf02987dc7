/* Tells whether a submission has changed. Its files are not trusted: no link is followed, and
 * nothing but plain files is opened. */
#include "lab/grade/grade-private.h"
#include "lab/hand-in/class.h"

#include <glib/gstdio.h>

#define MAX_BYTES_READ (8 << 20) /* for each submission; other files go by size and date */

typedef struct {
  GChecksum *checksum;
  gint64 bytes_read;
} Digest;

static void add_text(Digest *digest, const char *text) {
  g_checksum_update(digest->checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void add_file(Digest *digest, const char *path) {
  g_autofree char *contents = NULL;
  gsize length = 0;
  GStatBuf status;
  if (g_lstat(path, &status) != 0 || S_ISDIR(status.st_mode))
    return;
  gboolean is_read = S_ISREG(status.st_mode) &&
                     status.st_size <= MAX_BYTES_READ - digest->bytes_read &&
                     g_file_get_contents(path, &contents, &length, NULL);
  g_autofree char *facts =
      g_strdup_printf("%o %" G_GINT64_FORMAT " %" G_GINT64_FORMAT, status.st_mode,
                      (gint64)status.st_size, is_read ? 0 : (gint64)status.st_mtime);
  add_text(digest, facts);
  if (is_read)
    g_checksum_update(digest->checksum, (const guchar *)contents, (gssize)length);
  digest->bytes_read += (gint64)length;
}

/* It has been copied, so it is known to be within the quota. */
static void add_part(Digest *digest, const PlyHandInPart *part) {
  g_autoptr(GArray) entries =
      ply_is_folder(part->path) ? ply_folder_walk(part->path, &PLY_NO_QUOTA, NULL) : NULL;
  add_text(digest, part->name ? part->name : "");
  add_file(digest, part->path);
  for (guint i = 0; entries && i < entries->len; i++) {
    const char *within = g_array_index(entries, PlyFolderEntry, i).path;
    g_autofree char *path = g_build_filename(part->path, within, NULL);
    add_text(digest, within);
    add_file(digest, path);
  }
}

static void add_variables(Digest *digest, char **variables) {
  for (; variables && *variables; variables++) {
    const char *inherited = g_getenv(*variables);
    add_text(digest, *variables);
    add_text(digest, inherited ? inherited : "");
  }
}

/* Results hold sentences, so the language counts. */
char *ply_digest_submission(const GArray *parts, const PlyRecipe *recipe,
                            const PlyGradeSpec *spec) {
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  Digest digest = {checksum};
  for (guint i = 0; i < parts->len; i++)
    add_part(&digest, &g_array_index(parts, PlyHandInPart, i));
  /* The limits go in as their bytes, among which there must be no padding. */
  G_STATIC_ASSERT(sizeof spec->sandbox.limits == 6 * sizeof(int));
  g_checksum_update(checksum, (const guchar *)&spec->sandbox.limits, sizeof spec->sandbox.limits);
  for (const char *const *path = spec->sandbox.exposed; path && *path; path++)
    add_text(&digest, *path);
  add_variables(&digest, spec->variables);
  for (char **command = spec->commands; recipe->is_build && *command; command++)
    add_text(&digest, *command);
  return ply_digest_printf("%s %s %d %s %s %s", PLY_VERSION, g_checksum_get_string(checksum),
                           spec->sandbox.is_off, spec->protocol ? spec->protocol : "",
                           g_get_language_names()[0], recipe->text);
}
