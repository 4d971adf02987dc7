/* The folder of tests that the sidebar shows, which is a setting. */
#pragma once

#include "app/kit/context.h"

#define PLY_TESTS_FOLDER_KEY "tests-folder"

/* NULL until one has been chosen. */
GFile *ply_tests_folder_dup(void);
void ply_tests_folder_set(GFile *folder);

/* Says that a test was saved, and turns to its folder unless the present one holds it. */
void ply_tests_folder_note_saved(PlyContext *context, GFile *test);

/* Has the tests sat by the seated player. Otherwise the agents that their files name would pass
 * them, which reads as if that player had. */
void ply_tests_folder_use_seated(PlyContext *context);
