#include "lab-tests.h"
#include "simulation.h"

#include "lab/arena/finding.h"
#include "lab/arena/statistics/ratings.h"

#include <math.h>

/* fastchess's own test. Its pairs WL and DD both score a half. */
static void test_published_sequential_test(void) {
  PlyScores scores = {{223, 9863, 20279 + 1000, 10037, 246}};
  g_assert_cmpfloat_with_epsilon(ply_sprt_llr((PlySprt){0.5, 2.5}, &scores), -3.07, 0.005);
  g_assert_cmpint(ply_sprt_choose((PlySprt){0.5, 2.5}, &scores), ==, PLY_SPRT_ELO0);
}

/* Newcombe's example of Wilson's interval, 81 of 263, and Wald's ratio for a coin. */
static void test_without_draws_it_is_a_coin(void) {
  PlyScores scores = {{263 - 81, 0, 0, 0, 81}};
  PlyRate share = ply_scores_interval(&scores, PLY_ONE_LOOK);
  g_assert_cmpfloat_with_epsilon(share.low, 0.2553, 0.00005);
  g_assert_cmpfloat_with_epsilon(share.high, 0.3662, 0.00005);
  PlySprt test = {0, 400 * log10(3)};
  g_assert_cmpfloat_with_epsilon(ply_sprt_llr(test, &scores), 81 * log(1.5) + 182 * log(0.5), 1e-6);
  g_assert_cmpfloat_with_epsilon(ply_elo_of_share(0.75), 190.85, 0.005);
}

static void test_no_variance(void) {
  double z2 = 1.96 * 1.96;
  PlyScores level = {{0, 0, 100}}, sweep = {{0, 0, 0, 0, 20}}, few = {{0, 0, 0, 0, 5}};
  g_assert_cmpfloat_with_epsilon(ply_scores_interval(&level, PLY_ONE_LOOK).low, 50 / (100 + z2),
                                 1e-5);
  g_assert_cmpint(ply_scores_verdict(&level, PLY_ONE_LOOK), ==, PLY_UNDECIDED);
  g_assert_cmpint(ply_sprt_choose((PlySprt){0, 20}, &level), ==, PLY_SPRT_ELO0);
  g_assert_cmpint(ply_sprt_verdict((PlySprt){0, 20}, &level), ==, PLY_UNDECIDED);
  PlyRate share = ply_scores_interval(&sweep, PLY_ONE_LOOK);
  g_assert_cmpfloat_with_epsilon(share.low, 20 / (20 + z2), 1e-5);
  g_assert_true(isinf(ply_elo_of_rate(share).high));
  g_assert_cmpint(ply_scores_verdict(&sweep, PLY_ANY_LOOK), ==, PLY_STRONGER);
  g_assert_cmpint(ply_scores_verdict(&few, PLY_ONE_LOOK), ==, PLY_UNDECIDED);
  g_assert_cmpint(ply_sprt_choose((PlySprt){0, 1000}, &few), ==, PLY_SPRT_GO_ON);
  g_assert_true(isnan(ply_scores_interval(&(PlyScores){0}, PLY_ONE_LOOK).value));
}

/* The worked example in Wikipedia's “Bradley–Terry model”. */
static void test_worked_ratings(void) {
  static const double wins[] = {0, 2, 0, 1, 3, 0, 5, 0, 0, 3, 0, 1, 4, 0, 3, 0};
  static const double strengths[] = {0.640, 1.043, 0.660, 2.270};
  g_autoptr(PlyRatings) ratings = ply_ratings_fit(4, wins);
  ply_ratings_add_trial(ratings, 0, 1, 0);
  ply_ratings_end_batch(ratings);
  for (int i = 0; i < 4; i++)
    g_assert_cmpfloat_with_epsilon(pow(10, ply_ratings_get(ratings, i).value / 400), strengths[i],
                                   0.001);
}

/* With the draw that is granted, 10 to 0 is 10.5 to 0.5. */
static void test_a_clean_sweep_has_a_rating(void) {
  g_autoptr(PlyRatings) ratings = ply_ratings_fit(2, (double[]){0, 10, 0, 0});
  for (int i = 0; i < 10; i++) {
    ply_ratings_add_trial(ratings, 0, 1, PLY_QUARTERS);
    ply_ratings_end_batch(ratings);
  }
  PlyRate elo = ply_ratings_get(ratings, 0);
  g_assert_cmpfloat_with_epsilon(elo.value, 200 * log10(21), 1e-6);
  g_assert_cmpfloat(elo.high - elo.low, >, 200);
}

/* The limits leave room for the chance in so few runs. tests/bench/verdicts.c has many more. */
static void test_errors_are_one_in_twenty(void) {
  static const PlyTruth kinds[] = {{0, 0, 1}, {0, 0.3, -0.8}, {0, 0.8, 0}, {0, 0.3, 0.5}};
  PlyRng rng = {1};
  PlyErrorRates sum = {0};
  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
    PlyTruth equal = kinds[i], better = {100, equal.draws, equal.likeness};
    PlyErrorRates rates = ply_simulate_fixed(equal, 60, 400, &rng);
    sum.stronger += (rates.stronger + rates.weaker) / 4;
    sum.misses += ply_simulate_fixed(better, 60, 400, &rng).misses / 4;
    sum.chose_elo1 += ply_simulate_sprt(equal, (PlySprt){0, 100}, 300, &rng).chose_elo1 / 4;
    sum.chose_elo0 += ply_simulate_sprt(better, (PlySprt){0, 100}, 300, &rng).chose_elo0 / 4;
    g_assert_cmpfloat(ply_simulate_fixed(better, 8, 300, &rng).misses, <, 0.09);
    g_assert_cmpfloat(ply_simulate_ratings(better, 30, 100, &rng).misses, <, 0.09);
    rates = ply_simulate_watching(equal, PLY_ANY_LOOK, 100, 200, &rng);
    g_assert_cmpfloat(rates.stronger + rates.weaker, <, 0.05);
  }
  g_assert_cmpfloat_with_epsilon(sum.stronger, 0.045, 0.02);
  g_assert_cmpfloat_with_epsilon(sum.misses, 0.045, 0.02);
  g_assert_cmpfloat_with_epsilon(sum.chose_elo1, 0.04, 0.025);
  g_assert_cmpfloat_with_epsilon(sum.chose_elo0, 0.04, 0.025);
}

typedef struct {
  PlyOutcome outcome;
  int score;
  guint32 ticks;
} SoloPlay;

static PlyGameRecord *record_of(SoloPlay play) {
  PlyGameRecord *record = ply_game_record_new(1);
  record->sides[0].outcome = play.outcome;
  record->has_score = TRUE;
  record->score = play.score;
  record->ticks = play.ticks;
  return record;
}

static void assert_quarters(PlyScoreKind kind, SoloPlay ours, SoloPlay theirs, int quarters) {
  PlyGame game = {.score_kind = kind};
  g_autoptr(PlyGameRecord) first = record_of(ours);
  g_autoptr(PlyGameRecord) second = record_of(theirs);
  g_assert_cmpint(ply_trial_quarters((PlyArenaTrial){first, second}, &game), ==, quarters);
  g_assert_cmpint(ply_trial_quarters((PlyArenaTrial){second, first}, &game), ==, 4 - quarters);
}

static void test_plays_are_ranked(void) {
  assert_quarters(PLY_SCORE_IS_GAIN, (SoloPlay){PLY_WON, 24, 900}, (SoloPlay){PLY_LOST, 23, 90}, 4);
  assert_quarters(PLY_SCORE_IS_GAIN, (SoloPlay){PLY_WON, 24, 90}, (SoloPlay){PLY_WON, 24, 91}, 4);
  assert_quarters(PLY_SCORE_IS_GAIN, (SoloPlay){PLY_LOST, 9, 90}, (SoloPlay){PLY_STALLED, 8, 9}, 4);
  assert_quarters(PLY_SCORE_IS_GAIN, (SoloPlay){PLY_LOST, 9, 90}, (SoloPlay){PLY_LOST, 9, 20}, 2);
  assert_quarters(PLY_SCORE_IS_COST, (SoloPlay){PLY_WON, 50, 50}, (SoloPlay){PLY_LOST, 1, 1}, 4);
  assert_quarters(PLY_SCORE_IS_COST, (SoloPlay){PLY_WON, 20, 20}, (SoloPlay){PLY_WON, 21, 9}, 4);
  assert_quarters(PLY_SCORE_IS_COST, (SoloPlay){PLY_LOST, 1, 1}, (SoloPlay){PLY_LOST, 9, 9}, 2);
}

/* The first player is quicker on the 80 seeds that it wins, and the second wins all 100. */
static void test_wins_come_before_speed(void) {
  PlyGame game = {.score_kind = PLY_SCORE_IS_GAIN};
  g_autoptr(PlyResults) results = ply_results_new(&game, 1);
  g_ptr_array_add(results->boards, g_strdup("board"));
  for (int row = 0; row < 2; row++)
    g_array_append_vals(results->rows, &(PlyResultsRow){g_strsplit(row ? "safe" : "quick", " ", 0)},
                        1);
  for (guint index = 0; index < 200; index++) {
    g_autoptr(PlyGameRecord) record =
        record_of((SoloPlay){index % 10 == 0 ? PLY_LOST : PLY_WON, 24, index % 2 ? 500 : 100});
    record->fingerprint = record->index = index;
    record->row = index % 2;
    ply_results_add_game(results, record);
  }
  ply_results_settle(results);
  g_autoptr(PlyFinding) finding = ply_finding_new(results);
  g_assert_cmpuint(ply_finding_pairing(finding, 0)->scores.counts[PLY_QUARTERS], ==, 80);
  g_assert_cmpint(finding->verdict, ==, PLY_WEAKER);
  g_assert_cmpfloat_with_epsilon(ply_scores_share(&finding->scores), 0.4, 1e-9);
}

void ply_add_statistics_tests(void) {
  g_test_add_func("/lab/statistics/published-test", test_published_sequential_test);
  g_test_add_func("/lab/statistics/coin", test_without_draws_it_is_a_coin);
  g_test_add_func("/lab/statistics/no-variance", test_no_variance);
  g_test_add_func("/lab/statistics/worked-ratings", test_worked_ratings);
  g_test_add_func("/lab/statistics/clean-sweep", test_a_clean_sweep_has_a_rating);
  g_test_add_func("/lab/statistics/errors", test_errors_are_one_in_twenty);
  g_test_add_func("/lab/statistics/plays", test_plays_are_ranked);
  g_test_add_func("/lab/statistics/wins-first", test_wins_come_before_speed);
}
