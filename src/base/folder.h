/* Listing, copying and removing folders. None of these follows a link that it meets. */
#pragma once

#include "base/base.h"

typedef struct {
  int mib, n_entries, depth; /* the limits; a file at the top has a depth of 1 */
  guint64 bytes_used;        /* what has been spent, by every call that was given this quota */
  int entries_used;
} PlyQuota;

#define PLY_NO_QUOTA ((PlyQuota){G_MAXINT, G_MAXINT, G_MAXINT})

/* Counts that many more entries and bytes. Past a limit, it fails with PLY_ERROR_LIMIT. */
gboolean ply_quota_spend(PlyQuota *quota, int n_entries, guint64 bytes, int depth, GError **error);

/* The names in a folder, in the order of their bytes. */
GPtrArray *ply_folder_list(const char *folder, GError **error);

typedef struct {
  char *path;       /* from the top */
  const char *name; /* the last part of that */
  guint32 mode;     /* as lstat() gives it */
  guint64 size;
} PlyFolderEntry;

/* A PlyFolderEntry for each file, folder and link at any depth, with a folder just before what it
 * holds. Pipes and the like are left out, and so is Git's history. */
GArray *ply_folder_walk(const char *folder, PlyQuota *quota, GError **error);

/* Copies a file, a link, or all that a walk finds, to a new path. A folder may be there already.
 * The copy can be written to, and keeps the executable bits. */
gboolean ply_folder_copy(const char *from, const char *to, PlyQuota *quota, GError **error);

/* Whether this is a folder itself, and not a link to one. */
gboolean ply_is_folder(const char *path);

/* Whether both exist, and lead to one file or folder. */
gboolean ply_is_same_file(const char *first, const char *second);

/* Removes a file, or a folder with all that it holds, as far as it can. */
void ply_folder_remove(const char *path);

/* The path of a new private folder for temporary files, which goes when the path is freed. */
typedef char PlyScratch;
PlyScratch *ply_scratch_new(GError **error);
void ply_scratch_free(PlyScratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyScratch, ply_scratch_free)
