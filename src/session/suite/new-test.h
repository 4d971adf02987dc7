/* Makes a test of what a session shows. */
#pragma once

#include "lab/compare/compare.h"
#include "session/session.h"

/* Its one expectation is that the watched player plays one of the `accepted` moves; with none, one
 * of its best. With no `title` it is named after the document. `note` may be NULL. */
PlyScenario *ply_new_test_of_position(PlySession *session, PlyMoveSet accepted, const char *title,
                                      const char *note);

PlyScenario *ply_new_test_of_disagreement(const PlyComparison *comparison);

/* The folder in which a bot keeps its own tests, or NULL. */
GFile *ply_bot_find_tests_folder(const PlyPlayer *player);
