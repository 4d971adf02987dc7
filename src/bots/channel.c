#include "bots/channel.h"

#include "bots/json.h"
#include "bots/reply.h"
#include "core/text.h"

#include <poll.h>
#include <sys/wait.h>

#define CHUNK_BYTES 65536 /* all that a pipe holds */
#define LAST_WORDS_MS 150
#define CANCEL_LAG_MS 400

typedef enum { ANSWERED, WAITING, CANCELLED, TIMED_OUT, ENDED, TOO_LONG } Progress;

PlyChannel *ply_channel_new(PlyChild *child, const PlyProtocol *protocol) {
  PlyChannel channel = {.child = child,
                        .protocol = protocol,
                        .question = g_string_new(NULL),
                        .answer = g_string_new(NULL),
                        .unread = g_string_new(NULL)};
  return g_memdup2(&channel, sizeof channel);
}

void ply_channel_free(PlyChannel *channel) {
  ply_child_free(channel->child);
  g_string_free(channel->question, TRUE);
  g_string_free(channel->answer, TRUE);
  g_string_free(channel->unread, TRUE);
  g_free(ply_log_take(&channel->log));
  g_free(channel->stray);
  g_free(channel);
}

/* Sorting what the bot writes into answers and log. */

static char *excerpt(const char *bytes, gsize length) {
  g_autofree char *valid = g_utf8_make_valid(bytes, (gssize)MIN(length, 400));
  return ply_text_excerpt(valid);
}

static void trim(const char **text, gsize *length) {
  if (*length >= 3 && memcmp(*text, "\xEF\xBB\xBF", 3) == 0) {
    *text += 3;
    *length -= 3;
  }
  for (; *length > 0 && g_ascii_isspace(**text); --*length)
    ++*text;
  while (*length > 0 && g_ascii_isspace((*text)[*length - 1]))
    --*length;
}

static void sort_lines(PlyChannel *channel) {
  GString *unread = channel->unread;
  const char *line = unread->str, *end = unread->str + unread->len, *stray = NULL;
  const char *from = line + channel->searched, *newline;
  gsize stray_length = 0;
  while (!channel->answer->len && (newline = memchr(from, '\n', (gsize)(end - from)))) {
    const char *text = line;
    gsize length = (gsize)(newline - line);
    trim(&text, &length);
    if (!channel->is_in_long_line && ply_reply_recognises(text, length, channel->moves)) {
      g_string_append_len(channel->answer, text, (gssize)length);
    } else if (length > 0) {
      ply_log_add(&channel->log, line, (gsize)(newline + 1 - line));
      stray = text;
      stray_length = length;
    }
    channel->is_in_long_line = FALSE;
    line = from = newline + 1;
  }
  if (stray) {
    g_free(channel->stray);
    channel->stray = excerpt(stray, stray_length);
  }
  g_string_erase(unread, 0, line - unread->str);
  channel->searched = channel->answer->len ? 0 : unread->len;
}

static void log_unread(PlyChannel *channel, gsize length) {
  const char *text = channel->unread->str;
  gsize trimmed = length;
  trim(&text, &trimmed);
  if (trimmed > 0)
    ply_log_add(&channel->log, channel->unread->str, length);
  g_string_erase(channel->unread, 0, (gssize)length);
  channel->searched = 0;
}

static void sort_bytes(PlyChannel *channel) {
  const char *replies = channel->protocol->replies;
  for (gsize i = 0; i < channel->unread->len; i++) {
    const char *reply = strchr(replies, channel->unread->str[i]);
    if (reply && *reply) {
      log_unread(channel, i);
      g_string_erase(channel->unread, 0, 1);
      g_string_assign(channel->answer, ply_move_name((PlyMove)(reply - replies)));
      return;
    }
  }
  log_unread(channel, channel->unread->len);
}

static Progress sort_output(PlyChannel *channel) {
  if (!channel->answer->len)
    (channel->protocol ? sort_bytes : sort_lines)(channel);
  if (channel->answer->len)
    return channel->answer->len > PLY_MAX_REPLY_BYTES ? TOO_LONG : ANSWERED;
  if (channel->unread->len > PLY_MAX_REPLY_BYTES) {
    const char *text = channel->unread->str;
    gsize length = channel->unread->len;
    trim(&text, &length);
    if (!channel->is_in_long_line && ply_reply_recognises(text, length, channel->moves))
      return TOO_LONG;
    log_unread(channel, channel->unread->len);
    channel->is_in_long_line = TRUE;
  }
  return channel->has_ended ? ENDED : WAITING;
}

/* Moving bytes. */

static void read_errors(PlyChannel *channel) {
  char chunk[CHUNK_BYTES];
  ssize_t length = read(channel->child->errors, chunk, sizeof chunk);
  if (length > 0)
    ply_log_add(&channel->log, chunk, (gsize)length);
  channel->has_closed_errors = length == 0;
}

static void read_output(PlyChannel *channel) {
  char chunk[CHUNK_BYTES];
  ssize_t length = read(channel->child->output, chunk, sizeof chunk);
  if (length > 0)
    g_string_append_len(channel->unread, chunk, length);
  if (length == 0) {
    channel->has_ended = TRUE;
    g_string_append_c(channel->unread, '\n');
  }
}

/* Waits until something happens, and reads what has come. */
static void pump(PlyChannel *channel, gboolean is_writing, int cancel_fd, int wait_ms) {
  const PlyChild *child = channel->child;
  gboolean is_reading = !channel->has_ended && !channel->answer->len;
  struct pollfd events[] = {{is_reading ? child->output : -1, POLLIN},
                            {channel->has_closed_errors ? -1 : child->errors, POLLIN},
                            {is_writing ? child->input : -1, POLLOUT},
                            {cancel_fd, POLLIN}};
  if (poll(events, G_N_ELEMENTS(events), wait_ms) <= 0)
    return;
  if (events[0].revents)
    read_output(channel);
  /* Errors are read last, so that all that was printed before an answer is kept with it. */
  if (events[0].revents || events[1].revents)
    read_errors(channel);
}

static int ms_until(gint64 deadline) {
  return deadline ? (int)MAX((deadline - g_get_monotonic_time() + 999) / 1000, 0) : -1;
}

static Progress exchange(PlyChannel *channel, gsize *sent, GCancellable *cancellable) {
  const GString *question = channel->question;
  int cancel_fd = g_cancellable_get_fd(cancellable);
  Progress progress;
  for (gboolean is_late = FALSE;;) {
    if (*sent < question->len) {
      ssize_t written = write(channel->child->input, question->str + *sent, question->len - *sent);
      *sent += (gsize)MAX(written, 0);
    }
    progress = sort_output(channel);
    if (progress == ANSWERED && *sent < question->len && !channel->has_ended)
      progress = WAITING;
    if (progress == WAITING && g_cancellable_is_cancelled(cancellable))
      progress = CANCELLED;
    if (progress == WAITING && is_late)
      progress = TIMED_OUT;
    if (progress != WAITING)
      break;
    int wait_ms = ms_until(channel->deadline);
    is_late = wait_ms == 0; /* one more look, in case it is we who were held up */
    pump(channel, *sent < question->len, cancel_fd, wait_ms);
  }
  if (cancel_fd >= 0)
    g_cancellable_release_fd(cancellable);
  return progress;
}

/* Saying what went wrong. */

static void hear_last_words(PlyChannel *channel) {
  gint64 deadline = g_get_monotonic_time() + LAST_WORDS_MS * G_TIME_SPAN_MILLISECOND;
  while (!channel->has_closed_errors && ms_until(deadline) > 0) {
    struct pollfd event = {channel->child->errors, POLLIN};
    if (poll(&event, 1, ms_until(deadline)) > 0)
      read_errors(channel);
  }
}

static char *describe_silence(const PlyChannel *channel) {
  const char *text = channel->unread->str;
  gsize length = channel->unread->len;
  trim(&text, &length);
  g_autofree char *unfinished = excerpt(text, length);
  g_autofree char *moves = ply_reply_list_moves(channel->moves);
  if (length > 0 && !channel->answer->len)
    return g_strdup_printf(_("It wrote “%s” with no newline. End each answer with a newline."),
                           unfinished);
  if (g_strcmp0(channel->stray, "}") == 0)
    return g_strdup(_("It wrote JSON over several lines. Write the whole object on one line."));
  if (channel->stray)
    return g_strdup_printf(_("It wrote “%s”, which is not a move. Answer %s, alone on a line or "
                             "as {\"move\":\"up\"}."),
                           channel->stray, moves);
  if (ply_child_is_behind(channel->child))
    return g_strdup(_("It has not read the position. Read it from standard input, or raise the "
                      "timeout if the bot is slow to start."));
  return g_strdup(_("Flush standard output after each answer. If the bot is slow or stuck in a "
                    "loop, mend that or raise the timeout (0 turns it off)."));
}

static void fail_timed_out(PlyChannel *channel, int timeout_ms, GError **error) {
  g_autofree char *advice = describe_silence(channel);
  ply_fail(error, _("The bot timed out: no answer within %d ms. %s"), timeout_ms, advice);
  if (channel->stray || channel->unread->len > 1)
    return;
  ply_child_order(channel->child, PLY_KEEPER_INTERRUPT);
  hear_last_words(channel);
}

static void fail_ended(PlyChannel *channel, GError **error) {
  int status;
  if (!ply_child_get_status(channel->child, 2 * LAST_WORDS_MS, &status))
    ply_fail(error, _("The bot closed its standard output. Keep it open for the answers."));
  else if (WIFSIGNALED(status))
    ply_fail(error,
             _("The bot crashed with signal %d (%s). Turn the timeout off and attach a debugger "
               "to find where."),
             WTERMSIG(status), g_strsignal(WTERMSIG(status)));
  else if (WEXITSTATUS(status) != 0)
    ply_fail(error,
             _("The bot crashed: it exited with status %d before it answered. Mend the error, "
               "then ask again."),
             WEXITSTATUS(status));
  else
    ply_fail(error, _("The bot exited before it answered. It must go on reading positions, and "
                      "answer each with a move, until its input closes."));
  hear_last_words(channel);
}

/* With no timeout a bot shares our terminal, so Ctrl+C can end it before our own cancel arrives.
 * That is no fault of the bot's. */
static gboolean is_cancelled_soon(GCancellable *cancellable) {
  GPollFD event;
  if (g_cancellable_make_pollfd(cancellable, &event)) {
    TEMP_FAILURE_RETRY(g_poll(&event, 1, CANCEL_LAG_MS));
    g_cancellable_release_fd(cancellable);
  }
  return g_cancellable_is_cancelled(cancellable);
}

/* Asking. */

static void begin_tick(PlyChannel *channel) {
  g_string_truncate(channel->answer, 0);
  g_clear_pointer(&channel->stray, g_free);
}

/* An answer that comes before its question would put every later one out of step. A bot that does
 * not read at all, such as `yes up`, has no step to fall out of. */
static gboolean check_in_step(PlyChannel *channel, GError **error) {
  if (channel->n_answers == 0)
    return TRUE;
  if (channel->unread->len < CHUNK_BYTES)
    pump(channel, FALSE, -1, 0);
  if (channel->protocol) {
    log_unread(channel, channel->unread->len);
    return TRUE;
  }
  if (sort_output(channel) != ANSWERED || ply_child_is_behind(channel->child))
    return TRUE;
  g_autofree char *extra = excerpt(channel->answer->str, channel->answer->len);
  return ply_fail(error,
                  _("The bot answered one position twice, the second time with “%s”. Write one "
                    "move for each position, and print anything else to standard error."),
                  extra);
}

gboolean ply_channel_settle(PlyChannel *channel, GCancellable *cancellable) {
  if (!channel->is_owed)
    return TRUE;
  gsize sent = channel->question->len;
  Progress progress = exchange(channel, &sent, cancellable);
  channel->is_owed = progress == CANCELLED;
  channel->n_answers += progress == ANSWERED;
  g_free(ply_log_take(&channel->log));
  return progress == ANSWERED;
}

gboolean ply_channel_ask(PlyChannel *channel, const GString *question, PlyMoveSet moves,
                         int timeout_ms, GCancellable *cancellable, GError **error) {
  channel->moves = moves;
  begin_tick(channel);
  if (!check_in_step(channel, error))
    return FALSE;
  if (timeout_ms > 0 && channel->n_answers == 0)
    timeout_ms += PLY_BOT_FIRST_MOVE_MS;
  channel->deadline =
      timeout_ms > 0 ? g_get_monotonic_time() + timeout_ms * G_TIME_SPAN_MILLISECOND : 0;
  g_string_append_len(g_string_truncate(channel->question, 0), question->str,
                      (gssize)question->len);

  gsize sent = 0;
  switch (exchange(channel, &sent, cancellable)) {
  case ANSWERED:
    channel->n_answers++;
    return TRUE;
  case CANCELLED:
    channel->is_owed = sent == question->len;
    g_cancellable_set_error_if_cancelled(cancellable, error);
    return FALSE;
  case TIMED_OUT:
    fail_timed_out(channel, timeout_ms, error);
    return FALSE;
  case TOO_LONG:
    return ply_fail(error,
                    _("The bot’s reply is larger than the limit of %d MiB. Send fewer drawings, "
                      "steps or tree nodes."),
                    PLY_MAX_REPLY_MIB);
  default:
    if (timeout_ms == 0 && is_cancelled_soon(cancellable))
      g_cancellable_set_error_if_cancelled(cancellable, error);
    else
      fail_ended(channel, error);
    return FALSE;
  }
}
