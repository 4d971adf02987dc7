/* Listing and removing folders. No link is ever followed. */
#pragma once

#include "base/base.h"

/* The names in a folder, in the order of their bytes. */
GPtrArray *ply_folder_list(const char *folder, GError **error);

/* Whether this is a folder itself, and not a link to one. */
gboolean ply_is_folder(const char *path);

/* Removes a file, or a folder with all that it holds, as far as it can. */
void ply_folder_remove(const char *path);

/* The path of a new private folder for temporary files, which goes when the path is freed. */
typedef char PlyScratch;
PlyScratch *ply_scratch_new(GError **error);
void ply_scratch_free(PlyScratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyScratch, ply_scratch_free)
