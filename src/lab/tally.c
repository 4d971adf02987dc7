#include "lab/tally.h"

#include <math.h>

/* 95% of a normal distribution lies within this many standard deviations. */
#define Z 1.959963984540054

PlyRate ply_rate_of(guint64 successes, guint64 trials) {
  if (trials == 0)
    return (PlyRate){NAN, NAN, NAN};
  double n = (double)trials, share = (double)successes / n;
  double centre = (share + Z * Z / (2 * n)) / (1 + Z * Z / n);
  double reach = Z * sqrt(share * (1 - share) / n + Z * Z / (4 * n * n)) / (1 + Z * Z / n);
  return (PlyRate){share, successes == 0 ? 0 : centre - reach,
                   successes == trials ? 1 : centre + reach};
}

void ply_tally_add(PlyTally *sum, const PlyTally *more) {
  sum->games += more->games;
  for (int outcome = 0; outcome < PLY_N_OUTCOMES; outcome++)
    sum->outcomes[outcome] += more->outcomes[outcome];
  sum->forfeits += more->forfeits;
  sum->ticks += more->ticks;
  sum->timed_moves += more->timed_moves;
  sum->microseconds += more->microseconds;
  sum->distinct += more->distinct;
  sum->distinct_won += more->distinct_won;
  sum->distinct_drawn += more->distinct_drawn;
  sum->returns += more->returns;
  sum->misses += more->misses;
}

PlyRate ply_tally_win_rate(const PlyTally *tally) {
  return ply_rate_of(tally->distinct_won, tally->distinct);
}

PlyRate ply_tally_miss_rate(const PlyTally *tally) {
  return ply_rate_of(tally->misses, tally->misses + tally->returns);
}

static double mean(double sum, guint64 count) {
  return count > 0 ? sum / (double)count : NAN;
}

double ply_tally_points(const PlyTally *tally) {
  return mean(tally->distinct_won + tally->distinct_drawn / 2.0, tally->distinct);
}

double ply_tally_mean_ticks(const PlyTally *tally) {
  return mean((double)tally->ticks, tally->games);
}

double ply_tally_ms_per_move(const PlyTally *tally) {
  return mean((double)tally->microseconds / 1000, tally->timed_moves);
}
