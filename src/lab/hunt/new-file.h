/* Adds numbered scenarios to a folder, and never replaces what it holds. */
#pragma once

#include "document/scenario.h"

gboolean ply_make_folder(const char *folder, GError **error);

/* Makes the first empty file that has a free name: for "Two rooms", two-rooms-01.scenario,
 * two-rooms-02.scenario and so on. */
GFile *ply_claim_file(const char *folder, const char *stem, guint *number, GError **error);

/* Gives the file's name. On failure the file is removed. */
char *ply_fill_file(GFile *file, const PlyScenario *scenario, GError **error);
