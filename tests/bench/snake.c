/* Snake's targets, each beside its baseline. Name the parts to run, or none for all of them:
 * bench-snake [--games N] [--seed N] [--peer PATH] [lookahead] [reference] [record] [small] */
#include "games/registry.h"
#include "unit/snake-search/plain-lookahead.h"
#include "unit/snake/boards.h"

#include <math.h>
#include <sys/resource.h>

#define RECORD_RULES "tail=solid start=random"
#define DEPTH 16

/* No agent was tuned on the seeds from here on. Tune on lower ones, with --seed. */
#define UNSEEN_SEED 1000001

static int games;
static int record_seed = UNSEEN_SEED;
static char *peer;

typedef struct {
  int games, won;
  double mean_ticks, margin; /* the margin is that of a 95% interval */
  double cpu_seconds;        /* a game */
} Tally;

static double cpu_seconds(int who) {
  struct rusage usage;
  getrusage(who, &usage);
  return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static Tally play(int side, const char *rules, const char *player, int first_seed, int count) {
  Tally tally = {count};
  double start = cpu_seconds(RUSAGE_SELF), squares = 0;
  for (int seed = first_seed; seed < first_seed + count; seed++) {
    g_autoptr(PlyMatch) match = snake_standard_match(side, side, rules, player, seed);
    ply_test_play(match, PLY_MAX_TICKS);
    double ticks = match->state->tick;
    tally.won += match->state->players[0].outcome == PLY_WON;
    tally.mean_ticks += ticks / count;
    squares += ticks * ticks / count;
  }
  tally.margin = 1.96 * sqrt((squares - tally.mean_ticks * tally.mean_ticks) / count);
  tally.cpu_seconds = (cpu_seconds(RUSAGE_SELF) - start) / count;
  return tally;
}

static void decide(gpointer match) {
  ply_test_decide(match, 0);
}

static void decide_plainly(gpointer data) {
  const PlyMatch *match = data;
  plain_lookahead(ply_grid_of(match->state), (PlainSettings){DEPTH});
}

static void bench_lookahead(void) {
  const char *player = "lookahead depth=" G_STRINGIFY(DEPTH);
  g_autofree char *paired = g_strconcat(player, " threads=2", NULL);
  g_autoptr(PlyMatch) match = snake_standard_match(10, 10, "", player, 1);
  guint64 nodes = ply_test_decide(match, 0).nodes;
  g_assert_cmpuint(nodes, ==,
                   plain_lookahead(ply_grid_of(match->state), (PlainSettings){DEPTH}).nodes);
  double plain = ply_bench_seconds_by(CLOCK_MONOTONIC, decide_plainly, match);
  double one = ply_bench_seconds_by(CLOCK_MONOTONIC, decide, match);
  ply_test_seat(match, 0, paired);
  double two = ply_bench_seconds_by(CLOCK_MONOTONIC, decide, match);
  g_print("%s, 10x10 opening, %" G_GUINT64_FORMAT " nodes\n", player, nodes);
  g_print("  a copy for each path  %8.2f ms\n", plain * 1e3);
  g_print("  one thread            %8.2f ms  %.1f times as fast (target 20)\n", one * 1e3,
          plain / one);
  g_print("  two threads           %8.2f ms  %.2f times one (target 1.6)\n", two * 1e3, one / two);
}

/* A rate with one more win and one more loss, after Agresti and Caffo: the plain estimate has no
 * variance when every game is won. */
static double smooth(double won, int count, double *variance) {
  double rate = (won + 1) / (count + 2);
  *variance = rate * (1 - rate) / (count + 2);
  return rate;
}

/* Both figures are samples, so the test is on their difference. */
static void bench_reference(void) {
  static const struct {
    const char *player, *rules;
    int games;
    double rate;
  } rows[] = {
      {"lookahead depth=8", "", 10000, 0.885},
      {"lookahead depth=12", "", 10000, 0.925},
      {"lookahead dead-ends=keep", "", 10000, 0.029},
      {"lookahead depth=8", "tail=solid", 10000, 0.155},
      {"lookahead depth=12", "apples=safe", 2000, 0.998},
  };
  g_print("5x5, games won, with 95%% intervals\n");
  for (guint i = 0; i < G_N_ELEMENTS(rows); i++) {
    Tally tally = play(5, rows[i].rules, rows[i].player, 1, games ? games : rows[i].games);
    double ours, theirs;
    double gap = smooth(tally.won, tally.games, &ours) -
                 smooth(rows[i].rate * rows[i].games, rows[i].games, &theirs);
    g_print("  %-25s %-12s %6.2f%% +/- %.2f of %5d, reference %4.1f%%: %s sampling error\n",
            rows[i].player, rows[i].rules, 100.0 * tally.won / tally.games, 196 * sqrt(ours),
            tally.games, 100 * rows[i].rate,
            fabs(gap) <= 1.96 * sqrt(ours + theirs) ? "within" : "OUTSIDE");
  }
}

/* The CPU seconds a game of the record holder's best agent. */
static double run_peer(int count) {
  g_autofree char *number = g_strdup_printf("%d", count);
  const char *argv[] = {peer, "cell-variant", "-n", number, "-j", "1", "-q", NULL};
  g_autofree char *output = NULL;
  g_autoptr(GError) error = NULL;
  double start = cpu_seconds(RUSAGE_CHILDREN);
  int status;
  if (!g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, NULL, &status,
                    &error) ||
      !g_spawn_check_wait_status(status, &error)) {
    g_printerr("%s: %s\n", peer, error->message);
    exit(2);
  }
  g_print("  the peer, %d games: %s\n", count, g_strstrip(output));
  return (cpu_seconds(RUSAGE_CHILDREN) - start) / count;
}

static Tally report_record(int side, const char *rules, const char *player, int count) {
  Tally tally = play(side, rules, player, record_seed, count);
  g_print("  %-22s won %d of %d in %.1f +/- %.1f ticks; CPU %.4f s a game, %.2f us a move\n",
          player, tally.won, count, tally.mean_ticks, tally.margin, tally.cpu_seconds,
          1e6 * tally.cpu_seconds / tally.mean_ticks);
  return tally;
}

static void bench_record(void) {
  int count = games ? games : 400;
  int few = MAX(count / 10, 1);
  g_print("30x30, " RECORD_RULES ", with 95%% intervals (target 45000)\n");
  report_record(30, RECORD_RULES, "hamilton", few);
  report_record(30, RECORD_RULES, "hamilton shortcuts=on", few);
  Tally ours = report_record(30, RECORD_RULES, "cell-tree", count);
  report_record(30, RECORD_RULES, "hug", count);
  if (peer) {
    double theirs = run_peer(few);
    g_print("  the peer takes %.3f s of CPU a game: %.1f times cell-tree (target 3)\n", theirs,
            theirs / ours.cpu_seconds);
  }
}

static void bench_small(void) {
  for (const char *const *rules = (const char *[]){RECORD_RULES, "start=random", NULL}; *rules;
       rules++) {
    g_print("10x10, %s, with 95%% intervals (target 960)\n", *rules);
    report_record(10, *rules, "cell-tree", games ? games : 10000);
    report_record(10, *rules, "hug", games ? games : 10000);
  }
}

int main(int argc, char **argv) {
  static const GOptionEntry options[] = {
      {"games", 0, 0, G_OPTION_ARG_INT, &games, "Games for each figure", "N"},
      {"seed", 0, 0, G_OPTION_ARG_INT, &record_seed, "The first seed of record and small", "N"},
      {"peer", 0, 0, G_OPTION_ARG_FILENAME, &peer, "The program of twanvl/snake", "PATH"},
      {0},
  };
  g_autoptr(GOptionContext) context =
      g_option_context_new("[lookahead] [reference] [record] [small]");
  g_autoptr(GError) error = NULL;
  g_option_context_add_main_entries(context, options, NULL);
  if (!g_option_context_parse(context, &argc, &argv, &error)) {
    g_printerr("%s\n", error->message);
    return 2;
  }
  ply_games_register();
  const char *const *parts = (const char *const *)argv + 1;
  if (argc == 1 || g_strv_contains(parts, "lookahead"))
    bench_lookahead();
  if (argc == 1 || g_strv_contains(parts, "reference"))
    bench_reference();
  if (argc == 1 || g_strv_contains(parts, "record"))
    bench_record();
  if (argc == 1 || g_strv_contains(parts, "small"))
    bench_small();
  return 0;
}
