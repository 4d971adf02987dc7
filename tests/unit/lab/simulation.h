/* Made-up players of known strength, to count how often the arena's statistics err. */
#pragma once

#include "base/rng.h"
#include "lab/arena/statistics/scores.h"

typedef struct {
  double elo, draws;
  /* The chance that a pair's second game goes as the first did, or if negative, the other way, as
   * when the opening decides. At 1, a pair is as good as a single game. */
  double likeness;
} PlyTruth;

/* Shares of the runs. */
typedef struct {
  double misses;           /* the interval does not hold the truth */
  double stronger, weaker; /* the verdict */
  double chose_elo0, chose_elo1;
  double mean_trials;
} PlyErrorRates;

PlyErrorRates ply_simulate_fixed(PlyTruth truth, int n_trials, int n_runs, PlyRng *rng);
/* Looks after every trial, and stops at the first verdict. */
PlyErrorRates ply_simulate_watching(PlyTruth truth, PlyLooks looks, int n_trials, int n_runs,
                                    PlyRng *rng);
PlyErrorRates ply_simulate_sprt(PlyTruth truth, PlySprt test, int n_runs, PlyRng *rng);
/* Four entrants, `elo` apart. With a chance of `likeness`, a batch has the same luck throughout. */
PlyErrorRates ply_simulate_ratings(PlyTruth truth, int n_batches, int n_runs, PlyRng *rng);
