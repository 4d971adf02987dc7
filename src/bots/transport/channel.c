#include "bots/transport/channel.h"

#include "bots/protocol/line.h"

#include <poll.h>
#include <sys/wait.h>

#define CHUNK_BYTES 65536 /* all that a pipe holds */
#define DRAIN_MS 150
#define CANCEL_LAG_MS 400
#define MAX_INLINE_WAIT_MS 3000

typedef enum { ANSWERED, WAITING, CANCELLED, TIMED_OUT, ENDED, TOO_LONG } WaitResult;

PlyChannel *ply_channel_new(PlyChild *child, const PlyProtocol *protocol, int timeout_ms,
                            int start_ms) {
  PlyChannel channel = {child, ply_inbox_new(protocol), g_string_new(NULL),
                        .timeout_ms = timeout_ms, .start_ms = start_ms};
  return g_memdup2(&channel, sizeof channel);
}

void ply_channel_free(PlyChannel *channel) {
  ply_child_free(channel->child);
  ply_inbox_clear(&channel->inbox);
  g_string_free(channel->question, TRUE);
  g_free(channel);
}

/* Moving bytes. */

static void read_errors(PlyChannel *channel) {
  char chunk[CHUNK_BYTES];
  ssize_t length = read(channel->child->errors, chunk, sizeof chunk);
  if (length > 0)
    ply_log_add(&channel->inbox.log, chunk, (gsize)length);
  channel->has_closed_errors = length == 0;
}

static void read_output(PlyChannel *channel) {
  char chunk[CHUNK_BYTES];
  ssize_t length = read(channel->child->output, chunk, sizeof chunk);
  if (length > 0)
    g_string_append_len(channel->inbox.unread, chunk, length);
  if (length == 0) {
    channel->has_ended = TRUE;
    g_string_append_c(channel->inbox.unread, '\n');
  }
}

/* Waits until something happens, and reads what has come. */
static void pump(PlyChannel *channel, gboolean is_writing, int cancel_fd, int wait_ms) {
  const PlyChild *child = channel->child;
  gboolean is_reading = !channel->has_ended && !channel->inbox.answer->len;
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

static gint64 time_after(gint64 start, int ms) {
  return start + ms * G_TIME_SPAN_MILLISECOND;
}

/* A reply that follows other text is held back in case one comes on a line of its own. The wait is
 * the time for a move, up to a limit. */
static gint64 find_deadline(const PlyChannel *channel) {
  const PlyInbox *inbox = &channel->inbox;
  if (inbox->inline_reply->len == 0 || inbox->habit == PLY_HABIT_LOGS_REPLIES)
    return channel->deadline;
  if (!channel->deadline)
    return time_after(inbox->inline_since, MAX_INLINE_WAIT_MS);
  return MIN(channel->deadline,
             time_after(inbox->inline_since, MIN(channel->timeout_ms, MAX_INLINE_WAIT_MS)));
}

static WaitResult assess(PlyChannel *channel, gboolean is_sent, gboolean is_late,
                         GCancellable *cancellable) {
  PlyInbox *inbox = &channel->inbox;
  if (!ply_inbox_sort(inbox))
    return TOO_LONG;
  if (!inbox->answer->len && is_late && inbox->habit != PLY_HABIT_LOGS_REPLIES)
    ply_inbox_accept_inline(inbox);
  if (inbox->answer->len && (is_sent || channel->has_ended))
    return ANSWERED;
  if (channel->has_ended)
    return ENDED;
  if (g_cancellable_is_cancelled(cancellable))
    return CANCELLED;
  return is_late ? TIMED_OUT : WAITING;
}

static WaitResult exchange(PlyChannel *channel, gsize *sent, GCancellable *cancellable) {
  const GString *question = channel->question;
  int cancel_fd = g_cancellable_get_fd(cancellable);
  WaitResult result;
  for (gboolean is_late = FALSE;;) {
    if (*sent < question->len) {
      ssize_t written = write(channel->child->input, question->str + *sent, question->len - *sent);
      *sent += (gsize)MAX(written, 0);
    }
    result = assess(channel, *sent == question->len, is_late, cancellable);
    if (result != WAITING)
      break;
    int wait_ms = ms_until(find_deadline(channel));
    is_late = wait_ms == 0; /* look once more, in case the delay was ours */
    pump(channel, *sent < question->len, cancel_fd, wait_ms);
  }
  if (cancel_fd >= 0)
    g_cancellable_release_fd(cancellable);
  return result;
}

/* Saying what went wrong. */

static void drain_errors(PlyChannel *channel) {
  gint64 deadline = time_after(g_get_monotonic_time(), DRAIN_MS);
  while (!channel->has_closed_errors && ms_until(deadline) > 0) {
    struct pollfd event = {channel->child->errors, POLLIN};
    if (poll(&event, 1, ms_until(deadline)) > 0)
      read_errors(channel);
  }
}

static int allowed_ms(const PlyChannel *channel) {
  gboolean is_starting = channel->timeout_ms > 0 && channel->n_answers == 0;
  return channel->timeout_ms + (is_starting ? channel->start_ms : 0);
}

static const char *explain_silence(const PlyChannel *channel) {
  gboolean is_unread = ply_child_count_unread(channel->child) > 0;
  if (channel->has_fixed_times)
    return is_unread ? _("It has not read the position from standard input.")
                     : _("Look for a loop that never ends, and flush standard output after each "
                         "answer.");
  if (is_unread)
    return channel->n_answers > 0
               ? _("It has not read the position. Read it from standard input, or raise the "
                   "timeout with --timeout.")
               : _("It has not read the position. Read it from standard input, or, if the bot is "
                   "slow to start, raise its time to start with --start-timeout.");
  if (channel->n_answers == 0)
    return _("Flush standard output after each answer. If the bot is slow or stuck in a loop, mend "
             "that or raise the timeout with --timeout (0 turns it off). If only its first move is "
             "slow, raise its time to start with --start-timeout.");
  return _("Flush standard output after each answer. If the bot is slow or stuck in a loop, mend "
           "that or raise the timeout with --timeout (0 turns it off).");
}

/* The interruption makes many languages say where they were stuck. */
static void fail_timed_out(PlyChannel *channel, GError **error) {
  g_autofree char *advice = ply_inbox_advise(&channel->inbox);
  ply_fail(error, _("The bot timed out: no answer within %d ms. %s"), allowed_ms(channel),
           advice ? advice : explain_silence(channel));
  ply_child_interrupt(channel->child);
  drain_errors(channel);
}

static void fail_ended(PlyChannel *channel, GError **error) {
  int status;
  if (!ply_child_get_status(channel->child, 2 * DRAIN_MS, &status))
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
  drain_errors(channel);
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

static gboolean conclude(PlyChannel *channel, WaitResult result, GCancellable *cancellable,
                         GError **error) {
  channel->n_answers += result == ANSWERED;
  if (result == TIMED_OUT)
    fail_timed_out(channel, error);
  else if (result == TOO_LONG)
    ply_fail(error,
             _("The bot’s reply is larger than the limit of %d MiB. Send fewer drawings, steps or "
               "tree nodes."),
             PLY_MAX_LINE_MIB);
  else if (result == ENDED && !(channel->timeout_ms == 0 && is_cancelled_soon(cancellable)))
    fail_ended(channel, error);
  else if (result != ANSWERED)
    g_cancellable_set_error_if_cancelled(cancellable, error);
  return result == ANSWERED;
}

/* Second answers. One would make every later answer a tick late. A bot that never reads, such as
 * `yes up`, is not checked for them. */

gboolean ply_channel_fail_twice(GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *detail = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return ply_fail_as(
      error, PLY_ERROR_AGENT,
      _("The bot answered one position twice. %s Write one move for each position, and "
        "print anything else to standard error."),
      detail);
}

static char *quote_answer(const PlyChannel *channel) {
  return ply_span_excerpt(ply_span_of(channel->inbox.answer));
}

static gboolean refuse_answer(const PlyChannel *channel, GError **error) {
  g_autofree char *second = quote_answer(channel);
  return ply_channel_fail_twice(error, _("After its last move, it also wrote “%s”."), second);
}

/* Unless these are its first answers, the first of the two may be left over from the last tick. */
static gboolean refuse_pair(const PlyChannel *channel, const char *second, GError **error) {
  g_autofree char *first = quote_answer(channel);
  return ply_channel_fail_twice(
      error,
      channel->n_answers == 1
          ? _("It wrote “%s”, and then “%s”.")
          : _("That was this position or the one before: it wrote “%s”, and then “%s”."),
      first, second);
}

static gboolean has_read_all(const PlyChannel *channel) {
  return ply_child_count_unread(channel->child) == 0;
}

gboolean ply_channel_listen(PlyChannel *channel, int wait_ms, GCancellable *cancellable,
                            GError **error) {
  PlyInbox *inbox = &channel->inbox;
  gint64 deadline = time_after(g_get_monotonic_time(), wait_ms);
  ply_inbox_next(inbox);
  do {
    if (inbox->unread->len < CHUNK_BYTES || wait_ms > 0)
      pump(channel, FALSE, -1, inbox->unread->len > inbox->searched ? 0 : ms_until(deadline));
    if (inbox->protocol)
      ply_inbox_skip_leftovers(inbox);
  } while (ply_inbox_sort(inbox) && !inbox->answer->len && !channel->has_ended &&
           ms_until(deadline) > 0 && !g_cancellable_is_cancelled(cancellable));
  return !inbox->answer->len || !has_read_all(channel) || refuse_answer(channel, error);
}

/* An answer is a second one if the question is still unread, or if another came with it. */
static gboolean check_single_answer(const PlyChannel *channel, gboolean was_in_step,
                                    GError **error) {
  if (channel->inbox.protocol)
    return TRUE;
  if (was_in_step && ply_child_count_unread(channel->child) == channel->question->len)
    return refuse_answer(channel, error);
  g_autofree char *second = ply_inbox_peek(&channel->inbox);
  return !second || !has_read_all(channel) || refuse_pair(channel, second, error);
}

/* Asking. */

static void start_clock(PlyChannel *channel) {
  int ms = allowed_ms(channel);
  channel->deadline = ms > 0 ? time_after(g_get_monotonic_time(), ms) : 0;
}

/* The clock starts again, since a full pipe may have held the bot up while nobody was reading. */
gboolean ply_channel_settle(PlyChannel *channel, GCancellable *cancellable, GError **error) {
  if (!channel->is_pending)
    return TRUE;
  gsize sent = channel->question->len;
  start_clock(channel);
  WaitResult result = exchange(channel, &sent, cancellable);
  channel->is_pending = result == CANCELLED;
  if (!conclude(channel, result, cancellable, error))
    return FALSE;
  g_free(ply_log_take(&channel->inbox.log));
  ply_warnings_clear(&channel->inbox.warnings);
  return TRUE;
}

gboolean ply_channel_ask(PlyChannel *channel, const GString *question, PlyMoveSet moves,
                         GCancellable *cancellable, GError **error) {
  channel->inbox.moves = moves;
  gboolean was_in_step = channel->n_answers > 0 && has_read_all(channel);
  if (channel->n_answers > 0 && !ply_channel_listen(channel, 0, NULL, error))
    return FALSE;
  start_clock(channel);
  g_string_append_len(g_string_truncate(channel->question, 0), question->str,
                      (gssize)question->len);
  gsize sent = 0;
  WaitResult result = exchange(channel, &sent, cancellable);
  channel->is_pending = result == CANCELLED && sent == question->len;
  return conclude(channel, result, cancellable, error) &&
         check_single_answer(channel, was_in_step, error);
}

void ply_channel_tell_end(PlyChannel *channel, const char *line) {
  channel->knows_end = TRUE;
  channel->is_pending = FALSE;
  ply_child_dismiss_with(channel->child, line);
}

/* Its output is read meanwhile, so that a full pipe cannot keep it from ending. */
int ply_channel_finish(PlyChannel *channel, GCancellable *cancellable) {
  PlyInbox *inbox = &channel->inbox;
  gint64 start = g_get_monotonic_time();
  int late_ms = -1;
  if (!ply_child_dismiss(channel->child))
    return late_ms;
  int cancel_fd = g_cancellable_get_fd(cancellable);
  while (!(channel->has_ended && channel->has_closed_errors) &&
         ms_until(time_after(start, 2 * PLY_KEEPER_EXIT_MS)) > 0 &&
         !g_cancellable_is_cancelled(cancellable)) {
    pump(channel, FALSE, cancel_fd, PLY_KEEPER_EXIT_MS);
    if (!ply_inbox_sort(inbox) || inbox->answer->len)
      g_string_truncate(inbox->unread, inbox->searched = 0);
    if (inbox->answer->len && !inbox->protocol && !channel->knows_end && late_ms < 0)
      late_ms = (int)((g_get_monotonic_time() - start) / G_TIME_SPAN_MILLISECOND);
    ply_inbox_next(inbox);
  }
  if (cancel_fd >= 0)
    g_cancellable_release_fd(cancellable);
  if (!g_cancellable_is_cancelled(cancellable))
    ply_child_get_status(channel->child, PLY_KEEPER_EXIT_MS, &(int){0});
  return late_ms;
}
