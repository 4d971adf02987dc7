#include "os/errand.h"

#include <poll.h>

#define INSPECTION_MS 100
#define KEPT_BYTES 65536

/* FALSE at the end of the pipe. */
static gboolean read_some(int pipe, GString *output) {
  char chunk[KEPT_BYTES];
  ssize_t length = read(pipe, chunk, sizeof chunk);
  if (length > 0 && output->len < KEPT_BYTES)
    g_string_append_len(output, chunk, length);
  return length != 0;
}

/* Reads until the next inspection is due. TRUE once the keeper has something to report. */
static gboolean listen_to(const PlyChild *child, GString *output) {
  struct pollfd events[] = {
      {child->output, POLLIN}, {child->errors, POLLIN}, {child->lifeline, POLLIN}};
  gint64 due = g_get_monotonic_time() + INSPECTION_MS * G_TIME_SPAN_MILLISECOND;
  while (!events[2].revents && g_get_monotonic_time() < due) {
    poll(events, G_N_ELEMENTS(events), INSPECTION_MS);
    for (int i = 0; i < 2; i++)
      if (events[i].fd >= 0 && !read_some(events[i].fd, output))
        events[i].fd = -1;
  }
  return events[2].revents != 0;
}

/* A folder that comes and goes while the program works is no fault, but one that stays shut is. */
static gboolean is_too_large(const char *folder, PlyQuota quota) {
  g_autoptr(GError) cause = NULL;
  g_autoptr(GArray) entries = ply_folder_walk(folder, &quota, &cause);
  return !entries && !g_error_matches(cause, G_FILE_ERROR, G_FILE_ERROR_NOENT);
}

gboolean ply_errand_run(const PlySandbox *sandbox, const char *const *words, const char *folder,
                        PlyQuota quota, PlyErrand *errand, GCancellable *cancellable,
                        GError **error) {
  g_auto(PlyChildSpec) program = {g_strdupv((char **)words), .folder = folder};
  PlyChild *child =
      ply_sandbox_wrap(sandbox, &program, error) ? ply_child_start(&program, error) : NULL;
  if (!child)
    return FALSE;
  ply_child_close_input(child);
  g_autoptr(GString) output = g_string_new(NULL);
  gint64 deadline =
      g_get_monotonic_time() + ply_sandbox_limits(sandbox)->seconds * G_TIME_SPAN_SECOND;
  *errand = (PlyErrand){PLY_ERRAND_DONE};
  for (gboolean has_ended = FALSE; !has_ended && errand->end == PLY_ERRAND_DONE;) {
    int status = 0;
    has_ended = listen_to(child, output);
    errand->excess = has_ended ? PLY_EXCESS_NONE : ply_sandbox_inspect(sandbox, child->pid);
    if (is_too_large(folder, quota))
      errand->end = PLY_ERRAND_TOO_LARGE;
    else if (has_ended ? !ply_child_get_status(child, 0, &status) || status != 0
                       : errand->excess || g_cancellable_is_cancelled(cancellable))
      errand->end = PLY_ERRAND_FAILED;
    else if (!has_ended && g_get_monotonic_time() > deadline)
      errand->end = PLY_ERRAND_LATE;
  }
  ply_child_kill(child);
  errand->output = g_utf8_make_valid(output->str, (gssize)output->len);
  return !g_cancellable_set_error_if_cancelled(cancellable, error);
}
