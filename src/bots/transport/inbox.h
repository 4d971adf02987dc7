/* Sorts what a bot writes on standard output into its answer and its log. */
#pragma once

#include "bots/protocol/warnings.h"
#include "bots/transport/log.h"
#include "model/wire.h"

typedef struct {
  const PlyProtocol *protocol; /* NULL for lines of JSON */
  PlyMoveSet moves;
  GString *answer; /* empty until it has come; a foreign protocol's is turned into a move's name */
  GString *unread; /* what came after that */
  gsize searched;  /* how much of `unread` is known to hold no newline */
  gboolean is_in_long_line;
  PlyLog log;
  PlyWarnings warnings;
  char *stray; /* the last line of this tick that was no answer */

  /* An inline reply is one that follows other text on its line. The bot may have forgotten a
   * newline, or may be logging a reply that it is about to send. We wait once to see which, and
   * remember that as its habit. */
  GString *inline_reply;
  gint64 inline_since;
  enum { PLY_HABIT_UNKNOWN, PLY_HABIT_FORGETS_NEWLINE, PLY_HABIT_LOGS_REPLIES } habit;
} PlyInbox;

PlyInbox ply_inbox_new(const PlyProtocol *protocol);
void ply_inbox_clear(PlyInbox *inbox);

/* Forgets the answer, so that the next can be found. */
void ply_inbox_next(PlyInbox *inbox);

/* Sorts `unread` as far as the answer. FALSE if that is past PLY_MAX_LINE_BYTES. */
gboolean ply_inbox_sort(PlyInbox *inbox);

/* Makes the inline reply the answer. FALSE if there is none. */
gboolean ply_inbox_accept_inline(PlyInbox *inbox);

/* Logs what a bot of a foreign protocol wrote after its answer, with a warning. */
void ply_inbox_skip_leftovers(PlyInbox *inbox);

/* Among lines of JSON, the start of another answer that has come already, or NULL. */
char *ply_inbox_peek(const PlyInbox *inbox);

/* What the bot wrote in place of an answer, and how to mend that. NULL if it wrote nothing. */
char *ply_inbox_advise(const PlyInbox *inbox);
