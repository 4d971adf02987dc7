#include "session/files/disk.h"

#include "document/format/scenario-io.h"
#include "session/files/watch.h"

typedef struct {
  PlyTransfer transfer;
  PlyTransferFunc done;
  gpointer data;
  guint revision; /* of the document, or 0 for another scenario */
  gboolean is_trimmed;
} Job;

static void free_job(gpointer data) {
  PlyTransfer *transfer = data;
  g_clear_pointer(&transfer->scenario, ply_scenario_free);
  g_object_unref(transfer->file);
  g_free(transfer->stamp);
  g_clear_error(&transfer->error);
  g_free(data);
}

static void start(PlySession *session, const PlyJobKind *kind, Job job) {
  g_object_ref(job.transfer.file);
  ply_job_start(ply_session_get_jobs(session), kind, session, g_memdup2(&job, sizeof job), NULL);
}

gboolean ply_file_is_scenario(GFile *file) {
  g_autofree char *name = ply_file_display_name(file);
  g_autofree char *folded = g_ascii_strdown(name, -1);
  return g_str_has_suffix(folded, ".scenario");
}

/* Of a file that holds several tests or games, the first. */
static PlyScenario *load_first(GFile *file, const char *name, GCancellable *cancellable,
                               GError **error) {
  const char *path = g_file_peek_path(file);
  g_autoptr(GPtrArray) parts = path != NULL ? ply_scenario_list_parts(path) : NULL;
  if (parts == NULL || parts->len == 1)
    return ply_scenario_load(file, name, cancellable, error);
  g_autoptr(GFile) first = g_file_new_for_path(parts->pdata[0]);
  PlyScenario *scenario = ply_scenario_load(first, name, cancellable, error);
  if (scenario != NULL)
    g_ptr_array_add(scenario->notes,
                    g_strdup_printf(scenario->expectations->len > 0
                                        ? _("This is the first of %u in its file. Open its folder "
                                            "as tests to see them all.")
                                        : _("This is the first of %u in its file."),
                                    parts->len));
  return scenario;
}

static void read_file(gpointer data, GCancellable *cancellable) {
  PlyTransfer *transfer = data;
  g_autofree char *name = ply_file_display_name(transfer->file);
  transfer->stamp = ply_file_stamp(transfer->file);
  transfer->scenario = load_first(transfer->file, name, cancellable, &transfer->error);
  if (transfer->scenario != NULL && transfer->scenario->title == NULL &&
      !ply_file_is_scenario(transfer->file))
    transfer->scenario->title = g_steal_pointer(&name);
}

static void report(gpointer session, gpointer data) {
  Job *job = data;
  job->done(&job->transfer, job->data);
}

void ply_session_read(PlySession *session, GFile *file, PlyTransferFunc done, gpointer data) {
  static const PlyJobKind kind = {read_file, report, free_job};
  start(session, &kind, (Job){{.file = file}, done, data});
}

void ply_session_open_read(PlySession *session, PlyScenario *scenario, GFile *file,
                           const char *stamp, PlyOpening opening) {
  g_autofree char *notice = g_steal_pointer(&scenario->notice);
  /* An import's notice is its note too, which stays above the board. */
  if (scenario->is_imported)
    g_clear_pointer(&notice, g_free);
  ply_session_open(session, scenario, file, opening);
  if (file != NULL)
    ply_session_set_stamp(session, file, stamp != NULL ? stamp : PLY_UNKNOWN_STAMP);
  if (notice != NULL)
    ply_session_notice(session, "%s", notice);
}

static void write_file(gpointer data, GCancellable *cancellable) {
  Job *job = data;
  PlyTransfer *transfer = &job->transfer;
  g_autofree char *expected = g_steal_pointer(&transfer->stamp);
  /* The text is made first, since that may take long and the file may change meanwhile. */
  g_autofree char *text =
      ply_scenario_write(transfer->scenario, &job->is_trimmed, &transfer->error);
  g_autofree char *found = expected != NULL ? ply_file_stamp(transfer->file) : NULL;
  transfer->is_in_conflict = ply_stamp_conflicts(found, expected);
  if (transfer->is_in_conflict)
    transfer->stamp = g_steal_pointer(&found);
  else if (text != NULL && ply_file_save(transfer->file, text, strlen(text), &transfer->error))
    transfer->stamp = ply_file_stamp(transfer->file);
}

static void on_written(gpointer session, gpointer data) {
  Job *job = data;
  gboolean is_saved = job->transfer.error == NULL && !job->transfer.is_in_conflict;
  if (is_saved && job->revision != 0) {
    ply_session_set_stamp(session, job->transfer.file, job->transfer.stamp);
    ply_session_mark_saved(session, job->transfer.file, job->revision);
  }
  if (is_saved && job->is_trimmed)
    ply_session_notice(session, _("Saved without the bots’ oldest output, which did not fit"));
  report(session, job);
}

static const PlyJobKind writing = {write_file, on_written, free_job, .outlives_group = TRUE};

void ply_session_save(PlySession *session, GFile *file, const char *stamp, PlyTransferFunc done,
                      gpointer data) {
  Job job = {{NULL, file, g_strdup(stamp)}, done, data};
  job.transfer.scenario = ply_session_snapshot(session, &job.revision);
  start(session, &writing, job);
}

void ply_session_write(PlySession *session, PlyScenario *scenario, GFile *file,
                       PlyTransferFunc done, gpointer data) {
  start(session, &writing, (Job){{scenario, file}, done, data});
}
