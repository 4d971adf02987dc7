/* What the autograder does with one submission. */
#pragma once

#include "teach/gradescope/plan.h"

/* The text of results.json. There always is one: if the grading could not be done, it says so, and
 * `error` is set besides. The submission runs as the user `uid`, or in the sandbox if that is 0. */
char *ply_autograder_run(const PlyAutograderPlan *plan, const char *submission, int uid,
                         gboolean *is_perfect, GCancellable *cancellable, GError **error);
