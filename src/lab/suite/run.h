/* Runs one test, for the window and the command line alike. */
#pragma once

#include "document/check.h"

/* How a test or one expectation stands. */
typedef enum {
  PLY_CHECK_PASSED,
  PLY_CHECK_FAILED,
  PLY_CHECK_ERROR,
  PLY_CHECK_SKIPPED,
  PLY_CHECK_NOT_RUN,
  PLY_N_CHECK_STATUSES,
} PlyCheckStatus;

/* The seats whose players must decide, as bits. One decision asks nothing of the other players. */
guint ply_seats_asked_by(const GArray *expectations);

/* Fails if one of those seats holds a bot with no program. */
gboolean ply_require_programs(const PlyMatch *match, const GArray *expectations, GError **error);

/* As ply_check(), but it settles each `behaves as` with a diagnosis, and looks for wrong moves. */
PlyCheckResult *ply_run_expectations(const PlyMatch *match, const GArray *expectations,
                                     GCancellable *cancellable, GError **error);

/* Its bots must have been made for this run alone, since they are ended with it. */
PlyCheckResult *ply_run_test(const PlyScenario *test, GCancellable *cancellable, GError **error);

/* Says who stands in for a person, or NULL if there is none. */
char *ply_describe_stand_in(const PlyMatch *match);
