/* Tells a reply from the other lines that a bot prints, and parses it. */
#pragma once

#include "bots/protocol/salvage.h"
#include "model/move.h"

#define PLY_MAX_LINE_MIB 64 /* of a reply as it is sent */
#define PLY_MAX_LINE_BYTES ((gsize)PLY_MAX_LINE_MIB << 20)

/* PLY_NO_MOVE unless the word names one of `moves`. */
PlyMove ply_reply_find_move(PlyJsonSpan word, PlyMoveSet moves);

/* Whether a trimmed line is meant as a reply, valid or not, rather than as log. */
gboolean ply_reply_recognises(PlyJsonSpan line, PlyMoveSet moves);

/* Where a reply begins that follows other text on its line, or NULL. */
const char *ply_reply_find_in(PlyJsonSpan line);

/* An object, or a string for a bare move. If the line had to be mended or cut down to be read,
 * `line` becomes what is left of it. */
json_object *ply_reply_parse(GString *line, PlyWarnings *warnings, GError **error);
