/* The scenario's notes, above the board. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_NOTE_LABEL (ply_note_label_get_type())
G_DECLARE_FINAL_TYPE(PlyNoteLabel, ply_note_label, PLY, NOTE_LABEL, PlyPanel)
