/* The options that every command shares: which game, who plays it, and where to look.
 *
 *   PlyInput input = {0};
 *   ply_input_add_options(&input, call, PLY_INPUT_GAME | PLY_INPUT_PLAYERS);
 *   if (!ply_call_parse(call, 0, 1, error))
 *     return FALSE;
 *   g_autoptr(PlyScenario) scenario = ply_input_load(&input, call->arguments[0], error);
 *   if (!scenario || !ply_input_set_players(&input, scenario, error))
 *     return FALSE;
 */
#pragma once

#include "cli/command.h"
#include "document/scenario.h"
#include "model/explanation.h"

typedef enum {
  PLY_INPUT_GAME = 1 << 0, /* --game, --size, --seats, --rules, in place of a file */
  PLY_INPUT_PLAYERS =
      1 << 1, /* --seed, --player, --bot, --set, --protocol, and a bot's folder and times */
  PLY_INPUT_SEAT = 1 << 2,
  PLY_INPUT_TICK = 1 << 3,
} PlyInputOptions;

/* The options as typed, or NULL. The call owns them. */
typedef struct {
  PlyCall *call;
  char *game, *size, *n_seats, *rules, *seed, *seat, *tick;
  GStrv players, bots, protocols, settings, folders, timeouts, start_timeouts;
  gboolean is_unwatched; /* set by a command that keeps no bot's drawings */
} PlyInput;

void ply_input_add_options(PlyInput *input, PlyCall *call, PlyInputOptions options);

/* Refuses a bad --seed or timeout, which would be as bad for each of many files. */
gboolean ply_input_check_numbers(const PlyInput *input, GError **error);

/* From a path or an address, standard input for "-", or --game for NULL; then applies --seed. */
PlyScenario *ply_input_load(const PlyInput *input, const char *path, GError **error);

/* What messages call that input. */
const char *ply_input_name(const PlyInput *input, const char *path);

/* The player that the expectations, or an imported file, are about; else the first. */
int ply_input_tested_seat(const PlyScenario *scenario);

/* --seat, unless it is a number or was not given. */
char *ply_input_seat_name(const PlyInput *input);

/* --seat, else that one. */
gboolean ply_input_seat(const PlyInput *input, const PlyScenario *scenario, int *seat,
                        GError **error);

/* --tick, else the end of the main line; or, in a finished game, `seat`'s last decision. */
gboolean ply_input_tick(const PlyInput *input, const PlyScenario *scenario, int seat, guint32 *tick,
                        GError **error);

/* The players that --player and --bot name, by seat, and NULL elsewhere. Each call gives new ones,
 * so each bot has a process of its own. */
typedef struct {
  PlyPlayer *players[PLY_MAX_PLAYERS];
} PlyReplacements;

gboolean ply_input_read_players(const PlyInput *input, const PlyScenario *scenario,
                                PlyReplacements *given, GError **error);
void ply_replacements_clear(PlyReplacements *given);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyReplacements, ply_replacements_clear)

/* Readies the end of the main line to be played on: seats those players, replaces a human by the
 * default agent with a notice, and refuses a seat recorded as a bot that was given no program. */
gboolean ply_input_set_players(const PlyInput *input, PlyScenario *scenario, GError **error);

/* The same when only `seats`, a set of seat bits, will be asked. */
gboolean ply_input_set_players_of(const PlyInput *input, PlyScenario *scenario, guint seats,
                                  GError **error);

/* The decision of --seat at --tick. A recorded bot that was not replaced repeats its output. */
PlyExplanation *ply_input_explain(const PlyInput *input, const PlyScenario *scenario,
                                  GError **error);

/* The --tick, --seat and players that it uses, for a command that goes on to other ticks. */
gboolean ply_input_find_decision(const PlyInput *input, const PlyScenario *scenario,
                                 PlyReplacements *given, int *seat, guint32 *tick, GError **error);

/* A decision at any tick, by players that are kept from call to call. */
PlyExplanation *ply_explain_at(const PlyReplacements *given, const PlyScenario *scenario,
                               guint32 tick, int seat, GCancellable *cancellable, GError **error);

/* FALSE where the player is out, or is a bot with neither a program nor a recorded answer. */
gboolean ply_can_explain_at(const PlyReplacements *given, const PlyScenario *scenario, guint32 tick,
                            int seat);

/* A built-in agent for a command's own option. */
PlyPlayer *ply_input_new_agent(const PlyScenario *scenario, const char *option, const char *text,
                               GError **error);

/* For a command that numbers `count` bots itself: refuses an option that is for any other. */
gboolean ply_input_check_bots(const PlyInput *input, int count, GError **error);

/* The options on which a bot's play depends, as one text. */
char *ply_input_describe_bots(const PlyInput *input);

/* A bot for a command's own option, under the --protocol, --set, folder and times of `seat`. */
PlyPlayer *ply_input_new_bot(const PlyInput *input, const PlyScenario *scenario, int seat,
                             const char *command, GError **error);

/* Reads the "N=" before an option's value and returns the rest, or NULL if there is no player N.
 * Without one, `seat` is left as it is. */
const char *ply_option_split_seat(const char *option, const char *text, const PlyScenario *scenario,
                                  int *seat, GError **error);

/* The same with no limit on N, which is given counted from 0. */
const char *ply_option_split_number(const char *text, int *index);

/* --step, which counts from 1, as an index into the trace. NULL leaves `step` as it is. */
gboolean ply_option_to_step(const char *text, const PlyExplanation *explanation, guint *step,
                            GError **error);
