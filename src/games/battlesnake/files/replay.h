/* Plays a record by our own rules, to write it as a scenario's moves and draws. */
#pragma once

#include "games/battlesnake/files/record.h"

/* Appends the game, its position and whatever was played from there. Rules that the file does not
 * state become those under which it replays. If it fails, `line` is that of the turn at fault. */
gboolean ply_record_write(PlySavedGame *record, GString *scenario, int *line, GError **error);
