/* Everything here asks one question: if the true share were m, which chances of the five scores
 * would best explain what was seen? They are the seen frequencies, each divided by
 * 1 + tilt × (score − m), for the one tilt that makes their mean m. Whatever they then lack of 1
 * goes to a score of 0 or 1 that was never seen, so all wins or all draws still have a variance. */
#include "lab/arena/statistics/scores.h"

#include <math.h>

#define PRECISION 1e-9
#define MAX_STEPS 100
/* An interval for any look is at its tightest, for its trials, at about eight times as many. */
#define MIXTURE_TRIALS 10.0

guint ply_scores_count(const PlyScores *scores) {
  guint count = 0;
  for (int quarters = 0; quarters <= PLY_QUARTERS; quarters++)
    count += scores->counts[quarters];
  return count;
}

static double gap(int quarters, double share) {
  return (double)quarters / PLY_QUARTERS - share;
}

double ply_scores_share(const PlyScores *scores) {
  double sum = 0;
  for (int quarters = 0; quarters <= PLY_QUARTERS; quarters++)
    sum += scores->counts[quarters] * gap(quarters, 0);
  return ply_scores_count(scores) > 0 ? sum / ply_scores_count(scores) : NAN;
}

/* How far the tilted mean lies above `share`, times the trials. It falls by `slope`. */
static double excess(const PlyScores *scores, double share, double tilt, double *slope) {
  double sum = *slope = 0;
  for (int quarters = 0; quarters <= PLY_QUARTERS; quarters++) {
    if (scores->counts[quarters] == 0)
      continue;
    double term = gap(quarters, share) / (1 + tilt * gap(quarters, share));
    sum += scores->counts[quarters] * term;
    *slope += scores->counts[quarters] * term * term;
  }
  return sum;
}

/* Newton's method, between the tilts past which a chance would be negative. */
static double find_tilt(const PlyScores *scores, double share) {
  double low = -1 / (1 - share), high = 1 / share, tilt = 0, slope = 0;
  if (scores->counts[0] == 0 && excess(scores, share, high, &slope) >= 0)
    return high;
  if (scores->counts[PLY_QUARTERS] == 0 && excess(scores, share, low, &slope) <= 0)
    return low;
  for (int i = 0; i < MAX_STEPS; i++) {
    double step = excess(scores, share, tilt, &slope) / slope;
    if (fabs(step) < PRECISION)
      break;
    *(step > 0 ? &low : &high) = tilt;
    tilt = tilt + step > low && tilt + step < high ? tilt + step : (low + high) / 2;
  }
  return tilt;
}

/* The square of how many standard errors the seen share lies from this one. The tilted variance
 * is their difference divided by the tilt. With no draws, this is Wilson's test. */
static double surprise(const PlyScores *scores, double share) {
  return ply_scores_count(scores) * (ply_scores_share(scores) - share) * find_tilt(scores, share);
}

/* After a test it is the most that still leaves out what the test has ruled out. For any look, it
 * is Robbins's normal mixture bound. */
static double allowed_surprise(const PlyScores *scores, PlyLooks looks) {
  double n = ply_scores_count(scores);
  if (looks == PLY_ONE_LOOK)
    return PLY_Z95 * PLY_Z95;
  if (looks == PLY_TESTED_LOOK)
    return 2 * PLY_SPRT_BOUND;
  return (1 + MIXTURE_TRIALS / n) * (log1p(n / MIXTURE_TRIALS) - 2 * log(0.05));
}

static double find_limit(const PlyScores *scores, PlyLooks looks, double outside) {
  double inside = ply_scores_share(scores), allowed = allowed_surprise(scores, looks);
  while (fabs(outside - inside) > PRECISION) {
    double middle = (inside + outside) / 2;
    *(surprise(scores, middle) > allowed ? &outside : &inside) = middle;
  }
  return inside;
}

PlyRate ply_scores_interval(const PlyScores *scores, PlyLooks looks) {
  double share = ply_scores_share(scores);
  if (isnan(share))
    return (PlyRate){NAN, NAN, NAN};
  if (ply_scores_count(scores) < PLY_MIN_TRIALS)
    return (PlyRate){share, 0, 1};
  return (PlyRate){share, find_limit(scores, looks, 0), find_limit(scores, looks, 1)};
}

PlyStrength ply_scores_verdict(const PlyScores *scores, PlyLooks looks) {
  if (ply_scores_count(scores) < PLY_MIN_TRIALS ||
      surprise(scores, 0.5) <= allowed_surprise(scores, looks))
    return PLY_UNDECIDED;
  return ply_scores_share(scores) > 0.5 ? PLY_STRONGER : PLY_WEAKER;
}

double ply_elo_of_share(double share) {
  return 400 * (log10(share) - log10(1 - share));
}

double ply_share_of_elo(double elo) {
  return 1 / (1 + pow(10, -elo / 400));
}

PlyRate ply_elo_of_rate(PlyRate share) {
  return (PlyRate){ply_elo_of_share(share.value), ply_elo_of_share(share.low),
                   ply_elo_of_share(share.high)};
}

gboolean ply_sprt_check(PlySprt test, GError **error) {
  if (test.elo0 < test.elo1 && test.elo0 >= -PLY_SPRT_MAX_ELO && test.elo1 <= PLY_SPRT_MAX_ELO)
    return TRUE;
  return ply_fail(error,
                  _("a sequential test takes two Elo differences from −%d to %d, the lower first, "
                    "such as 0,20"),
                  PLY_SPRT_MAX_ELO, PLY_SPRT_MAX_ELO);
}

/* But for a term that is the same at every share. */
static double log_likelihood(const PlyScores *scores, double share) {
  double tilt = find_tilt(scores, share), sum = 0;
  for (int quarters = 0; quarters <= PLY_QUARTERS; quarters++)
    if (scores->counts[quarters] > 0)
      sum -= scores->counts[quarters] * log1p(tilt * gap(quarters, share));
  return sum;
}

double ply_sprt_llr(PlySprt test, const PlyScores *scores) {
  return log_likelihood(scores, ply_share_of_elo(test.elo1)) -
         log_likelihood(scores, ply_share_of_elo(test.elo0));
}

PlySprtChoice ply_sprt_choose(PlySprt test, const PlyScores *scores) {
  double llr = ply_scores_count(scores) < PLY_MIN_TRIALS ? 0 : ply_sprt_llr(test, scores);
  return (llr >= PLY_SPRT_BOUND) - (llr <= -PLY_SPRT_BOUND);
}

/* Choosing elo1 rules out elo0 and all below it. If a difference of 0 is not among what was ruled
 * out, the interval has its say. */
PlyStrength ply_sprt_verdict(PlySprt test, const PlyScores *scores) {
  PlyStrength plain = ply_scores_verdict(scores, PLY_TESTED_LOOK);
  switch (ply_sprt_choose(test, scores)) {
  case PLY_SPRT_ELO1:
    return test.elo0 >= 0 ? PLY_STRONGER : MAX(plain, PLY_UNDECIDED);
  case PLY_SPRT_ELO0:
    return test.elo1 <= 0 ? PLY_WEAKER : MIN(plain, PLY_UNDECIDED);
  default:
    return PLY_UNDECIDED;
  }
}
