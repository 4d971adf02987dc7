/* Which game, and where in it. Who plays it is in players.c. */
#include "cli/input.h"

#include "base/text.h"
#include "bots/bot.h"
#include "bots/download.h"
#include "cli/output.h"
#include "document/format/scenario-io.h"
#include "lab/blame/blame.h"
#include "model/catalog.h"
#include "model/editor.h"

#include <gio/gunixinputstream.h>
#include <unistd.h>

void ply_input_add_options(PlyInput *input, PlyCall *call, PlyInputOptions options) {
  const GOptionEntry game[] = {
      PLY_OPTION("game", 0, &input->game, N_("Start a new game, in place of a file"), N_("NAME")),
      PLY_OPTION("size", 0, &input->size, N_("The size of its board"), N_("WxH")),
      PLY_OPTION("seats", 0, &input->n_seats, N_("How many players it has"), "N"),
      PLY_OPTION("rules", 0, &input->rules, N_("Its rules"), N_("'name=value …'")),
      {NULL}};
  const GOptionEntry players[] = {
      PLY_OPTION("seed", 0, &input->seed, N_("The seed, in place of the file’s"), "N"),
      PLY_OPTION_LIST("player", &input->players, N_("Replace a player with a built-in agent"),
                      N_("[N=]'AGENT name=value'")),
      PLY_OPTION_LIST("bot", &input->bots,
                      N_("Replace a player with a program, or with a web server’s address"),
                      N_("[N=]'COMMAND'")),
      PLY_OPTION_LIST("protocol", &input->protocols, N_("How a bot is spoken to (default: json)"),
                      N_("[N=]NAME")),
      PLY_OPTION_LIST("set", &input->settings,
                      N_("Give values to a bot’s or an agent’s parameters"),
                      N_("[N=]'name=value'")),
      PLY_OPTION_LIST(
          "timeout", &input->timeouts,
          N_("A bot’s time for a move (default: 1000, or 500 for a web server; 0 for no limit)"),
          "[N=]MS"),
      PLY_OPTION_LIST("start-timeout", &input->start_timeouts,
                      N_("Its extra time to start (default: 3000; 0 for no limit)"), "[N=]MS"),
      PLY_OPTION_LIST("bot-dir", &input->folders, N_("The folder in which a bot runs"),
                      N_("[N=]FOLDER")),
      {NULL}};
  const GOptionEntry seat[] = {
      PLY_OPTION("seat", 0, &input->seat, N_("The player to look at, by number or by name"), "N"),
      {NULL}};
  const GOptionEntry tick[] = {
      PLY_OPTION("tick", 0, &input->tick, N_("Look at the decision taken after T ticks"), "T"),
      {NULL}};
  const GOptionEntry *const groups[] = {game, players, seat, tick};
  input->call = call;
  for (gsize i = 0; i < G_N_ELEMENTS(groups); i++)
    if (options & 1U << i)
      ply_call_add_options(call, groups[i]);
}

static gboolean read_setup(const PlyInput *input, PlySetup *setup, GError **error) {
  g_autofree char *name = ply_option_text(input->game);
  const PlyGame *game = ply_catalog_find_game(name, error);
  if (!game)
    return ply_option_refuse("--game", error);
  *setup = ply_setup_defaults(game);
  g_autofree char *size = input->size ? ply_option_text(input->size) : NULL;
  if (size && !(ply_text_to_size(size, &setup->width, &setup->height, error) &&
                ply_setup_validate(setup, error)))
    return ply_option_refuse("--size", error);
  g_autofree char *rules = input->rules ? ply_option_text(input->rules) : NULL;
  if (rules && !ply_params_parse(&setup->rules, rules, error))
    return ply_option_refuse("--rules", error);
  return ply_option_to_int("--seats", input->n_seats, game->min_players, game->max_players,
                           &setup->n_players, error) &&
         ply_setup_validate(setup, error);
}

static PlyScenario *read_standard_input(const PlyInput *input, GError **error) {
  const char *name = ply_input_name(input, "-");
  g_autoptr(GInputStream) stream = g_unix_input_stream_new(STDIN_FILENO, FALSE);
  g_autoptr(GBytes) bytes = ply_stream_load(stream, name, ply_call_cancellable(input->call), error);
  if (!bytes)
    return NULL;
  return ply_scenario_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), name, error);
}

static PlyScenario *open_scenario(const PlyInput *input, const char *path, guint64 seed,
                                  GError **error) {
  if (path && (input->game || input->size || input->rules))
    return ply_fail_null(
        error, "%s",
        _("--game, --size and --rules stand in place of a file; give one or the other"));
  if (path && input->n_seats)
    return ply_fail_null(error, "%s", _("--seats goes with --game; a file has its own players"));
  if (!path && !input->game)
    return ply_fail_null(error, "%s",
                         _("give a scenario file, “-” for standard input, or --game NAME"));
  if (!path) {
    PlySetup setup;
    return read_setup(input, &setup, error) ? ply_scenario_new_standard(&setup, seed, error) : NULL;
  }
  if (g_str_equal(path, "-"))
    return read_standard_input(input, error);
  /* Ctrl-C ends the program by itself while it waits for a file. */
  return ply_scenario_open(path, ply_is_address(path) ? ply_call_cancellable(input->call) : NULL,
                           error);
}

static gboolean read_seed(const PlyInput *input, guint64 *seed, GError **error) {
  g_autofree char *typed = input->seed ? ply_option_text(input->seed) : NULL;
  return !typed || ply_text_to_seed(typed, seed, error) || ply_option_refuse("--seed", error);
}

static gboolean check_times(const char *option, GStrv times, GError **error) {
  int index = 0, ms = 0;
  for (char **typed = times; typed && *typed; typed++)
    if (!ply_option_to_int(option, ply_option_split_number(*typed, &index), 0,
                           PLY_BOT_MAX_TIMEOUT_MS, &ms, error))
      return FALSE;
  return TRUE;
}

gboolean ply_input_check_numbers(const PlyInput *input, GError **error) {
  guint64 seed = 0;
  return read_seed(input, &seed, error) && check_times("--timeout", input->timeouts, error) &&
         check_times("--start-timeout", input->start_timeouts, error);
}

PlyScenario *ply_input_load(const PlyInput *input, const char *path, GError **error) {
  guint64 seed = 1;
  if (!read_seed(input, &seed, error))
    return NULL;
  g_autoptr(PlyScenario) scenario = open_scenario(input, path, seed, error);
  if (scenario && scenario->notice)
    ply_notice_once("%s", scenario->notice);
  if (scenario && path && input->seed && !ply_scenario_reseed(scenario, seed, error))
    return NULL;
  return g_steal_pointer(&scenario);
}

const char *ply_input_name(const PlyInput *input, const char *path) {
  if (!path)
    return input->game;
  return g_str_equal(path, "-") ? "<stdin>" : path;
}

static int count_players(const PlyScenario *scenario) {
  return ply_scenario_end(scenario)->state->n_players;
}

int ply_input_tested_seat(const PlyScenario *scenario) {
  return scenario->expectations->len > 0 || scenario->is_imported
             ? ply_scenario_default_seat(scenario)
             : 0;
}

char *ply_input_seat_name(const PlyInput *input) {
  gboolean is_name = input->seat && input->seat[strspn(input->seat, "0123456789+- ")] != '\0';
  return is_name ? g_utf8_make_valid(input->seat, -1) : NULL;
}

gboolean ply_input_seat(const PlyInput *input, const PlyScenario *scenario, int *seat,
                        GError **error) {
  int number = ply_input_tested_seat(scenario) + 1;
  const PlyState *end = ply_scenario_end(scenario)->state;
  g_autofree char *name = ply_input_seat_name(input);
  if (name && ply_state_name(end, 0))
    return ply_state_find_seat(end, name, seat, error) || ply_option_refuse("--seat", error);
  if (!ply_option_to_int("--seat", input->seat, 1, count_players(scenario), &number, error))
    return FALSE;
  *seat = number - 1;
  int watched = ply_scenario_default_seat(scenario);
  if (!input->seat && watched != *seat)
    ply_notice_once(
        _("This file was saved watching player %d. To look at that player, add --seat %d."),
        watched + 1, watched + 1);
  return TRUE;
}

gboolean ply_input_tick(const PlyInput *input, const PlyScenario *scenario, int seat, guint32 *tick,
                        GError **error) {
  const PlyTimeline *timeline = ply_scenario_main_line(scenario);
  guint32 first = ply_timeline_first(timeline), last = ply_timeline_last(timeline);
  int number = MAX((int)ply_find_exit_tick(timeline, seat) - 1, (int)first);
  if (!ply_option_to_int("--tick", input->tick, 0, PLY_MAX_TICKS, &number, error))
    return FALSE;
  *tick = (guint32)number;
  if (*tick < first || *tick > last)
    return ply_fail(error,
                    _("tick %u is not in the recording, which runs from tick %u to tick %u; "
                      "“plyglass-cli run -o FILE” records more"),
                    *tick, first, last);
  return TRUE;
}

const char *ply_option_split_seat(const char *option, const char *text, const PlyScenario *scenario,
                                  int *seat, GError **error) {
  int index = 0;
  const char *rest = ply_option_split_number(text, &index);
  if (rest == text)
    return text;
  int n_players = count_players(scenario);
  if (index >= n_players) {
    g_autofree char *typed = g_strndup(text, rest - text - 1);
    ply_fail(error,
             ngettext("there is no player %s: this game has %d player",
                      "there is no player %s: this game has %d players", n_players),
             typed, n_players);
    ply_option_refuse(option, error);
    return NULL;
  }
  *seat = index;
  return rest;
}

const char *ply_option_split_number(const char *text, int *index) {
  gsize digits = strspn(text, "0123456789");
  if (digits == 0 || text[digits] != '=')
    return text;
  guint64 number = g_ascii_strtoull(text, NULL, 10);
  *index = number >= 1 && number <= G_MAXINT ? (int)number - 1 : G_MAXINT;
  return text + digits + 1;
}

gboolean ply_option_to_step(const char *text, const PlyExplanation *explanation, guint *step,
                            GError **error) {
  int n_steps = (int)ply_trace_count_steps(explanation->trace), number = 0;
  if (!text)
    return TRUE;
  if (n_steps == 0)
    return ply_fail(error, "%s", _("this decision has no steps, so --step cannot be used"));
  if (!ply_option_to_int("--step", text, 1, n_steps, &number, error))
    return FALSE;
  *step = (guint)number - 1;
  return TRUE;
}
