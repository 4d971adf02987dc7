/* The keeper is a small process between us and a child, so that no child outlives us.
 *
 * It holds one end of a socket, the lifeline, which the kernel closes however we die. It is also a
 * subreaper: any process that the child starts and abandons, even in a new session, becomes the
 * keeper's child, and so can be found and ended. */
#pragma once

#include "base/folder.h"

#define PLY_KEEPER_EXIT_MS 3000 /* to finish, once its input has closed */

/* A program to run. Whoever fills it in owns what it points to. */
typedef struct {
  GStrv words, environment;
  const char *folder;       /* NULL for the current one */
  guint64 file_bytes;       /* the most that it may write to one file; 0 for no limit */
  gboolean shares_terminal; /* so that a debugger inside the program can read it */
  /* The rest is for a sandbox. */
  GStrv inputs;        /* files that it finds open, from PLY_FIRST_INPUT on; may be NULL */
  PlyScratch *copy;    /* where it runs in place of `folder`; may be NULL */
  gboolean is_wrapped; /* bubblewrap stands between us and the program */
  int uid;             /* the user and group that it runs as; 0 for ours */
} PlyChildSpec;

#define PLY_FIRST_INPUT 3

/* We send these bytes down the lifeline. The keeper sends two ints back. The first is the child's
 * process id, or minus the error that kept it from starting. The second is its wait status, or
 * PLY_KEEPER_OVERSTAYED if it was still running when its time to finish was up. */
enum {
  PLY_KEEPER_INTERRUPT = 'i', /* send it SIGINT */
  PLY_KEEPER_DISMISS = 'd',   /* give it PLY_KEEPER_EXIT_MS to end by itself, then kill it */
  PLY_KEEPER_HURRY = 'h',     /* the same with only a moment */
  PLY_KEEPER_KILL = 'k',
};

#define PLY_KEEPER_OVERSTAYED (-1)

typedef struct {
  const PlyChildSpec *spec;
  int lifeline;
} PlyKeeperSetup;

/* A GSpawnChildSetupFunc, whose data is a PlyKeeperSetup. It never returns: it starts the program
 * itself, and the process that GLib made stays as the keeper. Every signal must be blocked. */
void ply_keeper_run(gpointer data);
