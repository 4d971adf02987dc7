#include "lab/arena/finding.h"

#include "lab/arena/statistics/ratings.h"

#include <math.h>

/* The history has a point for every trial at first, and then whenever they grow by this part. */
#define HISTORY_SPACING 50

static void count_trial(PlyPairing *pairing, PlyArenaTrial trial, const PlyGame *game) {
  pairing->n_played++;
  if (ply_trial_is_repeat(trial))
    return;
  pairing->scores.counts[ply_trial_quarters(trial, game)]++;
  pairing->wins.counts[ply_trial_quarters_by_wins(trial)]++;
}

/* Returns the first pairing as it was from time to time. */
static GArray *count_trials(PlyFinding *finding) {
  GArray *stages = g_array_new(FALSE, FALSE, sizeof(PlyPairing));
  g_auto(PlyBatch) batch = ply_batch_begin(finding->results);
  PlyPairing *pairings = (PlyPairing *)(gpointer)finding->pairings->data;
  PlyArenaTrial trial;
  for (guint next = 1; finding->pairings->len > 0 && ply_batch_next(&batch);) {
    for (guint i = 0; i < finding->pairings->len; i++)
      if (ply_batch_find_trial(&batch, &pairings[i], &trial))
        count_trial(&pairings[i], trial, finding->results->game);
    if (ply_scores_count(&pairings->scores) == next) {
      g_array_append_vals(stages, pairings, 1);
      next += 1 + next / HISTORY_SPACING;
    }
  }
  return stages;
}

/* Seed by seed, a quick player that sometimes dies beats a slow one that never does. But wins come
 * first, so a clear lead in them overrules. A verdict is turned round at the usual level, and made
 * from none only at a stricter one, which adds next to nothing to the errors. */
static void put_wins_first(PlyFinding *finding, const PlyScores *wins) {
  PlyStrength by_wins =
      ply_scores_verdict(wins, finding->verdict == PLY_UNDECIDED ? PLY_ANY_LOOK : finding->looks);
  if (by_wins == PLY_UNDECIDED || by_wins == finding->verdict)
    return;
  finding->is_by_wins = TRUE;
  finding->scores = *wins;
  finding->verdict = by_wins;
}

static void judge_duel(PlyFinding *finding, const GArray *stages) {
  const PlyPairing *duel = ply_finding_pairing(finding, 0);
  PlySprt test = finding->results->sprt;
  finding->scores = duel->scores;
  if (ply_sprt_is_set(test))
    finding->choice = ply_sprt_choose(test, &duel->scores);
  if (finding->choice != PLY_SPRT_GO_ON)
    finding->looks = PLY_TESTED_LOOK;
  finding->verdict = ply_sprt_is_set(test) ? ply_sprt_verdict(test, &duel->scores)
                                           : ply_scores_verdict(&duel->scores, finding->looks);
  if (finding->results->n_sides == 1)
    put_wins_first(finding, &duel->wins);
  for (guint i = 0; i < stages->len; i++) {
    const PlyPairing *stage = &g_array_index(stages, PlyPairing, i);
    if (ply_scores_count(&stage->scores) < ply_scores_count(&duel->scores))
      g_array_append_vals(finding->history, finding->is_by_wins ? &stage->wins : &stage->scores, 1);
  }
  g_array_append_val(finding->history, finding->scores);
}

static void name_duel(PlyFinding *finding) {
  const PlyResults *results = finding->results;
  const char *first = ply_results_row(results, 0)->names[0];
  const char *second =
      ply_results_row(results, results->rows->len - 1)->names[results->n_sides - 1];
  const char *names[] = {results->rivals ? results->rivals[0] : first,
                         results->rivals ? results->rivals[1] : second};
  for (int i = 0; i < 2; i++)
    finding->names[i] = g_str_equal(names[0], names[1])
                            ? g_strdup_printf(_("%s (player %d)"), names[i], i + 1)
                            : g_strdup(names[i]);
}

static PlyRatings *fit_ratings(const PlyFinding *finding) {
  int n = (int)finding->results->entrants->len;
  g_autofree double *points = g_new0(double, (gsize)n *n);
  for (guint i = 0; i < finding->pairings->len; i++) {
    const PlyPairing *pairing = ply_finding_pairing(finding, i);
    guint trials = ply_scores_count(&pairing->scores);
    double share = trials > 0 ? ply_scores_share(&pairing->scores) : 0;
    points[pairing->first * n + pairing->second] = trials * share;
    points[pairing->second * n + pairing->first] = trials * (1 - share);
  }
  return ply_ratings_fit(n, points);
}

static int compare_ranked(gconstpointer a, gconstpointer b) {
  double first = ((const PlyRanked *)a)->elo.value, second = ((const PlyRanked *)b)->elo.value;
  return (first < second - 1e-6) - (first > second + 1e-6);
}

static void rank_entrants(PlyFinding *finding) {
  g_autoptr(PlyRatings) ratings = fit_ratings(finding);
  g_auto(PlyBatch) batch = ply_batch_begin(finding->results);
  PlyArenaTrial trial;
  while (ply_batch_next(&batch)) {
    for (guint i = 0; i < finding->pairings->len; i++) {
      const PlyPairing *pairing = ply_finding_pairing(finding, i);
      if (ply_batch_find_trial(&batch, pairing, &trial) && !ply_trial_is_repeat(trial))
        ply_ratings_add_trial(ratings, pairing->first, pairing->second,
                              ply_trial_quarters(trial, finding->results->game));
    }
    ply_ratings_end_batch(ratings);
  }
  for (int entrant = 0; entrant < (int)finding->results->entrants->len; entrant++)
    g_array_append_vals(finding->ranking, &(PlyRanked){entrant, ply_ratings_get(ratings, entrant)},
                        1);
  g_array_sort(finding->ranking, compare_ranked);
}

PlyFinding *ply_finding_new(const PlyResults *results) {
  PlyFinding *finding = g_new0(PlyFinding, 1);
  finding->results = results;
  finding->pairings = ply_pairings_new(results);
  finding->looks = results->games->len < results->n_planned ? PLY_ANY_LOOK : PLY_ONE_LOOK;
  finding->ranking = g_array_new(FALSE, FALSE, sizeof(PlyRanked));
  finding->history = g_array_new(FALSE, FALSE, sizeof(PlyScores));
  g_autoptr(GArray) stages = count_trials(finding);
  if (ply_results_are_duel(results)) {
    name_duel(finding);
    judge_duel(finding, stages);
  }
  if (results->entrants->len > 0)
    rank_entrants(finding);
  return finding;
}

void ply_finding_free(PlyFinding *finding) {
  g_array_unref(finding->pairings);
  g_array_unref(finding->ranking);
  g_array_unref(finding->history);
  g_free(finding->names[0]);
  g_free(finding->names[1]);
  g_free(finding);
}

double ply_finding_share(const PlyFinding *finding, int entrant, int opponent) {
  int n = (int)finding->results->entrants->len;
  int first = MIN(entrant, opponent), second = MAX(entrant, opponent);
  if (first == second)
    return NAN;
  guint index = first * (2 * n - first - 1) / 2 + second - first - 1;
  double share = ply_scores_share(&ply_finding_pairing(finding, index)->scores);
  return entrant == first ? share : 1 - share;
}
