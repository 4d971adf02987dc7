/* The variables that a program in a sandbox is given, and what its runtime needs of them. */
#pragma once

#include "os/mounts.h"

#define PLY_SANDBOX_USER "student"
#define PLY_SANDBOX_HOME "/tmp"

/* With no `mounts`, there is no sandbox, and our own variables are kept. Each of `variables` is
 * NAME=VALUE, or NAME for the value that it has here. */
GStrv ply_environment_new(const PlyMounts *mounts, int memory_mib, const char *const *variables,
                          GError **error);

/* Whether this program is a version that the user asked for, so that no other will do. */
gboolean ply_is_chosen_version(const char *path);

/* Fails with what to expose, so that the sandbox shows this path. */
gboolean ply_fail_hidden(const char *path, GError **error);
