/* Asks which of several boards a pasted text means. */
#pragma once

#include "app/kit/dialog.h"

#define PLY_TYPE_READINGS_DIALOG (ply_readings_dialog_get_type())
G_DECLARE_FINAL_TYPE(PlyReadingsDialog, ply_readings_dialog, PLY, READINGS_DIALOG, PlyDialog)

typedef void (*PlyReadingFunc)(PlySession *session, PlyScenario *reading);

/* `readings` holds PlyScenarios. */
void ply_readings_dialog_present(PlyContext *context, GPtrArray *readings, PlyReadingFunc chosen);
