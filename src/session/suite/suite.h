/* A folder of tests that keeps its results up to date: it runs a file when that appears or changes,
 * and all of them for another player. It emits "changed", at intervals while tests run. */
#pragma once

#include "base/file-watcher.h"
#include "session/session.h"
#include "session/suite/test-file.h"

#define PLY_TYPE_SUITE (ply_suite_get_type())
G_DECLARE_FINAL_TYPE(PlySuite, ply_suite, PLY, SUITE, GObject)

/* Others may read the first five. */
struct _PlySuite {
  GObject parent;
  GFile *folder;     /* may be NULL */
  char *error;       /* why it cannot be read, or NULL */
  GListStore *store; /* PlyTestFile */
  PlyPlayer *player; /* who takes the tests; NULL for each file's own */
  const PlyGame *game;

  PlySession *session;
  GPtrArray *tests; /* the store's, in an array */
  PlyFileWatcher *watcher;
  GCancellable *listing, *running;
};

typedef struct {
  guint total;
  guint counts[PLY_N_CHECK_STATUSES];
  gboolean is_busy;
} PlySuiteTally;

/* Made when first asked for, and owned by the session. */
PlySuite *ply_suite_of(PlySession *session);
PlySuiteTally ply_suite_tally(PlySuite *self);

/* `folder` may be NULL. */
void ply_suite_set_folder(PlySuite *self, GFile *folder);

/* Whether the tests are taken by whichever player the session watches. Otherwise the agents that
 * their files name may pass them, which reads as if that player had. */
void ply_suite_test_seated(PlySuite *self, gboolean tests_seated);

/* It starts after a short pause, so that a burst of calls makes one run. */
void ply_suite_run_all(PlySuite *self);
void ply_suite_stop(PlySuite *self);
