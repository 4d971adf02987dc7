/* Numbered jobs, shared out among threads. */
#pragma once

#include "base/base.h"

#define PLY_MAX_WORKERS 256

/* Runs on any thread. It should hand `cancellable` to whatever may take long. */
typedef gboolean (*PlyParallelFunc)(guint job, GCancellable *cancellable, gpointer data,
                                    GError **error);

/* Starts the jobs in order, `n_workers` at a time (0 for one a core), and returns when none is
 * running. The first to fail cancels the others, and its error is the result. */
gboolean ply_parallel_for(guint n_jobs, int n_workers, PlyParallelFunc work, gpointer data,
                          GCancellable *cancellable, GError **error);

/* Cancels `to` when `from`, which may be NULL, is. Returns what g_cancellable_disconnect() takes.
 */
gulong ply_cancellable_link(GCancellable *from, GCancellable *to);

/* The cores that this process may use, which under a scheduler are fewer than the machine's. */
int ply_count_cores(void);
