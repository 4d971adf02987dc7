/* The keeper is a small process that stands between us and a bot, so that nothing outlives us.
 *
 * It holds one end of a socket, the lifeline, which the kernel closes however we die. It is also a
 * subreaper: whatever the bot starts and abandons, in a session of its own too, becomes its child,
 * and so can be found and ended. */
#pragma once

#include "base/base.h"

#define PLY_KEEPER_EXIT_MS 3000 /* to finish, once its input has closed */

/* What the system holds a process to. 0 is no limit. */
typedef struct {
  guint64 memory_bytes, file_bytes;
  guint cpu_seconds;
  GStrv environment; /* all of it; NULL for ours */
} PlyProcessLimits;

/* We send these bytes down the lifeline. The keeper sends two ints up: at once the bot's process
 * id, or minus the error that kept it from starting; and its wait status if it ends by itself, or
 * PLY_KEEPER_OVERSTAYED if it had not when its time to finish was up. */
enum {
  PLY_KEEPER_INTERRUPT = 'i', /* as Ctrl+C would, at which many languages print a traceback */
  PLY_KEEPER_DISMISS = 'd',   /* give it PLY_KEEPER_EXIT_MS to end by itself, then kill it */
  PLY_KEEPER_HURRY = 'h',     /* the same with only a moment */
  PLY_KEEPER_KILL = 'k',
};

#define PLY_KEEPER_OVERSTAYED (-1)

typedef struct {
  const char *const *words;
  int lifeline;
  PlyProcessLimits limits;
  gboolean shares_terminal; /* so that a debugger inside the bot can read it */
} PlyKeeperSetup;

/* A GSpawnChildSetupFunc, whose data is a PlyKeeperSetup. It never returns: it starts the bot
 * itself, and the process that GLib made stays as the keeper. */
void ply_keeper_run(gpointer data);
