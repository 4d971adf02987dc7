/* plyglass-cli hunt: turns a player's losses into a folder of tests. */
#include "lab/hunt/hunt.h"

#include "base/parallel.h"
#include "cli/output.h"
#include "cli/series.h"

typedef struct {
  char *games, *output, *jobs, *per_kind, *budget, *keep;
  gboolean json;
} HuntOptions;

static void print_text(const PlyHunt *hunt, const char *folder) {
  g_autoptr(GString) out = g_string_new(NULL);
  g_autoptr(GPtrArray) rows = ply_text_table_new();
  for (guint i = 0; i < hunt->tests->len; i++) {
    const PlyHuntTest *test = hunt->tests->pdata[i];
    g_autofree char *path = g_build_filename(folder, test->file, NULL);
    const PlyHuntTest *last = i > 0 ? hunt->tests->pdata[i - 1] : NULL;
    g_autofree char *label = ply_hunt_test_label(test);
    if (!last || test->diagnosis.kind != last->diagnosis.kind || test->basis != last->basis)
      ply_append_line(out, label);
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
    ply_json_set_text(object, "basis", ply_hunt_basis_name(test->basis));
    ply_json_set_move(object, "played", test->played);
    ply_json_set_text(object, "reason", test->diagnosis.reason);
  }
  ply_print_json(root);
}

static gboolean read_numbers(const HuntOptions *options, PlyHuntPlan *plan, GError **error) {
  int budget = PLY_BLAME_BUDGET;
  *plan = (PlyHuntPlan){
      .series.n_games = PLY_SERIES_GAMES, .per_kind = PLY_HUNT_PER_KIND, .folder = options->output};
  if (!ply_option_to_int("--games", options->games, 1, PLY_SERIES_MAX_GAMES, &plan->series.n_games,
                         error) ||
      !ply_option_to_int("--jobs", options->jobs, 1, PLY_MAX_WORKERS, &plan->n_jobs, error) ||
      !ply_option_to_int("--per-kind", options->per_kind, 1, PLY_SERIES_MAX_GAMES, &plan->per_kind,
                         error) ||
      !ply_option_to_int("--budget", options->budget, 1, PLY_BLAME_MAX_BUDGET, &budget, error))
    return FALSE;
  plan->options = (PlyBlameOptions){budget, NULL, ply_print_progress(_("Hunting: game %d of %d"))};
  return TRUE;
}

static gboolean read_keep(const char *text, PlyHuntPlan *plan, GError **error) {
  static const char *const choices[] = {"estimates", "stalls", NULL};
  g_auto(GStrv) words = g_strsplit(text ? text : "", ",", -1);
  for (char **word = words; *word; word++) {
    int index = 0;
    if (!ply_option_to_choice("--keep", *word, choices, &index, error))
      return FALSE;
    *(index == 0 ? &plan->keeps_estimates : &plan->keeps_stalls) = TRUE;
  }
  return TRUE;
}

static gboolean check_folder(const char *folder, GError **error) {
  if (!folder || !*folder)
    return ply_fail(error, _("say where the tests go, with -o FOLDER"));
  return ply_check_output_folder(folder, error);
}

static gboolean run(PlyCall *call, GError **error) {
  PlyInput input = {.is_unwatched = TRUE};
  HuntOptions options = {0};
  PlyHuntPlan plan;
  const GOptionEntry entries[] = {
      PLY_OPTION("games", 0, &options.games, N_("Play N games, each with the next seed"), "N"),
      PLY_OPTION("output", 'o', &options.output, N_("Add the tests to this folder"), N_("FOLDER")),
      PLY_OPTION("per-kind", 0, &options.per_kind, N_("Keep at most N tests of each kind"), "N"),
      PLY_OPTION("keep", 0, &options.keep, N_("Also keep tests that are not proven"),
                 "estimates,stalls"),
      PLY_OPTION("budget", 0, &options.budget, N_("Search at most N nodes for a verdict"), "N"),
      PLY_OPTION("jobs", 'j', &options.jobs, N_("Play N games at a time"), "N"),
      PLY_OPTION_FLAG("json", &options.json, N_("Print JSON")),
      {NULL}};
  ply_call_add_options(call, entries);
  ply_input_add_options(&input, call, PLY_INPUT_GAME | PLY_INPUT_PLAYERS | PLY_INPUT_SEAT);
  if (!ply_call_parse(call, 0, 1, error) || !read_numbers(&options, &plan, error) ||
      !read_keep(options.keep, &plan, error))
    return FALSE;
  g_autoptr(PlyScenario) scenario =
      ply_input_load_series(&input, call->arguments[0], &plan.series, error);
  if (!scenario || !check_folder(options.output, error))
    return FALSE;
  plan.options.cancellable = ply_call_cancellable(call);
  g_autoptr(PlyHunt) hunt = ply_hunt(&plan, error);
  if (!hunt)
    return FALSE;
  if (hunt->problem)
    ply_notice("%s", hunt->problem);
  if (options.json)
    print_json(hunt, plan.series.n_games);
  else
    print_text(hunt, options.output);
  return TRUE;
}

const PlyCommand ply_hunt_command = {
    .name = "hunt",
    .arguments = N_("FILE"),
    .summary = N_("Turn a player’s losses into small, distinct tests"),
    .examples =
        "plyglass-cli hunt --game snake --bot 'python3 bot.py' --games 100 -o tests\n"
        "plyglass-cli hunt --game tron --size 9x9 --player 2=voronoi --keep estimates -o tests",
    .run = run,
};
