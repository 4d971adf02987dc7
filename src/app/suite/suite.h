/* A folder of tests that keeps its results up to date: it runs a file when that appears or changes,
 * and all of them for another candidate. It emits "changed", at intervals while tests run. */
#pragma once

#include "app/suite/test-file.h"

#define PLY_TYPE_SUITE (ply_suite_get_type())
G_DECLARE_FINAL_TYPE(PlySuite, ply_suite, PLY, SUITE, GObject)

typedef struct {
  guint total;
  guint grades[PLY_N_GRADES];
  gboolean is_busy;
  const char *error; /* why the folder cannot be read, or NULL */
} PlySuiteTally;

/* It works on behalf of the widget `owner`, which owns it. */
PlySuite *ply_suite_new(gpointer owner);
GListModel *ply_suite_get_tests(PlySuite *self); /* PlyTestFile */
PlySuiteTally ply_suite_tally(PlySuite *self);

/* `folder` may be NULL. */
void ply_suite_set_folder(PlySuite *self, GFile *folder);
GFile *ply_suite_get_folder(PlySuite *self);
void ply_suite_set_candidate(PlySuite *self, PlyCandidate candidate);
PlyCandidate ply_suite_get_candidate(PlySuite *self);

/* It starts after a short pause, so that a burst of calls makes one run. */
void ply_suite_run_all(PlySuite *self);
void ply_suite_stop(PlySuite *self);
