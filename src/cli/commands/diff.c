/* plyglass-cli diff: the first tick at which a player and a reference disagree. */
#include "cli/input.h"
#include "cli/output.h"
#include "document/format/scenario-io.h"
#include "lab/compare/compare.h"

typedef struct {
  PlyInput input;
  char *with, *with_bot, *with_protocol, *with_dir, *only, *ticks, *output;
  GStrv with_settings;
  gboolean ties, json;
} DiffOptions;

static const char *const KINDS[] = {"move", "tie", "scores", "cells", NULL};

static PlyPlayer *new_reference(const DiffOptions *options, const PlyScenario *scenario, int seat,
                                GError **error) {
  if (options->with && options->with_bot)
    return ply_fail_null(error, "%s", _("Give one reference: --with or --with-bot."));
  if ((options->with_settings || options->with_dir) && !options->with_bot)
    return ply_fail_null(error, "%s", _("--with-set and --with-dir need --with-bot."));
  if (options->with)
    return ply_input_new_agent(scenario, "--with", options->with, error);
  if (!options->with_bot)
    return ply_player_new_default(ply_scenario_game(scenario), seat);
  PlyInput input = options->input;
  char *protocols[] = {options->with_protocol, NULL};
  if (options->with_protocol)
    input.protocols = protocols;
  char *folders[] = {options->with_dir, NULL};
  if (options->with_dir)
    input.folders = folders;
  input.settings = options->with_settings;
  return ply_input_new_bot(&input, scenario, seat, options->with_bot, error);
}

static gboolean read_wanted(const DiffOptions *options, PlyDifferences *wanted, GError **error) {
  static const char *const names[] = {"all", "moves", "scores", "cells", NULL};
  static const PlyDifferences sets[] = {PLY_DISAGREES, PLY_DIFFERS_MOVE, PLY_DIFFERS_SCORES,
                                        PLY_DIFFERS_CELLS};
  int index = 0;
  if (!ply_option_to_choice("--only", options->only, names, &index, error))
    return FALSE;
  *wanted = sets[index] | (options->ties ? PLY_DIFFERS_TIE : 0);
  return TRUE;
}

static gboolean read_range(const DiffOptions *options, PlyScenario *scenario,
                           PlyDisagreementSearch *search, GError **error) {
  int count = PLY_MAX_TICKS;
  search->from = ply_timeline_first(search->timeline);
  if (!ply_option_to_int("--ticks", options->ticks, 1, PLY_MAX_TICKS, &count, error) ||
      (options->input.tick &&
       !ply_input_tick(&options->input, scenario, search->seat, &search->from, error)))
    return FALSE;
  search->count = (guint32)count;
  /* A recording of a bot that is not at hand can be compared, though not played on. */
  guint32 recorded = ply_timeline_last(search->timeline) - search->from;
  if (ply_input_set_players(&options->input, scenario, recorded > 0 ? NULL : error))
    return TRUE;
  search->count = MIN(search->count, recorded);
  return recorded > 0;
}

static void add_cells(json_object *object, const char *key, const PlyState *state,
                      const GArray *cells) {
  json_object *list = ply_json_add_array(object, key);
  for (guint i = 0; i < cells->len; i++) {
    json_object *cell = json_object_new_array();
    json_object_array_add(cell, ply_json_new_number(g_array_index(cells, PlyPoint, i).x));
    json_object_array_add(
        cell, ply_json_new_number(ply_state_row(state, (int)g_array_index(cells, PlyPoint, i).y)));
    json_object_array_add(list, cell);
  }
}

static json_object *side_to_json(const PlyExplanation *explanation, const GArray *own_cells) {
  json_object *side = json_object_new_object();
  ply_json_set_move(side, "move", explanation->decision.turn.move);
  ply_json_set_options(side, &explanation->decision);
  ply_json_set_text(side, "reason", ply_explanation_reason(explanation));
  add_cells(side, "own_cells", explanation->match->state, own_cells);
  return side;
}

static void print_json(const PlyDisagreementSearch *search) {
  const PlyComparison *found = search->found;
  g_autoptr(json_object) root = json_object_new_object();
  ply_json_set_boolean(root, "agree", !found);
  ply_json_set_number(root, "compared", search->n_compared);
  ply_json_set_number(root, "ties", search->n_ties);
  json_object *kinds = ply_json_add_array(root, "differences");
  for (int kind = 0; found && KINDS[kind]; kind++)
    if (found->differences & 1U << kind)
      ply_json_add_text(kinds, KINDS[kind]);
  json_object_object_add(root, "tick", NULL);
  if (found) {
    ply_json_set_number(root, "tick", found->ours->match->state->tick);
    json_object_object_add(root, "player", side_to_json(found->ours, found->only_ours));
    json_object_object_add(root, "reference", side_to_json(found->theirs, found->only_theirs));
  }
  ply_print_json(root);
}

static void append_side(GString *out, const char *role, const PlyExplanation *explanation) {
  g_autofree char *player = ply_player_format(explanation->match->players[explanation->seat]);
  g_string_append_printf(out, "\n%s (%s)\n", role, player);
  ply_append_decision(out, explanation);
}

static void print_text(const PlyDisagreementSearch *search) {
  const PlyComparison *found = search->found;
  g_autoptr(GString) out = g_string_new(NULL);
  if (found) {
    g_autofree char *told = ply_comparison_tell(found, TRUE);
    g_autofree char *name = g_strdup_printf(_("Player %d"), search->seat + 1);
    g_string_printf(out, _("They first differ at tick %u."), found->ours->match->state->tick);
    g_string_append_printf(out, "\n%s\n\n", told);
    ply_state_write(found->ours->match->state, out);
    append_side(out, name, found->ours);
    append_side(out, _("Reference"), found->theirs);
  } else {
    ply_append_printf_line(out,
                           ngettext("They agree on %u decision.", "They agree on all %u decisions.",
                                    search->n_compared),
                           search->n_compared);
  }
  if (search->n_ties > 0)
    ply_append_printf_line(
        out,
        ngettext("They broke %u tie differently, which is not a bug; --ties stops there.",
                 "They broke %u ties differently, which is not a bug; --ties stops there.",
                 search->n_ties),
        search->n_ties);
  ply_print("%s", out->str);
}

static gboolean save_test(const PlyComparison *found, const char *path, GError **error) {
  g_autoptr(PlyScenario) test = ply_comparison_to_test(found);
  if (!ply_write_text(path, ply_scenario_write(test, NULL, error), error))
    return FALSE;
  ply_notice(_("The position is saved as a test in %s."), path);
  return TRUE;
}

static gboolean compare(const DiffOptions *options, PlyScenario *scenario, GError **error) {
  PlyDisagreementSearch search = {.timeline = ply_scenario_main_line(scenario)};
  g_auto(PlyReplacements) given = {0};
  if (!ply_input_seat(&options->input, scenario, &search.seat, error) ||
      !ply_input_read_players(&options->input, scenario, &given, error) ||
      !read_wanted(options, &search.scope.wanted, error) ||
      !ply_check_output(options->output, error))
    return FALSE;
  /* With one player replaced, that is the one to compare. */
  for (int seat = 0; !options->input.seat && !given.players[search.seat] && seat < PLY_MAX_PLAYERS;
       seat++)
    if (given.players[seat])
      search.seat = seat;
  g_autoptr(PlyPlayer) reference = new_reference(options, scenario, search.seat, error);
  search.subject = given.players[search.seat];
  search.reference = reference;
  if (!reference || !read_range(options, scenario, &search, error))
    return FALSE;
  if (!ply_find_disagreement(&search, ply_call_cancellable(options->input.call), error)) {
    g_autofree char *where = g_strdup_printf(_("At tick %u:"), search.from + search.n_compared);
    g_prefix_error(error, "%s ", where);
    return FALSE;
  }
  if (search.n_compared == 0)
    return ply_fail(error,
                    _("Player %d has no decision to take at tick %u. Choose an earlier --tick."),
                    search.seat + 1, search.from);
  g_autoptr(PlyComparison) found = search.found;
  if (g_strcmp0(options->output, "-") != 0)
    (options->json ? print_json : print_text)(&search);
  if (found && options->output)
    save_test(found, options->output, error);
  return !found;
}

static gboolean diff(PlyCall *call, GError **error) {
  DiffOptions options = {0};
  const GOptionEntry entries[] = {
      PLY_OPTION("with", 0, &options.with,
                 N_("The reference; the game’s default agent if left out"), N_("AGENT")),
      PLY_OPTION("with-bot", 0, &options.with_bot, N_("A bot as the reference"), N_("COMMAND")),
      PLY_OPTION("with-protocol", 0, &options.with_protocol,
                 N_("That bot’s protocol, if it is another"), N_("NAME")),
      PLY_OPTION("with-dir", 0, &options.with_dir, N_("That bot’s folder, if it is another"),
                 N_("FOLDER")),
      PLY_OPTION_LIST("with-set", &options.with_settings, N_("Values for that bot’s parameters"),
                      N_("'name=value …'")),
      PLY_OPTION("only", 0, &options.only, N_("Compare only moves, scores or cells"), N_("WHAT")),
      PLY_OPTION_FLAG("ties", &options.ties, N_("Stop at a tie that is broken another way too")),
      PLY_OPTION("ticks", 0, &options.ticks, N_("Compare N decisions at most"), "N"),
      PLY_OPTION("output", 'o', &options.output, N_("Save the disagreement as a test"), N_("FILE")),
      PLY_OPTION_FLAG("json", &options.json, N_("Print JSON")),
      {NULL}};
  ply_call_add_options(call, entries);
  ply_input_add_options(&options.input, call,
                        PLY_INPUT_GAME | PLY_INPUT_PLAYERS | PLY_INPUT_SEAT | PLY_INPUT_TICK);
  if (!ply_call_parse(call, 0, 1, error))
    return FALSE;
  ply_guard_output(options.output, call->arguments[0]);
  g_autoptr(PlyScenario) scenario = ply_input_load(&options.input, call->arguments[0], error);
  return scenario && compare(&options, scenario, error);
}

const PlyCommand ply_diff_command = {
    .name = "diff",
    .arguments = N_("FILE"),
    .summary = N_("Find where a bot first disagrees with a reference"),
    .examples = "plyglass-cli diff start.scenario --bot 'python3 bot.py' -o tests/bug.scenario\n"
                "plyglass-cli diff game.scenario --bot ./new --with-bot ./old --only moves",
    .run = diff,
};
