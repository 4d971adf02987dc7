/* Reads whatever people paste: a scenario, one without its `game` line, a bare picture of a board,
 * or a foreign format; any of them inside the comment or fence that it was copied with. */
#pragma once

#include "document/scenario.h"

/* Every PlyScenario that the text can mean. Where it names no game, `likely` is tried first.
 * `is_bare` says that it held a board alone, with no players and no seed of its own. */
GPtrArray *ply_pasted_text_read(const char *pasted, const PlyGame *likely, gboolean *is_bare,
                                GError **error);
