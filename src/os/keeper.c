/* All of this runs after a fork in a program with threads, so it only makes system calls. */
#include "os/keeper.h"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define HURRY_MS 250
#define MAX_SWEEPS 2000 /* a millisecond apart; a process that we may not kill is given up on */

static void limit(int resource, guint64 value) {
  if (value > 0)
    setrlimit(resource, &(struct rlimit){value, value});
}

static void become_bot(const PlyKeeperSetup *setup) {
  prctl(PR_SET_PDEATHSIG, SIGKILL); /* follows a thread, but the keeper has only one */
  if (!setup->shares_terminal)
    setpgid(0, 0);
  limit(RLIMIT_AS, setup->limits.memory_bytes);
  limit(RLIMIT_FSIZE, setup->limits.file_bytes);
  limit(RLIMIT_CPU, setup->limits.cpu_seconds);

  sigset_t none;
  sigemptyset(&none);
  sigaction(SIGINT, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
  sigprocmask(SIG_SETMASK, &none, NULL);
}

/* The process id, or minus the error. A second copy of our memory would cost a tenth as much as
 * starting Python, so the bot borrows the keeper's until it runs its program. */
static pid_t start_bot(const PlyKeeperSetup *setup) {
  volatile int failure = 0;
  pid_t bot = vfork();
  if (bot == 0) {
    become_bot(setup);
    execvpe(setup->words[0], (char *const *)setup->words, setup->limits.environment);
    failure = errno;
    _exit(1);
  }
  if (bot > 0 && failure)
    waitpid(bot, NULL, 0);
  return bot < 0 ? -errno : failure ? -failure : bot;
}

static pid_t read_pid(const char *digits) {
  pid_t pid = 0;
  for (; *digits >= '0' && *digits <= '9'; digits++)
    pid = pid * 10 + (*digits - '0');
  return pid;
}

/* Only our own children can be waited for, which tells them from every other process. */
static gboolean is_child(pid_t pid) {
  siginfo_t info;
  return pid > 0 && waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

static void kill_children(void) {
  _Alignas(struct dirent64) char entries[4096];
  int processes = open("/proc", O_RDONLY | O_DIRECTORY);
  ssize_t length;
  while ((length = getdents64(processes, entries, sizeof entries)) > 0) {
    for (ssize_t at = 0; at < length;) {
      const struct dirent64 *entry = (const struct dirent64 *)(entries + at);
      pid_t pid = read_pid(entry->d_name);
      if (is_child(pid))
        kill(pid, SIGKILL);
      at += entry->d_reclen;
    }
  }
  close(processes);
}

/* Each child that dies hands its own children to us, until there is none. */
static void end_descendants(pid_t bot) {
  kill(-bot, SIGKILL);
  for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    pid_t ended;
    while ((ended = waitpid(-1, NULL, WNOHANG)) > 0)
      continue;
    if (ended < 0)
      return;
    kill_children();
    poll(NULL, 0, 1);
  }
}

static void report(int lifeline, int value) {
  send(lifeline, &value, sizeof value, MSG_NOSIGNAL);
}

static gboolean reap(pid_t bot, int signals, int lifeline) {
  struct signalfd_siginfo info;
  if (read(signals, &info, sizeof info) < 0)
    return FALSE;
  int status;
  for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
    if (ended == bot) {
      report(lifeline, status);
      return TRUE;
    }
  }
  return FALSE;
}

/* Returns when the bot has ended, or must. */
static void watch(pid_t bot, int lifeline) {
  sigset_t deaths;
  sigemptyset(&deaths);
  sigaddset(&deaths, SIGCHLD);
  struct pollfd events[] = {{signalfd(-1, &deaths, 0), POLLIN}, {lifeline, POLLIN}};
  gint64 deadline = 0;
  for (;;) {
    int wait_ms = deadline ? (int)MAX((deadline - g_get_monotonic_time()) / 1000, 0) : -1;
    if (wait_ms == 0 || poll(events, 2, wait_ms) == 0) {
      report(lifeline, PLY_KEEPER_OVERSTAYED);
      return;
    }
    if (events[0].revents && reap(bot, events[0].fd, lifeline))
      return;
    if (!events[1].revents)
      continue;
    char order;
    if (read(lifeline, &order, 1) != 1 || order == PLY_KEEPER_KILL)
      return;
    if (order == PLY_KEEPER_INTERRUPT)
      kill(bot, SIGINT);
    else if (!deadline)
      deadline =
          g_get_monotonic_time() +
          (order == PLY_KEEPER_HURRY ? HURRY_MS : PLY_KEEPER_EXIT_MS) * G_TIME_SPAN_MILLISECOND;
  }
}

/* Any pipe left open here would hide its end from whoever reads it. */
static void close_all_but_input(void) {
  if (close_range(STDOUT_FILENO, ~0U, 0) == 0)
    return;
  struct rlimit files = {0};
  getrlimit(RLIMIT_NOFILE, &files);
  for (rlim_t fd = STDOUT_FILENO; fd < files.rlim_cur; fd++)
    close((int)fd);
}

void ply_keeper_run(gpointer data) {
  const PlyKeeperSetup *setup = data;
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, NULL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  pid_t bot = start_bot(setup);
  setpgid(0, 0); /* a signal to our whole group must leave the keeper to clear up */
  prctl(PR_SET_NAME, "bot-keeper");
  dup2(setup->lifeline, STDIN_FILENO);
  close_all_but_input();
  report(STDIN_FILENO, bot);
  if (bot > 0) {
    watch(bot, STDIN_FILENO);
    end_descendants(bot);
  }
  _exit(0);
}
