/* A second window that serves a PlyWindow. It is no dialog, so either can come to the front. */
#pragma once

#include "app/window.h"

/* The one companion of this type, made when it is first asked for. It goes with its owner. */
gpointer ply_companion_of(PlyWindow *owner, GType type);

/* NULL once the owner has closed. */
PlyWindow *ply_companion_owner(gpointer companion);

/* Runs `work` on a thread, then `done` unless the owner has closed. Meanwhile the owner is not
 * idle. Takes `data`. */
void ply_companion_work(gpointer companion, GTaskThreadFunc work, GAsyncReadyCallback done,
                        gpointer data, GDestroyNotify free_data, GCancellable *cancellable);

/* The same for any object that works for a window. */
void ply_window_work(PlyWindow *window, gpointer source, GTaskThreadFunc work,
                     GAsyncReadyCallback done, gpointer data, GDestroyNotify free_data,
                     GCancellable *cancellable);
