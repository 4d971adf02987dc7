/* Bradley and Terry's ratings: the Elo of each player such that, against the opponents that it
 * met, it expects exactly the points that it got. Their mean is 0.
 *
 * Fit them to the totals. Then, for the intervals, go through the trials again, a batch at a time.
 * Trials of one batch share a seed, and so need not be independent. */
#pragma once

#include "lab/arena/statistics/scores.h"

typedef struct PlyRatings PlyRatings;

/* `points[a * n_players + b]` is what a took from b, at one point a trial. */
PlyRatings *ply_ratings_fit(int n_players, const double *points);
void ply_ratings_free(PlyRatings *ratings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyRatings, ply_ratings_free)

void ply_ratings_add_trial(PlyRatings *ratings, int first, int second, int quarters);
void ply_ratings_end_batch(PlyRatings *ratings);

/* In Elo. With too few batches, the interval has no limits. */
PlyRate ply_ratings_get(const PlyRatings *ratings, int player);
