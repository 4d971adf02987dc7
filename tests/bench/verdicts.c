/* How often the arena's intervals, verdicts and sequential tests are wrong, on made-up players. */
#include "../unit/lab/simulation.h"

#include <stdio.h>

#define RUNS 4000
#define SLOW_RUNS 2000
#define N_DRAWS 3
#define N_KINDS (N_DRAWS * 4)

typedef struct {
  double least, sum, most;
  int count;
} Spread;

static PlyTruth truth_of(int kind, double elo) {
  static const double draws[N_DRAWS] = {0, 0.3, 0.8}, likenesses[] = {-0.8, 0, 0.5, 1};
  return (PlyTruth){elo, draws[kind % N_DRAWS], likenesses[kind / N_DRAWS]};
}

static void note(Spread *spread, double rate) {
  *spread = (Spread){spread->count > 0 ? MIN(spread->least, rate) : rate, spread->sum + rate,
                     MAX(spread->most, rate), spread->count + 1};
}

static void print_spread(const char *name, Spread spread) {
  printf("  %s %.1f%% (%.1f to %.1f)", name, 100 * spread.sum / spread.count, 100 * spread.least,
         100 * spread.most);
}

static void measure_fixed(int n_trials, PlyRng *rng) {
  static const double elos[] = {0, 50, 150, 400};
  Spread misses = {0}, verdicts = {0}, ratings = {0};
  for (int kind = 0; kind < N_KINDS; kind++) {
    for (gsize i = 0; i < G_N_ELEMENTS(elos); i++) {
      PlyErrorRates rates = ply_simulate_fixed(truth_of(kind, elos[i]), n_trials, RUNS, rng);
      note(&misses, rates.misses);
      if (elos[i] == 0)
        note(&verdicts, rates.stronger + rates.weaker);
      if (elos[i] < 400)
        note(&ratings,
             ply_simulate_ratings(truth_of(kind, elos[i]), n_trials, RUNS / 8, rng).misses);
    }
  }
  printf("%4d pairs:", n_trials);
  print_spread("interval misses", misses);
  print_spread("verdict on equals", verdicts);
  print_spread("rating misses", ratings);
  printf("\n");
}

static void measure_watching(PlyLooks looks, int n_trials, PlyRng *rng) {
  Spread verdicts = {0};
  for (int kind = 0; kind < N_KINDS; kind++) {
    PlyErrorRates rates = ply_simulate_watching(truth_of(kind, 0), looks, n_trials, SLOW_RUNS, rng);
    note(&verdicts, rates.stronger + rates.weaker);
  }
  printf("Watching %d pairs with the interval for %s:", n_trials,
         looks == PLY_ANY_LOOK ? "any look" : "one look");
  print_spread("verdict on equals", verdicts);
  printf("\n");
}

static void measure_sprt(PlySprt test, PlyRng *rng) {
  Spread passes = {0}, failures = {0}, weaker = {0}, misses = {0}, between = {0};
  double trials = 0;
  for (int kind = 0; kind < N_KINDS; kind++) {
    PlyErrorRates low = ply_simulate_sprt(truth_of(kind, test.elo0), test, SLOW_RUNS, rng);
    PlyErrorRates high = ply_simulate_sprt(truth_of(kind, test.elo1), test, SLOW_RUNS, rng);
    note(&between,
         ply_simulate_sprt(truth_of(kind, (test.elo0 + test.elo1) / 2), test, SLOW_RUNS / 4, rng)
             .misses);
    note(&passes, low.chose_elo1);
    note(&failures, high.chose_elo0);
    note(&weaker, low.weaker);
    note(&misses, low.misses);
    note(&misses, high.misses);
    trials += (low.mean_trials + high.mean_trials) / (2 * N_KINDS);
  }
  printf("Test %g,%g, %.0f pairs:", test.elo0, test.elo1, trials);
  print_spread("wrong pass", passes);
  print_spread("wrong failure", failures);
  print_spread("“weaker” at elo0", weaker);
  print_spread("interval misses", misses);
  print_spread("and halfway", between);
  printf("\n");
}

int main(int argc, char **argv) {
  static const int sizes[] = {6, 10, 30, 100, 1000};
  PlyRng rng = {argc > 1 ? g_ascii_strtoull(argv[1], NULL, 10) : 2027};
  printf("Each rate is the mean over the kinds of player, then the least and the most.\n");
  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++)
    measure_fixed(sizes[i], &rng);
  measure_watching(PLY_ANY_LOOK, 1000, &rng);
  measure_watching(PLY_ONE_LOOK, 1000, &rng);
  measure_sprt((PlySprt){0, 20}, &rng);
  measure_sprt((PlySprt){0, 50}, &rng);
  measure_sprt((PlySprt){0, 200}, &rng);
  return 0;
}
