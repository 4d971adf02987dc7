/* What lets a student run the public tests with Python alone: check.py, and tests.json, which has
 * each test's request and the answers that pass. The script therefore knows no game. */
#pragma once

#include "teach/assignment/test-list.h"
#include "teach/assignment/translation.h"

void ply_checker_add_files(const GArray *tests, const PlyTranslation *translation,
                           PlyFileSet *files);

/* Whether the test is all about one reply, so that the script can run it. */
gboolean ply_checker_can_run(const PlyScenario *test);
