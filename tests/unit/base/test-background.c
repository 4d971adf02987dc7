/* Jobs and the file watcher. */
#include "base/file-watcher.h"
#include "base/job.h"
#include "support/support.h"

/* What became of one job. Its work reports a quarter, and then waits to be let go. */
typedef struct {
  int is_let_go; /* atomic */
  gboolean is_done, is_cancelled, is_freed;
  double fraction;
} Log;

static void work(gpointer data, GCancellable *job) {
  Log *log = data;
  ply_progress_report(ply_job_progress(job), 1, 4);
  while (!g_atomic_int_get(&log->is_let_go) && !g_cancellable_is_cancelled(job))
    g_usleep(1000);
}

static void note_done(gpointer owner, gpointer log) {
  ((Log *)log)->is_done = TRUE;
}

static void note_freed(gpointer log) {
  ((Log *)log)->is_freed = TRUE;
}

static void note_cancelled(gpointer owner, gpointer log) {
  ((Log *)log)->is_cancelled = TRUE;
}

static void note_progress(gpointer owner, gpointer log, double fraction) {
  ((Log *)log)->fraction = fraction;
}

static const PlyJobKind plain = {work, note_done, note_freed, note_cancelled, note_progress};
static const PlyJobKind saving = {work, note_done, note_freed, .outlives_group = TRUE};
static const PlyJobKind unawaited = {work, note_done, note_freed, .is_unawaited = TRUE};

static void count(gpointer counter) {
  ++*(int *)counter;
}

static void test_progress_then_result(void) {
  g_autoptr(PlyJobGroup) group = g_object_new(PLY_TYPE_JOB_GROUP, NULL);
  GCancellable *slot = NULL;
  Log log = {0};
  int changes = 0;
  g_signal_connect_swapped(group, "changed", G_CALLBACK(count), &changes);
  ply_job_start(group, &plain, group, &log, &slot);
  WAIT_UNTIL(log.fraction == 0.25);
  g_assert_true(ply_job_group_is_busy(group) && slot != NULL && !log.is_done);
  g_atomic_int_set(&log.is_let_go, TRUE);
  WAIT_UNTIL(log.is_freed);
  g_assert_true(log.is_done && !log.is_cancelled && slot == NULL && !ply_job_group_is_busy(group));
  g_assert_cmpint(changes, ==, 2);
}

static void test_a_slot_holds_the_newest(void) {
  g_autoptr(PlyJobGroup) group = g_object_new(PLY_TYPE_JOB_GROUP, NULL);
  GCancellable *slot = NULL;
  Log first = {0}, second = {0};
  ply_job_start(group, &plain, group, &first, &slot);
  ply_job_start(group, &plain, group, &second, &slot);
  WAIT_UNTIL(first.is_freed);
  g_assert_true(first.is_cancelled && !first.is_done && slot != NULL);
  ply_job_cancel(&slot);
  g_assert_null(slot);
  WAIT_UNTIL(second.is_freed);
  g_assert_true(second.is_cancelled && !second.is_done);
}

static void test_closing_spares_only_saves(void) {
  g_autoptr(PlyJobGroup) group = g_object_new(PLY_TYPE_JOB_GROUP, NULL);
  Log search = {0}, save = {0}, late = {0};
  ply_job_start(group, &plain, group, &search, NULL);
  ply_job_start(group, &saving, group, &save, NULL);
  ply_job_group_close(group);
  ply_job_start(group, &plain, group, &late, NULL);
  g_assert_true(late.is_freed);
  WAIT_UNTIL(search.is_freed);
  g_assert_false(search.is_done || search.is_cancelled || save.is_freed);
  g_atomic_int_set(&save.is_let_go, TRUE);
  WAIT_UNTIL(save.is_freed);
  g_assert_true(save.is_done);
}

static void test_unawaited_leaves_the_group_idle(void) {
  g_autoptr(PlyJobGroup) group = g_object_new(PLY_TYPE_JOB_GROUP, NULL);
  Log log = {TRUE};
  ply_job_start(group, &unawaited, group, &log, NULL);
  g_assert_false(ply_job_group_is_busy(group));
  WAIT_UNTIL(log.is_done);
}

typedef struct {
  int calls, logs_seen;
} Watching;

static gboolean is_not_log(gpointer data, GFile *file, GFileMonitorEvent event) {
  gboolean is_log = g_str_has_suffix(g_file_peek_path(file), "log");
  ((Watching *)data)->logs_seen += is_log;
  return !is_log;
}

static void append(GFile *folder, const char *name) {
  g_autoptr(GFile) file = g_file_get_child(folder, name);
  g_autoptr(GFileOutputStream) stream = g_file_append_to(file, 0, NULL, NULL);
  g_assert_cmpint(g_output_stream_write(G_OUTPUT_STREAM(stream), "x", 1, NULL, NULL), ==, 1);
}

static void test_watcher(void) {
  g_autofree char *path = g_dir_make_tmp("plyglass-XXXXXX", NULL);
  g_autoptr(GFile) folder = g_file_new_for_path(path);
  Watching seen = {0};
  PlyFileWatcher *watcher = ply_file_watcher_new(count, is_not_log, &seen);
  g_assert_true(ply_file_watcher_follow(watcher, &folder, 1));
  g_assert_false(ply_file_watcher_follow(watcher, &folder, 1));
  append(folder, "log");
  WAIT_UNTIL(seen.logs_seen > 0);
  g_assert_null(g_main_context_find_source_by_user_data(NULL, watcher));
  append(folder, "code");
  WAIT_UNTIL(seen.calls > 0);
  ply_file_watcher_free(watcher);
  ply_test_remove_folder(path);
}

static void test_a_burst_is_one_change(void) {
  int calls = 0;
  PlyFileWatcher *watcher = ply_file_watcher_new(count, NULL, &calls);
  for (int i = 0; i < 3; i++)
    ply_file_watcher_trigger(watcher);
  WAIT_UNTIL(calls > 0);
  g_assert_cmpint(calls, ==, 1);
  g_assert_null(g_main_context_find_source_by_user_data(NULL, watcher));
  /* One that never ends is told all the same. */
  while (calls == 1) {
    ply_file_watcher_trigger(watcher);
    g_usleep(20000);
    g_main_context_iteration(NULL, FALSE);
  }
  ply_file_watcher_free(watcher);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/job/progress-then-result", test_progress_then_result);
  g_test_add_func("/job/a-slot-holds-the-newest", test_a_slot_holds_the_newest);
  g_test_add_func("/job/closing-spares-only-saves", test_closing_spares_only_saves);
  g_test_add_func("/job/unawaited-leaves-the-group-idle", test_unawaited_leaves_the_group_idle);
  g_test_add_func("/watcher/tells-what-matters", test_watcher);
  g_test_add_func("/watcher/a-burst-is-one-change", test_a_burst_is_one_change);
  return g_test_run();
}
