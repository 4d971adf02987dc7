/* Runs a program that nobody trusts. docs/grading.md says what it can and cannot do.
 *
 * Bubblewrap decides what the program sees, and a guard what it may use. A sandbox never changes,
 * so threads share it. */
#pragma once

#include "bots/bot.h"

typedef struct {
  int timeout_ms;  /* for each move */
  int seconds;     /* for all the moves of one process */
  int memory_mib;  /* of all its processes together */
  int n_processes; /* threads count too */
  int scratch_mib;
  int output_mib; /* of the answers and logs that are recorded */
} PlySandboxLimits;

#define PLY_SANDBOX_LIMITS ((PlySandboxLimits){PLY_BOT_TIMEOUT_MS, 60, 512, 64, 64, 16})

/* Lists end with NULL, and may be NULL. */
typedef struct {
  PlySandboxLimits limits;
  const char *const *exposed; /* paths to show, read-only, beside the system's programs */
  const char *const *hidden;  /* paths that stay out of sight even under those, as home does */
  gboolean is_off;            /* without bubblewrap: the guard alone, and nothing is hidden */
} PlySandboxSpec;

typedef struct PlySandbox PlySandbox;

/* Tries bubblewrap once, and fails with the reason if it cannot run here. */
PlySandbox *ply_sandbox_new(const PlySandboxSpec *spec, GError **error);
void ply_sandbox_free(PlySandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlySandbox, ply_sandbox_free)

/* Refuses a command that needs a program or a path that is not inside. `notice` is set if the
 * program is there, but is not the one that the user's shell would run. */
gboolean ply_sandbox_check_command(const PlySandbox *sandbox, const char *const *words,
                                   char **notice, GError **error);

/* A bot that sees `folder`, for which "{}" stands in the words of `command`. Past a limit it is
 * ended, and fails every decision with a PLY_ERROR_AGENT. One thread at a time may ask it. */
PlyPlayer *ply_sandbox_new_bot(const PlySandbox *sandbox, const PlyGame *game, const char *command,
                               const char *folder, const char *protocol, GError **error);

/* Why such a bot could not decide, or NULL if it always could. */
char *ply_sandbox_dup_failure(const PlyPlayer *bot);
