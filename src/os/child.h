/* A running program and its three pipes, none of which ever blocks. */
#pragma once

#include "os/keeper.h"

/* Hears of what a bot did wrong without failing, as it happens and on any thread. */
typedef void (*PlyWarnFunc)(const char *sentence);

typedef struct {
  int pid;
  int input, output, errors;
  /* The bot's end of `input`. While we hold it too, writing cannot raise SIGPIPE. */
  int input_echo;
  int lifeline;
  GSubprocess *keeper;
  char *identity; /* the same for each run of one command */
  gboolean has_time_to_finish;
  PlyWarnFunc warn;
} PlyChild;

/* Fails with the cause and the mend if `words` cannot be run from `folder`. */
gboolean ply_child_find_program(const char *const *words, const char *folder, GError **error);

PlyChild *ply_child_start(const char *const *words, const char *folder, PlyKeeperSetup setup,
                          PlyWarnFunc warn, GError **error);

/* One of the keeper's orders. Any thread may give it. */
void ply_child_order(const PlyChild *child, char order);

/* How much of what we wrote has not been read. */
gsize ply_child_count_unread(const PlyChild *child);

/* FALSE if it is still running after `wait_ms`. */
gboolean ply_child_get_status(PlyChild *child, int wait_ms, int *status);

/* Closes its input. TRUE if it is given time to finish, which is not so for a bot that does not
 * read, or whose command has overstayed that time before. */
gboolean ply_child_dismiss(PlyChild *child);

/* Dismisses it. This does not wait, but our own exit does. */
void ply_child_free(PlyChild *child);
