#include "suite.h"

#include "bots/sandboxed.h"
#include "bots/transport/log.h"
#include "document/format/scenario-io.h"
#include "os/child.h"

#include <glib/gstdio.h>
#include <signal.h>

/* Waits for a condition that another process or thread makes true. */
#define assert_soon(condition)                                                                     \
  for (int tries = 0; !(condition); tries++, g_usleep(2000))                                       \
  g_assert_cmpint(tries, <, 10000)

static char *ask_for_log(const PlyMatch *match, PlyMove expected) {
  g_auto(PlyDecision) decision = ply_test_decide(match, 0);
  g_assert_cmpint(decision.turn.move, ==, expected);
  g_auto(PlyBotOutput) output = ply_bot_output_read(decision.turn.output);
  g_assert_cmpfloat(output.ms, >=, 0);
  return g_steal_pointer(&output.log);
}

static void assert_log(const PlyMatch *match, PlyMove expected, const char *pattern) {
  g_autofree char *log = ask_for_log(match, expected);
  ply_test_assert_matches(log, pattern);
}

static void test_log_by_tick(void) {
  g_autoptr(PlyMatch) match = ply_test_match(TWO_ROOMS);
  PlyPlayer *bot = seat_script(
      match, EACH("n=$((n+1)); printf '\\033[31m\"%d\"\\377,\\n' $n >&2; printf ' Down\\r\\n'"),
      PATIENT);
  g_assert_cmpint(ply_bot_get_pid(bot), ==, 0);
  assert_log(match, PLY_DOWN, "\"1\"\uFFFD,");
  assert_log(match, PLY_DOWN, "\"2\"\uFFFD,");
  ply_bot_restart(bot);
  assert_log(match, PLY_DOWN, "\"1\"*");

  seat_script(match, EACH("echo \"{'a': 1}\"; echo 'up?'; echo '{ \"move\": \"left\" }'"), PATIENT);
  assert_log(match, PLY_LEFT, "{'a': 1}\nup?");
}

static void test_floods_are_bounded(void) {
  const char *scripts[] = {
      "read x; (echo first; yes chatter | head -c 9000000; echo last) >&2; echo up; read x",
      "read x; printf first; head -c 9000000 /dev/zero | tr '\\0' x; echo last; echo up; read x"};
  g_autoptr(PlyMatch) match = ply_test_match(TWO_ROOMS);
  for (gsize i = 0; i < G_N_ELEMENTS(scripts); i++) {
    seat_script(match, scripts[i], PATIENT);
    g_autofree char *log = ask_for_log(match, PLY_UP);
    ply_test_assert_matches(log, "first*[9.0?MB left out*last");
    g_assert_cmpuint(strlen(log), <, PLY_LOG_HEAD_BYTES + PLY_LOG_TAIL_BYTES + 100);
  }
}

static void assert_fails(const PlyMatch *match, const char *pattern) {
  g_autoptr(GError) error = NULL;
  g_auto(PlyDecision) decision = {0};
  g_assert_false(ply_match_decide(match, 0, NULL, NULL, NULL, &decision, &error));
  g_assert_error(error, PLY_ERROR, PLY_ERROR_AGENT);
  ply_test_assert_matches(error->message, pattern);
}

/* Each misbehaves at its second question, when the timeout is the short one. */
static void test_misbehaviour(void) {
  static const struct {
    const char *script, *pattern;
    int timeout_ms;
  } cases[] = {
      {"read x; echo Traceback >&2; exit 3", "*exited with status 3*\nTraceback", 20000},
      {"read x; kill -KILL $$", "*crashed with signal 9*", 20000},
      {"read x", "*exited before it answered*", 20000},
      {"read x; exec >&-; read x", "*closed its standard output*", 20000},
      {"read x; echo '{\"move\":\"north\"}'", "*Unknown move “north”*", 20000},
      {"read x; echo why >&2; echo '{\"move\"'", "*not valid JSON*\nwhy", 20000},
      {"read x; printf '{\"'; tr '\\0' x < /dev/zero", "*limit of 64 MiB*", 20000},
      {"read x; read x", "*timed out*within 300 ms. Flush*", 300},
      {"read x; printf up; read x", "*“up” with no newline*", 300},
      {"read x; echo north; read x", "*“north”, which is not a move*", 300},
      {"read x; printf '{\\n  \"move\": \"up\"\\n}\\n'; read x", "*over several lines*", 300},
      {"sleep 60", "*has not read the position*", 300},
      {"read x; yes chatter >&2", "*timed out*chatter*", 300},
  };
  g_autoptr(PlyMatch) match = ply_test_match(TWO_ROOMS);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *script = g_strconcat("read x; echo down; ", cases[i].script, NULL);
    seat_script(match, script, (PlyBotSpec){.timeout_ms = cases[i].timeout_ms});
    assert_log(match, PLY_DOWN, "");
    assert_fails(match, cases[i].pattern);
    assert_log(match, PLY_DOWN, "");
  }
  seat_script(match, EACH("printf 'down\\nup\\n'"), PATIENT);
  assert_fails(match, "*answered one position twice*“up”*");
}

static void test_missing_programs(void) {
  static const char *const cases[][3] = {
      {"no-such-bot", NULL, "*“no-such-bot” was not found*"},
      {"./passwd", "/etc", "*not executable*"},
      {"./none", "/etc", "*there is no file /etc/none*"},
      {"sh", "/no/such/folder", "*does not exist*"},
  };
  g_autoptr(PlyMatch) match = ply_test_match(TWO_ROOMS);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PlyPlayer) bot =
        ply_bot_new(match->state->game, &(PlyBotSpec){cases[i][0], cases[i][1]}, NULL);
    ply_match_set_player(match, 0, bot);
    g_assert_false(ply_bot_find_program(bot, NULL));
    assert_fails(match, cases[i][2]);
  }
  g_assert_null(ply_bot_new(match->state->game, &(PlyBotSpec){"sh 'a"}, NULL));
  g_assert_null(ply_bot_new(match->state->game, &(PlyBotSpec){" "}, NULL));
  g_assert_null(ply_bot_new(match->state->game, &(PlyBotSpec){"sh", .protocol = "uci"}, NULL));
}

static void test_missing_interpreter(void) {
  g_autofree char *folder = g_dir_make_tmp("plyglass-XXXXXX", NULL);
  g_autofree char *path = g_build_filename(folder, "bot", NULL);
  g_assert_true(g_file_set_contents_full(path, "#!/bin/sh\r\necho up\r\n", -1,
                                         G_FILE_SET_CONTENTS_NONE, 0700, NULL));
  g_autoptr(PlyMatch) match = ply_test_match(TWO_ROOMS);
  g_autoptr(PlyPlayer) bot = ply_bot_new(match->state->game, &(PlyBotSpec){"./bot", folder}, NULL);
  ply_match_set_player(match, 0, bot);
  assert_fails(match, "*“./bot” needs an interpreter*Windows line break*");
  g_assert_no_errno(g_remove(path));
  g_assert_no_errno(g_remove(folder));
}

static void test_no_shell(void) {
  g_autoptr(PlyMatch) match = ply_test_match(TWO_ROOMS);
  g_autoptr(PlyPlayer) bot = ply_bot_new(
      match->state->game, &(PlyBotSpec){"printf '%s\\n' $HOME ';' `id` * up", "/"}, NULL);
  ply_match_set_player(match, 0, bot);
  g_autofree char *log = ask_for_log(match, PLY_UP);
  g_assert_cmpstr(log, ==, "$HOME\n;\n`id`\n*");
}

/* The request is larger than a pipe, and the bot is gone before it is all written. */
static void test_no_broken_pipe(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: tron\nsize: 256x256");
  void (*former)(int) = signal(SIGPIPE, SIG_DFL);
  seat_script(match, "exit 1", PATIENT);
  assert_fails(match, "*status 1*");
  signal(SIGPIPE, former);
}

/* sh counts a file's size in blocks of 512 bytes. */
static void test_wrapping(void) {
  PlySandboxSpec spec = {PLY_SANDBOX_LIMITS, .is_off = TRUE};
  spec.limits.scratch_mib = 3;
  g_autoptr(PlySandbox) sandbox = ply_sandbox_new(&spec, NULL);
  g_autoptr(PlyMatch) match = ply_test_match(TWO_ROOMS);
  seat_script(match, EACH("echo {} $OMP_NUM_THREADS $(ulimit -f); echo up"),
              (PlyBotSpec){.sandbox = sandbox});
  assert_log(match, PLY_UP, ". 1 6144");
}

static gboolean is_gone(int pid) {
  return kill(pid, 0) < 0;
}

static void test_descendants_end(void) {
  g_autoptr(PlyMatch) match = ply_test_match(TWO_ROOMS);
  PlyPlayer *bot = seat_script(
      match, "trap '' TERM HUP; (setsid sleep 60 & echo $!); echo up; exec sleep 60", PATIENT);
  g_autofree char *log = ask_for_log(match, PLY_UP);
  int child = ply_bot_get_pid(bot), grandchild = (int)g_ascii_strtoll(log, NULL, 10);
  g_assert_false(is_gone(child) || is_gone(grandchild));
  ply_test_seat(match, 0, "random");
  assert_soon(is_gone(child) && is_gone(grandchild));
}

typedef struct {
  const PlyMatch *match;
  GCancellable *cancellable;
} Question;

/* Gives the move plus one, or 0 if it was cancelled. */
static gpointer ask_in_thread(gpointer data) {
  const Question *question = data;
  g_autoptr(GError) error = NULL;
  g_auto(PlyDecision) decision = {0};
  if (ply_match_decide(question->match, 0, NULL, NULL, question->cancellable, &decision, &error))
    return GINT_TO_POINTER(decision.turn.move + 1);
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  return NULL;
}

static gboolean is_stopped(int pid) {
  g_autofree char *path = g_strdup_printf("/proc/%d/stat", pid), *status = NULL;
  return g_file_get_contents(path, &status, NULL, NULL) && strstr(status, ") T ");
}

/* The bot stops itself, as it would at a debugger's breakpoint. */
static void test_cancelling(void) {
  g_autoptr(PlyMatch) match = ply_test_match(TWO_ROOMS);
  g_autoptr(GCancellable) first = g_cancellable_new(), second = g_cancellable_new();
  PlyPlayer *bot =
      seat_script(match, "read x; kill -STOP $$; echo left; " EACH("echo down"), PATIENT);
  GThread *asking = g_thread_new(NULL, ask_in_thread, &(Question){match, first});
  assert_soon(is_stopped(ply_bot_get_pid(bot)));
  int pid = ply_bot_get_pid(bot);
  GThread *waiting = g_thread_new(NULL, ask_in_thread, &(Question){match, second});
  g_cancellable_cancel(second);
  g_assert_null(g_thread_join(waiting));
  g_cancellable_cancel(first);
  g_assert_null(g_thread_join(asking));

  kill(pid, SIGCONT);
  assert_log(match, PLY_DOWN, "");
  g_assert_cmpint(ply_bot_get_pid(bot), ==, pid);
}

static void test_restart_under_way(void) {
  g_autoptr(PlyMatch) match = ply_test_match(TWO_ROOMS);
  PlyPlayer *bot = seat_script(match, "read x; kill -STOP $$; echo left; read x", (PlyBotSpec){0});
  GThread *asking = g_thread_new(NULL, ask_in_thread, &(Question){match});
  assert_soon(is_stopped(ply_bot_get_pid(bot)));
  int old = ply_bot_get_pid(bot);
  ply_bot_restart(bot);
  assert_soon(is_gone(old) && is_stopped(ply_bot_get_pid(bot)));
  kill(ply_bot_get_pid(bot), SIGCONT);
  g_assert_cmpint(GPOINTER_TO_INT(g_thread_join(asking)), ==, PLY_LEFT + 1);
}

static void test_threads(void) {
  g_autoptr(PlyMatch) match = ply_test_match(TWO_ROOMS);
  PlyPlayer *bot = seat_script(match, EACH("echo down"), (PlyBotSpec){.n_processes = 2});
  Question question = {match};
  GThread *threads[8];
  for (gsize i = 0; i < G_N_ELEMENTS(threads); i++)
    threads[i] = g_thread_new(NULL, ask_in_thread, &question);
  for (gsize i = 0; i < G_N_ELEMENTS(threads); i++)
    g_assert_cmpint(GPOINTER_TO_INT(g_thread_join(threads[i])), ==, PLY_DOWN + 1);
  int pid = ply_bot_get_pid(bot);
  assert_log(match, PLY_DOWN, ""); /* it outlives the thread that started it */
  g_assert_cmpint(ply_bot_get_pid(bot), ==, pid);
}

static void test_recording_never_calls(void) {
  g_autoptr(PlyMatch) match = ply_test_match(TWO_ROOMS);
  PlyPlayer *bot = seat_script(
      match, EACH("echo thinking; echo '{\"move\":\"down\",\t\"note\":\"Roomy.\"}'"), PATIENT);
  g_autoptr(PlyScenario) scenario = ply_scenario_new(match);
  g_assert_true(ply_timeline_play(ply_scenario_main_line(scenario), NULL, NULL));
  ply_bot_restart(bot);
  g_autofree char *text = ply_scenario_write(scenario, NULL, NULL);
  g_autoptr(PlyScenario) reopened = ply_test_scenario(text);
  g_assert_null(strstr(text, "sh -c"));
  const PlyScenario *both[] = {scenario, reopened};
  for (gsize i = 0; i < G_N_ELEMENTS(both); i++) {
    g_autoptr(PlyExplanation) explanation =
        ply_explanation_new_at(ply_scenario_main_line(both[i]), 0, 0, NULL, NULL);
    g_auto(PlyBotOutput) output = ply_bot_output_read(explanation->decision.turn.output);
    g_assert_cmpstr(ply_explanation_reason(explanation), ==, "Roomy.");
    g_assert_cmpstr(output.log, ==, "thinking");
    g_assert_cmpfloat(output.ms, >, 0);
  }
  g_assert_cmpint(ply_bot_get_pid(bot), ==, 0);
}

static gpointer press_ctrl_c(gpointer is_over) {
  for (; !g_atomic_int_get((int *)is_over); g_usleep(50))
    kill(0, SIGINT);
  return NULL;
}

/* One that died of our Ctrl+C as it started would be marked as a crash. */
static void test_interrupt_while_starting(void) {
  if (!g_test_subprocess()) {
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
    g_test_trap_assert_passed();
    return;
  }
  g_assert_cmpint(setpgid(0, 0), ==, 0);
  sigaction(SIGINT, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
  int is_over = FALSE;
  GThread *person = g_thread_new("person", press_ctrl_c, &is_over);
  for (int i = 0, status; i < 30; i++) {
    PlyChild *child =
        ply_child_start(&(PlyChildSpec){(char *[]){"/bin/true", NULL}, (char *[]){NULL}}, NULL);
    g_assert_nonnull(child);
    g_assert_true(ply_child_get_status(child, 60000, &status));
    g_assert_cmpint(status, ==, 0);
    ply_child_free(child);
  }
  g_atomic_int_set(&is_over, TRUE);
  g_thread_join(person);
}

void add_process_tests(void) {
  g_test_add_func("/bots/process/interrupt-while-starting", test_interrupt_while_starting);
  g_test_add_func("/bots/process/log-by-tick", test_log_by_tick);
  g_test_add_func("/bots/process/floods-are-bounded", test_floods_are_bounded);
  g_test_add_func("/bots/process/misbehaviour", test_misbehaviour);
  g_test_add_func("/bots/process/missing-programs", test_missing_programs);
  g_test_add_func("/bots/process/missing-interpreter", test_missing_interpreter);
  g_test_add_func("/bots/process/no-shell", test_no_shell);
  g_test_add_func("/bots/process/no-broken-pipe", test_no_broken_pipe);
  g_test_add_func("/bots/process/wrapping", test_wrapping);
  g_test_add_func("/bots/process/descendants-end", test_descendants_end);
  g_test_add_func("/bots/process/cancelling", test_cancelling);
  g_test_add_func("/bots/process/restart-under-way", test_restart_under_way);
  g_test_add_func("/bots/process/threads", test_threads);
  g_test_add_func("/bots/process/recording-never-calls", test_recording_never_calls);
}
