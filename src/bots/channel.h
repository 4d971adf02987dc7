/* Questions and answers with one running bot. A channel belongs to one thread at a time. */
#pragma once

#include "bots/child.h"
#include "bots/log.h"
#include "core/wire.h"

typedef struct {
  PlyChild *child;
  const PlyProtocol *protocol; /* NULL for lines of JSON */
  PlyMoveSet moves;
  GString *question; /* the last one */
  GString *answer; /* empty until it has come; a foreign protocol's is turned into a move's name */
  GString *unread; /* what came after that */
  gsize searched;  /* how much of `unread` is known to hold no newline */
  gboolean is_in_long_line;
  PlyLog log;
  char *stray;        /* the last line of this tick that was no answer */
  gboolean is_owed;   /* an answer to a question that was cancelled is still to come */
  gboolean has_ended; /* its output has closed */
  gboolean has_closed_errors;
  gint64 deadline; /* 0 for none */
  guint n_answers;
} PlyChannel;

/* Takes `child`. */
PlyChannel *ply_channel_new(PlyChild *child, const PlyProtocol *protocol);
void ply_channel_free(PlyChannel *channel);

/* Waits out a cancelled question, if there was one. FALSE if the bot did not answer it. */
gboolean ply_channel_settle(PlyChannel *channel, GCancellable *cancellable);

/* Sends `question` and waits for `answer`. After a failure the channel is of no more use, unless
 * it `is_owed`. */
gboolean ply_channel_ask(PlyChannel *channel, const GString *question, PlyMoveSet moves,
                         int timeout_ms, GCancellable *cancellable, GError **error);
