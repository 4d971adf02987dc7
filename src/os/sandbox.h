/* Runs an untrusted program inside bubblewrap. docs/hand-ins.md says what it can and cannot do.
 * A sandbox never changes, so threads share it. */
#pragma once

#include "os/child.h"

typedef struct {
  int timeout_ms;  /* for each answer */
  int seconds;     /* for all the answers of one process */
  int memory_mib;  /* of all its processes together */
  int n_processes; /* threads count too */
  int scratch_mib;
  int output_mib; /* of the answers and logs that are recorded */
} PlySandboxLimits;

/* Lists end with NULL, and may be NULL. */
typedef struct {
  PlySandboxLimits limits;
  const char *const *exposed;   /* paths to show, read-only, beside the system's programs */
  const char *const *hidden;    /* paths that stay out of sight even under those, as home does */
  gboolean is_off;              /* without bubblewrap: nothing is hidden, but the limits hold */
  const char *const *variables; /* NAME=VALUE, or NAME for the value that it has here */
  gboolean keeps_changes;       /* a program works in its folder itself, and not in a copy */
  int uid; /* with no bubblewrap, root may give a program and its folder to this user; or 0 */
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

/* The value that a program finds in this variable, or NULL. */
const char *ply_sandbox_getenv(const PlySandbox *sandbox, const char *name);

/* Changes `program` so that it runs inside, in a throw-away copy of its folder. "{}" in a word
 * stands for that copy. It fails only if the folder cannot be read or copied. */
gboolean ply_sandbox_wrap(const PlySandbox *sandbox, PlyChildSpec *program, GError **error);

/* Whether its programs run as another user than ours. */
gboolean ply_sandbox_has_own_user(const PlySandbox *sandbox);

const PlySandboxLimits *ply_sandbox_limits(const PlySandbox *sandbox);

typedef enum { PLY_EXCESS_NONE, PLY_EXCESS_PROCESSES, PLY_EXCESS_MEMORY } PlyExcess;

/* The limit that the program with this process id has passed. Call it a few times a second. */
PlyExcess ply_sandbox_inspect(const PlySandbox *sandbox, int pid);
