#include "lab/arena/statistics/ratings.h"

#include <math.h>

#define ELO_PER_LOGIT (400 / G_LN10)
#define PRECISION 1e-9
#define MAX_STEPS 200

/* Matrices are n by n, row after row. */
struct PlyRatings {
  int n;
  double *strengths; /* in logits */
  double *response;  /* how far each strength moves for one more point to each player */
  double *surplus;   /* each player's points in this batch, less those expected */
  double *scatter;   /* the squares of how far each batch has moved each strength */
  guint n_batches;
  gboolean has_trial; /* in this batch */
};

static double expected(const PlyRatings *ratings, int first, int second) {
  return 1 / (1 + exp(ratings->strengths[second] - ratings->strengths[first]));
}

/* Gauss and Jordan's method, in place. A positive definite matrix needs no search for pivots. */
static void invert(double *matrix, int n) {
  for (int pivot = 0; pivot < n; pivot++) {
    double *row = &matrix[(gsize)pivot * n], scale = row[pivot];
    row[pivot] = 1;
    for (int column = 0; column < n; column++)
      row[column] /= scale;
    for (int other = 0; other < n; other++) {
      if (other == pivot)
        continue;
      double factor = matrix[other * n + pivot];
      matrix[other * n + pivot] = 0;
      for (int column = 0; column < n; column++)
        matrix[other * n + column] -= factor * row[column];
    }
  }
}

/* Ratings are finite only if a chain of points taken leads from every player to every other. */
static gboolean is_connected(int n, const double *points) {
  g_autofree gboolean *leads = g_new(gboolean, (gsize)n * n);
  for (int i = 0; i < n * n; i++)
    leads[i] = points[i] > 0 || i / n == i % n;
  for (int via = 0; via < n; via++)
    for (int i = 0; i < n * n; i++)
      leads[i] |= leads[i / n * n + via] && leads[via * n + i % n];
  for (int i = 0; i < n * n; i++)
    if (!leads[i])
      return FALSE;
  return TRUE;
}

/* Adding the same to every entry pins the mean, which the points alone leave free. */
static void measure(PlyRatings *ratings, const double *points, double extra) {
  int n = ratings->n;
  for (int i = 0; i < n * n; i++)
    ratings->response[i] = 1;
  for (int a = 0; a < n; a++) {
    for (int b = 0; b < n; b++) {
      double trials = a == b ? 0 : points[a * n + b] + points[b * n + a] + 2 * extra;
      double chance = expected(ratings, a, b);
      ratings->surplus[a] += a == b ? 0 : points[a * n + b] + extra - trials * chance;
      ratings->response[a * n + a] += trials * chance * (1 - chance);
      ratings->response[a * n + b] -= trials * chance * (1 - chance);
    }
  }
  invert(ratings->response, n);
}

static double shift_of(const PlyRatings *ratings, int player) {
  double shift = 0;
  for (int other = 0; other < ratings->n; other++)
    shift += ratings->response[player * ratings->n + other] * ratings->surplus[other];
  return shift;
}

/* One step of Newton's method, of a logit at most. Returns how far it would have gone. */
static double improve(PlyRatings *ratings) {
  double longest = 0;
  for (int player = 0; player < ratings->n; player++)
    longest = MAX(longest, fabs(shift_of(ratings, player)));
  for (int player = 0; player < ratings->n; player++)
    ratings->strengths[player] += shift_of(ratings, player) / MAX(longest, 1);
  memset(ratings->surplus, 0, ratings->n * sizeof(double));
  return longest;
}

/* Where someone never dropped a point, or never took one, each pair is granted one more draw. */
PlyRatings *ply_ratings_fit(int n_players, const double *points) {
  PlyRatings *ratings = g_new(PlyRatings, 1);
  *ratings = (PlyRatings){n_players, g_new0(double, n_players),
                          g_new0(double, (gsize)n_players *n_players), g_new0(double, n_players),
                          g_new0(double, n_players)};
  double extra = is_connected(n_players, points) ? 0 : 0.5, step = INFINITY;
  for (int i = 0; i < MAX_STEPS && step > PRECISION; i++) {
    measure(ratings, points, extra);
    step = improve(ratings);
  }
  return ratings;
}

void ply_ratings_free(PlyRatings *ratings) {
  g_free(ratings->strengths);
  g_free(ratings->response);
  g_free(ratings->surplus);
  g_free(ratings->scatter);
  g_free(ratings);
}

void ply_ratings_add_trial(PlyRatings *ratings, int first, int second, int quarters) {
  double surplus = (double)quarters / PLY_QUARTERS - expected(ratings, first, second);
  ratings->surplus[first] += surplus;
  ratings->surplus[second] -= surplus;
  ratings->has_trial = TRUE;
}

void ply_ratings_end_batch(PlyRatings *ratings) {
  for (int player = 0; player < ratings->n; player++)
    ratings->scatter[player] += pow(shift_of(ratings, player), 2);
  memset(ratings->surplus, 0, ratings->n * sizeof(double));
  ratings->n_batches += ratings->has_trial;
  ratings->has_trial = FALSE;
}

/* Batches that all went alike show no scatter, so each pair is granted one toss of a coin. */
static double least_variance(const PlyRatings *ratings, int player) {
  const double *row = &ratings->response[(gsize)player * ratings->n];
  double sum = 0;
  for (int a = 0; a < ratings->n; a++)
    for (int b = 0; b < a; b++)
      sum += pow((row[a] - row[b]) / 2, 2);
  return sum;
}

PlyRate ply_ratings_get(const PlyRatings *ratings, int player) {
  double batches = ratings->n_batches, elo = ELO_PER_LOGIT * ratings->strengths[player];
  if (batches < PLY_MIN_TRIALS)
    return (PlyRate){batches > 0 ? elo : NAN, -INFINITY, INFINITY};
  double variance =
      ratings->scatter[player] * batches / (batches - 1) + least_variance(ratings, player);
  double reach = PLY_Z95 * ELO_PER_LOGIT * sqrt(variance);
  return (PlyRate){elo, elo - reach, elo + reach};
}
