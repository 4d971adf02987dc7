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

/* One phase of a longer work: it takes `whole` from `from` to `to`, out of `total`. */
typedef struct {
  PlyProgress whole;
  guint64 from, to, total;
} PlyPhase;

static inline void ply_phase_report(gpointer data, guint64 done, guint64 total) {
  const PlyPhase *phase = data;
  ply_progress_report(phase->whole, phase->from * total + (phase->to - phase->from) * done,
                      phase->total * total);
}

static inline PlyProgress ply_phase_progress(PlyPhase *phase) {
  return (PlyProgress){ply_phase_report, phase};
}
