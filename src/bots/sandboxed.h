/* A bot that runs in a sandbox, and is held to its limits. */
#pragma once

#include "bots/bot.h"

#define PLY_SANDBOX_LIMITS ((PlySandboxLimits){PLY_BOT_TIMEOUT_MS, 60, 512, 64, 64, 16})

/* A bot that runs in a copy of `folder`, for which "{}" stands in the words of `command`. Past a
 * limit it is ended, and fails every decision with a PLY_ERROR_AGENT. One thread at a time may ask
 * it, and the sandbox must outlive it. */
PlyPlayer *ply_sandbox_new_bot(const PlySandbox *sandbox, const PlyGame *game, const char *command,
                               const char *folder, const char *protocol, GError **error);

/* Why such a bot could not decide, on one line that ends with its own error if it printed one.
 * Empty if it always could. */
char *ply_sandbox_dup_problem(const PlyPlayer *bot);
