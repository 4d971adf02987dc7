/* An assignment's tests, each as it was written and as it reads. */
#pragma once

#include "base/file-set.h"
#include "document/scenario.h"

typedef struct {
  char *name; /* its path within the folder of tests */
  GBytes *bytes;
  PlyScenario *scenario;
} PlyAssignmentTest;

typedef struct {
  int n_public, n_hidden;
  double public_points, hidden_points;
} PlyTestTally;

/* An empty array of PlyAssignmentTest. */
GArray *ply_test_list_new(void);

static inline const PlyAssignmentTest *ply_test_list_get(const GArray *tests, guint index) {
  return &g_array_index(tests, PlyAssignmentTest, index);
}

/* A scenario that expects nothing is no test, and is passed over. `source` names it in messages. */
gboolean ply_test_list_add(GArray *tests, const char *name, GBytes *bytes, const char *source,
                           GError **error);

/* One invalid file fails them all, since it might have been meant to be hidden. */
GArray *ply_test_list_load(const char *folder, GCancellable *cancellable, GError **error);
/* A list of the one test in that file. */
GArray *ply_test_list_load_one(const char *path, GCancellable *cancellable, GError **error);

PlyTestTally ply_test_list_tally(const GArray *tests);

/* Adds them under `tests`. */
void ply_test_list_add_files(const GArray *tests, gboolean with_hidden, PlyFileSet *files);

/* Its name with no extension, as valid UTF-8. */
char *ply_assignment_test_label(const PlyAssignmentTest *test);
