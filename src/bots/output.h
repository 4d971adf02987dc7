/* What a recording keeps of a bot's tick: `{"ms":1.25,"log":"…","reply":…}`. The reply comes last
 * and as it was sent, so that the log is read without parsing megabytes of drawings. */
#pragma once

#include "bots/bot.h"

/* `log` may be NULL. `reply` must have been read without error. */
GBytes *ply_bot_output_new(gint64 microseconds, const char *log, const GString *reply);

/* Points into `output`. NULL if it holds no reply. */
const char *ply_bot_output_find_reply(GBytes *output, gsize *length);
