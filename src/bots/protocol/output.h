/* What a recording keeps of a bot's tick: `{"ms":1.25,"log":"…","warnings":[…],"reply":…}`. The
 * reply comes last, so that the rest is read without parsing megabytes of drawings. The warnings
 * are those that reading the reply again would not give. */
#pragma once

#include "model/move.h"

/* `log` and `warnings` may be NULL. `reply` must have been read without error. */
GBytes *ply_bot_output_new(gint64 microseconds, const char *log, GStrv warnings,
                           const GString *reply);

/* For a bot that gave no valid answer: `lapse` says why, and the default move stands as its reply.
 */
GBytes *ply_bot_output_new_lapse(gint64 microseconds, const char *log, GStrv warnings,
                                 const char *lapse, PlyMove move);

/* NULL if it holds no reply. */
GString *ply_bot_output_dup_reply(GBytes *output);

/* What a bot's PlyTurn.output holds besides its reply. */
typedef struct {
  char *log; /* its standard error and stray prints during that tick; never NULL */
  double ms; /* negative if unknown */
  GStrv warnings;
  char *lapse; /* NULL unless the default move was played */
} PlyBotOutput;

/* `output` may be NULL, or anything that a file held. */
PlyBotOutput ply_bot_output_read(GBytes *output);
void ply_bot_output_clear(PlyBotOutput *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyBotOutput, ply_bot_output_clear)
