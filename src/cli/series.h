/* What the commands that play a series of games share. */
#pragma once

#include "cli/input.h"
#include "lab/hunt/series.h"

/* Fills in all but the number of games, from `path` or else --game. The series borrows its start
 * from the scenario that this gives. */
PlyScenario *ply_input_load_series(const PlyInput *input, const char *path, PlySeries *series,
                                   GError **error);

/* Refuses a file as -o. It accepts NULL. */
gboolean ply_check_output_folder(const char *folder, GError **error);
