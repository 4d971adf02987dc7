/* A running program and its three pipes, none of which ever blocks. */
#pragma once

#include "os/keeper.h"

/* Is given a sentence for the user, on any thread. */
typedef void (*PlyWarnFunc)(const char *sentence);

typedef struct {
  int pid;
  int input, output, errors;
  int input_echo; /* the reading end of `input`: while we hold it, no write raises SIGPIPE */
  int lifeline;
  GSubprocess *keeper; /* it owns `output` and `errors` */
  char *identity;      /* the same for each run of one command */
  gboolean is_wrapped, has_time_to_finish;
  /* If these are set, the warning is given when it has to be killed after its time to finish. */
  PlyWarnFunc warn;
  char *overstay_warning;
} PlyChild;

/* Frees all but the folder. */
void ply_child_spec_clear(PlyChildSpec *spec);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyChildSpec, ply_child_spec_clear)

PlyChild *ply_child_start(const PlyChildSpec *spec, GError **error);

/* One of the keeper's orders. Any thread may give it. */
void ply_child_order(const PlyChild *child, char order);

/* The first process inside its sandbox, or 0 while there is none. */
int ply_child_find_inner(const PlyChild *child);

/* As Ctrl+C would, at which many languages print a traceback. */
void ply_child_interrupt(const PlyChild *child);

/* How much of what we wrote has not been read. */
gsize ply_child_count_unread(const PlyChild *child);

/* FALSE if it is still running after `wait_ms`. */
gboolean ply_child_get_status(PlyChild *child, int wait_ms, int *status);

/* For a program that has work of its own to finish, and all the time that this takes. */
void ply_child_close_input(PlyChild *child);

/* Closes its input. TRUE if it is given time to finish. It is not if it has left input unread, or
 * if the same command has used up that time before. */
gboolean ply_child_dismiss(PlyChild *child);

/* The same after a last line, which is dropped if the pipe has no room for all of it. */
gboolean ply_child_dismiss_with(PlyChild *child, const char *line);

/* Dismisses it. This does not wait, but our own exit does. */
void ply_child_free(PlyChild *child);

/* Ends it and all that it started, waits for that, and frees it. */
void ply_child_kill(PlyChild *child);
