/* A thread that keeps the time, and reads pipes, for another that is blocked on a request. */
#pragma once

#include "bots/transport/log.h"

typedef struct PlyWatchdog PlyWatchdog;

/* What comes out of the two pipes goes to a log, so that a full one holds nothing up. Each may be
 * -1. */
PlyWatchdog *ply_watchdog_new(int output, int errors);
void ply_watchdog_free(PlyWatchdog *watchdog);

/* Cancels `request` after `ms`, or never if that is 0, unless it is disarmed first. */
void ply_watchdog_arm(PlyWatchdog *watchdog, GCancellable *request, int ms);
/* TRUE if the time had run out. */
gboolean ply_watchdog_disarm(PlyWatchdog *watchdog);

/* As ply_log_take(), with all that has been written so far. */
char *ply_watchdog_take_log(PlyWatchdog *watchdog);
