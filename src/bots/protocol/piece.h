/* One member or item of a reply that is being salvaged: weighed, tried and copied by itself. */
#pragma once

#include "bots/protocol/part.h"
#include "bots/protocol/span.h"

#define PLY_MAX_REPLY_MIB 4 /* of a reply as it is kept */
#define PLY_MAX_REPLY_BYTES ((gsize)PLY_MAX_REPLY_MIB << 20)
#define PLY_REPLY_ROOM (PLY_MAX_REPLY_BYTES - 4096) /* less the commas and the `cut` member */
#define PLY_MAX_MEMBER_BYTES (PLY_REPLY_ROOM / 8)   /* for any member but a long list */

/* An object takes json-c some 800 bytes, however short its text. */
#define PLY_OBJECT_WEIGHT 10

/* What a text counts for against those limits: its length, or more if it is dense with objects. */
gsize ply_reply_weigh(PlyJsonSpan text);

/* `text` is a member of the reply, or else an item of one of its lists, which comes back as the
 * only item of a member with an empty name. If it is too large or broken, `part` is dropped. */
json_object *ply_piece_read(PlyPart part, PlyJsonSpan text, gsize room);
gboolean ply_piece_is_readable(PlyPart part, PlyJsonSpan text, gsize room);

/* After a comma, unless it is the first in its brackets. */
void ply_piece_append(GString *out, PlyJsonSpan text);
