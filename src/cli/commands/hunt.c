/* plyglass-cli hunt: turns a player's losses into a folder of tests. */
#include "lab/hunt/hunt.h"

#include "base/parallel.h"
#include "cli/input.h"
#include "cli/output.h"

#define DEFAULT_GAMES 50

typedef struct {
  char *games, *output, *jobs, *per_kind, *budget;
  gboolean json;
} HuntOptions;

static void print_text(const PlyHunt *hunt, const char *folder) {
  g_autoptr(GString) out = g_string_new(NULL);
  g_autoptr(GPtrArray) rows = ply_text_table_new();
  const PlyChoice *kind = NULL;
  for (guint i = 0; i < hunt->tests->len; i++) {
    const PlyHuntTest *test = hunt->tests->pdata[i];
    g_autofree char *path = g_build_filename(folder, test->file, NULL);
    if (test->diagnosis.kind != kind)
      ply_append_line(out, _(test->diagnosis.kind->label));
    kind = test->diagnosis.kind;
    g_string_append_printf(out, "  %s\n%s", path, i + 1 == hunt->tests->len ? "\n" : "");
  }
  ply_text_table_add(rows, _("Games"), "", NULL);
  for (PlyHuntOutcome outcome = 0; outcome < PLY_N_HUNT_OUTCOMES; outcome++) {
    g_autofree char *count = g_strdup_printf("%u", hunt->counts[outcome]);
    if (hunt->counts[outcome] > 0 || outcome == PLY_HUNT_KEPT)
      ply_text_table_add(rows, count, _(ply_hunt_outcomes[outcome].label), NULL);
  }
  ply_append_table(out, rows, "rl");
  ply_print("%s", out->str);
}

static void print_json(const PlyHunt *hunt, int n_games) {
  g_autoptr(json_object) root = json_object_new_object();
  ply_json_set_number(root, "games", n_games);
  for (PlyHuntOutcome outcome = 0; outcome < PLY_N_HUNT_OUTCOMES; outcome++)
    ply_json_set_number(root, ply_hunt_outcomes[outcome].name, hunt->counts[outcome]);
  ply_json_set_number(root, "failures", hunt->n_failures);
  ply_json_set_text(root, "failure", hunt->problem);
  json_object *list = ply_json_add_array(root, "tests");
  for (guint i = 0; i < hunt->tests->len; i++) {
    const PlyHuntTest *test = hunt->tests->pdata[i];
    json_object *object = ply_json_add_object(list);
    ply_json_set_text(object, "file", test->file);
    ply_json_set_text(object, "kind", test->diagnosis.kind->name);
    ply_json_set_move(object, "played", test->played);
    ply_json_set_text(object, "reason", test->diagnosis.reason);
  }
  ply_print_json(root);
}

static gboolean read_numbers(const HuntOptions *options, PlyHuntPlan *plan, GError **error) {
  int budget = PLY_BLAME_BUDGET;
  *plan = (PlyHuntPlan){
      .n_games = DEFAULT_GAMES, .per_kind = PLY_HUNT_PER_KIND, .folder = options->output};
  if (!ply_option_to_int("--games", options->games, 1, PLY_HUNT_MAX_GAMES, &plan->n_games, error) ||
      !ply_option_to_int("--jobs", options->jobs, 1, PLY_MAX_WORKERS, &plan->n_jobs, error) ||
      !ply_option_to_int("--per-kind", options->per_kind, 1, PLY_HUNT_MAX_GAMES, &plan->per_kind,
                         error) ||
      !ply_option_to_int("--budget", options->budget, 1, PLY_BLAME_MAX_BUDGET, &budget, error))
    return FALSE;
  plan->options = (PlyBlameOptions){budget, NULL, ply_print_progress(_("Hunting: game %d of %d"))};
  return TRUE;
}

static gboolean check_folder(const char *folder, GError **error) {
  if (!folder || !*folder)
    return ply_fail(error, _("say where the tests go, with -o FOLDER"));
  g_autofree char *name = g_filename_display_name(folder);
  if (g_file_test(folder, G_FILE_TEST_EXISTS) && !g_file_test(folder, G_FILE_TEST_IS_DIR))
    return ply_fail(error, _("%s is a file; give -o a folder"), name);
  return TRUE;
}

/* A finished game is played again from its start. */
static void rewind_if_over(PlyScenario *scenario) {
  PlyBranch *line = ply_scenario_branch(scenario, 0);
  if (!ply_state_is_over(ply_timeline_end(line->timeline)->state))
    return;
  g_autoptr(PlyTimeline) whole = line->timeline;
  line->timeline = ply_timeline_fork(whole, ply_timeline_first(whole));
  ply_timeline_set_coming(line->timeline, NULL);
}

static gboolean run(PlyCall *call, GError **error) {
  PlyInput input = {.is_unwatched = TRUE};
  HuntOptions options = {0};
  PlyHuntPlan plan;
  const GOptionEntry entries[] = {
      PLY_OPTION("games", 0, &options.games, N_("Play N games, each with the next seed"), "N"),
      PLY_OPTION("output", 'o', &options.output, N_("Add the tests to this folder"), N_("FOLDER")),
      PLY_OPTION("per-kind", 0, &options.per_kind, N_("Keep at most N tests of each kind"), "N"),
      PLY_OPTION("budget", 0, &options.budget, N_("Search at most N nodes for a verdict"), "N"),
      PLY_OPTION("jobs", 'j', &options.jobs, N_("Play N games at a time"), "N"),
      PLY_OPTION_FLAG("json", &options.json, N_("Print JSON")),
      {NULL}};
  ply_call_add_options(call, entries);
  ply_input_add_options(&input, call, PLY_INPUT_GAME | PLY_INPUT_PLAYERS | PLY_INPUT_SEAT);
  if (!ply_call_parse(call, 0, 1, error) || !read_numbers(&options, &plan, error))
    return FALSE;
  g_autoptr(PlyScenario) scenario = ply_input_load(&input, call->arguments[0], error);
  if (!scenario || !check_folder(options.output, error) ||
      !ply_input_seat(&input, scenario, &plan.seat, error))
    return FALSE;
  rewind_if_over(scenario);
  if (!ply_input_set_players(&input, scenario, error))
    return FALSE;
  plan.start = ply_scenario_end(scenario);
  plan.is_standard = scenario->has_standard_start && plan.start->state->tick == 0;
  plan.options.cancellable = ply_call_cancellable(call);
  g_autoptr(PlyHunt) hunt = ply_hunt(&plan, error);
  if (!hunt)
    return FALSE;
  if (hunt->problem)
    ply_notice("%s", hunt->problem);
  if (options.json)
    print_json(hunt, plan.n_games);
  else
    print_text(hunt, options.output);
  return TRUE;
}

const PlyCommand ply_hunt_command = {
    .name = "hunt",
    .arguments = N_("FILE"),
    .summary = N_("Turn a player’s losses into small, distinct tests"),
    .examples = "plyglass-cli hunt --game snake --bot 'python3 bot.py' --games 100 -o tests\n"
                "plyglass-cli hunt --game tron --size 9x9 --player 2=voronoi -o tests",
    .run = run,
};
