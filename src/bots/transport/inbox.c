#include "bots/transport/inbox.h"

#include "bots/protocol/line.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

PlyInbox ply_inbox_new(const PlyProtocol *protocol) {
  return (PlyInbox){.protocol = protocol,
                    .answer = g_string_new(NULL),
                    .unread = g_string_new(NULL),
                    .inline_reply = g_string_new(NULL)};
}

void ply_inbox_next(PlyInbox *inbox) {
  g_string_truncate(inbox->answer, 0);
  g_string_truncate(inbox->inline_reply, 0);
  g_clear_pointer(&inbox->stray, g_free);
}

void ply_inbox_clear(PlyInbox *inbox) {
  g_string_free(inbox->answer, TRUE);
  g_string_free(inbox->unread, TRUE);
  g_string_free(inbox->inline_reply, TRUE);
  g_free(ply_log_take(&inbox->log));
  ply_warnings_clear(&inbox->warnings);
  g_free(inbox->stray);
}

static PlyJsonSpan trim(PlyJsonSpan text) {
  if (ply_span_length(text) >= 3 && memcmp(text.start, BYTE_ORDER_MARK, 3) == 0)
    text.start += 3;
  return ply_span_trim(text);
}

static void assign(GString *to, PlyJsonSpan text) {
  g_string_append_len(g_string_truncate(to, 0), text.start, (gssize)ply_span_length(text));
}

static void log_unread(PlyInbox *inbox) {
  if (ply_span_length(trim(ply_span_of(inbox->unread))) > 0)
    ply_log_add(&inbox->log, inbox->unread->str, inbox->unread->len);
  g_string_truncate(inbox->unread, 0);
  inbox->searched = 0;
}

/* Lines of JSON. */

gboolean ply_inbox_accept_inline(PlyInbox *inbox) {
  PlyJsonSpan line = ply_span_of(inbox->inline_reply);
  if (ply_span_length(line) == 0)
    return FALSE;
  const char *reply = ply_reply_find_in(line);
  g_autofree char *before = ply_span_excerpt((PlyJsonSpan){line.start, reply});
  ply_warn(&inbox->warnings,
           _("The reply followed “%s” on its line. End what you print with a newline, or print it "
             "to standard error."),
           before);
  assign(inbox->answer, (PlyJsonSpan){reply, line.end});
  inbox->habit = PLY_HABIT_FORGETS_NEWLINE;
  return TRUE;
}

/* `line` is without its newline. TRUE if it held something, but no answer. */
static gboolean sort_line(PlyInbox *inbox, PlyJsonSpan line) {
  PlyJsonSpan text = trim(line);
  gboolean is_accepted = FALSE;
  const char *reply = ply_reply_find_in(text);
  if (reply && (reply > text.start || inbox->is_in_long_line)) {
    assign(inbox->inline_reply, text);
    inbox->inline_since = g_get_monotonic_time();
    is_accepted = inbox->habit == PLY_HABIT_FORGETS_NEWLINE && ply_inbox_accept_inline(inbox);
  } else if (!inbox->is_in_long_line && (reply || ply_reply_recognises(text, inbox->moves))) {
    assign(inbox->answer, text);
    inbox->habit = inbox->inline_reply->len > 0 ? PLY_HABIT_LOGS_REPLIES : inbox->habit;
    return FALSE;
  }
  if (ply_span_length(text) == 0)
    return FALSE;
  ply_log_add(&inbox->log, line.start, (gsize)((is_accepted ? reply : line.end) - line.start));
  ply_log_add(&inbox->log, "\n", 1);
  return !is_accepted;
}

static void sort_lines(PlyInbox *inbox) {
  PlyJsonSpan rest = ply_span_of(inbox->unread), stray = {NULL};
  const char *from = rest.start + inbox->searched, *newline;
  while (!inbox->answer->len && (newline = memchr(from, '\n', (gsize)(rest.end - from)))) {
    if (sort_line(inbox, (PlyJsonSpan){rest.start, newline}))
      stray = (PlyJsonSpan){rest.start, newline};
    inbox->is_in_long_line = FALSE;
    rest.start = from = newline + 1;
  }
  if (stray.start) {
    g_free(inbox->stray);
    inbox->stray = ply_span_excerpt(trim(stray));
  }
  g_string_erase(inbox->unread, 0, rest.start - inbox->unread->str);
  inbox->searched = inbox->answer->len ? 0 : inbox->unread->len;
}

/* A long line is held whole only if it may be a reply. */
static gboolean bound_unread(PlyInbox *inbox) {
  GString *unread = inbox->unread;
  if (unread->len <= PLY_MAX_REPLY_BYTES)
    return TRUE;
  gboolean has_object = memchr(unread->str, '{', PLY_MAX_REPLY_BYTES) != NULL;
  if (has_object && unread->len <= PLY_MAX_LINE_BYTES)
    return TRUE;
  if (!inbox->is_in_long_line && *trim(ply_span_of(unread)).start == '{')
    return FALSE;
  log_unread(inbox);
  inbox->is_in_long_line = TRUE;
  return TRUE;
}

char *ply_inbox_peek(const PlyInbox *inbox) {
  PlyJsonSpan rest = ply_span_of(inbox->unread);
  for (const char *newline; (newline = memchr(rest.start, '\n', ply_span_length(rest)));
       rest.start = newline + 1) {
    PlyJsonSpan line = trim((PlyJsonSpan){rest.start, newline});
    if (ply_reply_recognises(line, inbox->moves))
      return ply_span_excerpt(line);
  }
  return NULL;
}

/* A foreign protocol, whose answer is the first of a few bytes, wherever that stands. */

static void sort_bytes(PlyInbox *inbox) {
  const char *replies = inbox->protocol->replies;
  GString *unread = inbox->unread;
  PlyJsonSpan text = trim(ply_span_of(unread));
  const char *at = text.start;
  while (at < text.end && !(*at && strchr(replies, *at)))
    at++;
  if (ply_span_length(text) > (at < text.end) && (at < text.end || !inbox->stray)) {
    g_free(inbox->stray);
    inbox->stray = ply_span_excerpt(text);
  }
  if (at < text.end) {
    g_string_assign(inbox->answer, ply_move_name((PlyMove)(strchr(replies, *at) - replies)));
    if (inbox->stray)
      ply_warn(&inbox->warnings,
               _("The bot wrote more than its move: “%s”. The first of the characters %s is the "
                 "move, which made it %c (%s). Print anything else to standard error."),
               inbox->stray, replies, *at, inbox->answer->str);
    if (ply_span_length(text) == 1)
      g_string_truncate(unread, 0);
  }
  log_unread(inbox);
}

void ply_inbox_skip_leftovers(PlyInbox *inbox) {
  g_autofree char *text = ply_span_excerpt(trim(ply_span_of(inbox->unread)));
  if (*text)
    ply_warn(&inbox->warnings,
             _("The bot wrote “%s” after its last move, and that was ignored. Print anything else "
               "to standard error."),
             text);
  log_unread(inbox);
}

gboolean ply_inbox_sort(PlyInbox *inbox) {
  if (!inbox->answer->len)
    (inbox->protocol ? sort_bytes : sort_lines)(inbox);
  return inbox->answer->len ? inbox->answer->len <= PLY_MAX_LINE_BYTES : bound_unread(inbox);
}

char *ply_inbox_advise(const PlyInbox *inbox) {
  g_autofree char *unfinished = ply_span_excerpt(trim(ply_span_of(inbox->unread)));
  g_autofree char *moves = ply_moves_list(inbox->moves, ply_move_name);
  const char *stray = inbox->stray;
  if (*unfinished && !inbox->answer->len)
    return g_strdup_printf(_("It wrote “%s” with no newline. End each answer with a newline."),
                           unfinished);
  if (!stray)
    return NULL;
  if (inbox->protocol)
    return g_strdup_printf(_("It wrote “%s”, which has none of the moves %s."), stray,
                           inbox->protocol->replies);
  if (g_str_equal(stray, "}"))
    return g_strdup(_("It wrote JSON over several lines. Write the whole object on one line."));
  if (g_str_has_prefix(stray, "{\""))
    return g_strdup_printf(_("It wrote %s, which has no “move”. Add one, as in {\"move\":\"up\"}."),
                           stray);
  return g_strdup_printf(_("It wrote “%s”, which is not a move. Answer %s, alone on a line or "
                           "as {\"move\":\"up\"}."),
                         stray, moves);
}
