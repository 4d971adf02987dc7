#include "teach/gradescope/run.h"

#include "base/parallel.h"
#include "bots/bot.h"
#include "document/format/position-io.h"
#include "lab/grade/grade.h"

/* Grading. */

typedef struct {
  int seconds;
  GCancellable *time_up;
  GAsyncQueue *quit; /* an item here ends the thread */
} Clock;

static gpointer keep_time(gpointer data) {
  const Clock *clock = data;
  if (!g_async_queue_timeout_pop(clock->quit, clock->seconds * G_TIME_SPAN_SECOND))
    g_cancellable_cancel(clock->time_up);
  return NULL;
}

static int compare_secrecy(gconstpointer a, gconstpointer b) {
  return (*(PlyTrial *const *)a)->is_hidden - (*(PlyTrial *const *)b)->is_hidden;
}

/* The hidden tests come last, so that a bot cannot note their boards and print them in a public
 * one. Running out of time is no error. */
static gboolean run_in_time(PlyGrading *grading, int seconds, GCancellable *cancellable,
                            GError **error) {
  g_autoptr(GCancellable) time_up = g_cancellable_new();
  g_autoptr(GAsyncQueue) quit = g_async_queue_new();
  g_autoptr(GError) cause = NULL;
  Clock clock = {seconds, time_up, quit};
  GThread *thread = g_thread_new("clock", keep_time, &clock);
  g_ptr_array_sort(grading->trials, compare_secrecy);
  gulong link = ply_cancellable_link(cancellable, time_up);
  gboolean is_whole = ply_grading_run(grading, time_up, &cause);
  g_cancellable_disconnect(cancellable, link);
  g_async_queue_push(quit, &clock);
  g_thread_join(thread);
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return FALSE;
  return is_whole || g_cancellable_is_cancelled(time_up) ||
         ply_fail_with(error, g_steal_pointer(&cause));
}

static PlyGrading *start_grading(const PlyAutograderPlan *plan, const char *submission, int uid,
                                 char *results, GCancellable *cancellable, GError **error) {
  PlyGradeSpec spec = {.tests = plan->tests,
                       .submissions = (char *)submission,
                       .is_lone = TRUE,
                       .results = results,
                       .commands = plan->commands,
                       .builds = plan->builds,
                       .variables = plan->variables,
                       .protocol = plan->protocol,
                       .sandbox = {PLY_SANDBOX_LIMITS, .is_off = uid != 0, .uid = uid},
                       .n_jobs = 1};
  spec.sandbox.limits.timeout_ms =
      plan->timeout_ms > 0 ? plan->timeout_ms : ply_bot_usual_timeout(plan->protocol);
  if (plan->memory_mib > 0)
    spec.sandbox.limits.memory_mib = plan->memory_mib;
  return ply_grading_new(&spec, cancellable, error);
}

/* Wording. */

static void append_board(GString *out, const PlyScenario *failure, guint32 tick) {
  const PlyBranch *line = ply_scenario_branch(failure, 0);
  g_autoptr(PlyMatch) match = ply_timeline_seek(line->timeline, tick);
  PlyTurn turn;
  g_string_append_c(out, '\n');
  if (ply_branch_find_bookmark(line, tick) &&
      ply_timeline_get_turn(line->timeline, match, failure->seat, &turn))
    g_string_append_printf(out, _("On this board, player %d played %s, which is wrong."),
                           failure->seat + 1, ply_move_phrase(turn.move));
  else
    g_string_append_printf(out, _("The board at tick %u"), tick);
  ply_state_write(match->state, g_string_append_c(out, '\n'));
}

static char *describe_failure(const PlyGrading *grading, const PlySubmission *submission,
                              guint test) {
  const PlyTrialResult *result = &submission->results[test];
  GString *out = g_string_new(NULL);
  g_string_printf(out, _("Expected: %s"), result->expected);
  g_string_append_printf(g_string_append_c(out, '\n'), _("What happened: %s"), result->actual);
  g_string_append_c(out, '\n');
  g_autoptr(PlyScenario) failure = ply_grading_load_failure(grading, submission, test);
  guint32 first = failure ? ply_timeline_first(ply_scenario_main_line(failure)) : 0;
  if (failure)
    append_board(out, failure, first);
  if (failure && failure->tick > (int)first)
    append_board(out, failure, (guint32)failure->tick);
  return g_string_free(out, FALSE);
}

static void add_test(PlyGradescopeResults *results, const PlyGrading *grading,
                     const PlySubmission *submission, guint test) {
  const PlyTrial *trial = grading->trials->pdata[test];
  const PlyTrialResult *result = &submission->results[test];
  gboolean passed = result->is_done && result->outcome == PLY_WON;
  g_autofree char *output = passed ? NULL
                            : result->is_done && submission->command
                                ? describe_failure(grading, submission, test)
                                : g_strdup(_("This test was not run."));
  ply_gradescope_results_add(results,
                             &(PlyGradescopeTest){ply_trial_label(trial), trial->weight,
                                                  trial->is_hidden, passed, result->cause, output});
}

static char *describe_submission(const PlyGrading *grading, const PlySubmission *submission,
                                 int seconds) {
  GString *out = g_string_new(NULL);
  for (guint i = 0; i < submission->remarks->len; i++)
    g_string_append_printf(out, "%s\n", (const char *)submission->remarks->pdata[i]);
  if (!submission->command)
    g_string_append(out, submission->problem);
  else if ((guint)grading->n_done < grading->trials->len)
    g_string_append_printf(out,
                           _("Your submission used up the time for all the tests (%d s), so "
                             "those that were left give no points."),
                           seconds);
  return g_string_free(out, FALSE);
}

static char *describe_breakdown(const GError *cause, PlyReveal reveal) {
  g_autofree char *output =
      g_strconcat(_("The autograder could not do its work. Please show this to your teacher."),
                  "\n", cause->message, NULL);
  g_auto(PlyGradescopeResults) results = ply_gradescope_results_start(output, reveal);
  return ply_format_json(results.root);
}

char *ply_autograder_run(const PlyAutograderPlan *plan, const char *submission, int uid,
                         gboolean *is_perfect, GCancellable *cancellable, GError **error) {
  int seconds = plan->seconds > 0 ? plan->seconds : PLY_AUTOGRADER_SECONDS;
  GError *cause = NULL;
  g_autoptr(PlyScratch) failures = ply_scratch_new(&cause);
  g_autoptr(PlyGrading) grading =
      failures ? start_grading(plan, submission, uid, failures, cancellable, &cause) : NULL;
  if (!grading || !run_in_time(grading, seconds, cancellable, &cause)) {
    char *text = describe_breakdown(cause, plan->reveal);
    g_propagate_error(error, cause);
    return text;
  }
  const PlySubmission *own = grading->submissions->pdata[0];
  g_autofree char *output = describe_submission(grading, own, seconds);
  g_auto(PlyGradescopeResults) results = ply_gradescope_results_start(output, plan->reveal);
  for (guint test = 0; test < grading->n_tests; test++)
    add_test(&results, grading, own, test);
  *is_perfect = ply_grading_count_perfect(grading) == 1;
  return ply_format_json(results.root);
}
