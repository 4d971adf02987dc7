#include "app/suite/suite.h"

#include "app/kit/context.h"
#include "base/parallel.h"
#include "lab/suite/listing.h"

#define PAUSE_MS 200
#define MAX_WORKERS 4
/* Showing the progress costs more than a small test does. */
#define PROGRESS_MS 200

struct _PlySuite {
  GObject parent;
  gpointer owner;
  GFile *folder;
  PlyCandidate candidate;
  GListStore *store;
  GPtrArray *tests;     /* the store's, in an array */
  GPtrArray *running;   /* the tests that have a worker */
  guint next;           /* no test before this one is due */
  GHashTable *monitors; /* by path */
  GCancellable *surveying;
  guint pause, progress;
  int cores;              /* counting them reads a file */
  gboolean is_forgetting; /* the tests' changes are our own */
  char *error;
};

G_DEFINE_FINAL_TYPE(PlySuite, ply_suite, G_TYPE_OBJECT)

static guint changed_signal;

static PlyTestFile *test_at(PlySuite *self, guint index) {
  return g_ptr_array_index(self->tests, index);
}

/* One core is left for the window. A bot has one process, so it sits one test at a time. */
static int count_workers(PlySuite *self) {
  if (self->candidate.player != NULL && self->candidate.player->agent->is_external)
    return 1;
  return CLAMP(self->cores - 1, 1, MAX_WORKERS);
}

static gboolean announce(gpointer data) {
  PlySuite *self = data;
  g_clear_handle_id(&self->progress, g_source_remove);
  g_signal_emit(self, changed_signal, 0);
  return G_SOURCE_REMOVE;
}

static void start_due_tests(PlySuite *self) {
  guint room = self->pause == 0 ? count_workers(self) : 0;
  for (guint i = self->running->len; i-- > 0;)
    if (PLY_TEST_FILE(self->running->pdata[i])->running == NULL)
      g_ptr_array_remove_index_fast(self->running, i);
  while (self->next < self->tests->len && self->running->len < room) {
    PlyTestFile *test = test_at(self, self->next++);
    if (test->is_due) {
      ply_test_file_run(test, self->owner, self->candidate);
      g_ptr_array_add(self->running, g_object_ref(test));
    }
  }
}

static void carry_on(PlySuite *self) {
  if (self->is_forgetting)
    return;
  gboolean was_idle = self->running->len == 0;
  start_due_tests(self);
  if (was_idle || self->running->len == 0)
    announce(self);
  else if (self->progress == 0)
    self->progress = g_timeout_add(PROGRESS_MS, announce, self);
}

static void make_due(PlySuite *self, PlyTestFile *test) {
  self->is_forgetting = TRUE;
  ply_test_file_forget_result(test);
  test->is_due = TRUE;
  self->next = 0;
  self->is_forgetting = FALSE;
}

static PlyTestFile *find_or_make(PlySuite *self, GHashTable *known, const char *path) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  gpointer test = NULL;
  if (g_hash_table_steal_extended(known, file, NULL, &test))
    return g_object_ref(test);
  test = ply_test_file_new(file, self->folder);
  g_signal_connect_object(test, "changed", G_CALLBACK(carry_on), self, G_CONNECT_SWAPPED);
  return test;
}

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
  self->next = 0;
  if (head + tail < MAX(former->len, tests->len))
    g_list_store_splice(self->store, head, former->len - head - tail,
                        tests->len > 0 ? tests->pdata + head : NULL, tests->len - head - tail);
}

static void abandon(gpointer test) {
  ply_job_cancel(&PLY_TEST_FILE(test)->running);
}

/* `survey` is NULL for no tests at all. */
static void list_tests(PlySuite *self, const PlySuiteListing *listing) {
  g_autoptr(GHashTable) known =
      g_hash_table_new_full(g_file_hash, (GEqualFunc)g_file_equal, NULL, abandon);
  g_autoptr(GPtrArray) former = g_ptr_array_ref(self->tests);
  GPtrArray *tests = g_ptr_array_new_with_free_func(g_object_unref);
  for (guint i = 0; i < former->len; i++)
    g_hash_table_insert(known, test_at(self, i)->file, test_at(self, i));
  for (guint i = 0; listing != NULL && i < listing->stamps->len; i++) {
    PlyTestFile *test = find_or_make(self, known, listing->paths->pdata[i]);
    if (g_strcmp0(test->stamp, listing->stamps->pdata[i]) != 0)
      make_due(self, test);
    g_free(test->stamp);
    test->stamp = g_strdup(listing->stamps->pdata[i]);
    g_ptr_array_add(tests, test);
  }
  g_hash_table_remove_all(known);
  replace_tests(self, tests);
}

static void survey_now(PlySuite *self);

static gboolean end_pause(gpointer data) {
  PlySuite *self = data;
  self->pause = 0;
  survey_now(self);
  return G_SOURCE_REMOVE;
}

static void survey_soon(PlySuite *self) {
  g_clear_handle_id(&self->pause, g_source_remove);
  self->pause = g_timeout_add(PAUSE_MS, end_pause, self);
}

/* A log that grows beside the tests must not put the survey off for ever. */
static void on_file_changed(PlySuite *self) {
  if (self->pause == 0)
    survey_soon(self);
}

static void drop_monitor(gpointer monitor) {
  g_file_monitor_cancel(monitor);
  g_object_unref(monitor);
}

static GHashTable *new_monitor_table(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, drop_monitor);
}

/* TRUE if one of them was not watched before. */
static gboolean watch(PlySuite *self, const GPtrArray *folders) {
  g_autoptr(GHashTable) former = self->monitors;
  gboolean has_new = FALSE;
  self->monitors = new_monitor_table();
  for (guint i = 0; i < folders->len; i++) {
    gpointer path = NULL, monitor = NULL;
    if (!g_hash_table_steal_extended(former, folders->pdata[i], &path, &monitor)) {
      g_autoptr(GFile) folder = g_file_new_for_path(folders->pdata[i]);
      monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);
      if (monitor == NULL)
        continue;
      g_signal_connect_swapped(monitor, "changed", G_CALLBACK(on_file_changed), self);
      path = g_strdup(folders->pdata[i]);
      has_new = TRUE;
    }
    g_hash_table_insert(self->monitors, path, monitor);
  }
  return has_new;
}

static void on_surveyed(gpointer owner, gpointer data) {
  const PlySuiteListing *listing = data;
  PlySuite *self = g_object_get_data(owner, "suite");
  g_free(self->error);
  self->error = listing->error != NULL ? ply_sentence_of(listing->error->message) : NULL;
  list_tests(self, listing);
  /* A file may have come between the survey and the watch. */
  if (watch(self, listing->folders))
    survey_now(self);
  carry_on(self);
}

static void survey_now(PlySuite *self) {
  static const PlyJobKind kind = {ply_suite_listing_take, on_surveyed, ply_suite_listing_free};
  if (self->folder != NULL)
    ply_context_start_job(self->owner, &kind, ply_suite_listing_new(self->folder),
                          &self->surveying);
}

void ply_suite_run_all(PlySuite *self) {
  for (guint i = 0; i < self->tests->len; i++)
    make_due(self, test_at(self, i));
  survey_soon(self);
  carry_on(self);
}

static void halt(PlySuite *self) {
  g_clear_handle_id(&self->pause, g_source_remove);
  ply_job_cancel(&self->surveying);
  for (guint i = 0; i < self->tests->len; i++) {
    abandon(test_at(self, i));
    test_at(self, i)->is_due = FALSE;
  }
}

void ply_suite_stop(PlySuite *self) {
  halt(self);
  carry_on(self);
}

void ply_suite_set_folder(PlySuite *self, GFile *folder) {
  if (folder != NULL && self->folder != NULL && g_file_equal(folder, self->folder))
    return;
  halt(self);
  g_set_object(&self->folder, folder);
  g_clear_pointer(&self->error, g_free);
  g_hash_table_remove_all(self->monitors);
  list_tests(self, NULL);
  survey_now(self);
  carry_on(self);
}

GFile *ply_suite_get_folder(PlySuite *self) {
  return self->folder;
}

void ply_suite_set_candidate(PlySuite *self, PlyCandidate candidate) {
  PlyCandidate former = self->candidate;
  if (candidate.player == NULL || former.player == NULL
          ? candidate.player == former.player
          : candidate.game == former.game && ply_player_equal(candidate.player, former.player))
    return;
  self->candidate = ply_candidate_copy(candidate);
  ply_candidate_clear(&former);
  ply_suite_run_all(self);
}

PlyCandidate ply_suite_get_candidate(PlySuite *self) {
  return self->candidate;
}

GListModel *ply_suite_get_tests(PlySuite *self) {
  return G_LIST_MODEL(self->store);
}

PlySuiteTally ply_suite_tally(PlySuite *self) {
  PlySuiteTally tally = {self->tests->len, .error = self->error};
  tally.is_busy = self->surveying != NULL && tally.total == 0;
  for (guint i = 0; i < self->tests->len; i++) {
    tally.grades[test_at(self, i)->grade]++;
    tally.is_busy |= test_at(self, i)->is_due || test_at(self, i)->running != NULL;
  }
  return tally;
}

static void ply_suite_dispose(GObject *object) {
  PlySuite *self = PLY_SUITE(object);
  halt(self);
  g_clear_handle_id(&self->progress, g_source_remove);
  g_hash_table_remove_all(self->monitors);
  G_OBJECT_CLASS(ply_suite_parent_class)->dispose(object);
}

static void ply_suite_finalize(GObject *object) {
  PlySuite *self = PLY_SUITE(object);
  g_clear_object(&self->folder);
  ply_candidate_clear(&self->candidate);
  g_object_unref(self->store);
  g_ptr_array_unref(self->tests);
  g_ptr_array_unref(self->running);
  g_hash_table_unref(self->monitors);
  g_free(self->error);
  G_OBJECT_CLASS(ply_suite_parent_class)->finalize(object);
}

static void ply_suite_class_init(PlySuiteClass *class) {
  G_OBJECT_CLASS(class)->dispose = ply_suite_dispose;
  G_OBJECT_CLASS(class)->finalize = ply_suite_finalize;
  changed_signal = g_signal_new("changed", PLY_TYPE_SUITE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static void ply_suite_init(PlySuite *self) {
  self->store = g_list_store_new(PLY_TYPE_TEST_FILE);
  self->tests = g_ptr_array_new_with_free_func(g_object_unref);
  self->running = g_ptr_array_new_with_free_func(g_object_unref);
  self->monitors = new_monitor_table();
  self->cores = ply_count_cores();
}

PlySuite *ply_suite_new(gpointer owner) {
  PlySuite *self = g_object_new(PLY_TYPE_SUITE, NULL);
  self->owner = owner;
  g_object_set_data_full(owner, "suite", self, g_object_unref);
  return self;
}
