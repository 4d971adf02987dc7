/* plyglass-cli grade: a folder of submissions against a folder of tests. */
#include "base/csv.h"
#include "base/parallel.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/output.h"
#include "teach/marks/feedback.h"
#include "teach/marks/filling.h"
#include "teach/report.h"

/* What the spec does not take just as it is typed. Each may be NULL. */
typedef struct {
  char *output, *html, *results, *separator, *jobs;
  char *games, *seed, *timeout, *seconds, *memory, *processes, *scratch, *printed, *build_seconds;
  char *gradebook, *gradebook_out, *gradebook_column, *feedback;
} GradeOptions;

static void add_options(PlyCall *call, GradeOptions *o, PlyGradeSpec *spec) {
  const GOptionEntry entries[] = {
      PLY_OPTION("submissions", 0, &spec->submissions,
                 N_("A zip or folder from Moodle or Canvas, or with a folder for each student"),
                 "PATH"),
      PLY_OPTION_LIST("command", &spec->commands,
                      N_("How to run a submission, with {} for its folder; of several, the first "
                         "whose files are there"),
                      "COMMAND"),
      PLY_OPTION_LIST(
          "build", &spec->builds,
          N_("How to build a submission, once; of several, the first whose files are there"),
          "COMMAND"),
      PLY_OPTION("build-timeout", 0, &o->build_seconds, N_("Time for one build (default: 120)"),
                 "S"),
      PLY_OPTION_LIST("env", &spec->variables, N_("Give the submissions this variable"),
                      "NAME[=VALUE]"),
      PLY_OPTION("output", 'o', &o->output, N_("The CSV file to write, or -"), "OUT.csv"),
      PLY_OPTION("csv-separator", 0, &o->separator, N_("With “;”, numbers have decimal commas"),
                 ",|;|tab"),
      PLY_OPTION("html", 0, &o->html, N_("The report to write (default: OUT.html)"), "FILE"),
      PLY_OPTION("feedback", 0, &o->feedback,
                 N_("Write a private page for each student, in this folder or .zip"), "DIR"),
      PLY_OPTION("gradebook", 0, &o->gradebook,
                 N_("Your Moodle grading worksheet or Canvas gradebook"), "IN.csv"),
      PLY_OPTION("gradebook-out", 0, &o->gradebook_out,
                 N_("The copy of it to write, with the marks"), "OUT.csv"),
      PLY_OPTION("gradebook-column", 0, &o->gradebook_column,
                 N_("Its column for the marks, if it has several"), "TITLE"),
      PLY_OPTION("results", 0, &o->results,
                 N_("Where failures and progress are kept (default: OUT-results)"), "DIR"),
      PLY_OPTION_FLAG("regrade", &spec->forgets,
                      N_("Run everything again, even what is unchanged")),
      PLY_OPTION("jobs", 'j', &o->jobs, N_("Bots to run at once (default: one for each core)"),
                 "J"),
      PLY_OPTION("games", 0, &o->games, N_("Also play N seeded games in each series"), "N"),
      PLY_OPTION_LIST("against", &spec->opponents, N_("A series against this built-in agent"),
                      "AGENT"),
      PLY_OPTION_LIST("play", &spec->boards, N_("A series on this scenario, against its players"),
                      "FILE"),
      PLY_OPTION("seed", 0, &o->seed, N_("The seed of the first game (default: 1)"), "N"),
      PLY_OPTION("protocol", 0, &spec->protocol, N_("How the submissions are spoken to"), "NAME"),
      PLY_OPTION("timeout", 0, &o->timeout,
                 N_("Time for one move (default: 1000, or 500 for a web server)"), "MS"),
      PLY_OPTION("max-time", 0, &o->seconds, N_("Time for one test or game (default: 60)"), "S"),
      PLY_OPTION("max-memory", 0, &o->memory, N_("Memory for a submission (default: 512)"), "MIB"),
      PLY_OPTION("max-processes", 0, &o->processes, N_("Its processes and threads (default: 64)"),
                 "N"),
      PLY_OPTION("max-scratch", 0, &o->scratch, N_("Its scratch folder (default: 64)"), "MIB"),
      PLY_OPTION("max-output", 0, &o->printed, N_("Its output in one test or game (default: 16)"),
                 "MIB"),
      PLY_OPTION_LIST("expose", &spec->sandbox.exposed,
                      N_("Let the submissions read this file or folder"), "PATH"),
      PLY_OPTION_FLAG("no-sandbox", &spec->sandbox.is_off,
                      N_("Run without bubblewrap, with access to your files and the network")),
      {NULL}};
  ply_call_add_options(call, entries);
}

static gboolean read_numbers(const GradeOptions *o, PlyGradeSpec *spec, GError **error) {
  PlySandboxLimits *limits = &spec->sandbox.limits;
  limits->timeout_ms = ply_bot_usual_timeout(spec->protocol);
  return ply_option_to_int("--games", o->games, 1, PLY_GRADE_MAX_GAMES, &spec->n_games, error) &&
         ply_option_to_int("--timeout", o->timeout, 1, PLY_BOT_MAX_TIMEOUT_MS, &limits->timeout_ms,
                           error) &&
         ply_option_to_int("--max-time", o->seconds, 1, 86400, &limits->seconds, error) &&
         ply_option_to_int("--build-timeout", o->build_seconds, 1, 86400, &spec->build_seconds,
                           error) &&
         ply_option_to_int("--max-memory", o->memory, 16, 1 << 20, &limits->memory_mib, error) &&
         ply_option_to_int("--max-processes", o->processes, 1, 1024, &limits->n_processes, error) &&
         ply_option_to_int("--max-scratch", o->scratch, 1, 1 << 16, &limits->scratch_mib, error) &&
         ply_option_to_int("--max-output", o->printed, 1, 1024, &limits->output_mib, error) &&
         (!o->seed || ply_text_to_seed(o->seed, &spec->seed, error) ||
          ply_option_refuse("--seed", error)) &&
         ply_option_to_int("--jobs", o->jobs, 1, PLY_MAX_WORKERS, &spec->n_jobs, error);
}

/* `given`, or else a name made from the CSV's. */
static char *name_beside(const char *given, const char *output, const char *ending) {
  if (given)
    return g_strdup(given);
  g_autofree char *stem = g_strdup(g_str_equal(output, "-") ? "grades" : output);
  char *dot = strrchr(stem, '.');
  if (dot && g_ascii_strcasecmp(dot, ".csv") == 0)
    *dot = '\0';
  return g_strconcat(stem, ending, NULL);
}

/* Returning the marks. */

typedef struct {
  PlyGradebook *book; /* NULL if none was given */
  const PlyGradebookColumn *column;
} GradebookChoice;

static void clear_choice(GradebookChoice *choice) {
  g_clear_pointer(&choice->book, ply_gradebook_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GradebookChoice, clear_choice)

static gboolean check_copies(const GradeOptions *o, const char *html, GError **error) {
  g_autoptr(GFile) original = g_file_new_for_path(o->gradebook);
  g_autoptr(GFile) filled = g_file_new_for_path(o->gradebook_out);
  g_autoptr(GFile) csv = g_file_new_for_path(o->output), report = g_file_new_for_path(html);
  if (g_file_equal(filled, csv) || g_file_equal(filled, report))
    return ply_fail(error, "%s", _("give --gradebook-out a file of its own"));
  return ply_gradebook_check_copy(original, filled, error) &&
         ply_gradebook_check_copy(original, csv, error) &&
         ply_gradebook_check_copy(original, report, error) &&
         ply_check_output(o->gradebook_out, error);
}

static gboolean open_gradebook(const GradeOptions *o, const char *html, GradebookChoice *choice,
                               GError **error) {
  if (!o->gradebook && !o->gradebook_out && !o->gradebook_column)
    return TRUE;
  if (!o->gradebook || !o->gradebook_out)
    return ply_fail(error, "%s", _("give both --gradebook IN.csv and --gradebook-out OUT.csv"));
  g_autoptr(GFile) file = g_file_new_for_path(o->gradebook);
  if (!check_copies(o, html, error) || !(choice->book = ply_gradebook_load(file, error)))
    return FALSE;
  if (choice->book->notice)
    ply_notice("%s", choice->book->notice);
  choice->column = ply_gradebook_find_column(choice->book, o->gradebook_column, error);
  return choice->column || ply_option_refuse("--gradebook-column", error);
}

static void tell_of_filling(const PlyFilling *filling) {
  ply_notice("%s", filling->summary);
  for (PlyFillingList list = 0; list < PLY_N_FILLING_LISTS; list++) {
    const GPtrArray *people = filling->people[list];
    if (people->len > 0)
      ply_notice(_("%s: %u"), ply_filling_list_title(list), people->len);
    for (guint i = 0; i < people->len; i++)
      ply_notice("  %s", (const char *)people->pdata[i]);
  }
}

/* With no `path`, it only makes sure that it can. */
static gboolean fill_gradebook(const GradebookChoice *choice, const PlyGrading *grading,
                               const char *path, GError **error) {
  if (!choice->book)
    return TRUE;
  g_autoptr(GArray) marks = ply_grading_list_marks(grading);
  g_autoptr(PlyFilling) filling = ply_gradebook_fill(choice->book, choice->column, marks, error);
  if (!filling || !path)
    return filling != NULL;
  tell_of_filling(filling);
  return ply_write_output(path, g_bytes_get_data(filling->bytes, NULL),
                          g_bytes_get_size(filling->bytes), error);
}

static gboolean save_feedback(const PlyGrading *grading, const char *path,
                              GCancellable *cancellable, GError **error) {
  if (!path)
    return TRUE;
  if (!ply_feedback_save_all(grading, path, ply_print_progress(_("Pages written: %u of %u")),
                             cancellable, error))
    return FALSE;
  ply_notice(_("The feedback pages are in %s."), path);
  return TRUE;
}

/* The grading. */

static gboolean run(PlyGrading *grading, GCancellable *cancellable, GError **error) {
  for (guint i = 0; i < grading->notices->len; i++)
    ply_notice("%s", (const char *)grading->notices->pdata[i]);
  if (grading->n_resumed > 0)
    ply_notice(_("Runs kept from last time, as nothing in them changed: %u."), grading->n_resumed);
  gboolean is_whole = ply_grading_run(grading, cancellable, error);
  if (!is_whole)
    ply_notice(_("Runs done: %u of %u. The same command goes on from there."),
               (guint)grading->n_done, ply_grading_count_runs(grading));
  return is_whole;
}

static gboolean conclude(const PlyGrading *grading, const char *html, const char *results) {
  g_autofree char *summary = ply_grading_summarise(grading);
  ply_notice("%s", summary);
  ply_notice(_("The report is %s, and the failures are in %s."), html, results);
  return ply_grading_count_perfect(grading) == grading->submissions->len;
}

static gboolean grade(PlyCall *call, GError **error) {
  GradeOptions o = {0};
  PlyGradeSpec spec = {.sandbox = {PLY_SANDBOX_LIMITS},
                       .seed = 1,
                       .progress = ply_print_progress(_("Runs done: %u of %u"))};
  add_options(call, &o, &spec);
  if (!ply_call_parse(call, 1, 1, error))
    return FALSE;
  if (!spec.submissions || !spec.commands || !o.output)
    return ply_fail(error, "%s",
                    _("give --submissions PATH, --command 'python3 {}/bot.py' and -o OUT.csv"));
  g_autofree char *html = name_beside(o.html, o.output, ".html");
  g_autofree char *results = name_beside(o.results, o.output, "-results");
  spec.tests = call->arguments[0];
  spec.results = results;
  const char *hidden[] = {o.output,        html, o.feedback ? o.feedback : html, o.gradebook,
                          o.gradebook_out, NULL};
  spec.sandbox.hidden = hidden;
  char separator = ',';
  g_auto(GradebookChoice) choice = {0};
  if (!read_numbers(&o, &spec, error) ||
      !(ply_csv_parse_separator(o.separator, &separator, error) ||
        ply_option_refuse("--csv-separator", error)) ||
      !ply_check_output(o.output, error) || !ply_check_output(html, error) ||
      !open_gradebook(&o, html, &choice, error) ||
      (o.feedback && !ply_feedback_prepare(o.feedback, spec.submissions, error)))
    return FALSE;
  if (spec.n_jobs > ply_count_cores())
    ply_notice("%s", _("With more jobs than cores, a slow bot may time out that otherwise would "
                       "not."));
  GCancellable *cancellable = ply_call_cancellable(call);
  g_autoptr(PlyGrading) grading = ply_grading_new(&spec, cancellable, error);
  if (!grading || !fill_gradebook(&choice, grading, NULL, error) ||
      !run(grading, cancellable, error) ||
      !ply_write_text(o.output, ply_grading_to_csv(grading, separator), error) ||
      !ply_write_text(html, ply_grading_to_html(grading), error) ||
      !fill_gradebook(&choice, grading, o.gradebook_out, error) ||
      !save_feedback(grading, o.feedback, cancellable, error))
    return FALSE;
  return conclude(grading, html, results);
}

const PlyCommand ply_grade_command = {
    .name = "grade",
    .arguments = N_("TESTS"),
    .summary = N_("Grade a zip or folder of submissions, each in a sandbox"),
    .examples =
        "plyglass-cli grade tests --submissions class --command 'python3 {}/bot.py' -o grades.csv\n"
        "plyglass-cli grade tests --submissions class.zip --build 'cc -O2 -o {}/bot {}/bot.c' \\\n"
        "  --command '{}/bot' -o grades.csv\n"
        "plyglass-cli grade tests --submissions class --command 'python3 {}/bot.py' \\\n"
        "  --command 'node {}/bot.cjs' --games 20 --csv-separator ';' -o grades.csv",
    .run = grade,
};
