/* What a process and its descendants use together, from /proc. The kernel's own limits cannot do
 * this: they count each process apart, miss shared memory, and do not apply to the superuser. */
#pragma once

#include "base/base.h"

typedef struct {
  guint64 kib, n_threads;
} PlyUsage;

/* Stops counting once it is past `max_threads`. */
PlyUsage ply_usage_measure(int pid, guint64 max_threads);
