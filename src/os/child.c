#include "os/child.h"

#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib-unix.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#define SIGNAL_BASE 128

/* Every child whose keeper may be alive. One that was freed has no pid. */
static GSList *children;
G_LOCK_DEFINE_STATIC(children);

/* The identities of the programs that did not end when their input closed. */
static GHashTable *overstayers;
G_LOCK_DEFINE_STATIC(overstayers);

void ply_child_spec_clear(PlyChildSpec *spec) {
  g_strfreev(spec->words);
  g_strfreev(spec->environment);
  g_strfreev(spec->inputs);
  g_clear_pointer(&spec->copy, ply_scratch_free);
}

static void close_fd(int *fd) {
  if (*fd >= 0)
    close(*fd);
  *fd = -1;
}

static void destroy(PlyChild *child) {
  ply_child_close_input(child);
  close_fd(&child->lifeline);
  g_clear_object(&child->keeper);
  g_free(child->identity);
  g_free(child->overstay_warning);
  g_free(child);
}

static void forget_the_ended(void) {
  for (GSList *link = children, *next; link; link = next) {
    PlyChild *child = link->data;
    next = link->next;
    if (child->pid == 0 && !g_subprocess_get_identifier(child->keeper)) {
      ply_child_get_status(child, 0, &(int){0});
      destroy(child);
      children = g_slist_delete_link(children, link);
    }
  }
}

static void wait_for_children(void) {
  G_LOCK(children);
  for (GSList *link = children; link; link = link->next)
    ply_child_order(link->data, PLY_KEEPER_HURRY);
  for (GSList *link = children; link; link = link->next)
    g_subprocess_wait(((PlyChild *)link->data)->keeper, NULL, NULL);
  forget_the_ended();
  G_UNLOCK(children);
}

static void remember(PlyChild *child) {
  static gboolean waits_at_exit;
  G_LOCK(children);
  if (!waits_at_exit)
    waits_at_exit = atexit(wait_for_children) == 0;
  forget_the_ended();
  children = g_slist_prepend(children, child);
  G_UNLOCK(children);
}

static gboolean receive(int lifeline, int wait_ms, int *value) {
  struct pollfd event = {lifeline, POLLIN};
  return TEMP_FAILURE_RETRY(poll(&event, 1, wait_ms)) > 0 &&
         recv(lifeline, value, sizeof *value, MSG_WAITALL) == sizeof *value;
}

static int fd_of(GInputStream *pipe) {
  return g_unix_input_stream_get_fd(G_UNIX_INPUT_STREAM(pipe));
}

/* The keeper has every signal blocked from birth, so that none meant for us can end it. */
static GSubprocess *spawn_keeper(GSubprocessLauncher *launcher, GStrv words, GError **error) {
  sigset_t all, usual;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &usual);
  GSubprocess *keeper = g_subprocess_launcher_spawnv(launcher, (const char *const *)words, error);
  pthread_sigmask(SIG_SETMASK, &usual, NULL);
  return keeper;
}

static gboolean spawn(PlyChild *child, const PlyChildSpec *spec, GError **error) {
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  int ends[2];
  if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
    return FALSE;
  child->input = ends[1];
  child->input_echo = fcntl(ends[0], F_DUPFD_CLOEXEC, 0);
  g_subprocess_launcher_take_stdin_fd(launcher, ends[0]);
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
    return ply_fail(error, "%s", g_strerror(errno));
  child->lifeline = ends[0];
  PlyKeeperSetup setup = {spec, ends[1]};
  g_subprocess_launcher_set_cwd(launcher, spec->copy ? spec->copy : spec->folder);
  g_subprocess_launcher_set_child_setup(launcher, ply_keeper_run, &setup, NULL);
  child->keeper = spawn_keeper(launcher, spec->words, error);
  close(ends[1]);
  if (!child->keeper)
    return FALSE;
  if (!receive(child->lifeline, -1, &child->pid))
    child->pid = -EAGAIN;
  /* Callers check that the program exists, so it is its interpreter that is missing. */
  if (child->pid == -ENOENT)
    return ply_fail(error,
                    _("“%s” needs an interpreter that was not found (see its first line, which "
                      "must not end in a Windows line break)"),
                    spec->words[0]);
  if (child->pid <= 0)
    return ply_fail(error, "%s", g_strerror(-child->pid));
  child->output = fd_of(g_subprocess_get_stdout_pipe(child->keeper));
  child->errors = fd_of(g_subprocess_get_stderr_pipe(child->keeper));
  return g_unix_set_fd_nonblocking(child->input, TRUE, error) &&
         g_unix_set_fd_nonblocking(child->output, TRUE, error) &&
         g_unix_set_fd_nonblocking(child->errors, TRUE, error);
}

PlyChild *ply_child_start(const PlyChildSpec *spec, GError **error) {
  PlyChild *child = g_new(PlyChild, 1);
  *child =
      (PlyChild){.input = -1, .input_echo = -1, .lifeline = -1, .is_wrapped = spec->is_wrapped};
  if (!spawn(child, spec, error)) {
    destroy(child);
    return NULL;
  }
  g_autofree char *command = g_strjoinv("\n", spec->words);
  child->identity = g_strconcat(command, "\n", spec->folder, NULL);
  remember(child);
  return child;
}

void ply_child_order(const PlyChild *child, char order) {
  send(child->lifeline, &order, 1, MSG_NOSIGNAL | MSG_DONTWAIT);
}

int ply_child_find_inner(const PlyChild *child) {
  g_autofree char *path = g_strdup_printf("/proc/%d/task/%d/children", child->pid, child->pid);
  g_autofree char *listed = NULL;
  return child->is_wrapped && g_file_get_contents(path, &listed, NULL, NULL)
             ? (int)g_ascii_strtoll(listed, NULL, 10)
             : 0;
}

/* Bubblewrap would die of the signal, and take the program with it. Its one child leads the group
 * of processes inside, and is deaf to the signal itself. */
void ply_child_interrupt(const PlyChild *child) {
  int leader = ply_child_find_inner(child);
  if (leader <= 1 || kill(-leader, SIGINT) != 0)
    ply_child_order(child, PLY_KEEPER_INTERRUPT);
}

gsize ply_child_count_unread(const PlyChild *child) {
  int waiting = 0;
  return ioctl(child->input_echo, FIONREAD, &waiting) == 0 ? (gsize)waiting : 0;
}

static void note_overstay(const PlyChild *child) {
  G_LOCK(overstayers);
  if (!overstayers)
    overstayers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_hash_table_add(overstayers, g_strdup(child->identity));
  G_UNLOCK(overstayers);
  if (child->warn)
    child->warn(child->overstay_warning);
}

gboolean ply_child_get_status(PlyChild *child, int wait_ms, int *status) {
  if (!receive(child->lifeline, wait_ms, status))
    return FALSE;
  if (*status == PLY_KEEPER_OVERSTAYED && child->has_time_to_finish)
    note_overstay(child);
  /* Bubblewrap reports a signal as a shell does. */
  if (child->is_wrapped && WIFEXITED(*status) && WEXITSTATUS(*status) > SIGNAL_BASE &&
      WEXITSTATUS(*status) <= SIGNAL_BASE + SIGSYS)
    *status = W_EXITCODE(0, WEXITSTATUS(*status) - SIGNAL_BASE);
  return *status != PLY_KEEPER_OVERSTAYED;
}

void ply_child_close_input(PlyChild *child) {
  close_fd(&child->input);
  close_fd(&child->input_echo);
}

gboolean ply_child_dismiss_with(PlyChild *child, const char *line) {
  if (child->input < 0)
    return child->has_time_to_finish;
  G_LOCK(overstayers);
  child->has_time_to_finish =
      !(overstayers && g_hash_table_contains(overstayers, child->identity)) &&
      ply_child_count_unread(child) == 0;
  G_UNLOCK(overstayers);
  if (*line && write(child->input, line, strlen(line)) < 0)
    child->has_time_to_finish = FALSE;
  ply_child_close_input(child);
  ply_child_order(child, child->has_time_to_finish ? PLY_KEEPER_DISMISS : PLY_KEEPER_HURRY);
  return child->has_time_to_finish;
}

/* Its output stays open until it has ended, so that a last write does not break a pipe. */
gboolean ply_child_dismiss(PlyChild *child) {
  return ply_child_dismiss_with(child, "");
}

void ply_child_free(PlyChild *child) {
  ply_child_dismiss(child);
  G_LOCK(children);
  child->pid = 0;
  forget_the_ended();
  G_UNLOCK(children);
}

void ply_child_kill(PlyChild *child) {
  ply_child_order(child, PLY_KEEPER_KILL);
  g_subprocess_wait(child->keeper, NULL, NULL);
  ply_child_free(child);
}
