#include "os/child.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

/* Every child whose keeper may be alive. One that was freed has no pid. */
static GSList *children;
G_LOCK_DEFINE_STATIC(children);

/* The identities of the bots that did not end when their input closed. */
static GHashTable *overstayers;
G_LOCK_DEFINE_STATIC(overstayers);

static void close_fd(int *fd) {
  if (*fd >= 0)
    close(*fd);
  *fd = -1;
}

static void forget_the_ended(void) {
  for (GSList *link = children, *next; link; link = next) {
    PlyChild *child = link->data;
    next = link->next;
    if (child->pid == 0 && !g_subprocess_get_identifier(child->keeper)) {
      ply_child_get_status(child, 0, &(int){0});
      close_fd(&child->output);
      close_fd(&child->errors);
      close_fd(&child->lifeline);
      g_object_unref(child->keeper);
      g_free(child->identity);
      g_free(child);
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

gboolean ply_child_find_program(const char *const *words, const char *folder, GError **error) {
  if (folder && !g_file_test(folder, G_FILE_TEST_IS_DIR))
    return ply_fail(error, _("The bot’s folder “%s” does not exist. Choose another."), folder);

  const char *name = words[0];
  g_autofree char *base = g_canonicalize_filename(folder ? folder : ".", NULL);
  g_autofree char *path = g_canonicalize_filename(name, base);
  gboolean is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR);
  if (!strchr(name, '/')) {
    g_autofree char *installed = g_find_program_in_path(name);
    if (installed)
      return TRUE;
    if (is_file)
      return ply_fail(error,
                      _("The program “%s” was not found. To run the file of that name, write "
                        "“./%s”, or put its interpreter first."),
                      name, name);
    return ply_fail(error,
                    _("The program “%s” was not found. Check its spelling, install it, or give "
                      "its whole path."),
                    name);
  }
  if (!is_file)
    return ply_fail(error,
                    _("The program “%s” was not found: there is no file %s. Check the path, or "
                      "build the bot first."),
                    name, path);
  if (!g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
    return ply_fail(error,
                    _("“%s” is not executable. Put its interpreter first, as in “python3 bot.py”, "
                      "or run “chmod +x” on it."),
                    name);
  return TRUE;
}

static gboolean receive(int lifeline, int wait_ms, int *value) {
  struct pollfd event = {lifeline, POLLIN};
  return TEMP_FAILURE_RETRY(poll(&event, 1, wait_ms)) > 0 &&
         recv(lifeline, value, sizeof *value, MSG_WAITALL) == sizeof *value;
}

/* The launcher takes the bot's ends. */
static gboolean open_pipes(PlyChild *child, GSubprocessLauncher *launcher, GError **error) {
  int ends[2];
  if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
    return FALSE;
  child->input = ends[1];
  child->input_echo = fcntl(ends[0], F_DUPFD_CLOEXEC, 0);
  g_subprocess_launcher_take_stdin_fd(launcher, ends[0]);
  if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
    return FALSE;
  child->output = ends[0];
  g_subprocess_launcher_take_stdout_fd(launcher, ends[1]);
  if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
    return FALSE;
  child->errors = ends[0];
  g_subprocess_launcher_take_stderr_fd(launcher, ends[1]);
  return g_unix_set_fd_nonblocking(child->input, TRUE, error) &&
         g_unix_set_fd_nonblocking(child->output, TRUE, error) &&
         g_unix_set_fd_nonblocking(child->errors, TRUE, error);
}

static gboolean spawn(PlyChild *child, const char *const *words, const char *folder,
                      PlyKeeperSetup setup, GError **error) {
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
  if (!open_pipes(child, launcher, error))
    return FALSE;
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
    return ply_fail(error, "%s", g_strerror(errno));
  child->lifeline = ends[0];
  setup.lifeline = ends[1];
  setup.words = words;
  g_subprocess_launcher_set_cwd(launcher, folder);
  g_subprocess_launcher_set_child_setup(launcher, ply_keeper_run, &setup, NULL);
  child->keeper = g_subprocess_launcher_spawnv(launcher, words, error);
  close(ends[1]);
  if (!child->keeper)
    return FALSE;
  if (!receive(child->lifeline, -1, &child->pid))
    child->pid = -EAGAIN;
  /* The program was just seen, so what is missing is what it needs. */
  if (child->pid == -ENOENT)
    return ply_fail(error,
                    _("“%s” needs an interpreter that was not found (see its first line, which "
                      "must not end in a Windows line break)"),
                    words[0]);
  return child->pid > 0 || ply_fail(error, "%s", g_strerror(-child->pid));
}

PlyChild *ply_child_start(const char *const *words, const char *folder, PlyKeeperSetup setup,
                          PlyWarnFunc warn, GError **error) {
  PlyChild child = {.input = -1, .output = -1, .errors = -1, .input_echo = -1, .lifeline = -1};
  g_autoptr(GError) cause = NULL;
  if (spawn(&child, words, folder, setup, &cause)) {
    g_autofree char *command = g_strjoinv("\n", (char **)words);
    child.identity = g_strconcat(command, "\n", folder, NULL);
    child.warn = warn;
    PlyChild *started = g_memdup2(&child, sizeof child);
    remember(started);
    return started;
  }
  ply_fail(error, _("The bot could not be started: %s. Check that its command runs in a terminal."),
           cause->message);
  int *fds[] = {&child.input, &child.input_echo, &child.output, &child.errors, &child.lifeline};
  for (gsize i = 0; i < G_N_ELEMENTS(fds); i++)
    close_fd(fds[i]);
  g_clear_object(&child.keeper);
  return NULL;
}

void ply_child_order(const PlyChild *child, char order) {
  send(child->lifeline, &order, 1, MSG_NOSIGNAL | MSG_DONTWAIT);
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
  g_autofree char *warning =
      g_strdup_printf(_("The bot was still running %d seconds after its input closed, so it was "
                        "ended. Save any work sooner, and exit when the input closes."),
                      PLY_KEEPER_EXIT_MS / 1000);
  if (child->warn)
    child->warn(warning);
}

gboolean ply_child_get_status(PlyChild *child, int wait_ms, int *status) {
  if (!receive(child->lifeline, wait_ms, status))
    return FALSE;
  if (*status == PLY_KEEPER_OVERSTAYED && child->has_time_to_finish)
    note_overstay(child);
  return *status != PLY_KEEPER_OVERSTAYED;
}

gboolean ply_child_dismiss(PlyChild *child) {
  if (child->input < 0)
    return child->has_time_to_finish;
  G_LOCK(overstayers);
  child->has_time_to_finish =
      !(overstayers && g_hash_table_contains(overstayers, child->identity)) &&
      ply_child_count_unread(child) == 0;
  G_UNLOCK(overstayers);
  close_fd(&child->input);
  close_fd(&child->input_echo);
  ply_child_order(child, child->has_time_to_finish ? PLY_KEEPER_DISMISS : PLY_KEEPER_HURRY);
  return child->has_time_to_finish;
}

/* Its output stays open until it has gone, so that its last words do not break a pipe. */
void ply_child_free(PlyChild *child) {
  ply_child_dismiss(child);
  G_LOCK(children);
  child->pid = 0;
  forget_the_ended();
  G_UNLOCK(children);
}
