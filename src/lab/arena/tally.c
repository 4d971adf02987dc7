#include "lab/arena/tally.h"

#include <math.h>

#define Z PLY_Z95

static PlyRate wilson(double share, double n) {
  double centre = (share + Z * Z / (2 * n)) / (1 + Z * Z / n);
  double reach = Z * sqrt(share * (1 - share) / n + Z * Z / (4 * n * n)) / (1 + Z * Z / n);
  return (PlyRate){share, share == 0 ? 0 : centre - reach, share == 1 ? 1 : centre + reach};
}

PlyRate ply_rate_of(guint64 successes, guint64 trials) {
  if (trials == 0)
    return (PlyRate){NAN, NAN, NAN};
  return wilson((double)successes / (double)trials, (double)trials);
}

void ply_tally_add_balls(PlyTally *tally, guint64 returns, guint64 misses) {
  double balls = (double)(returns + misses);
  tally->returns += returns;
  tally->misses += misses;
  tally->misses_squared += (double)(misses * misses);
  tally->misses_by_balls += (double)misses * balls;
  tally->balls_squared += balls * balls;
}

void ply_tally_add(PlyTally *sum, const PlyTally *more) {
  sum->games += more->games;
  for (int outcome = 0; outcome < PLY_N_OUTCOMES; outcome++)
    sum->outcomes[outcome] += more->outcomes[outcome];
  sum->forfeits += more->forfeits;
  sum->default_moves += more->default_moves;
  sum->ticks += more->ticks;
  sum->timed_moves += more->timed_moves;
  sum->microseconds += more->microseconds;
  sum->scored += more->scored;
  sum->score += more->score;
  sum->distinct += more->distinct;
  sum->distinct_won += more->distinct_won;
  sum->distinct_drawn += more->distinct_drawn;
  sum->returns += more->returns;
  sum->misses += more->misses;
  sum->misses_squared += more->misses_squared;
  sum->misses_by_balls += more->misses_by_balls;
  sum->balls_squared += more->balls_squared;
}

PlyRate ply_tally_win_rate(const PlyTally *tally) {
  return ply_rate_of(tally->distinct_won, tally->distinct);
}

/* The balls of one game are alike, since a rally can repeat itself. So they count for as many
 * independent balls as would vary as much as the games do. */
PlyRate ply_tally_miss_rate(const PlyTally *tally) {
  PlyRate plain = ply_rate_of(tally->misses, tally->misses + tally->returns);
  double balls = (double)(tally->misses + tally->returns), share = plain.value;
  if (tally->distinct < 2 || !(share > 0 && share < 1))
    return plain;
  double scatter = tally->misses_squared - 2 * share * tally->misses_by_balls +
                   share * share * tally->balls_squared;
  double variance = scatter * tally->distinct / (tally->distinct - 1) / (balls * balls);
  double inflation = variance / (share * (1 - share) / balls);
  return wilson(share, balls / MAX(inflation, 1));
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

double ply_tally_mean_score(const PlyTally *tally) {
  return mean((double)tally->score, tally->scored);
}

double ply_tally_ms_per_move(const PlyTally *tally) {
  return mean((double)tally->microseconds / 1000, tally->timed_moves);
}
