/* The part of the file system that a sandbox shows. Only listed paths are in it, and a hidden path
 * is masked even where it lies under one of those. */
#pragma once

#include "base/base.h"

typedef struct {
  GPtrArray *shown;  /* paths, the same inside as outside */
  GPtrArray *hidden; /* paths with their links resolved */
} PlyMounts;

gboolean ply_mounts_init(PlyMounts *mounts, const char *const *exposed, const char *const *hidden,
                         GError **error);
void ply_mounts_clear(PlyMounts *mounts);

/* Whether the file at this absolute path can be reached inside. */
gboolean ply_mounts_shows(const PlyMounts *mounts, const char *path);

/* Whether a sandbox has its own of this, such as /tmp. */
gboolean ply_mounts_is_own(const char *path);

/* Add bubblewrap's options: for all the mounts, and for one more path, to be seen at `inside`. */
void ply_mounts_mount(const PlyMounts *mounts, GStrvBuilder *words);
void ply_mounts_bind(const PlyMounts *mounts, const char *path, const char *inside,
                     GStrvBuilder *words);
