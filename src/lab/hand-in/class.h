/* Finds who handed in what, in a folder or an archive. It may come from Moodle or Canvas, or have a
 * folder or an archive for each student. */
#pragma once

#include "base/folder.h"

/* A file or a folder that is to be copied. */
typedef struct {
  char *path;
  char *name; /* for the copy; NULL for a folder whose contents go at the top */
} PlyHandInPart;

typedef struct {
  char *name;    /* fit for a folder, and the same in any download of the class */
  char *student; /* UTF-8 */
  char *id;      /* may be NULL */
  gboolean is_late;
  gboolean is_as_laid_out; /* it came by no site or archive */
  GArray *parts;           /* PlyHandInPart */
  GPtrArray *left_out;     /* the entries of the class's archive that were not allowed */
  PlyQuota quota;          /* what is left while that is unpacked */
  GError *problem;         /* why it cannot be read, or NULL */
} PlyHandIn;

typedef struct {
  const char *path;
  const char *const *skipped; /* folders in it that are no submission; ends with NULL */
  const char *scratch;        /* a folder, not yet made, to unpack an archive into */
  PlyQuota quota;             /* for each submission */
  gboolean is_lone;           /* `path` is the folder of one submission */
} PlyClassSpec;

/* The PlyHandIn, in no order. `loose` gets the names of the files that belong to none. */
GPtrArray *ply_class_read(const PlyClassSpec *spec, GPtrArray *loose, GCancellable *cancellable,
                          GError **error);

/* Copies its parts into `folder`, which is made. */
gboolean ply_hand_in_copy(const PlyHandIn *hand_in, const char *folder, PlyQuota *quota,
                          GError **error);
