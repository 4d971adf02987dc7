#include "session/files/watch.h"

#include "base/file.h"
#include "session/session-private.h"

typedef struct {
  GFile *file;
  char *known, *found;
} Check;

static void free_check(gpointer data) {
  Check *check = data;
  g_object_unref(check->file);
  g_free(check->known);
  g_free(check->found);
  g_free(check);
}

static void find_stamp(gpointer data, GCancellable *job) {
  Check *check = data;
  check->found = ply_file_stamp(check->file);
}

static void on_found(gpointer session, gpointer data) {
  const Check *check = data;
  GFile *shown = ply_session_get_file(session);
  if (shown == NULL || !g_file_equal(shown, check->file) ||
      !g_str_equal(check->known, ply_session_get_stamp(session, shown)))
    return;
  g_autofree char *name = ply_file_display_name(shown);
  if (check->found == NULL) {
    ply_session_mark_saved(session, shown, 0);
    ply_session_notice(session, _("“%s” was removed from the disk. Save to write it again."), name);
  } else if (ply_stamp_conflicts(check->found, check->known) &&
             !g_str_equal(check->known, PLY_UNKNOWN_STAMP)) {
    g_autofree char *text = g_strdup_printf(_("Another program has changed “%s”"), name);
    ply_session_offer(session, text, PLY_OFFER_RELOAD);
  }
}

static void start_check(gpointer data) {
  static const PlyJobKind kind = {find_stamp, on_found, free_check};
  PlySession *session = data;
  if (session->file == NULL)
    return;
  Check check = {g_object_ref(session->file),
                 g_strdup(ply_session_get_stamp(session, session->file))};
  ply_job_start(session->jobs, &kind, session, g_memdup2(&check, sizeof check), NULL);
}

static void follow_document(PlySession *session, PlyChanges changes) {
  if (changes & PLY_CHANGED_FILE)
    ply_file_watcher_follow(session->watcher, &session->file, session->file != NULL);
}

void ply_session_set_stamp(PlySession *session, GFile *file, const char *stamp) {
  g_hash_table_insert(session->stamps, g_object_ref(file), g_strdup(stamp));
  if (session->watcher != NULL)
    return;
  session->watcher = ply_file_watcher_new(start_check, NULL, session);
  g_signal_connect(session, "changed", G_CALLBACK(follow_document), NULL);
  follow_document(session, PLY_CHANGED_FILE);
}

const char *ply_session_get_stamp(PlySession *session, GFile *file) {
  const char *stamp = g_hash_table_lookup(session->stamps, file);
  return stamp != NULL ? stamp : PLY_UNKNOWN_STAMP;
}

void ply_session_check_file(PlySession *session) {
  if (session->watcher != NULL)
    ply_file_watcher_trigger(session->watcher);
}
