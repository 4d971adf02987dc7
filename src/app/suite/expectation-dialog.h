/* Adds or changes one expectation. */
#pragma once

#include "app/kit/dialog.h"

#define PLY_TYPE_EXPECTATION_DIALOG (ply_expectation_dialog_get_type())
G_DECLARE_FINAL_TYPE(PlyExpectationDialog, ply_expectation_dialog, PLY, EXPECTATION_DIALOG,
                     PlyDialog)

/* Expectations bring a layer with them, and the layers are listed anew with the selection. */
#define PLY_CHANGED_EXPECTATIONS (PLY_CHANGED_MARKS | PLY_CHANGED_SELECTION)

/* An index past the last adds one. */
void ply_expectation_dialog_present(PlyContext *context, guint index);
