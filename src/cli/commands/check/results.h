/* What `check` found, and the formats in which it says so. */
#pragma once

#include "lab/suite/run.h"

typedef struct {
  char *path;
  char *title;           /* may be NULL */
  PlyCheckStatus status; /* never PLY_CHECK_NOT_RUN */
  char *message;         /* why it did not pass, in a line or so; NULL if it passed */
  char *details;         /* a failure's whole report, or a pass's caveats; may be NULL */
  gboolean rests_on_tie;
  double seconds;
  double weight;
  gboolean is_hidden;
  const char *cause, *mistake; /* see PlyVerdict */
} PlyTestResult;

typedef struct {
  GArray *tests; /* PlyTestResult */
  guint counts[PLY_N_CHECK_STATUSES];
} PlyTestResults;

typedef struct {
  void (*print_test)(const PlyTestResult *test,
                     guint number); /* as soon as it has run; may be NULL */
  void (*print_end)(const PlyTestResults *results);
} PlyTestFormat;

/* Indexed alike; the names end with NULL. */
extern const char *const ply_test_format_names[];
extern const PlyTestFormat ply_test_formats[];

/* Fails the test, and adds to `out` what this line of its file expected, and what happened. */
void ply_test_result_add_failure(PlyTestResult *test, int line, const char *expected,
                                 const char *actual, GString *out);

/* Fills in `status`, `message`, `details`, `rests_on_tie` and the mistake. */
void ply_test_result_describe(PlyTestResult *test, const PlyCheckResult *result);

/* The same, and `title`, for the lesson at `path`. */
gboolean ply_test_result_check_lesson(PlyTestResult *test, const char *path,
                                      GCancellable *cancellable, GError **error);
