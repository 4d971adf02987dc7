/* Reading and writing archives, with libarchive. What an archive holds is not trusted: only plain
 * files and folders are made, never a link, so nothing can be written outside the folder. */
#pragma once

#include "base/folder.h"

/* The length of the ending that marks an archive, such as ".zip" or ".tar.gz"; or 0. */
gsize ply_archive_suffix_length(const char *name);

/* Unpacks a zip, tar, 7z or rar file into `folder`, which is made. It stops as soon as the quota
 * is spent. `left_out`, which may be NULL, gets the names of the links and of the paths that lead
 * outside. A fault of the archive is a PLY_ERROR, and one of the disk a G_FILE_ERROR. */
gboolean ply_archive_extract(const char *path, const char *folder, PlyQuota *quota,
                             GPtrArray *left_out, GCancellable *cancellable, GError **error);

/* Packs what `folder` holds, with its links and executable bits, under the folder `top` or, if that
 * is NULL, at the root. A `path` that ends in ".zip" gets a zip, and any other a gzipped tarball.
 * The file is either as it was or whole. */
gboolean ply_archive_write(const char *path, const char *folder, const char *top, GError **error);

/* The same reading, an entry at a time, on one thread. */
typedef struct PlyArchive PlyArchive;

PlyArchive *ply_archive_open(const char *path, GError **error);
void ply_archive_close(PlyArchive *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyArchive, ply_archive_close)

/* The next entry's path, which lasts until the next call. That of a folder ends in a slash. It is
 * NULL at the end, and on an error. */
const char *ply_archive_next(PlyArchive *archive, GError **error);

/* Writes that entry as `name` under `folder`, or adds `name` to `left_out`. */
gboolean ply_archive_save(PlyArchive *archive, const char *folder, const char *name,
                          PlyQuota *quota, GPtrArray *left_out, GError **error);
