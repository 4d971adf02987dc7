/* Asks which of several boards a pasted text means, and pastes that. */
#pragma once

#include "app/kit/dialog.h"

#define PLY_TYPE_READINGS_DIALOG (ply_readings_dialog_get_type())
G_DECLARE_FINAL_TYPE(PlyReadingsDialog, ply_readings_dialog, PLY, READINGS_DIALOG, PlyDialog)

/* Both are as ply_pasted_text_read() gives them. */
void ply_readings_dialog_present(PlyContext *context, GPtrArray *readings, gboolean is_bare);
