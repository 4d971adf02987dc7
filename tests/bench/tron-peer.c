/* `expert` against a bot of the 2010 contest, on every map in a folder, from both seats. */
#include "bots/bot.h"
#include "document/format/scenario-io.h"
#include "games/registry.h"
#include "games/tron/tron.h"
#include "lab/arena/tally.h"
#include "support/support.h"

#include <time.h>

enum { EXPERT, PEER };

static char *peer_command, *maps_folder;
static int milliseconds = 20, n_rounds = 1, opening;
static const GOptionEntry entries[] = {
    {"peer", 0, 0, G_OPTION_ARG_FILENAME, &peer_command, "The bot, with its own time limit set",
     "COMMAND"},
    {"maps", 0, 0, G_OPTION_ARG_FILENAME, &maps_folder, "Play every .txt map here", "FOLDER"},
    {"ms", 0, 0, G_OPTION_ARG_INT, &milliseconds, "The expert's time for a move (20)", "N"},
    {"rounds", 0, 0, G_OPTION_ARG_INT, &n_rounds, "How often to go through the maps (1)", "N"},
    {"opening", 0, 0, G_OPTION_ARG_INT, &opening, "Random ticks first, the same for both seats (0)",
     "N"},
    {0},
};

typedef struct {
  PlyPlayer *players[2];
  double wall[2], processor[2]; /* seconds spent deciding */
  guint ticks, outcomes[PLY_N_OUTCOMES];
} Series;

static double processor_seconds(const PlyPlayer *player) {
  clockid_t clock = CLOCK_THREAD_CPUTIME_ID;
  int pid = ply_bot_get_pid(player);
  if (ply_player_is_bot(player) && (pid == 0 || clock_getcpuclockid(pid, &clock) != 0))
    return 0;
  return ply_bench_read_clock(clock);
}

/* One side at a time, so that neither thinks while the other does. */
static gboolean play_tick(Series *series, PlyMatch *match, int expert_seat, GError **error) {
  g_auto(PlyTick) tick = {0};
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    tick.turns[seat].move = PLY_NO_MOVE;
  for (int seat = 0; seat < 2; seat++) {
    int side = seat == expert_seat ? EXPERT : PEER;
    g_auto(PlyDecision) decision = {0};
    series->processor[side] -= processor_seconds(series->players[side]);
    series->wall[side] -= ply_bench_read_clock(CLOCK_MONOTONIC);
    if (!ply_match_decide(match, seat, NULL, NULL, NULL, &decision, error))
      return FALSE;
    series->wall[side] += ply_bench_read_clock(CLOCK_MONOTONIC);
    series->processor[side] += processor_seconds(series->players[side]);
    tick.turns[seat].move = decision.turn.move;
  }
  ply_match_apply(match, &tick);
  series->ticks++;
  return TRUE;
}

static gboolean play_game(Series *series, const PlyState *start, int expert_seat, GError **error) {
  g_autoptr(PlyMatch) match = ply_match_new(ply_state_copy(start), 1);
  PlyBotSpec spec = {peer_command, .protocol = "tron2010-walled", .timeout_ms = 10000};
  g_autoptr(PlyPlayer) peer = ply_bot_new(start->game, &spec, error);
  if (peer == NULL)
    return FALSE;
  series->players[PEER] = peer;
  ply_match_set_player(match, expert_seat, series->players[EXPERT]);
  ply_match_set_player(match, 1 - expert_seat, peer);
  while (!ply_state_is_over(match->state))
    if (!play_tick(series, match, expert_seat, error))
      return FALSE;
  PlyOutcome outcome = match->state->players[expert_seat].outcome;
  series->outcomes[outcome]++;
  g_print("  %-5s in %4u", ply_outcome_name(outcome), match->state->tick);
  return TRUE;
}

/* Safe moves drawn at random, for `opening` ticks, less any that would end the game. */
static void play_opening(PlyState *state, PlyRng *rng) {
  for (int tick = 0; tick < opening; tick++) {
    PlyMove moves[PLY_MAX_PLAYERS];
    ply_moves_clear(moves);
    for (int seat = 0; seat < 2; seat++) {
      PlyMoveSet safe = ply_state_safe_moves(state, seat);
      do
        moves[seat] = ply_rng_below(rng, 4);
      while (safe != 0 && !ply_moves_have(safe, moves[seat]));
    }
    g_autoptr(PlyState) next = ply_state_copy(state);
    ply_state_advance(next, moves, NULL);
    if (!ply_state_is_over(next))
      ply_state_advance(state, moves, NULL);
  }
}

static gboolean play_map(Series *series, const char *name, PlyRng *rng, GError **error) {
  g_autoptr(GFile) file = g_file_new_build_filename(maps_folder, name, NULL);
  g_autoptr(PlyScenario) map = ply_scenario_load(file, name, NULL, error);
  if (map == NULL)
    return FALSE;
  g_autoptr(PlyState) start = ply_state_copy(ply_timeline_end(ply_scenario_main_line(map))->state);
  if (start->game != &ply_tron_game || start->n_players != 2)
    return ply_fail(error, "%s is not a Tron map for two", name);
  play_opening(start, rng);
  g_print("%-20s", name);
  gboolean is_played = play_game(series, start, 0, error) && play_game(series, start, 1, error);
  g_print("\n");
  return is_played;
}

static GList *list_maps(GError **error) {
  g_autoptr(GDir) folder = g_dir_open(maps_folder, 0, error);
  GList *names = NULL;
  for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;)
    if (g_str_has_suffix(name, ".txt"))
      names = g_list_insert_sorted(names, (gpointer)g_intern_string(name), (GCompareFunc)strcmp);
  if (folder != NULL && names == NULL)
    ply_fail(error, "%s holds no .txt map", maps_folder);
  return names;
}

/* The interval treats each game as won or lost outright; draws only make the true one narrower. */
static void report(const Series *series) {
  guint won = series->outcomes[PLY_WON], drawn = series->outcomes[PLY_DRAWN];
  guint games = won + drawn + series->outcomes[PLY_LOST];
  g_print("expert: %u won, %u drawn, %u lost: %.1f%% of the points (95%%: %.0f%% to %.0f%%)\n", won,
          drawn, series->outcomes[PLY_LOST], 100 * (won + drawn / 2.0) / games,
          100 * ply_rate_of(won + drawn / 2, games).low,
          100 * ply_rate_of(won + (drawn + 1) / 2, games).high);
  for (int side = EXPERT; side <= PEER; side++)
    g_print("%-6s  %.1f ms a move by the clock, %.1f ms of processor\n",
            side == EXPERT ? "expert" : "peer", 1000 * series->wall[side] / series->ticks,
            1000 * series->processor[side] / series->ticks);
}

static gboolean play_series(GError **error) {
  g_autofree char *text = g_strdup_printf("expert budget=%dms", milliseconds);
  g_autoptr(PlyPlayer) expert = ply_player_parse(&ply_tron_game, text, error);
  g_autoptr(GList) maps = expert != NULL ? list_maps(error) : NULL;
  if (maps == NULL)
    return FALSE;
  Series series = {{expert}};
  PlyRng rng = {1};
  for (int round = 0; round < MAX(n_rounds, 1); round++)
    for (const GList *map = maps; map != NULL; map = map->next)
      if (!play_map(&series, map->data, &rng, error))
        return FALSE;
  report(&series);
  return TRUE;
}

int main(int argc, char **argv) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);
  g_option_context_add_main_entries(context, entries, NULL);
  ply_games_register();
  ply_bots_register();
  if (g_option_context_parse(context, &argc, &argv, &error) && (!peer_command || !maps_folder)) {
    g_print("Skipped: give a bot with --peer and its maps with --maps.\n");
    return 77;
  }
  if (error == NULL && play_series(&error))
    return 0;
  g_printerr("%s\n", error->message);
  return 2;
}
