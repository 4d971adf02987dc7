/* Reading and replacing whole files, and telling one version of a file from another. */
#pragma once

#include "base/base.h"

/* The last part of a file's path, as valid UTF-8. */
char *ply_file_display_name(GFile *file);

/* The whole path for one that was typed in a form. It may begin with ~, and is otherwise taken
 * from the home folder. */
char *ply_path_from_home(const char *typed);

/* "~/NAME" or, if that exists, "~/NAME-2" and so on. */
char *ply_path_propose(const char *name);

/* Refuses a file of `length` bytes if that is past PLY_MAX_FILE_BYTES. */
gboolean ply_file_check_size(gsize length, const char *source, GError **error);

/* Both stop reading as soon as the input is past PLY_MAX_FILE_BYTES. */
GBytes *ply_stream_load(GInputStream *stream, const char *source, GCancellable *cancellable,
                        GError **error);
GBytes *ply_file_load(GFile *file, const char *source, GCancellable *cancellable, GError **error);

/* Atomic: the file is either as it was or whole. */
gboolean ply_file_save(GFile *file, const void *bytes, gsize length, GError **error);

/* Matches no file: for a version that is not known. */
#define PLY_UNKNOWN_STAMP "unknown"

/* A word that depends on what the file holds, and not on when it was touched. NULL if it is not
 * there. It may block. */
char *ply_file_stamp(GFile *file);

/* Whether writing over the version `found` would lose something that `known` did not hold. */
static inline gboolean ply_stamp_conflicts(const char *found, const char *known) {
  return found != NULL && g_strcmp0(found, known) != 0;
}
