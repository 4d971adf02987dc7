/* Saves the position on screen as a test. */
#pragma once

#include "app/kit/dialog.h"

#define PLY_TYPE_TEST_DIALOG (ply_test_dialog_get_type())
G_DECLARE_FINAL_TYPE(PlyTestDialog, ply_test_dialog, PLY, TEST_DIALOG, PlyDialog)

/* The watched player must still be playing. With no `accepted` moves, its best are offered.
 * `title` and `note` may be NULL. */
void ply_test_dialog_present(PlyContext *context, PlyMoveSet accepted, const char *title,
                             const char *note);
