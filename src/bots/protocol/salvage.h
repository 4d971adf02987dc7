/* Saves what it can of a reply that is too large to keep, or that is not all valid JSON. */
#pragma once

#include "bots/protocol/part.h"
#include "bots/protocol/span.h"

#define PLY_MAX_REPLY_MIB 4 /* of a reply as it is kept */
#define PLY_MAX_REPLY_BYTES ((gsize)PLY_MAX_REPLY_MIB << 20)

/* The members of `line` that can be read, as far as they fit in PLY_MAX_REPLY_BYTES. `refusal` says
 * why it could not be read whole. NULL if its move cannot be read. */
GString *ply_reply_salvage(PlyJsonSpan line, const GError *refusal, PlyWarnings *warnings);

/* What a text counts for against that limit: its length, or more if it is dense with objects. */
gsize ply_reply_weigh(PlyJsonSpan text);
