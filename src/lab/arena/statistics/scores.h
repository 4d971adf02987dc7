/* What one player scored against another in independent trials, and what that proves.
 *
 * A trial gives from 0 to 4 quarters of its points. A pair of games can give any of the five, and
 * a single game gives 0, 2 or 4. */
#pragma once

#include "base/base.h"

#define PLY_QUARTERS 4
/* Equal players make a clean sweep of fewer trials more often than one time in twenty. */
#define PLY_MIN_TRIALS 6
/* 95% of a normal distribution lies within this many standard deviations. */
#define PLY_Z95 1.959963984540054

/* An estimate with its 95% interval. All are NAN when there is no evidence. */
typedef struct {
  double value, low, high;
} PlyRate;

typedef struct {
  guint counts[PLY_QUARTERS + 1]; /* of trials, by quarters scored */
} PlyScores;

guint ply_scores_count(const PlyScores *scores);
double ply_scores_share(const PlyScores *scores); /* of the points; NAN with no trial */

/* When an interval is looked at. Each kind is wider than the one before, to stay right 95% of the
 * time: whoever stops on seeing a lead has picked a moment at which luck ran high. */
typedef enum {
  PLY_ONE_LOOK,    /* after a number of trials that was fixed beforehand */
  PLY_TESTED_LOOK, /* where a sequential test stopped */
  PLY_ANY_LOOK,    /* after every trial, all the way */
} PlyLooks;

/* The share of the points. With too few trials, its interval runs from 0 to 1. */
PlyRate ply_scores_interval(const PlyScores *scores, PlyLooks looks);

typedef enum { PLY_WEAKER = -1, PLY_UNDECIDED, PLY_STRONGER } PlyStrength;

/* Which side of a half that interval lies on. */
PlyStrength ply_scores_verdict(const PlyScores *scores, PlyLooks looks);

/* Infinite for a share of 0 or 1. */
double ply_elo_of_share(double share);
double ply_share_of_elo(double elo);
PlyRate ply_elo_of_rate(PlyRate share);

/* Wald's sequential probability ratio test of one Elo difference against a greater, with both
 * errors at 5%. All zeros is no test. */
typedef struct {
  double elo0, elo1;
} PlySprt;

#define PLY_SPRT_MAX_ELO 1000
#define PLY_SPRT_BOUND 2.9444389791664403 /* ln(0.95 / 0.05) */

typedef enum { PLY_SPRT_ELO0 = -1, PLY_SPRT_GO_ON, PLY_SPRT_ELO1 } PlySprtChoice;

static inline gboolean ply_sprt_is_set(PlySprt test) {
  return test.elo0 != 0 || test.elo1 != 0;
}

gboolean ply_sprt_check(PlySprt test, GError **error);

/* The logarithm of how much likelier the scores are at elo1 than at elo0. */
double ply_sprt_llr(PlySprt test, const PlyScores *scores);
PlySprtChoice ply_sprt_choose(PlySprt test, const PlyScores *scores);

/* A verdict with the test's error rate. It never goes against the test's choice. */
PlyStrength ply_sprt_verdict(PlySprt test, const PlyScores *scores);
