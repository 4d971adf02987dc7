#include "session/suite/suite.h"

#include "base/parallel.h"
#include "base/text.h"
#include "lab/suite/listing.h"
#include "session/session-private.h"

#define MAX_WORKERS 4

G_DEFINE_FINAL_TYPE(PlySuite, ply_suite, G_TYPE_OBJECT)

static guint changed_signal;

static PlyTestFile *test_at(PlySuite *self, guint index) {
  return g_ptr_array_index(self->tests, index);
}

/* Running. One job has all the tests that are due, and the next takes over what it left undone. */

typedef struct {
  GPtrArray *tests;
  const PlyGame *game;
  PlyPlayer *player;
  GAsyncQueue *results;
} Job;

static void free_job(gpointer data) {
  Job *job = data;
  g_async_queue_unref(job->results);
  g_ptr_array_unref(job->tests);
  g_clear_pointer(&job->player, ply_player_unref);
  g_free(job);
}

static gboolean run_test(guint index, GCancellable *cancellable, gpointer data, GError **error) {
  const Job *job = data;
  g_async_queue_push(job->results, ply_test_file_run(job->tests->pdata[index], job->game,
                                                     job->player, cancellable));
  return TRUE;
}

/* One core is left for the window. A bot takes one test at a time. */
static void run_tests(gpointer data, GCancellable *cancellable) {
  const Job *job = data;
  gboolean is_bot = job->player != NULL && job->player->agent->is_external;
  int n_workers = is_bot ? 1 : CLAMP(ply_count_cores() - 1, 1, MAX_WORKERS);
  ply_parallel_for(job->tests->len, n_workers, run_test, data, cancellable, NULL);
}

static void record_results(gpointer session, gpointer data) {
  const Job *job = data;
  if (g_async_queue_length(job->results) == 0)
    return;
  for (PlyTestFileResult *result; (result = g_async_queue_try_pop(job->results)) != NULL;) {
    ply_test_file_result_record(result);
    ply_test_file_result_free(result);
  }
  g_signal_emit(ply_suite_of(session), changed_signal, 0);
}

static void on_progress(gpointer session, gpointer data, double fraction) {
  record_results(session, data);
}

static void run_due_tests(PlySuite *self) {
  static const PlyJobKind kind = {run_tests, record_results, free_job, .progress = on_progress};
  Job job = {g_ptr_array_new_with_free_func(g_object_unref), self->game,
             self->player != NULL ? ply_player_ref(self->player) : NULL,
             g_async_queue_new_full(ply_test_file_result_free)};
  for (guint i = 0; i < self->tests->len; i++)
    if (test_at(self, i)->is_due)
      g_ptr_array_add(job.tests, g_object_ref(test_at(self, i)));
  ply_job_start(self->session->jobs, &kind, self->session, g_memdup2(&job, sizeof job),
                &self->running);
}

/* Listing. */

/* Only the part that differs is replaced, so that the list keeps its place and its focus. */
static void replace_tests(PlySuite *self, GPtrArray *tests) {
  g_autoptr(GPtrArray) former = self->tests;
  guint shared = MIN(former->len, tests->len), head = 0, tail = 0;
  while (head < shared && former->pdata[head] == tests->pdata[head])
    head++;
  while (head + tail < shared &&
         former->pdata[former->len - 1 - tail] == tests->pdata[tests->len - 1 - tail])
    tail++;
  self->tests = tests;
  if (head + tail < MAX(former->len, tests->len))
    g_list_store_splice(self->store, head, former->len - head - tail,
                        tests->len > 0 ? tests->pdata + head : NULL, tests->len - head - tail);
}

/* `listing` is NULL for no tests at all. FALSE if every file is as it was. */
static gboolean update_tests(PlySuite *self, const PlySuiteListing *listing) {
  g_autoptr(GHashTable) known = g_hash_table_new(g_file_hash, (GEqualFunc)g_file_equal);
  GPtrArray *tests = g_ptr_array_new_with_free_func(g_object_unref);
  gboolean has_changed = FALSE;
  for (guint i = 0; i < self->tests->len; i++)
    g_hash_table_insert(known, test_at(self, i)->file, test_at(self, i));
  for (guint i = 0; listing != NULL && i < listing->stamps->len; i++) {
    g_autoptr(GFile) file = g_file_new_for_path(listing->paths->pdata[i]);
    PlyTestFile *test = g_hash_table_lookup(known, file);
    test = test != NULL ? g_object_ref(test) : ply_test_file_new(file, self->folder);
    g_ptr_array_add(tests, test);
    if (g_strcmp0(test->stamp, listing->stamps->pdata[i]) == 0)
      continue;
    g_free(test->stamp);
    test->stamp = g_strdup(listing->stamps->pdata[i]);
    ply_test_file_make_due(test);
    has_changed = TRUE;
  }
  has_changed |= tests->len != self->tests->len;
  replace_tests(self, tests);
  return has_changed;
}

static void list_tests(gpointer data);

static void on_listed(gpointer session, gpointer data) {
  const PlySuiteListing *listing = data;
  const GPtrArray *folders = listing->folders;
  PlySuite *self = ply_suite_of(session);
  g_free(self->error);
  self->error = listing->error != NULL ? ply_sentence_of(listing->error->message) : NULL;
  if (update_tests(self, listing) || self->running == NULL)
    run_due_tests(self);
  /* A file may have come between the listing and the watch. */
  if (ply_file_watcher_follow(self->watcher, (GFile **)folders->pdata, folders->len))
    list_tests(self);
  g_signal_emit(self, changed_signal, 0);
}

static void list_tests(gpointer data) {
  static const PlyJobKind kind = {ply_suite_listing_take, on_listed, ply_suite_listing_free};
  PlySuite *self = data;
  if (self->folder != NULL)
    ply_job_start(self->session->jobs, &kind, self->session, ply_suite_listing_new(self->folder),
                  &self->listing);
}

void ply_suite_run_all(PlySuite *self) {
  ply_job_cancel(&self->running);
  for (guint i = 0; i < self->tests->len; i++)
    ply_test_file_make_due(test_at(self, i));
  ply_file_watcher_trigger(self->watcher);
  g_signal_emit(self, changed_signal, 0);
}

void ply_suite_stop(PlySuite *self) {
  ply_job_cancel(&self->listing);
  ply_job_cancel(&self->running);
  for (guint i = 0; i < self->tests->len; i++)
    test_at(self, i)->is_due = FALSE;
  g_signal_emit(self, changed_signal, 0);
}

void ply_suite_set_folder(PlySuite *self, GFile *folder) {
  if (folder != NULL && self->folder != NULL && g_file_equal(folder, self->folder))
    return;
  ply_job_cancel(&self->listing);
  ply_job_cancel(&self->running);
  g_set_object(&self->folder, folder);
  g_clear_pointer(&self->error, g_free);
  ply_file_watcher_follow(self->watcher, NULL, 0);
  update_tests(self, NULL);
  list_tests(self);
  g_signal_emit(self, changed_signal, 0);
}

void ply_suite_test_seated(PlySuite *self, gboolean tests_seated) {
  PlyPlayer *player = tests_seated ? ply_session_get_watched_player(self->session) : NULL;
  const PlyGame *game = ply_session_get_game(self->session);
  if (player == NULL || self->player == NULL
          ? player == self->player
          : game == self->game && ply_player_equal(player, self->player))
    return;
  g_clear_pointer(&self->player, ply_player_unref);
  self->player = player != NULL ? ply_player_ref(player) : NULL;
  self->game = game;
  ply_suite_run_all(self);
}

static void follow_session(PlySuite *self, PlyChanges changes) {
  if (self->player != NULL && changes & PLY_CHANGED_PLAYERS)
    ply_suite_test_seated(self, TRUE);
  if (self->player != NULL && changes & PLY_CHANGED_PROGRAM && !(changes & PLY_CHANGED_DOCUMENT))
    ply_suite_run_all(self);
}

PlySuiteTally ply_suite_tally(PlySuite *self) {
  PlySuiteTally tally = {self->tests->len};
  tally.is_busy = self->listing != NULL && tally.total == 0;
  for (guint i = 0; i < self->tests->len; i++) {
    tally.counts[test_at(self, i)->status]++;
    tally.is_busy |= test_at(self, i)->is_due;
  }
  return tally;
}

static void ply_suite_finalize(GObject *object) {
  PlySuite *self = PLY_SUITE(object);
  g_clear_object(&self->folder);
  g_free(self->error);
  g_object_unref(self->store);
  g_clear_pointer(&self->player, ply_player_unref);
  g_ptr_array_unref(self->tests);
  ply_file_watcher_free(self->watcher);
  G_OBJECT_CLASS(ply_suite_parent_class)->finalize(object);
}

static void ply_suite_class_init(PlySuiteClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_suite_finalize;
  changed_signal = PLY_SIGNAL_NEW(class, "changed", 0);
}

static void ply_suite_init(PlySuite *self) {
  self->store = g_list_store_new(PLY_TYPE_TEST_FILE);
  self->tests = g_ptr_array_new_with_free_func(g_object_unref);
  self->watcher = ply_file_watcher_new(list_tests, NULL, self);
}

static void free_suite(gpointer suite, GObject *session) {
  g_object_unref(suite);
}

PlySuite *ply_suite_of(PlySession *session) {
  if (session->suite == NULL) {
    session->suite = g_object_new(PLY_TYPE_SUITE, NULL);
    session->suite->session = session;
    g_object_weak_ref(G_OBJECT(session), free_suite, session->suite);
    g_signal_connect_swapped(session, "changed", G_CALLBACK(follow_session), session->suite);
  }
  return session->suite;
}
