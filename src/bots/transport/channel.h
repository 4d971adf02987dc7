/* Questions and answers with one running bot. A channel belongs to one thread at a time. Among its
 * errors, only a second answer is a PLY_ERROR_AGENT. */
#pragma once

#include "bots/transport/inbox.h"
#include "os/child.h"

typedef struct {
  PlyChild *child;
  PlyInbox inbox;
  GString *question;   /* the last one */
  gboolean is_pending; /* an answer to a question that was cancelled is still to come */
  gboolean has_ended;  /* its output has closed */
  gboolean has_closed_errors;
  int timeout_ms;           /* for a move; 0 for none */
  int start_ms;             /* added to that for the first move */
  gboolean has_fixed_times; /* whoever reads its errors cannot change those two */
  gint64 deadline;          /* 0 for none */
  guint n_answers;
  gboolean wants_end, knows_end; /* it asked to be told how its game ends; it was */
} PlyChannel;

/* Takes `child`. */
PlyChannel *ply_channel_new(PlyChild *child, const PlyProtocol *protocol, int timeout_ms,
                            int start_ms);
void ply_channel_free(PlyChannel *channel);

/* Waits for the answer to a cancelled question, if there is one, and discards it. */
gboolean ply_channel_settle(PlyChannel *channel, GCancellable *cancellable, GError **error);

/* Sends `question` and waits for the inbox's answer. After a failure the channel is of no more use,
 * unless it `is_pending`. */
gboolean ply_channel_ask(PlyChannel *channel, const GString *question, PlyMoveSet moves,
                         GCancellable *cancellable, GError **error);

/* Fails if a second answer to the last question comes within `wait_ms`. */
gboolean ply_channel_listen(PlyChannel *channel, int wait_ms, GCancellable *cancellable,
                            GError **error);

/* The error for a second answer, around a sentence that says how it showed. Returns FALSE. */
gboolean ply_channel_fail_twice(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Sends a last line and closes the bot's input. Whatever it writes after that is no answer. */
void ply_channel_tell_end(PlyChannel *channel, const char *line);

/* Closes the bot's input and lets it end. Gives how many milliseconds after that it wrote another
 * answer, or -1 if it wrote none. */
int ply_channel_finish(PlyChannel *channel, GCancellable *cancellable);
