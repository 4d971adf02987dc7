/* plyglass-cli autograder: makes Gradescope's zip, and is what that zip runs. */
#include "bots/bot.h"
#include "cli/command.h"
#include "cli/output.h"
#include "teach/gradescope/run.h"
#include "teach/gradescope/zip.h"

/* What the plan does not take just as it is typed. Each may be NULL. */
typedef struct {
  char *output, *reveal, *timeout, *memory, *seconds, *submission, *uid;
} AutograderOptions;

static void add_options(PlyCall *call, AutograderOptions *o, PlyAutograderPlan *plan) {
  const GOptionEntry entries[] = {
      PLY_OPTION_LIST("command", &plan->commands,
                      N_("How to run a submission, with {} for its folder; of several, the first "
                         "whose files are there"),
                      "COMMAND"),
      PLY_OPTION_LIST(
          "build", &plan->builds,
          N_("How to build a submission, once; of several, the first whose files are there"),
          "COMMAND"),
      PLY_OPTION("output", 'o', &o->output, N_("The file to write"), N_("FILE")),
      PLY_OPTION_LIST("package", &plan->packages, N_("Install this Ubuntu package too"),
                      N_("NAME")),
      PLY_OPTION_LIST("env", &plan->variables, N_("Give the submissions this variable"),
                      "NAME=VALUE"),
      PLY_OPTION("protocol", 0, &plan->protocol, N_("How a bot is spoken to (default: json)"),
                 N_("NAME")),
      PLY_OPTION("reveal", 0, &o->reveal,
                 N_("When students see if they passed hidden tests (default: published)"),
                 "published|due|at-once|never"),
      PLY_OPTION("timeout", 0, &o->timeout, N_("Time for one move (default: 1000)"), "MS"),
      PLY_OPTION("total-time", 0, &o->seconds, N_("Time for all the tests (default: 540)"), "S"),
      PLY_OPTION("max-memory", 0, &o->memory, N_("Memory for a submission (default: 512)"), "MIB"),
      PLY_OPTION("submission", 0, &o->submission,
                 N_("Make no zip, but grade this submission as it would, and write results.json"),
                 "DIR"),
      PLY_OPTION("uid", 0, &o->uid, N_("Run that submission as this user, with no sandbox"), "N"),
      {NULL}};
  ply_call_add_options(call, entries);
}

static gboolean read_options(const AutograderOptions *o, PlyAutograderPlan *plan, int *uid,
                             GError **error) {
  int reveal = PLY_REVEAL_PUBLISHED;
  if (!plan->commands || !o->output)
    return ply_fail(error, "%s", _("give --command 'python3 {}/bot.py' and -o autograder.zip"));
  if (!ply_option_to_choice("--reveal", o->reveal, ply_reveal_names, &reveal, error))
    return FALSE;
  plan->reveal = (PlyReveal)reveal;
  return ply_option_to_int("--timeout", o->timeout, 1, PLY_BOT_MAX_TIMEOUT_MS, &plan->timeout_ms,
                           error) &&
         ply_option_to_int("--total-time", o->seconds, 1, 86400, &plan->seconds, error) &&
         ply_option_to_int("--max-memory", o->memory, 16, 1 << 20, &plan->memory_mib, error) &&
         ply_option_to_int("--uid", o->uid, 1, G_MAXINT, uid, error) &&
         ply_check_output(o->output, error);
}

static gboolean grade_one(const AutograderOptions *o, const PlyAutograderPlan *plan, int uid,
                          GCancellable *cancellable, GError **error) {
  gboolean is_perfect = FALSE;
  g_autoptr(GError) cause = NULL;
  char *results = ply_autograder_run(plan, o->submission, uid, &is_perfect, cancellable, &cause);
  return ply_write_text(o->output, results, error) &&
         (cause ? ply_fail_with(error, g_steal_pointer(&cause)) : is_perfect);
}

static gboolean autograder(PlyCall *call, GError **error) {
  AutograderOptions o = {0};
  PlyAutograderPlan plan = {0};
  int uid = 0;
  add_options(call, &o, &plan);
  if (!ply_call_parse(call, 1, 1, error) || !read_options(&o, &plan, &uid, error))
    return FALSE;
  plan.tests = call->arguments[0];
  if (o.submission)
    return grade_one(&o, &plan, uid, ply_call_cancellable(call), error);
  g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
  if (!ply_autograder_write(&plan, o.output, notices, ply_call_cancellable(call), error))
    return FALSE;
  for (guint i = 0; i < notices->len; i++)
    ply_notice("%s", (const char *)notices->pdata[i]);
  return TRUE;
}

const PlyCommand ply_autograder_command = {
    .name = "autograder",
    .arguments = N_("TESTS"),
    .summary = N_("Make an autograder for Gradescope"),
    .examples = "plyglass-cli autograder tests --command 'python3 {}/bot.py' -o autograder.zip\n"
                "plyglass-cli autograder tests --command 'python3 {}/bot.py' \\\n"
                "  --submission solution -o results.json",
    .run = autograder,
};
