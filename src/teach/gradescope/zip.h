/* The zip that a teacher uploads to Gradescope: the tests, two scripts and the command line. */
#pragma once

#include "teach/gradescope/plan.h"

/* `notices` gets sentences for the teacher, the first of which gives the total of points. */
gboolean ply_autograder_write(const PlyAutograderPlan *plan, const char *path, GPtrArray *notices,
                              GCancellable *cancellable, GError **error);
