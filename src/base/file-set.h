/* Files that are gathered in memory, and then written all together or not at all. */
#pragma once

#include "base/base.h"

/* From each relative path to its GBytes. */
typedef GHashTable PlyFileSet;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyFileSet, g_hash_table_unref)

PlyFileSet *ply_file_set_new(void);

/* `folder` is "" for the top. These take `bytes` or `text`, and replace a file of the same name. */
void ply_file_set_add(PlyFileSet *files, const char *folder, const char *name, GBytes *bytes);
void ply_file_set_add_text(PlyFileSet *files, const char *folder, const char *name, char *text);

/* Adds all of `more` under `folder`. */
void ply_file_set_merge(PlyFileSet *files, const char *folder, PlyFileSet *more);

/* Makes `folder` if need be. If any of the files is there already, it writes none. */
gboolean ply_file_set_write(PlyFileSet *files, const char *folder, GError **error);

/* A zip that holds them in the folder `top`. A file that begins with #! is executable there. */
GBytes *ply_file_set_zip(PlyFileSet *files, const char *top, GError **error);
