/* plyglass-cli diagnose: names the bug in a bot. */
#include "lab/diagnose/diagnose.h"
#include "cli/input.h"
#include "cli/output.h"
#include "document/format/scenario-io.h"

typedef struct {
  PlyInput input;
  char *as, *output;
  gboolean json;
} DiagnoseOptions;

static json_object *decision_to_json(const PlyDecision *decision) {
  json_object *object = json_object_new_object();
  ply_json_set_move(object, "move", decision->turn.move);
  ply_json_set_options(object, decision);
  ply_json_set_number(object, "nodes", (double)decision->nodes);
  return object;
}

static json_object *smallest_to_json(const PlyBugReport *report) {
  json_object *object = json_object_new_object();
  g_autofree char *scenario = ply_scenario_write(report->test, NULL, NULL);
  ply_json_set_text(object, "scenario", scenario);
  ply_json_set_number(object, "player", report->seat + 1);
  ply_json_set_text(object, "difference", report->difference);
  json_object_object_add(object, "bot", decision_to_json(&report->ours));
  json_object_object_add(object, "reference", decision_to_json(&report->theirs));
  return object;
}

static void print_json(const PlyBugReport *report) {
  g_autoptr(json_object) root = json_object_new_object();
  ply_json_set_boolean(root, "agrees", report->agrees);
  ply_json_set_text(root, "cause", report->cause);
  ply_json_set_text(root, "twin", report->twin);
  ply_json_set_text(root, "reason", report->reason);
  ply_json_set_number(root, "positions", report->n_positions);
  ply_json_set_number(root, "differences", report->n_wrong);
  ply_json_set_text(root, "conduct", ply_conduct_name(report->conduct));
  json_object *suspects = ply_json_add_array(root, "suspects");
  for (guint i = 0; i < report->suspects->len; i++)
    ply_json_add_text(suspects, report->suspects->pdata[i]);
  json_object_object_add(root, "smallest", report->test ? smallest_to_json(report) : NULL);
  ply_print_json(root);
}

static void append_side(GString *out, const char *name, const PlyDecision *decision) {
  if (decision->turn.move == PLY_NO_MOVE)
    return;
  g_string_append_printf(out, "\n%s\n", name);
  ply_append_options(out, decision, decision->turn.move);
}

static void print_text(const PlyBugReport *report) {
  g_autoptr(GString) out = g_string_new(NULL);
  if (report->cause)
    g_string_printf(out, "[%s] ", report->cause);
  ply_append_line(out, report->reason);
  ply_append_line(out, report->evidence);
  if (report->test) {
    g_string_append_c(out, '\n');
    ply_append_printf_line(out, _("The smallest board found, with the bot as player %d:"),
                           report->seat + 1);
    ply_state_write(ply_scenario_end(report->test)->state, out);
    g_string_append_printf(out, "\n%s\n", report->difference);
    append_side(out, _("Bot"), &report->ours);
    append_side(out, _("Reference"), &report->theirs);
  }
  ply_print("%s", out->str);
}

static gboolean tell(const DiagnoseOptions *options, const PlyBugReport *report, GError **error) {
  if (g_strcmp0(options->output, "-") != 0)
    (options->json ? print_json : print_text)(report);
  if (report->test && options->output && !report->is_caught)
    ply_notice("%s", _("No test is saved, since no expectation could catch this mistake."));
  else if (report->test && options->output &&
           ply_write_text(options->output, ply_scenario_write(report->test, NULL, error), error))
    ply_notice(_("The position is saved as a test in %s."), options->output);
  return report->agrees;
}

static gboolean read_other_files(const PlyInput *input, const PlyGame *game, GPtrArray *matches,
                                 GError **error) {
  for (guint i = 1; i < input->call->n_arguments; i++) {
    const char *path = input->call->arguments[i];
    g_autoptr(PlyScenario) scenario = ply_input_load(input, path, error);
    if (!scenario)
      return FALSE;
    if (ply_scenario_game(scenario) != game)
      return ply_fail(error, _("%s is of another game than the first file"), path);
    ply_diagnosis_add_matches(matches, ply_scenario_main_line(scenario));
  }
  return TRUE;
}

/* The one player that was given, and the seat that it has in the files. */
static PlyPlayer *read_bot(const PlyInput *input, const PlyScenario *scenario, int *seat,
                           GError **error) {
  g_auto(PlyReplacements) given = {0};
  int count = 0;
  /* A bug can make a bot slow, and its speed is not in question here. */
  char *patient[] = {"5000", NULL};
  PlyInput with_time = *input;
  with_time.timeouts = input->timeouts ? input->timeouts : patient;
  if (!ply_input_read_players(&with_time, scenario, &given, error))
    return NULL;
  for (int i = 0; i < PLY_MAX_PLAYERS; i++) {
    *seat = given.players[i] ? i : *seat;
    count += given.players[i] != NULL;
  }
  if (count != 1)
    return ply_fail_null(error, "%s", _("Give one bot, as in --bot 'python3 bot.py'."));
  return g_steal_pointer(&given.players[*seat]);
}

static gboolean run_plan(const DiagnoseOptions *options, const PlyScenario *first, GError **error) {
  const PlyInput *input = &options->input;
  PlyDiagnosisPlan plan = {ply_scenario_game(first), .seed = ply_scenario_end(first)->chance.seed};
  g_autofree char *as = ply_option_text(options->as);
  g_autoptr(PlyPlayer) reference = ply_diagnosis_parse_reference(plan.game, as, error);
  if (!reference)
    return ply_option_refuse("--as", error);
  g_autoptr(PlyPlayer) bot = read_bot(input, first, &plan.seat, error);
  g_autoptr(GPtrArray) matches = g_ptr_array_new_with_free_func((GDestroyNotify)ply_match_free);
  if (input->call->n_arguments > 0 || input->size || input->n_seats || input->rules)
    ply_diagnosis_add_matches(matches, ply_scenario_main_line(first));
  if (!bot || !read_other_files(input, plan.game, matches, error))
    return FALSE;
  plan.bot = bot;
  plan.reference = reference;
  plan.matches = matches;
  g_autoptr(PlyBugReport) report = ply_diagnose(&plan, ply_call_cancellable(input->call), error);
  return report && tell(options, report, error);
}

static gboolean diagnose(PlyCall *call, GError **error) {
  DiagnoseOptions options = {.input.is_unwatched = TRUE};
  const GOptionEntry entries[] = {PLY_OPTION("as", 0, &options.as,
                                             N_("The algorithm that the bot is meant to be"),
                                             N_("'AGENT name=value'")),
                                  PLY_OPTION("output", 'o', &options.output,
                                             N_("Save the smallest board as a test"), N_("FILE")),
                                  PLY_OPTION_FLAG("json", &options.json, N_("Print JSON")),
                                  {NULL}};
  ply_call_add_options(call, entries);
  ply_input_add_options(&options.input, call, PLY_INPUT_GAME | PLY_INPUT_PLAYERS);
  if (!ply_call_parse(call, 0, G_MAXUINT, error) || !ply_check_output(options.output, error))
    return FALSE;
  if (!options.as)
    return ply_fail(error, "%s",
                    _("Say what the bot is meant to be, as in --as 'minimax depth=2'."));
  g_autoptr(PlyScenario) first = ply_input_load(&options.input, call->arguments[0], error);
  return first && run_plan(&options, first, error);
}

const PlyCommand ply_diagnose_command = {
    .name = "diagnose",
    .arguments = N_("FILE…"),
    .summary = N_("Name the bug in a bot"),
    .examples = "plyglass-cli diagnose --game tron --bot 'python3 bot.py' --as 'minimax depth=2'\n"
                "plyglass-cli diagnose lost.scenario --bot ./bot --as voronoi -o bug.scenario",
    .run = diagnose,
};
