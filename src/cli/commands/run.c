/* plyglass-cli run: plays on from the last recorded tick. */
#include "cli/input.h"
#include "cli/output.h"
#include "document/condition/condition.h"
#include "document/format/scenario-io.h"

typedef struct {
  PlyInput input;
  char *ticks, *until, *output, *format;
  gboolean json;
} RunOptions;

typedef struct {
  PlyTimeline *timeline;
  int seat;
  int n_ticks;
  PlyCondition *until; /* may be NULL */
  GCancellable *cancellable;
  gboolean is_saved;
  gboolean is_met;
} GameRun;

static gboolean test_condition(GameRun *run, const PlyTurn *turn, GError **error) {
  GError *problem = NULL;
  run->is_met = ply_condition_test(run->until, ply_timeline_end(run->timeline), run->seat, turn,
                                   NULL, run->cancellable, &problem);
  return !problem || ply_fail_with(error, problem);
}

/* A condition about a decision is tested on the turn about to be played, so that a bot is asked
 * only once. */
static gboolean play_tick(GameRun *run, gboolean tests_decision, GError **error) {
  const PlyMatch *end = ply_timeline_end(run->timeline);
  if (end->state->tick >= PLY_MAX_TICKS)
    return ply_fail_as(error, PLY_ERROR_LIMIT, _("a game may not pass %d ticks"), PLY_MAX_TICKS);
  g_auto(PlyTick) tick = {0};
  if (g_cancellable_set_error_if_cancelled(run->cancellable, error) ||
      !ply_timeline_decide(run->timeline, 0, run->cancellable, &tick, error))
    return FALSE;
  if (tests_decision && !test_condition(run, &tick.turns[run->seat], error))
    return FALSE;
  for (int seat = 0; !run->is_saved && seat < PLY_MAX_PLAYERS; seat++)
    g_clear_pointer(&tick.turns[seat].output, g_bytes_unref);
  if (!run->is_met)
    ply_timeline_append(run->timeline, &tick);
  return TRUE;
}

static gboolean play(GameRun *run, GError **error) {
  /* As in any debugger, resuming a recording moves on before it looks at the condition. */
  gboolean resumes = ply_timeline_last(run->timeline) > ply_timeline_first(run->timeline);
  for (int played = 0; !run->is_met; played++) {
    const PlyState *state = ply_timeline_end(run->timeline)->state;
    gboolean is_last = played == run->n_ticks || ply_state_is_over(state);
    gboolean tests = run->until && (played > 0 || !resumes);
    gboolean tests_decision = tests && !is_last && ply_state_is_playing(state, run->seat) &&
                              ply_condition_needs(run->until) > PLY_NEEDS_STATE;
    if (tests && !tests_decision && !test_condition(run, NULL, error))
      return FALSE;
    if (is_last || run->is_met)
      break;
    if (!play_tick(run, tests_decision, error))
      return FALSE;
  }
  return TRUE;
}

/* `format` stays NULL for a scenario. */
static gboolean find_format(const PlyGame *game, const char *name, const PlyFormat **format,
                            GError **error) {
  g_autoptr(GPtrArray) formats = g_ptr_array_new();
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
  g_ptr_array_add(formats, NULL);
  g_ptr_array_add(names, "scenario");
  for (const PlyFormat *const *each = game->formats; each && *each; each++) {
    if ((*each)->write) {
      g_ptr_array_add(formats, (gpointer)*each);
      g_ptr_array_add(names, (gpointer)(*each)->name);
    }
  }
  int index = 0;
  gboolean found =
      ply_option_to_choice("--format", name, (const char **)names->pdata, &index, error);
  *format = formats->pdata[index];
  return found;
}

static gboolean save(PlyScenario *scenario, const GameRun *run, guint32 began,
                     const PlyFormat *format, const char *path, GError **error) {
  const PlyState *end = ply_timeline_end(run->timeline)->state;
  gboolean trimmed = FALSE, retires = !format && end->tick > began && scenario->expectations->len;
  if (retires)
    ply_scenario_retire_expectations(scenario);
  char *text =
      format ? format->write(end, run->seat, error) : ply_scenario_write(scenario, &trimmed, error);
  if (!ply_write_text(path, text, error))
    return FALSE;
  if (retires)
    ply_notice(_("The expectations were about tick %u, so the saved file keeps them as comments."),
               began);
  if (format && end->players[run->seat].outcome > PLY_WON)
    ply_notice(_("Player %d is out of the game in that position. “--tick T --ticks 0” saves an "
                 "earlier one."),
               run->seat + 1);
  if (trimmed)
    ply_notice("%s", _("Bots’ oldest output was left out, so that the file can be opened."));
  return TRUE;
}

static void print_json(const GameRun *run, const GError *problem) {
  const PlyMatch *end = ply_timeline_end(run->timeline);
  const PlyState *state = end->state;
  g_autoptr(json_object) root = json_object_new_object();
  ply_json_set_number(root, "ticks", state->tick);
  ply_json_set_text(root, "outcome", ply_outcome_name(state->players[0].outcome));
  json_object *players = ply_json_add_array(root, "players");
  for (int seat = 0; seat < state->n_players; seat++) {
    const PlyStatus *status = &state->players[seat];
    g_autofree char *name = ply_player_format(end->players[seat]);
    json_object *player = ply_json_add_object(players);
    ply_json_set_text(player, "player", name);
    ply_json_set_text(player, "outcome", ply_outcome_name(status->outcome));
    ply_json_set_text(player, "cause",
                      status->cause ? state->game->causes[status->cause - 1].name : NULL);
    ply_json_set_number(player, "score", status->score);
  }
  if (run->until)
    ply_json_set_boolean(root, "condition_met", run->is_met);
  if (problem)
    ply_json_set_text(root, "error", problem->message);
  ply_print_json(root);
}

static void print_text(const GameRun *run) {
  const PlyState *state = ply_timeline_end(run->timeline)->state;
  g_autofree char *scoreline = ply_state_scoreline(state);
  g_autofree char *fates = ply_state_fates(state);
  g_autoptr(GString) out = g_string_new(NULL);
  ply_state_write(state, out);
  g_string_append_c(out, '\n');
  g_string_append_printf(out,
                         ply_state_is_over(state) ? _("The game ended at tick %u.")
                                                  : _("The game is still running at tick %u."),
                         state->tick);
  ply_print_line(out->str);
  if (run->until)
    ply_print_line(run->is_met ? _("The condition holds here.") : _("The condition never held."));
  if (fates)
    ply_print_line(fates);
  if (scoreline)
    ply_print_line(scoreline);
}

static gboolean prepare(const RunOptions *options, PlyScenario *scenario, GameRun *run,
                        GError **error) {
  gboolean has_seat = options->input.seat || options->until || options->format;
  if (!ply_option_to_int("--ticks", options->ticks, 0, PLY_MAX_TICKS, &run->n_ticks, error) ||
      (has_seat && !ply_input_seat(&options->input, scenario, &run->seat, error)) ||
      !ply_input_set_players_of(&options->input, scenario, run->n_ticks > 0 ? G_MAXUINT : 0,
                                error) ||
      !ply_check_output(options->output, error))
    return FALSE;
  if (options->format && !options->output)
    return ply_fail(error, "%s", _("--format says how to save, so it needs -o FILE"));
  if (options->json && g_strcmp0(options->output, "-") == 0)
    return ply_fail(error, "%s", _("--json and “-o -” cannot share standard output"));
  if (!options->until)
    return TRUE;
  g_autofree char *text = g_utf8_make_valid(options->until, -1);
  run->until =
      ply_condition_parse(text, ply_scenario_game(scenario),
                          ply_timeline_end(run->timeline)->players[run->seat]->agent, error);
  return run->until || ply_option_refuse("--until", error);
}

static gboolean play_and_report(const RunOptions *options, PlyScenario *scenario, GError **error) {
  GameRun run = {.timeline = ply_scenario_main_line(scenario),
                 .n_ticks = G_MAXINT,
                 .is_saved = options->output != NULL,
                 .cancellable = ply_call_cancellable(options->input.call)};
  const PlyFormat *format = NULL;
  if (!find_format(ply_scenario_game(scenario), options->format, &format, error) ||
      !prepare(options, scenario, &run, error))
    return FALSE;
  G_GNUC_UNUSED g_autoptr(PlyCondition) owned = run.until;
  guint32 began = ply_timeline_last(run.timeline);
  g_autoptr(GError) problem = NULL;
  gboolean is_played = play(&run, &problem);
  if (!g_cancellable_is_cancelled(run.cancellable))
    ply_timeline_finish(run.timeline, run.cancellable, is_played ? &problem : NULL);
  if (options->output && save(scenario, &run, began, format, options->output, error) && problem)
    ply_notice(_("The game so far is saved in %s."), options->output);
  if (options->json)
    print_json(&run, problem);
  else if (g_strcmp0(options->output, "-") != 0)
    print_text(&run);
  if (problem && *error)
    ply_complain(problem);
  else if (problem)
    g_propagate_error(error, g_steal_pointer(&problem));
  return !*error;
}

/* The branches, and any expectations about the former end, no longer apply. */
static gboolean rewind_to_tick(const PlyInput *input, PlyScenario *scenario, GError **error) {
  PlyBranch *main_line = ply_scenario_branch(scenario, 0);
  guint32 tick = 0;
  if (!ply_input_tick(input, scenario, 0, &tick, error))
    return FALSE;
  while (scenario->branches->len > 1)
    ply_scenario_remove_branch(scenario, scenario->branches->len - 1);
  if (tick < ply_timeline_last(main_line->timeline))
    ply_scenario_retire_expectations(scenario);
  while (main_line->bookmarks->len > 0 &&
         g_array_index(main_line->bookmarks, PlyBookmark, main_line->bookmarks->len - 1).tick >=
             tick)
    g_array_set_size(main_line->bookmarks, main_line->bookmarks->len - 1);
  g_autoptr(PlyTimeline) whole = main_line->timeline;
  main_line->timeline = ply_timeline_fork(whole, tick);
  scenario->tick = -1;
  return TRUE;
}

static gboolean run_game(PlyCall *call, GError **error) {
  RunOptions options = {0};
  const GOptionEntry entries[] = {
      PLY_OPTION("ticks", 0, &options.ticks, N_("Play N more ticks at most"), "N"),
      PLY_OPTION("until", 0, &options.until, N_("Stop where a condition holds"), N_("CONDITION")),
      PLY_OPTION("output", 'o', &options.output, N_("Save the recording"), N_("FILE")),
      PLY_OPTION("format", 0, &options.format,
                 N_("Save the last position in a format that “list” names"), N_("NAME")),
      PLY_OPTION_FLAG("json", &options.json, N_("Print JSON")),
      {NULL}};
  ply_call_add_options(call, entries);
  ply_input_add_options(&options.input, call,
                        PLY_INPUT_GAME | PLY_INPUT_PLAYERS | PLY_INPUT_SEAT | PLY_INPUT_TICK);
  if (!ply_call_parse(call, 0, 1, error))
    return FALSE;
  options.input.is_unwatched = !options.output && !options.until;
  gboolean replaces_input = ply_guard_output(options.output, call->arguments[0]);
  g_autoptr(PlyScenario) scenario = ply_input_load(&options.input, call->arguments[0], error);
  if (scenario && replaces_input && (scenario->is_imported || options.input.tick))
    return ply_fail(error, _("%s would lose what it holds; give -o another name"), options.output);
  return scenario && (!options.input.tick || rewind_to_tick(&options.input, scenario, error)) &&
         play_and_report(&options, scenario, error);
}

const PlyCommand ply_run_command = {
    .name = "run",
    .arguments = N_("FILE"),
    .summary = N_("Play a game on, and save the recording"),
    .examples = "plyglass-cli run start.scenario --seed 7 -o game.scenario\n"
                "plyglass-cli run start.scenario --until 'tick >= 40 and options < 2'\n"
                "plyglass-cli run start.scenario --bot 2='./my-bot' --json",
    .run = run_game,
};
