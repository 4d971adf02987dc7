/* The folder of tests that the sidebar shows, which is a setting, and the ways to fill it. */
#pragma once

#include "app/kit/context.h"

#define PLY_TESTS_FOLDER_KEY "tests-folder"

/* NULL until one has been chosen. */
GFile *ply_suites_dup_folder(void);
void ply_suites_set_folder(GFile *folder);

/* win.graded-suite, which opens the suite of the game on screen. */
void ply_suites_add_actions(PlyContext *context);

/* Opens the sidebar on a folder of tests, and runs them against the watched player. */
void ply_suites_show(PlyContext *context, GFile *folder);

/* Takes `test` and asks where to save it, starting in `folder` or, with none, in the sidebar's.
 * `parent` is a context or a dialog, and `saved` gets it if the file is written. */
void ply_suites_save_test(gpointer parent, PlyScenario *test, GFile *folder, GSourceOnceFunc saved);
