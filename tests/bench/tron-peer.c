/* An agent against a bot of the 2010 contest, in pairs of games that give it each seat. */
#include "bots/bot.h"
#include "document/format/scenario-io.h"
#include "games/registry.h"
#include "games/tron/tron.h"
#include "lab/arena/statistics/scores.h"
#include "support/support.h"
#include "tron-maps.h"

#include <time.h>

enum { AGENT, PEER };

static char *agent_text, *peer_command, *maps_folder;
static int n_rounds = 1, n_generated, opening, seed = 1;
static const GOptionEntry entries[] = {
    {"agent", 0, 0, G_OPTION_ARG_STRING, &agent_text, "Our player (master budget=20ms)", "PLAYER"},
    {"peer", 0, 0, G_OPTION_ARG_FILENAME, &peer_command, "The bot, with its own time limit set",
     "COMMAND"},
    {"maps", 0, 0, G_OPTION_ARG_FILENAME, &maps_folder, "Play every .txt map here", "FOLDER"},
    {"rounds", 0, 0, G_OPTION_ARG_INT, &n_rounds, "How often to go through that folder (1)", "N"},
    {"generate", 0, 0, G_OPTION_ARG_INT, &n_generated, "Then play this many random maps (0)", "N"},
    {"opening", 0, 0, G_OPTION_ARG_INT, &opening, "Random ticks first, the same for both seats (0)",
     "N"},
    {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "For the random maps and openings (1)", "N"},
    {0},
};

typedef struct {
  PlyPlayer *players[2];
  double wall[2], processor[2]; /* seconds spent deciding */
  guint ticks, outcomes[PLY_N_OUTCOMES];
  PlyScores pairs;
  GHashTable *starts; /* those played, as text */
} Series;

static double processor_seconds(const PlyPlayer *player) {
  clockid_t clock = CLOCK_THREAD_CPUTIME_ID;
  int pid = ply_bot_get_pid(player);
  if (ply_player_is_bot(player) && (pid == 0 || clock_getcpuclockid(pid, &clock) != 0))
    return 0;
  return ply_bench_read_clock(clock);
}

/* One side at a time, so that neither thinks while the other does. */
static gboolean play_tick(Series *series, PlyMatch *match, int agent_seat, GError **error) {
  g_auto(PlyTick) tick = {0};
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    tick.turns[seat].move = PLY_NO_MOVE;
  for (int seat = 0; seat < 2; seat++) {
    int side = seat == agent_seat ? AGENT : PEER;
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

static gboolean play_game(Series *series, const PlyState *start, int agent_seat, GError **error) {
  g_autoptr(PlyMatch) match = ply_match_new(ply_state_copy(start), 1);
  PlyBotSpec spec = {peer_command, .protocol = "tron2010-walled", .timeout_ms = 10000};
  g_autoptr(PlyPlayer) peer = ply_bot_new(start->game, &spec, error);
  if (peer == NULL)
    return FALSE;
  series->players[PEER] = peer;
  ply_match_set_player(match, agent_seat, series->players[AGENT]);
  ply_match_set_player(match, 1 - agent_seat, peer);
  while (!ply_state_is_over(match->state))
    if (!play_tick(series, match, agent_seat, error))
      return FALSE;
  PlyOutcome outcome = match->state->players[agent_seat].outcome;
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

static guint count_quarters(const Series *series) {
  return 2 * series->outcomes[PLY_WON] + series->outcomes[PLY_DRAWN];
}

/* A start that has come up before is skipped, so that every game is distinct. */
static gboolean play_pair(Series *series, const char *name, PlyState *start, PlyRng *rng,
                          GError **error) {
  play_opening(start, rng);
  GString *text = g_string_new(NULL);
  start->game->write(start, text);
  if (!g_hash_table_add(series->starts, g_string_free(text, FALSE)))
    return TRUE;
  guint before = count_quarters(series);
  g_print("%-20s", name);
  gboolean is_played = play_game(series, start, 0, error) && play_game(series, start, 1, error);
  g_print("\n");
  series->pairs.counts[count_quarters(series) - before]++;
  return is_played;
}

static gboolean play_map(Series *series, const char *name, PlyRng *rng, GError **error) {
  g_autoptr(GFile) file = g_file_new_build_filename(maps_folder, name, NULL);
  g_autoptr(PlyScenario) map = ply_scenario_load(file, name, NULL, error);
  if (map == NULL)
    return FALSE;
  g_autoptr(PlyState) start = ply_state_copy(ply_timeline_end(ply_scenario_main_line(map))->state);
  if (start->game != &ply_tron_game || start->n_players != 2)
    return ply_fail(error, "%s is not a Tron map for two", name);
  return play_pair(series, name, start, rng, error);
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

static gboolean play_folder(Series *series, GError **error) {
  g_autoptr(GList) maps = list_maps(error);
  PlyRng rng = ply_rng_stream(seed, 0, PLY_STREAM_OPENING);
  for (int round = 0; round < n_rounds; round++)
    for (const GList *map = maps; map != NULL; map = map->next)
      if (!play_map(series, map->data, &rng, error))
        return FALSE;
  return maps != NULL;
}

static gboolean play_generated(Series *series, GError **error) {
  for (int i = 0; i < n_generated; i++) {
    PlyRng rng = ply_rng_stream(seed, i, PLY_STREAM_START);
    g_autoptr(PlyState) start = ply_bench_tron_map(&rng);
    g_autofree char *name = g_strdup_printf("%d: %dx%d", i + 1, start->width, start->height);
    if (!play_pair(series, name, start, &rng, error))
      return FALSE;
  }
  return TRUE;
}

static void report(const Series *series) {
  PlyRate share = ply_scores_interval(&series->pairs, PLY_ONE_LOOK);
  g_print("%u distinct games: %u won, %u drawn, %u lost\n", 2 * ply_scores_count(&series->pairs),
          series->outcomes[PLY_WON], series->outcomes[PLY_DRAWN], series->outcomes[PLY_LOST]);
  g_print("%.1f%% of the points (95%%: %.1f%% to %.1f%%)\n", 100 * share.value, 100 * share.low,
          100 * share.high);
  for (int side = AGENT; side <= PEER; side++)
    g_print("%-5s  %.1f ms a move by the clock, %.1f ms of processor\n",
            side == AGENT ? "agent" : "peer", 1000 * series->wall[side] / series->ticks,
            1000 * series->processor[side] / series->ticks);
}

static gboolean play_series(GError **error) {
  g_autoptr(PlyPlayer) agent =
      ply_player_parse(&ply_tron_game, agent_text ? agent_text : "master budget=20ms", error);
  g_autoptr(GHashTable) starts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Series series = {{agent}, .starts = starts};
  if (agent == NULL || (maps_folder != NULL && !play_folder(&series, error)) ||
      !play_generated(&series, error))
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
  if (g_option_context_parse(context, &argc, &argv, &error) &&
      (!peer_command || (!maps_folder && n_generated <= 0))) {
    g_print("Skipped: give a bot with --peer and maps with --maps or --generate.\n");
    return 77;
  }
  if (error == NULL && play_series(&error))
    return 0;
  g_printerr("%s\n", error->message);
  return 2;
}
