/* Saves what it can of a reply that is too large to keep, or that is not all valid JSON. */
#pragma once

#include "bots/protocol/piece.h"

/* The members of `line` that can be read, as far as they fit in PLY_MAX_REPLY_BYTES. `refusal` says
 * why it could not be read whole. NULL if its move cannot be read. */
GString *ply_reply_salvage(PlyJsonSpan line, const GError *refusal, PlyWarnings *warnings);
