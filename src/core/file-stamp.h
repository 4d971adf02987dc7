/* Tells one version of a file from another, so that none is written over unseen. */
#pragma once

#include "core/base.h"

/* Matches no file: for a version that is not known. */
#define PLY_UNKNOWN_STAMP "unknown"

/* A word that depends on what the file holds, and not on when it was touched. NULL if it is not
 * there. It may block. */
char *ply_file_stamp(GFile *file);

/* Whether writing over the version `found` would lose something that `known` did not hold. */
static inline gboolean ply_stamp_conflicts(const char *found, const char *known) {
  return found != NULL && g_strcmp0(found, known) != 0;
}
