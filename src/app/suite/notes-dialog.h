/* Edits the document's title and notes. */
#pragma once

#include "app/kit/dialog.h"

#define PLY_TYPE_NOTES_DIALOG (ply_notes_dialog_get_type())
G_DECLARE_FINAL_TYPE(PlyNotesDialog, ply_notes_dialog, PLY, NOTES_DIALOG, PlyDialog)

void ply_notes_dialog_present(PlyContext *context);
