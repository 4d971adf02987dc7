/* Work in the background: it runs on a worker, and its result comes back to the main thread. A job
 * is known by its GCancellable. The program does not exit while one is running. */
#pragma once

#include "base/progress.h"

/* All but `work` are called on the main thread, with the job's owner and its data. */
typedef struct {
  void (*work)(gpointer data, GCancellable *job);
  void (*done)(gpointer owner, gpointer data);
  GDestroyNotify free_data;
  /* In place of `done`, for a job that was cancelled. May be NULL. */
  void (*cancelled)(gpointer owner, gpointer data);
  /* A few times a second while `work` runs, with what it last reported, from 0 to 1. May be NULL.
   */
  void (*progress)(gpointer owner, gpointer data, double fraction);
  gboolean outlives_group; /* closing the group does not stop it: a save */
  gboolean is_unawaited;   /* it leaves the group idle, and its result yields to drawing */
} PlyJobKind;

/* The jobs of one window. It emits "changed" when it becomes busy or idle. */
#define PLY_TYPE_JOB_GROUP (ply_job_group_get_type())
G_DECLARE_FINAL_TYPE(PlyJobGroup, ply_job_group, PLY, JOB_GROUP, GObject)

gboolean ply_job_group_is_busy(PlyJobGroup *self);

/* Cancels its jobs. From then on it starts none, and their owners hear nothing more. */
void ply_job_group_close(PlyJobGroup *self);

/* Takes `data`, and keeps `owner`, a GObject, alive. `slot` may be NULL, or must live as long as
 * the owner or the data. It holds the job until that is over; one that it held before is cancelled.
 *
 * So that jobs do not pile up, cancel one with g_cancellable_cancel(), which leaves it in its slot,
 * and start the next from `cancelled`. */
void ply_job_start(PlyJobGroup *group, const PlyJobKind *kind, gpointer owner, gpointer data,
                   GCancellable **slot);

/* Cancels the job in `slot`, if any, and empties that at once. */
void ply_job_cancel(GCancellable **slot);

/* For `work` to report to. */
PlyProgress ply_job_progress(GCancellable *job);
