/* What `check` found, and the formats in which it says so. */
#pragma once

#include "document/check.h"

typedef enum {
  PLY_TEST_PASSED,
  PLY_TEST_FAILED,
  PLY_TEST_SKIPPED, /* a file in a folder that expects nothing */
  PLY_TEST_BROKEN,  /* it could not be read or run */
  PLY_N_TEST_STATUSES,
} PlyTestStatus;

typedef struct {
  char *path;
  char *title; /* may be NULL */
  PlyTestStatus status;
  char *message; /* why it did not pass, in a line or so; NULL if it passed */
  char *details; /* a failure's whole report, or a pass's caveats; may be NULL */
  gboolean rests_on_tie;
  double seconds;
} PlyTestResult;

typedef struct {
  GArray *tests; /* PlyTestResult */
  guint counts[PLY_N_TEST_STATUSES];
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

/* Fills in `status`, `message`, `details` and `rests_on_tie`. */
void ply_test_result_describe(PlyTestResult *test, const PlyCheckResult *result);

/* The same, and `title`, for the lesson at `path`. */
gboolean ply_test_result_check_lesson(PlyTestResult *test, const char *path,
                                      GCancellable *cancellable, GError **error);
