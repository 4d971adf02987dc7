#pragma once

#include "bots/sandbox.h"

/* The part of the file system that a sandbox shows. */
typedef struct {
  GPtrArray *shown;  /* paths, the same inside as outside */
  GPtrArray *hidden; /* paths with their links resolved */
} PlyView;

gboolean ply_view_init(PlyView *view, const PlySandboxSpec *spec, GError **error);
void ply_view_clear(PlyView *view);

/* Whether the file at this absolute path can be reached inside. */
gboolean ply_view_shows(const PlyView *view, const char *path);

/* Add bubblewrap's options: for the whole view, and for one more path, to be seen at `inside`. */
void ply_view_mount(const PlyView *view, GStrvBuilder *words);
void ply_view_bind(const PlyView *view, const char *path, const char *inside, GStrvBuilder *words);

/* Takes `bot`, and gives a player that holds it to the limits. */
PlyPlayer *ply_guard_new(PlyPlayer *bot, const PlySandboxLimits *limits, int n_own_processes);
