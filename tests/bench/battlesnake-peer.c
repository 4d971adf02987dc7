/* Battlesnake's expert against a program that reads one request on its standard input, and prints
 * its answer. They play 11x11 duels, in pairs of games that give the expert each seat. */
#include "games/battlesnake/agents/expert/search.h"
#include "games/battlesnake/api/api.h"
#include "games/registry.h"
#include "lab/arena/statistics/scores.h"
#include "support/support.h"

#include <sys/resource.h>
#include <time.h>

/* To read the processor's clock is a system call. */
#define NODES_PER_CHECK 256

enum { EXPERT, PEER };

static char *peer_path;
static int milliseconds = 10, n_pairs = 50, first_seed = 1;
static const GOptionEntry entries[] = {
    {"peer", 0, 0, G_OPTION_ARG_FILENAME, &peer_path, "The program, with its own time limit set",
     "PATH"},
    {"ms", 0, 0, G_OPTION_ARG_INT, &milliseconds, "The expert’s processor time for a move (10)",
     "N"},
    {"pairs", 0, 0, G_OPTION_ARG_INT, &n_pairs, "How many starts to play from both seats (50)",
     "N"},
    {"seed", 0, 0, G_OPTION_ARG_INT, &first_seed, "That of the first start (1)", "N"},
    {0},
};

typedef struct {
  gint64 spent[2]; /* microseconds of processor */
  guint ticks, outcomes[PLY_N_OUTCOMES];
  PlyScores pairs;
} Series;

static gint64 read_own_clock(void) {
  return (gint64)(ply_bench_read_clock(CLOCK_THREAD_CPUTIME_ID) * G_USEC_PER_SEC);
}

static gint64 read_peers_clock(void) {
  struct rusage usage;
  getrusage(RUSAGE_CHILDREN, &usage);
  return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * G_USEC_PER_SEC + usage.ru_utime.tv_usec +
         usage.ru_stime.tv_usec;
}

/* The agent's own search, but by the processor's clock, so that a busy machine changes little. */
static PlyMove ask_expert(const PlyState *state, int seat) {
  PlyRequest request = {state, seat};
  PlyBudget budget = {&request, .limit = PLY_BUDGET_MAX_NODES, .check_every = NODES_PER_CHECK,
                      .clock = read_own_clock,
                      .deadline = read_own_clock() + milliseconds * G_TIME_SPAN_MILLISECOND};
  g_autoptr(PlyBattleSearch) search = ply_battle_search(&budget, &ply_battle_expert_tactics);
  return search->results[search->best].move;
}

/* The answer may follow headers, as a CGI program's does. */
static gboolean read_move(const char *output, PlyMove *move, GError **error) {
  const char *body = strchr(output, '{');
  json_object *answer = body != NULL ? json_tokener_parse(body) : NULL;
  const char *name = json_object_get_string(ply_api_member(answer, "move"));
  gboolean is_read = name != NULL ? ply_move_parse(name, PLY_DIRECTIONS, move, error)
                                  : ply_fail(error, "%s gave no move", peer_path);
  json_object_put(answer);
  return is_read;
}

static gboolean ask_peer(const PlyState *state, int seat, PlyMove *move, GError **error) {
  g_autoptr(GString) request = g_string_new(NULL);
  g_autofree char *output = NULL;
  ply_api_protocol.web->write(state, seat, &(PlyWebTerms){"bench", PLY_API_TIMEOUT_MS}, request);
  g_autoptr(GSubprocess) peer =
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                           G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                       error, peer_path, NULL);
  return peer != NULL &&
         g_subprocess_communicate_utf8(peer, request->str, NULL, &output, NULL, error) &&
         read_move(output, move, error);
}

static gboolean play_tick(Series *series, PlyMatch *match, int seat, GError **error) {
  g_auto(PlyTick) tick = {0};
  series->spent[EXPERT] -= read_own_clock();
  tick.turns[seat].move = ask_expert(match->state, seat);
  series->spent[EXPERT] += read_own_clock();
  series->spent[PEER] -= read_peers_clock();
  if (!ask_peer(match->state, 1 - seat, &tick.turns[1 - seat].move, error))
    return FALSE;
  series->spent[PEER] += read_peers_clock();
  ply_match_apply(match, &tick);
  series->ticks++;
  return TRUE;
}

static gboolean play_game(Series *series, int seed, int seat, GError **error) {
  PlySetup setup = ply_setup_defaults(&ply_battlesnake_game);
  g_autoptr(PlyMatch) match = ply_match_new(ply_state_start(&setup, seed, NULL), seed);
  while (!ply_state_is_over(match->state))
    if (!play_tick(series, match, seat, error))
      return FALSE;
  PlyOutcome outcome = match->state->players[seat].outcome;
  series->outcomes[outcome]++;
  g_print("  %-5s in %4u", ply_outcome_name(outcome), match->state->tick);
  return TRUE;
}

static guint count_quarters(const Series *series) {
  return 2 * series->outcomes[PLY_WON] + series->outcomes[PLY_DRAWN];
}

static gboolean play_pair(Series *series, int seed, GError **error) {
  guint before = count_quarters(series);
  g_print("seed %-8d", seed);
  gboolean is_played = play_game(series, seed, 0, error) && play_game(series, seed, 1, error);
  g_print("\n");
  series->pairs.counts[count_quarters(series) - before]++;
  return is_played;
}

static void report(const Series *series) {
  PlyRate share = ply_scores_interval(&series->pairs, PLY_ONE_LOOK);
  g_print("%u games: %u won, %u drawn, %u lost\n", 2 * ply_scores_count(&series->pairs),
          series->outcomes[PLY_WON], series->outcomes[PLY_DRAWN], series->outcomes[PLY_LOST]);
  g_print("%.1f%% of the points (95%%: %.1f%% to %.1f%%)\n", 100 * share.value, 100 * share.low,
          100 * share.high);
  for (int side = EXPERT; side <= PEER; side++)
    g_print("%-6s  %.1f ms of processor a move\n", side == EXPERT ? "expert" : "peer",
            (double)series->spent[side] / 1000 / series->ticks);
}

static gboolean play_series(GError **error) {
  Series series = {0};
  if (milliseconds < 1 || n_pairs < 1)
    return ply_fail(error, "--ms and --pairs must be 1 or more");
  for (int i = 0; i < n_pairs; i++)
    if (!play_pair(&series, first_seed + i, error))
      return FALSE;
  report(&series);
  return TRUE;
}

int main(int argc, char **argv) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);
  g_option_context_add_main_entries(context, entries, NULL);
  ply_games_register();
  if (g_option_context_parse(context, &argc, &argv, &error) && peer_path == NULL) {
    g_print("Skipped: give a program with --peer.\n");
    return 77;
  }
  if (error == NULL && play_series(&error))
    return 0;
  g_printerr("%s\n", error->message);
  return 2;
}
