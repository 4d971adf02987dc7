#include "session/files/draft.h"

#include "base/file.h"
#include "document/format/scenario-io.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define ORIGIN ".origin"

struct PlyDraft {
  char *origin_path;
  GFile *work;
  int lock; /* the origin, open; or -1 */
};

static char *find_folder(void) {
  return g_build_filename(g_get_user_state_dir(), "plyglass", "unsaved", NULL);
}

static PlyDraft *new_named(const char *name) {
  g_autofree char *folder = find_folder();
  g_autofree char *work = g_strconcat(folder, G_DIR_SEPARATOR_S, name, ".scenario", NULL);
  PlyDraft *draft = g_new(PlyDraft, 1);
  *draft = (PlyDraft){g_strconcat(folder, G_DIR_SEPARATOR_S, name, ORIGIN, NULL),
                      g_file_new_for_path(work), -1};
  return draft;
}

PlyDraft *ply_draft_new(void) {
  g_autofree char *name = g_uuid_string_random();
  return new_named(name);
}

static void unlock(PlyDraft *draft) {
  if (draft->lock >= 0)
    close(draft->lock);
  draft->lock = -1;
}

void ply_draft_free(PlyDraft *draft) {
  unlock(draft);
  g_free(draft->origin_path);
  g_object_unref(draft->work);
  g_free(draft);
}

static gboolean lock(PlyDraft *draft, int flags) {
  if (draft->lock < 0)
    draft->lock = g_open(draft->origin_path, O_RDWR | O_CLOEXEC | flags, 0600);
  return draft->lock >= 0 && flock(draft->lock, LOCK_EX | LOCK_NB) == 0;
}

void ply_draft_delete(PlyDraft *draft) {
  if (draft->lock < 0)
    return;
  g_file_delete(draft->work, NULL, NULL);
  g_unlink(draft->origin_path);
  unlock(draft);
}

GPtrArray *ply_draft_find_orphans(void) {
  GPtrArray *orphans = g_ptr_array_new_with_free_func((GDestroyNotify)ply_draft_free);
  g_autofree char *path = find_folder();
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  for (const char *file; folder != NULL && (file = g_dir_read_name(folder)) != NULL;) {
    if (!g_str_has_suffix(file, ORIGIN))
      continue;
    g_autofree char *name = g_strndup(file, strlen(file) - strlen(ORIGIN));
    PlyDraft *draft = new_named(name);
    gboolean is_orphan = lock(draft, 0);
    if (is_orphan && g_file_query_exists(draft->work, NULL)) {
      g_ptr_array_add(orphans, draft);
      continue;
    }
    if (is_orphan)
      ply_draft_delete(draft);
    ply_draft_free(draft);
  }
  return orphans;
}

gboolean ply_draft_write(PlyDraft *draft, const PlyScenario *scenario, GFile *origin,
                         const char *stamp, GError **error) {
  g_autofree char *folder = find_folder();
  g_autofree char *uri = origin != NULL ? g_file_get_uri(origin) : g_strdup("");
  g_autofree char *lines = g_strjoin("\n", uri, stamp, NULL);
  gssize length = (gssize)strlen(lines);
  if (g_mkdir_with_parents(folder, 0700) != 0 || !lock(draft, O_CREAT))
    return ply_fail(error, "%s", g_strerror(errno));
  /* The work goes first: older work under a newer stamp would be saved without a question. */
  if (!ply_scenario_save(scenario, draft->work, NULL, error))
    return FALSE;
  return (pwrite(draft->lock, lines, length, 0) == length && ftruncate(draft->lock, length) == 0) ||
         ply_fail(error, "%s", g_strerror(errno));
}

PlyScenario *ply_draft_read(PlyDraft *draft, GFile **origin, char **stamp, GError **error) {
  g_autofree char *text = NULL;
  if (g_file_get_contents(draft->origin_path, &text, NULL, NULL) && *text != '\0') {
    g_auto(GStrv) lines = g_strsplit(text, "\n", 2);
    *origin = g_file_new_for_uri(lines[0]);
    *stamp = g_strdup(lines[1] != NULL ? lines[1] : PLY_UNKNOWN_STAMP);
  }
  return ply_scenario_load(draft->work, g_file_peek_path(draft->work), NULL, error);
}
