/* Work that a widget hands to another thread. The window is not idle meanwhile, and closing it
 * cancels the work; so saving a document is never an errand. */
#pragma once

#include "app/window.h"

typedef struct {
  void (*work)(gpointer job, GCancellable *cancellable); /* on a worker */
  void (*done)(gpointer widget, gpointer job);           /* unless it was cancelled */
  GDestroyNotify free_job;
} PlyErrand;

/* Takes `job`. `slot`, which may be NULL, holds the cancellable while the work is out; whatever it
 * held before is cancelled. It must live as long as the widget or the job. */
void ply_errand_start(const PlyErrand *errand, gpointer widget, gpointer job, GCancellable **slot);
/* The same for an object that works for a window without being inside it. */
void ply_errand_start_for(PlyWindow *window, const PlyErrand *errand, gpointer widget, gpointer job,
                          GCancellable **slot);
void ply_errand_cancel(GCancellable **slot);
