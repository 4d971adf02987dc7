/* All of this runs after a fork in a program with threads, so it only makes system calls. */
#include "os/keeper.h"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define HURRY_MS 250
#define MAX_SWEEPS 2000 /* a millisecond apart; a process that we may not kill is given up on */

/* The C library's own functions would try to change the user of threads that we no longer have. */
static gboolean become(int uid) {
  return uid == 0 || (syscall(SYS_setgroups, 0, NULL) == 0 && syscall(SYS_setgid, uid) == 0 &&
                      syscall(SYS_setuid, uid) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
}

/* A Ctrl+C that came while the child was in our group would look like a crash of its own. */
static void leave_group(void) {
  sigset_t all;
  sigfillset(&all);
  setpgid(0, 0);
  while (sigtimedwait(&all, NULL, &(struct timespec){0}) > 0)
    continue;
}

static void prepare_child(const PlyChildSpec *spec) {
  prctl(PR_SET_PDEATHSIG, SIGKILL); /* follows a thread, but the keeper has only one */
  if (!spec->shares_terminal)
    leave_group();
  if (spec->file_bytes > 0)
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){spec->file_bytes, spec->file_bytes});
  for (int i = 0; spec->inputs && spec->inputs[i]; i++) {
    close(PLY_FIRST_INPUT + i); /* all before it are open, so it is the next to be given */
    open(spec->inputs[i], O_RDONLY | O_NOFOLLOW);
  }

  sigset_t none;
  sigemptyset(&none);
  sigaction(SIGINT, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
  sigprocmask(SIG_SETMASK, &none, NULL);
}

/* The process id, or minus the error. It uses vfork() because copying our memory again would take a
 * tenth of the time that Python takes to start. */
static pid_t start_child(const PlyChildSpec *spec) {
  volatile int failure = 0;
  pid_t child = vfork();
  if (child == 0) {
    if (become(spec->uid)) {
      prepare_child(spec);
      execvpe(spec->words[0], spec->words, spec->environment);
    }
    failure = errno;
    _exit(1);
  }
  if (child > 0 && failure)
    waitpid(child, NULL, 0);
  return child < 0 ? -errno : failure ? -failure : child;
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

/* When a child dies its own children become ours, so this repeats until there is none. */
static void end_descendants(pid_t child) {
  kill(-child, SIGKILL);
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

static gboolean reap(pid_t child, int signals, int lifeline) {
  struct signalfd_siginfo info;
  if (read(signals, &info, sizeof info) < 0)
    return FALSE;
  int status;
  for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
    if (ended == child) {
      report(lifeline, status);
      return TRUE;
    }
  }
  return FALSE;
}

/* Returns when the child has ended, or must be ended. */
static void watch(pid_t child, int lifeline) {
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
    if (events[0].revents && reap(child, events[0].fd, lifeline))
      return;
    if (!events[1].revents)
      continue;
    char order;
    if (read(lifeline, &order, 1) != 1 || order == PLY_KEEPER_KILL)
      return;
    if (order == PLY_KEEPER_INTERRUPT)
      kill(child, SIGINT);
    else if (!deadline)
      deadline =
          g_get_monotonic_time() +
          (order == PLY_KEEPER_HURRY ? HURRY_MS : PLY_KEEPER_EXIT_MS) * G_TIME_SPAN_MILLISECOND;
  }
}

void ply_keeper_run(gpointer data) {
  const PlyKeeperSetup *setup = data;
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  pid_t child = start_child(setup->spec);
  /* A program that was just copied stays open for a moment in a keeper that forked meanwhile. */
  for (int i = 0; child == -ETXTBSY && i < MAX_SWEEPS; i++) {
    poll(NULL, 0, 1);
    child = start_child(setup->spec);
  }
  setpgid(0, 0); /* a signal to our whole group must leave the keeper to clear up */
  prctl(PR_SET_NAME, "bot-keeper");
  dup2(setup->lifeline, STDIN_FILENO);
  closefrom(STDOUT_FILENO); /* a pipe left open here would never end for its reader */
  report(STDIN_FILENO, child);
  if (child > 0) {
    watch(child, STDIN_FILENO);
    end_descendants(child);
  }
  _exit(0);
}
