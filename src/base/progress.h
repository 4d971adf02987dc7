/* How long work tells how far it has got. */
#pragma once

#include "base/base.h"

/* `report` is called on any thread. With zeros, nobody listens. */
typedef struct {
  void (*report)(gpointer data, guint64 done, guint64 total);
  gpointer data;
} PlyProgress;

static inline void ply_progress_report(PlyProgress progress, guint64 done, guint64 total) {
  if (progress.report != NULL)
    progress.report(progress.data, MIN(done, total), total);
}
