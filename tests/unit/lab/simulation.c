#include "simulation.h"

#include "lab/arena/statistics/ratings.h"

#include <math.h>

#define N_ENTRANTS 4
#define N_PAIRINGS (N_ENTRANTS * (N_ENTRANTS - 1) / 2)

static double uniform(PlyRng *rng) {
  return (double)(ply_rng_next(rng) >> 11) * 0x1p-53;
}

/* Where a strong player leaves no room for so many draws, there are fewer. */
static int half_points(double share, double draws, double luck) {
  double reach = MIN(draws / 2, MIN(share, 1 - share));
  return (luck < share - reach) + (luck < share + reach);
}

static int play_pair(PlyTruth truth, double share, double luck, PlyRng *rng) {
  double second = uniform(rng) >= fabs(truth.likeness) ? uniform(rng)
                  : truth.likeness > 0                 ? luck
                                                       : 1 - luck;
  return half_points(share, truth.draws, luck) + half_points(share, truth.draws, second);
}

static double true_share(double elo) {
  return 1 / (1 + exp(-elo * G_LN10 / 400));
}

static void count_run(PlyErrorRates *rates, PlyTruth truth, const PlyScores *scores, PlyLooks looks,
                      PlyStrength verdict, int n_runs) {
  PlyRate elo = ply_elo_of_rate(ply_scores_interval(scores, looks));
  rates->misses += (double)(truth.elo < elo.low || truth.elo > elo.high) / n_runs;
  rates->stronger += (double)(verdict == PLY_STRONGER) / n_runs;
  rates->weaker += (double)(verdict == PLY_WEAKER) / n_runs;
  rates->mean_trials += (double)ply_scores_count(scores) / n_runs;
}

PlyErrorRates ply_simulate_fixed(PlyTruth truth, int n_trials, int n_runs, PlyRng *rng) {
  PlyErrorRates rates = {0};
  double share = true_share(truth.elo);
  for (int run = 0; run < n_runs; run++) {
    PlyScores scores = {0};
    for (int trial = 0; trial < n_trials; trial++)
      scores.counts[play_pair(truth, share, uniform(rng), rng)]++;
    count_run(&rates, truth, &scores, PLY_ONE_LOOK, ply_scores_verdict(&scores, PLY_ONE_LOOK),
              n_runs);
  }
  return rates;
}

PlyErrorRates ply_simulate_watching(PlyTruth truth, PlyLooks looks, int n_trials, int n_runs,
                                    PlyRng *rng) {
  PlyErrorRates rates = {0};
  double share = true_share(truth.elo);
  for (int run = 0; run < n_runs; run++) {
    PlyScores scores = {0};
    for (int trial = 0; trial < n_trials && ply_scores_verdict(&scores, looks) == PLY_UNDECIDED;
         trial++)
      scores.counts[play_pair(truth, share, uniform(rng), rng)]++;
    count_run(&rates, truth, &scores, looks, ply_scores_verdict(&scores, looks), n_runs);
  }
  return rates;
}

PlyErrorRates ply_simulate_sprt(PlyTruth truth, PlySprt test, int n_runs, PlyRng *rng) {
  PlyErrorRates rates = {0};
  double share = true_share(truth.elo);
  for (int run = 0; run < n_runs; run++) {
    PlyScores scores = {0};
    while (ply_sprt_choose(test, &scores) == PLY_SPRT_GO_ON)
      scores.counts[play_pair(truth, share, uniform(rng), rng)]++;
    count_run(&rates, truth, &scores, PLY_TESTED_LOOK, ply_sprt_verdict(test, &scores), n_runs);
    *(ply_sprt_choose(test, &scores) == PLY_SPRT_ELO0 ? &rates.chose_elo0 : &rates.chose_elo1) +=
        1.0 / n_runs;
  }
  return rates;
}

static PlyRatings *play_round_robin(PlyTruth truth, int n_batches, PlyRng *rng) {
  static const int pairings[N_PAIRINGS][2] = {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}};
  g_autofree int *quarters = g_new(int, (gsize)n_batches *N_PAIRINGS);
  double points[N_ENTRANTS][N_ENTRANTS] = {0}, luck = 0;
  gboolean is_shared = FALSE;
  for (int i = 0; i < n_batches * N_PAIRINGS; i++) {
    int first = pairings[i % N_PAIRINGS][0], second = pairings[i % N_PAIRINGS][1];
    is_shared = i % N_PAIRINGS == 0 ? uniform(rng) < truth.likeness : is_shared;
    luck = i % N_PAIRINGS > 0 && is_shared ? luck : uniform(rng);
    quarters[i] = play_pair(truth, true_share((second - first) * truth.elo), luck, rng);
    points[first][second] += quarters[i] / 4.0;
    points[second][first] += 1 - quarters[i] / 4.0;
  }
  PlyRatings *ratings = ply_ratings_fit(N_ENTRANTS, (const double *)points);
  for (int i = 0; i < n_batches * N_PAIRINGS; i++) {
    ply_ratings_add_trial(ratings, pairings[i % N_PAIRINGS][0], pairings[i % N_PAIRINGS][1],
                          quarters[i]);
    if (i % N_PAIRINGS == N_PAIRINGS - 1)
      ply_ratings_end_batch(ratings);
  }
  return ratings;
}

PlyErrorRates ply_simulate_ratings(PlyTruth truth, int n_batches, int n_runs, PlyRng *rng) {
  PlyErrorRates rates = {0};
  for (int run = 0; run < n_runs; run++) {
    g_autoptr(PlyRatings) ratings = play_round_robin(truth, n_batches, rng);
    for (int entrant = 0; entrant < N_ENTRANTS; entrant++) {
      PlyRate found = ply_ratings_get(ratings, entrant);
      double elo = ((N_ENTRANTS - 1) / 2.0 - entrant) * truth.elo;
      rates.misses += (double)(elo < found.low || elo > found.high) / n_runs / N_ENTRANTS;
    }
  }
  return rates;
}
