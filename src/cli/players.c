/* Who plays: --player, --bot, and the options that are for one of them. */
#include "lab/players.h"
#include "bots/bot.h"
#include "cli/input.h"
#include "cli/output.h"

/* An option with no "N=" is for every bot that has none of its own. */
static const char *find_option(GStrv list, int seat) {
  const char *own = NULL, *shared = NULL;
  for (char **typed = list; typed && *typed; typed++) {
    int about = PLY_NO_SEAT;
    const char *value = ply_option_split_number(*typed, &about);
    if (about == PLY_NO_SEAT)
      shared = value;
    else if (about == seat)
      own = value;
  }
  return own ? own : shared;
}

/* Applies each --set that is for `about`, which is a seat, or PLY_NO_SEAT for those with no "N=".
 */
static gboolean apply_settings(const PlyInput *input, const PlyScenario *scenario, int seat,
                               int about, PlyPlayer **player, GError **error) {
  for (char **typed = input->settings; typed && *typed; typed++) {
    int index = PLY_NO_SEAT;
    g_autofree char *assignments = ply_option_text(ply_option_split_number(*typed, &index));
    if (index != about)
      continue;
    if (!ply_player_learn_params(*player, ply_scenario_game(scenario), ply_scenario_end(scenario),
                                 seat, ply_call_cancellable(input->call), error))
      return FALSE;
    PlyPlayer *tuned = ply_player_tune(*player, ply_scenario_game(scenario), assignments, error);
    if (!tuned) {
      g_autofree char *option =
          about == PLY_NO_SEAT ? g_strdup("--set") : g_strdup_printf("--set %d", about + 1);
      return ply_option_refuse(option, error);
    }
    ply_player_unref(*player);
    *player = tuned;
  }
  return TRUE;
}

static gboolean read_times(const PlyInput *input, int seat, PlyBotSpec *spec, GError **error) {
  if (!ply_option_to_int("--timeout", find_option(input->timeouts, seat), 0, PLY_BOT_MAX_TIMEOUT_MS,
                         &spec->timeout_ms, error) ||
      !ply_option_to_int("--start-timeout", find_option(input->start_timeouts, seat), 0,
                         PLY_BOT_MAX_TIMEOUT_MS, &spec->start_ms, error))
    return FALSE;
  if (spec->start_ms == 0)
    spec->start_ms = PLY_BOT_MAX_TIMEOUT_MS;
  return TRUE;
}

PlyPlayer *ply_input_new_bot(const PlyInput *input, const PlyScenario *scenario, int seat,
                             const char *command, GError **error) {
  PlyBotSpec spec = {.command = command,
                     .folder = find_option(input->folders, seat),
                     .protocol = find_option(input->protocols, seat),
                     .timeout_ms = PLY_BOT_USUAL_TIMEOUT,
                     .start_ms = PLY_BOT_START_MS,
                     .is_unwatched = input->is_unwatched,
                     .warn = ply_print_warning};
  if (!read_times(input, seat, &spec, error))
    return NULL;
  g_autoptr(PlyPlayer) bot = ply_bot_new(ply_scenario_game(scenario), &spec, error);
  return bot && ply_bot_find_program(bot, error) &&
                 apply_settings(input, scenario, seat, PLY_NO_SEAT, &bot, error) &&
                 apply_settings(input, scenario, seat, seat, &bot, error)
             ? g_steal_pointer(&bot)
             : NULL;
}

PlyPlayer *ply_input_new_agent(const PlyScenario *scenario, const char *option, const char *text,
                               GError **error) {
  g_autofree char *folded = ply_option_text(text);
  g_autoptr(PlyPlayer) player = ply_player_parse(ply_scenario_game(scenario), folded, error);
  if (player && !player->agent->is_external)
    return g_steal_pointer(&player);
  if (player)
    ply_fail(error, "%s", _("a bot needs a program; use --bot 'COMMAND'"));
  ply_option_refuse(option, error);
  return NULL;
}

static gboolean read_players(const PlyInput *input, const PlyScenario *scenario, gboolean bots,
                             PlyReplacements *given, GError **error) {
  const char *option = bots ? "--bot" : "--player";
  for (char **typed = bots ? input->bots : input->players; typed && *typed; typed++) {
    int seat = ply_input_tested_seat(scenario);
    const char *text = ply_option_split_seat(option, *typed, scenario, &seat, error);
    if (!text)
      return FALSE;
    if (given->players[seat])
      return ply_fail(error,
                      _("player %d is replaced twice; say which player each option is for, as in "
                        "--player 1=… --bot 2=…"),
                      seat + 1);
    given->players[seat] = bots ? ply_input_new_bot(input, scenario, seat, text, error)
                                : ply_input_new_agent(scenario, option, text, error);
    if (!given->players[seat])
      return FALSE;
  }
  return TRUE;
}

/* An option that reaches no bot is most likely meant for another seat. */
static gboolean check_reach(const char *option, GStrv list, const PlyScenario *scenario,
                            const PlyReplacements *given, GError **error) {
  for (char **typed = list; typed && *typed; typed++) {
    int seat = PLY_NO_SEAT;
    if (!ply_option_split_seat(option, *typed, scenario, &seat, error))
      return FALSE;
    if (seat == PLY_NO_SEAT || ply_player_is_bot(given->players[seat]))
      continue;
    if (g_str_equal(option, "--protocol"))
      return ply_fail(error, _("player %d has a protocol but no program; give --bot %d='COMMAND'"),
                      seat + 1, seat + 1);
    return ply_fail(error,
                    _("%s is for a bot, and player %d has no program; give --bot %d='COMMAND'"),
                    option, seat + 1, seat + 1);
  }
  return TRUE;
}

static gboolean refuse_absent_bot(int seat, GError **error) {
  return ply_fail(error,
                  _("player %d is a bot, and a scenario never names a program; give it with --bot "
                    "%d='COMMAND', or replace it with --player %d=AGENT"),
                  seat + 1, seat + 1, seat + 1);
}

/* Where no bot is given, a --set with no "N=" is for the one agent that is, else the tested one. */
static int find_usual_seat(const PlyInput *input, const PlyScenario *scenario) {
  int seat = ply_input_tested_seat(scenario);
  if (input->players && !input->players[1])
    ply_option_split_number(input->players[0], &seat);
  return input->bots ? PLY_NO_SEAT : seat;
}

static gboolean tune_agents(const PlyInput *input, const PlyScenario *scenario,
                            PlyReplacements *given, GError **error) {
  int usual = find_usual_seat(input, scenario);
  for (char **typed = input->settings; typed && *typed; typed++) {
    int seat = usual;
    const char *text = ply_option_split_seat("--set", *typed, scenario, &seat, error);
    if (!text)
      return FALSE;
    if (seat == PLY_NO_SEAT || ply_player_is_bot(given->players[seat]))
      continue;
    g_autoptr(PlyPlayer) player = given->players[seat]
                                      ? g_steal_pointer(&given->players[seat])
                                      : ply_player_ref(ply_scenario_end(scenario)->players[seat]);
    if (ply_player_is_bot(player))
      return refuse_absent_bot(seat, error);
    g_autofree char *assignments = ply_option_text(text);
    given->players[seat] = ply_player_tune(player, ply_scenario_game(scenario), assignments, error);
    if (!given->players[seat]) {
      g_prefix_error(error, "%s: ", player->agent->name);
      return ply_option_refuse("--set", error);
    }
  }
  return TRUE;
}

gboolean ply_input_read_players(const PlyInput *input, const PlyScenario *scenario,
                                PlyReplacements *given, GError **error) {
  return ply_input_check_numbers(input, error) &&
         read_players(input, scenario, FALSE, given, error) &&
         read_players(input, scenario, TRUE, given, error) &&
         check_reach("--protocol", input->protocols, scenario, given, error) &&
         check_reach("--timeout", input->timeouts, scenario, given, error) &&
         check_reach("--start-timeout", input->start_timeouts, scenario, given, error) &&
         check_reach("--bot-dir", input->folders, scenario, given, error) &&
         tune_agents(input, scenario, given, error);
}

gboolean ply_input_check_bots(const PlyInput *input, int count, GError **error) {
  const GStrv lists[] = {input->settings, input->timeouts, input->start_timeouts, input->folders};
  for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
    for (char **typed = lists[i]; typed && *typed; typed++) {
      int index = lists[i] == input->settings ? 0 : PLY_NO_SEAT;
      g_autofree char *text = ply_option_text(*typed);
      ply_option_split_number(*typed, &index);
      if (index >= count)
        return ply_fail(
            error, _("“%s” reaches no bot; here N= counts the bots, in the order given"), text);
    }
  return ply_input_check_numbers(input, error);
}

/* Shards are signed with this text, so an option that came later adds nothing unless it is given.
 */
char *ply_input_describe_bots(const PlyInput *input) {
  g_autofree char *timeouts = input->timeouts ? g_strjoinv(" ", input->timeouts) : g_strdup("");
  g_autofree char *protocols = input->protocols ? g_strjoinv(" ", input->protocols) : g_strdup("");
  g_autofree char *starts = input->start_timeouts ? g_strjoinv(" ", input->start_timeouts) : NULL;
  return g_strjoin(" ", timeouts, protocols, starts, NULL);
}

void ply_replacements_clear(PlyReplacements *given) {
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    g_clear_pointer(&given->players[seat], ply_player_unref);
}

/* The player who really decides for `seat`. A bot with no program may still repeat its answers. */
static PlyPlayer *find_decider(const PlyReplacements *given, const PlyMatch *match, int seat) {
  PlyPlayer *player = given->players[seat] ? given->players[seat] : match->players[seat];
  if (ply_player_lacks_program(player))
    return ply_player_ref(player);
  PlyPlayer *decider = ply_player_unattended(player, match->state->game, seat);
  if (decider != player)
    ply_notice_once(_("Player %d is a human, so %s plays that seat here."), seat + 1,
                    decider->agent->name);
  return decider;
}

gboolean ply_input_set_players_of(const PlyInput *input, PlyScenario *scenario, guint seats,
                                  GError **error) {
  g_auto(PlyReplacements) given = {0};
  if (!ply_input_read_players(input, scenario, &given, error))
    return FALSE;
  PlyTimeline *timeline = ply_scenario_main_line(scenario);
  for (int seat = 0; seat < ply_timeline_end(timeline)->state->n_players; seat++) {
    const PlyMatch *end = ply_timeline_end(timeline);
    gboolean is_asked = (seats & 1U << seat) != 0;
    if (!(is_asked || given.players[seat]) || !ply_state_is_playing(end->state, seat))
      continue;
    g_autoptr(PlyPlayer) player = find_decider(&given, end, seat);
    if (ply_player_lacks_program(player))
      return refuse_absent_bot(seat, error);
    if (player != end->players[seat])
      ply_timeline_set_player(timeline, seat, player);
  }
  return TRUE;
}

gboolean ply_input_set_players(const PlyInput *input, PlyScenario *scenario, GError **error) {
  return ply_input_set_players_of(input, scenario, G_MAXUINT, error);
}

gboolean ply_can_explain_at(const PlyReplacements *given, const PlyScenario *scenario, guint32 tick,
                            int seat) {
  const PlyTimeline *timeline = ply_scenario_main_line(scenario);
  g_autoptr(PlyMatch) match = ply_timeline_seek(timeline, tick);
  return ply_state_is_playing(match->state, seat) &&
         (tick < ply_timeline_last(timeline) || given->players[seat] ||
          !ply_player_lacks_program(match->players[seat]));
}

PlyExplanation *ply_explain_at(const PlyReplacements *given, const PlyScenario *scenario,
                               guint32 tick, int seat, GCancellable *cancellable, GError **error) {
  const PlyTimeline *timeline = ply_scenario_main_line(scenario);
  g_autoptr(PlyMatch) match = ply_timeline_seek(timeline, tick);
  if (!ply_state_is_playing(match->state, seat))
    return ply_fail_null(
        error,
        _("player %d has no decision to take at tick %u, as its game is over by then; choose "
          "an earlier tick"),
        seat + 1, tick);
  PlyTurn turn;
  gboolean is_recorded = ply_timeline_get_turn(timeline, match, seat, &turn);
  g_autoptr(PlyPlayer) player = find_decider(given, match, seat);
  if (ply_player_lacks_program(player) && !is_recorded) {
    refuse_absent_bot(seat, error);
    return NULL;
  }
  /* A newcomer owes nothing to the recording: a new bot is asked, not replayed. */
  gboolean repeats = is_recorded && player == match->players[seat];
  ply_match_set_player(match, seat, player);
  PlyExplanation *explanation =
      ply_explanation_new(match, seat, repeats ? &turn : NULL, cancellable, error);
  if (explanation && is_recorded)
    explanation->played = turn.move;
  return explanation;
}

gboolean ply_input_find_decision(const PlyInput *input, const PlyScenario *scenario,
                                 PlyReplacements *given, int *seat, guint32 *tick, GError **error) {
  if (!ply_input_read_players(input, scenario, given, error) ||
      !ply_input_seat(input, scenario, seat, error) ||
      !ply_input_tick(input, scenario, *seat, tick, error))
    return FALSE;
  const PlyTimeline *timeline = ply_scenario_main_line(scenario);
  const PlyFailure *failure = ply_timeline_find_failure(timeline, *tick, PLY_NO_SEAT);
  if (failure)
    ply_notice(_("The recording holds a failure at tick %u. %s"), *tick, failure->message);
  if (!input->tick && *tick == ply_timeline_last(timeline) &&
      *tick > ply_timeline_first(timeline) && !given->players[*seat] &&
      ply_player_lacks_program(ply_timeline_end(timeline)->players[*seat])) {
    ply_notice("%s",
               _("This is the bot’s last recorded decision. With --bot it is asked for the next."));
    (*tick)--;
  }
  return TRUE;
}

PlyExplanation *ply_input_explain(const PlyInput *input, const PlyScenario *scenario,
                                  GError **error) {
  g_auto(PlyReplacements) given = {0};
  int seat = 0;
  guint32 tick = 0;
  if (!ply_input_find_decision(input, scenario, &given, &seat, &tick, error))
    return NULL;
  GCancellable *cancellable = ply_call_cancellable(input->call);
  g_autoptr(PlyExplanation) explanation =
      ply_explain_at(&given, scenario, tick, seat, cancellable, error);
  return explanation && ply_match_finish(explanation->match, seat, cancellable, error)
             ? g_steal_pointer(&explanation)
             : NULL;
}
