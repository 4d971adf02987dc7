#include "session/files/autosave.h"

#include "session/files/watch.h"
#include "session/session-private.h"

#include <malloc.h>

#define FIRST_DELAY_MS 1000
/* A long recording is written less often, so that drafts take a tenth of the time at most. */
#define REST_PER_WORK 10

struct PlyAutosave {
  PlyDraft *draft;
  PlyDraft *restored; /* may be NULL */
  GCancellable *writing;
  gboolean is_stale, has_warned;
  guint timer, delay_ms;
};

typedef struct {
  PlyDraft *draft;
  PlyScenario *scenario;
  gint64 started;
  GFile *origin;
  char *stamp;
  GError *error;
} Snapshot;

static void free_snapshot(gpointer data) {
  Snapshot *snapshot = data;
  ply_scenario_free(snapshot->scenario);
  g_clear_object(&snapshot->origin);
  g_free(snapshot->stamp);
  g_clear_error(&snapshot->error);
  g_free(snapshot);
}

static void drop_restored(PlyAutosave *self) {
  if (self->restored != NULL)
    ply_draft_delete(self->restored);
  g_clear_pointer(&self->restored, ply_draft_free);
}

static void start_writing(gpointer data);

/* A session closes only once its work is saved or given up. */
static void keep_up(PlySession *session) {
  PlyAutosave *self = session->autosave;
  if (self->writing != NULL)
    return;
  if (session->is_closed || !ply_session_is_modified(session)) {
    g_clear_handle_id(&self->timer, g_source_remove);
    drop_restored(self);
    ply_draft_delete(self->draft);
  } else if (self->is_stale && self->timer == 0) {
    self->timer = g_timeout_add_once(self->delay_ms, start_writing, session);
  }
}

static void write_draft(gpointer data, GCancellable *job) {
  Snapshot *snapshot = data;
  ply_draft_write(snapshot->draft, snapshot->scenario, snapshot->origin, snapshot->stamp,
                  &snapshot->error);
  /* Each worker has a heap of its own, and each would keep the room of a long recording. */
  malloc_trim(0);
}

static void on_written(gpointer session, gpointer data) {
  PlyAutosave *self = PLY_SESSION(session)->autosave;
  const Snapshot *snapshot = data;
  gint64 took_ms = (g_get_monotonic_time() - snapshot->started) / 1000;
  self->delay_ms = (guint)MAX(FIRST_DELAY_MS, took_ms * REST_PER_WORK);
  if (snapshot->error == NULL)
    drop_restored(self);
  else if (!self->has_warned)
    ply_session_notice(session,
                       _("No copy of your unsaved work could be kept, so save it soon: %s"),
                       snapshot->error->message);
  self->has_warned = snapshot->error != NULL;
  keep_up(session);
}

static void start_writing(gpointer data) {
  static const PlyJobKind kind = {write_draft, on_written, free_snapshot, .outlives_group = TRUE,
                                  .is_unawaited = TRUE};
  PlySession *session = data;
  PlyAutosave *self = session->autosave;
  Snapshot snapshot = {self->draft, ply_session_snapshot(session, NULL), g_get_monotonic_time()};
  if (g_set_object(&snapshot.origin, session->file))
    snapshot.stamp = g_strdup(ply_session_get_stamp(session, snapshot.origin));
  self->timer = 0;
  self->is_stale = FALSE;
  ply_job_start(session->jobs, &kind, session, g_memdup2(&snapshot, sizeof snapshot),
                &self->writing);
}

static void on_changed(PlySession *session, PlyChanges changes) {
  if (!(changes & PLY_CHANGED_FILE))
    return;
  session->autosave->is_stale = TRUE;
  keep_up(session);
}

static void free_autosave(gpointer data, GObject *session) {
  PlyAutosave *self = data;
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_pointer(&self->restored, ply_draft_free);
  ply_draft_free(self->draft);
  g_free(self);
}

void ply_autosave_start(PlySession *session) {
  session->autosave = g_new(PlyAutosave, 1);
  *session->autosave = (PlyAutosave){ply_draft_new(), .delay_ms = FIRST_DELAY_MS};
  g_object_weak_ref(G_OBJECT(session), free_autosave, session->autosave);
  g_signal_connect(session, "changed", G_CALLBACK(on_changed), NULL);
  g_signal_connect(session, "closed", G_CALLBACK(keep_up), NULL);
}

void ply_autosave_restore(PlySession *session, PlyDraft *draft, PlyScenario *scenario,
                          GFile *origin, const char *stamp) {
  ply_session_open(session, scenario, origin, PLY_OPEN_UNSAVED);
  session->autosave->restored = draft;
  if (origin != NULL)
    ply_session_set_stamp(session, origin, stamp);
  ply_session_check_file(session);
}
