#pragma once

#include "bots/sandbox/sandbox.h"

/* The part of the file system that a sandbox shows. */
typedef struct {
  GPtrArray *shown;  /* paths, the same inside as outside */
  GPtrArray *hidden; /* paths with their links resolved */
} PlyMounts;

gboolean ply_mounts_init(PlyMounts *view, const PlySandboxSpec *spec, GError **error);
void ply_mounts_clear(PlyMounts *view);

/* Whether the file at this absolute path can be reached inside. */
gboolean ply_mounts_shows(const PlyMounts *view, const char *path);

/* Add bubblewrap's options: for the whole view, and for one more path, to be seen at `inside`. */
void ply_mounts_mount(const PlyMounts *view, GStrvBuilder *words);
void ply_mounts_bind(const PlyMounts *view, const char *path, const char *inside,
                     GStrvBuilder *words);

/* Takes `bot`, and gives a player that holds it to the limits. */
PlyPlayer *ply_guard_new(PlyPlayer *bot, const PlySandboxLimits *limits, int n_own_processes);
