/* Changes the size, rules, seed and coming draws of the position on screen. */
#pragma once

#include "app/kit/dialog.h"

#define PLY_TYPE_SETUP_DIALOG (ply_setup_dialog_get_type())
G_DECLARE_FINAL_TYPE(PlySetupDialog, ply_setup_dialog, PLY, SETUP_DIALOG, PlyDialog)

void ply_setup_dialog_present(PlyContext *context);
