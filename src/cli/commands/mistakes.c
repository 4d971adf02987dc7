/* plyglass-cli mistakes: which kinds of mistake cost a player the most, over many games. */
#include "lab/hunt/mistakes.h"

#include "base/parallel.h"
#include "cli/output.h"
#include "cli/series.h"

#include <math.h>

#define MAX_EXAMPLES 100

typedef struct {
  char *games, *output, *examples, *budget, *jobs;
  gboolean json;
} MistakesOptions;

static void append_ranking(GString *out, const PlyMistakes *mistakes) {
  g_autoptr(GPtrArray) rows = ply_text_table_new();
  ply_text_table_add(rows, _("Mistake"), _("Points lost"), _("Per game"), _("Times"), _("In games"),
                     _("With a proof"), NULL);
  for (guint i = 0; i < mistakes->tallies->len; i++) {
    const PlyMistakeTally *tally = mistakes->tallies->pdata[i];
    double cost = ply_mistake_tally_cost(tally);
    g_autofree char *all = g_strdup_printf("%.1f", cost);
    g_autofree char *each = g_strdup_printf("%.2f", cost / mistakes->n_games);
    g_autofree char *times = g_strdup_printf("%u", tally->count);
    g_autofree char *games = g_strdup_printf("%u", tally->n_games);
    g_autofree char *proven = g_strdup_printf("%u", tally->n_proven);
    ply_text_table_add(rows, _(tally->kind->label), all, each, times, games, proven, NULL);
  }
  ply_append_table(out, rows, "lrrrrr");
}

static void append_example(GString *out, const PlyMistakeExample *example, const char *folder) {
  g_autofree char *place = ply_mistake_example_place(example);
  g_autofree char *cost = ply_mistake_example_cost(example);
  g_autofree char *path = folder ? g_build_filename(folder, example->file, NULL) : NULL;
  ply_append_printf_line(out, "  %s · %s", place, cost);
  ply_append_indented(out, "    ", example->reason);
  if (path || example->source)
    ply_append_indented(out, "    ", path ? path : example->source);
}

static void print_text(const PlyMistakes *mistakes, const char *folder) {
  g_autofree char *games = ply_mistakes_describe_games(mistakes);
  g_autoptr(GString) out = g_string_new(NULL);
  ply_append_printf_line(out, "%s\n", games);
  if (mistakes->tallies->len == 0)
    ply_append_line(out, _("No mistake was found."));
  else
    append_ranking(out, mistakes);
  for (guint i = 0; i < mistakes->tallies->len; i++) {
    const PlyMistakeTally *tally = mistakes->tallies->pdata[i];
    ply_append_printf_line(out, "\n%s", _(tally->kind->label));
    for (guint j = 0; j < tally->examples->len; j++)
      append_example(out, tally->examples->pdata[j], folder);
  }
  ply_print("%s", out->str);
}

static void set_points(json_object *object, const char *key, double points) {
  ply_json_set_number(object, key, round(points * 1e4) / 1e4);
}

static void add_example(json_object *list, const PlyMistakeExample *example) {
  const PlyBlunder *blunder = example->blunder;
  json_object *object = ply_json_add_object(list);
  ply_json_set_text(object, "source", example->source);
  json_object_object_add(object, "seed", json_object_new_uint64(example->seed));
  ply_json_set_number(object, "seat", example->recording->seat + 1);
  ply_json_set_number(object, "tick", example->tick);
  ply_json_set_move(object, "played", blunder ? blunder->played : PLY_NO_MOVE);
  json_object *better = ply_json_add_array(object, "better");
  for (PlyMove move = 0; blunder && move < PLY_N_MOVES; move++)
    if (ply_moves_have(blunder->better, move))
      ply_json_add_text(better, ply_move_name(move));
  set_points(object, "cost", example->cost);
  ply_json_set_boolean(object, "proven", blunder && blunder->is_proven);
  ply_json_set_text(object, "reason", example->reason);
  ply_json_set_text(object, "file", example->file);
}

static void add_tally(json_object *list, const PlyMistakeTally *tally, guint n_games) {
  json_object *object = ply_json_add_object(list);
  ply_json_set_text(object, "kind", tally->kind->name);
  ply_json_set_number(object, "count", tally->count);
  ply_json_set_number(object, "games", tally->n_games);
  ply_json_set_number(object, "proven", tally->n_proven);
  set_points(object, "cost", ply_mistake_tally_cost(tally));
  set_points(object, "cost_per_game", ply_mistake_tally_cost(tally) / n_games);
  json_object *examples = ply_json_add_array(object, "examples");
  for (guint i = 0; i < tally->examples->len; i++)
    add_example(examples, tally->examples->pdata[i]);
}

static void print_json(const PlyMistakes *mistakes) {
  g_autoptr(json_object) root = json_object_new_object();
  ply_json_set_number(root, "games", mistakes->n_games);
  for (PlyOutcome outcome = PLY_WON; outcome < PLY_N_OUTCOMES; outcome++)
    ply_json_set_number(root, ply_outcome_name(outcome), mistakes->outcomes[outcome]);
  ply_json_set_number(root, "unfinished", mistakes->outcomes[PLY_RUNNING]);
  ply_json_set_number(root, "skipped", mistakes->skipped.count);
  json_object *kinds = ply_json_add_array(root, "kinds");
  for (guint i = 0; i < mistakes->tallies->len; i++)
    add_tally(kinds, mistakes->tallies->pdata[i], mistakes->n_games);
  ply_print_json(root);
}

static gboolean read_options(const MistakesOptions *options, PlyMistakesPlan *plan,
                             GError **error) {
  int budget = PLY_MISTAKES_BUDGET;
  *plan =
      (PlyMistakesPlan){.series.n_games = PLY_SERIES_GAMES, .n_examples = PLY_MISTAKES_EXAMPLES};
  if (!ply_option_to_int("--games", options->games, 1, PLY_SERIES_MAX_GAMES, &plan->series.n_games,
                         error) ||
      !ply_option_to_int("--examples", options->examples, 1, MAX_EXAMPLES, &plan->n_examples,
                         error) ||
      !ply_option_to_int("--jobs", options->jobs, 1, PLY_MAX_WORKERS, &plan->n_jobs, error) ||
      !ply_option_to_int("--budget", options->budget, 1, PLY_BLAME_MAX_BUDGET, &budget, error))
    return FALSE;
  plan->options =
      (PlyBlameOptions){budget, NULL, ply_print_progress(_("Reviewing: game %d of %d"))};
  return ply_check_output_folder(options->output, error);
}

static gboolean asks_to_play(const PlyInput *input, const MistakesOptions *options) {
  return input->call->n_arguments == 0 || options->games || input->game || input->size ||
         input->n_seats || input->rules || input->seed || input->players || input->bots;
}

static PlyScenario *plan_series(const PlyInput *input, PlyMistakesPlan *plan, GError **error) {
  const char *path = input->call->arguments[0];
  if (input->call->n_arguments > 1 || (path && g_file_test(path, G_FILE_TEST_IS_DIR)))
    return ply_fail_null(error, _("new games start from one file or from --game; to review "
                                  "recorded games, give no option about games or players"));
  return ply_input_load_series(input, path, &plan->series, error);
}

static gboolean plan_recordings(const PlyInput *input, PlyMistakesPlan *plan, GError **error) {
  int number = PLY_NO_SEAT + 1;
  g_autofree char *name = ply_input_seat_name(input);
  plan->name = g_intern_string(name);
  if (!name && !ply_option_to_int("--seat", input->seat, 1, PLY_MAX_PLAYERS, &number, error))
    return FALSE;
  plan->series.seat = number - 1;
  for (char **path = input->call->arguments; *path; path++)
    if (g_str_equal(*path, "-")) {
      g_free(*path);
      *path = g_strdup("/dev/stdin");
    }
  plan->paths = (const char *const *)input->call->arguments;
  return TRUE;
}

static gboolean run(PlyCall *call, GError **error) {
  PlyInput input = {.is_unwatched = TRUE};
  MistakesOptions options = {0};
  PlyMistakesPlan plan;
  const GOptionEntry entries[] = {
      PLY_OPTION("games", 0, &options.games, N_("Play N games, each with the next seed"), "N"),
      PLY_OPTION("output", 'o', &options.output, N_("Add the examples to this folder"),
                 N_("FOLDER")),
      PLY_OPTION("examples", 0, &options.examples, N_("Keep N examples of each kind"), "N"),
      PLY_OPTION("budget", 0, &options.budget, N_("Search at most N nodes for a verdict"), "N"),
      PLY_OPTION("jobs", 'j', &options.jobs, N_("Review N games at a time"), "N"),
      PLY_OPTION_FLAG("json", &options.json, N_("Print JSON")),
      {NULL}};
  ply_call_add_options(call, entries);
  ply_input_add_options(&input, call, PLY_INPUT_GAME | PLY_INPUT_PLAYERS | PLY_INPUT_SEAT);
  if (!ply_call_parse(call, 0, G_MAXUINT, error) || !read_options(&options, &plan, error))
    return FALSE;
  gboolean plays = asks_to_play(&input, &options);
  g_autoptr(PlyScenario) start = plays ? plan_series(&input, &plan, error) : NULL;
  if (plays ? !start : !plan_recordings(&input, &plan, error))
    return FALSE;
  plan.series.is_watched = options.output != NULL;
  plan.options.cancellable = ply_call_cancellable(call);
  g_autoptr(PlyMistakes) mistakes = ply_mistakes_new();
  if (!ply_mistakes_gather(mistakes, &plan, error) ||
      (options.output && !ply_mistakes_save(mistakes, options.output, error)))
    return FALSE;
  g_autofree char *problems = ply_mistakes_describe_problems(mistakes);
  if (problems)
    ply_notice("%s", problems);
  if (options.json)
    print_json(mistakes);
  else
    print_text(mistakes, options.output);
  return TRUE;
}

const PlyCommand ply_mistakes_command = {
    .name = "mistakes",
    .arguments = N_("PATH…"),
    .summary = N_("Rank a player’s kinds of mistake by the points that they cost"),
    .examples = "plyglass-cli mistakes --game tron --bot 'python3 bot.py' --games 50 -o examples\n"
                "plyglass-cli mistakes losses --json",
    .run = run,
};
