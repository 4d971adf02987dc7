/* A web server's reply to /move, judged as strictly as the game's own engine judges it. */
#pragma once

#include "base/json.h"
#include "bots/protocol/warnings.h"
#include "model/move.h"

/* One object, whose `move` is exactly the name of one of `moves`, and whose `shout`, if it has one,
 * is a string. `body` becomes a line that ply_reply_parse() reads to the same object. */
json_object *ply_web_reply_parse(GString *body, PlyMoveSet moves, PlyWarnings *warnings,
                                 GError **error);
